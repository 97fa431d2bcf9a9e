"""Previews, watches, destinations and briefings, as lines."""

from __future__ import annotations

import shlex
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from vedette.cli.text.reports import Wording
from vedette.core.text import one_line, plural

if TYPE_CHECKING:
    from vedette.operations.check.result import CheckResult
    from vedette.operations.manage.results import BriefingCard, DestinationCard, Preview, Saved, WatchCard

_LINES_OF_PAGE, _LINES_OF_ENTRY, _WIDTH = 20, 3, 160


def preview_lines(preview: Preview) -> Iterator[str]:
    yield preview.summary
    for sample in preview.samples:
        yield f"{sample.id}: {sample.title}" if sample.title != sample.id else sample.id
        if sample.fields:
            yield f"  {one_line(', '.join(f'{name} = {value}' for name, value in sample.fields.items()), 300)}"
        lines, most = sample.text.splitlines(), _LINES_OF_PAGE if preview.items == 1 else _LINES_OF_ENTRY
        yield from (f"  | {one_line(line, _WIDTH)}" for line in lines[:most])
        yield from ["  | …"] * (len(lines) > most)
        if sample.verdict:
            yield f"  The condition: {sample.verdict}. {one_line(sample.reason or '')}"
    if preview.parts:
        yield "Its likely parts:"
        yield from (
            f"  --select {shlex.quote(each.select)}  {each.label}: {one_line(each.sample, 80)}"
            for each in preview.parts
        )
    for feed in preview.feeds:
        yield f"It links to a feed, which can be watched too: vedette add {shlex.quote(feed.url)}"
    if preview.other_keys:
        yield f"Other fields that --key could name: {', '.join(preview.other_keys)}."
    yield from preview.notes


def passing(preview: Preview, which: str) -> str:
    return f"{preview.passing:,} of {plural(preview.items, f'{which} item')} already pass the rules."


def checks_of(saved: Saved[WatchCard]) -> list[CheckResult]:
    """What `add` prints."""
    from vedette.operations.check.result import CheckResult

    card, preview = saved.card, saved.preview
    assert preview
    notes = [note for note in saved.notes if note not in preview.notes]
    notes.append("`vedette up` or `vedette run` keeps watching.")
    if not card.notify:
        notes.append(f"Its matches show in `vedette alerts`. `vedette edit {card.id} --notify` has them sent.")
    later = f"{passing(preview, 'stored')} Only later changes alert; set `existing: judge` to judge these too."
    return [
        CheckResult(
            "source", card.sources[0], True, f"Found {plural(preview.items, 'item')}.", [*preview_lines(preview)]
        ),
        CheckResult("watch", card.id, True, later, notes),
    ]


def watch_lines(card: WatchCard, timezone: str) -> Iterator[str]:
    time, stop = Wording(timezone).time, card.stop
    ends = stop and [
        stop.after_matches and f"after {stop.after_matches:,} {'match' if stop.after_matches == 1 else 'matches'}",
        stop.at and f"at {stop.at}",
        stop.when and f"when {stop.when}",
    ]
    times = {"last": card.last_checked_at, "next": card.next_check_at}
    rows = {
        "Watches": card.watching,
        "Looks": ", ".join([card.schedule, *(f"{name} {time(at)}" for name, at in times.items() if at)]),
        "Rule": card.where,
        "Condition": card.condition,
        "Tells": ", ".join(card.notify) or "The inbox alone",
        "Stops": ends and ", or ".join(each for each in ends if each),
        "Matched": card.last_match_at and time(card.last_match_at),
    }
    yield f"{_named(card)}: {card.status}. {card.health}"
    yield from (f"  {label:<10} {one_line(text)}" for label, text in rows.items() if text)
    yield from (f"  {'Problem':<10} {each}" for each in card.problems if each != card.health)


def destination_lines(card: DestinationCard) -> Iterator[str]:
    users = ", ".join([*card.watches, *card.briefings])
    yield f"{_named(card)}: {card.type}{card.target and f' to {card.target}'}, for {users or 'no watch or briefing'}"
    yield from (f"  {each}" for each in card.problems)


def briefing_line(card: BriefingCard) -> str:
    due = f", next {Wording(card.timezone).time(card.next_at)}" if card.next_at else ""
    told = f"{', '.join(card.watches) or 'all watches'} to {', '.join(card.notify) or 'the inbox alone'}"
    return f"{_named(card)}: {told}, at {card.cron}{due}"


def outcome(saved: Saved[Any]) -> list[str]:
    return [*saved.notes, *["Nothing has changed."] * saved.is_repeat]


def _named(card: WatchCard | DestinationCard | BriefingCard) -> str:
    return f"{card.id} ({one_line(card.title)})" if card.title else card.id

"""Counts a briefing's matches against the period before. What was not watched is unknown, and never zero."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, TypedDict

import sqlalchemy as sa

from vedette.briefings.history import Found, is_dated_back_to, matches_in
from vedette.briefings.periods import Period, last_look, was_watched
from vedette.config.schema import Config
from vedette.core.clock import stamp
from vedette.core.text import field_name, one_line, plural, rough_duration
from vedette.evaluators.rules.fields import references
from vedette.formats.diff import show_value
from vedette.mirror.values import as_time

_MOST_FIELDS, _MOST_VALUES, _LONGEST_VALUE = 3, 8, 60
_NEVER = datetime(9000, 1, 1, tzinfo=UTC)
_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[^\W_A-Z]+")


class Count(TypedDict):
    by: str | None  # `watch`, or a field. None for the total
    value: str | None
    now: int
    before: int | None


class Counts(TypedDict):
    since: str
    until: str
    length: str  # in words
    total: Count
    groups: list[Count]
    asked_for: list[str] | None  # the groupings that the instructions name. None without instructions
    not_compared: str | None  # why the total has no `before`
    unjudged: int  # changes of the period that may be matches too


@dataclass
class _Tally:
    watches: Counter[str] = field(default_factory=Counter)
    fields: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    unjudged: Counter[str] = field(default_factory=Counter)
    not_new: set[str] = field(default_factory=set)  # the sources with a match that is an update or a deletion

    def add(self, watch: str, found: Found) -> None:
        if found.verdict is None:
            self.unjudged[watch] += 1
            return
        self.watches[watch] += 1
        if found.stored.change.kind != "created":
            self.not_new.add(found.stored.source)
        fields = found.stored.change.item.fields | (found.verdict.extracted or {})
        for name, value in set(_values(fields)):
            self.fields[name][value] += 1


def count_matches(connection: sa.Connection, config: Config, briefing: str, period: Period) -> Counts:
    watches, now, before = config.watches_in(briefing), _Tally(), _Tally()
    for watch in watches:
        for found in matches_in(connection, config, watch, period):
            (before if found.at < period.since else now).add(watch, found)
    gaps = {name: _gap(connection, config, name, period, name in now.not_new) for name in config.sources_in(briefing)}
    doubts = {watch: _doubt(config, watch, gaps, now, before) for watch in watches}
    not_compared = next(filter(None, doubts.values()), None)

    def count(by: str | None, value: str | None, this: int, that: int, doubt: str | None = not_compared) -> Count:
        return {"by": by, "value": value, "now": this, "before": None if doubt else that}

    if not_compared:
        before.fields.clear()
    groups = [
        count("watch", watch, now.watches[watch], before.watches[watch], doubts[watch])
        for watch in _commonest(now.watches, before.watches)
        if len(watches) > 1
    ]
    instructions = config.briefings[briefing].instructions
    named = _named(instructions or "", ["watch", *sorted({*now.fields, *before.fields})])
    for name in _groupings(config, watches, named, now, before):
        this, that = now.fields[name], before.fields[name]
        groups += [count(name, value, this[value], that[value]) for value in _commonest(this, that)]
    return {
        "since": stamp(period.since),
        "until": stamp(period.until),
        "length": rough_duration(period.length.total_seconds()),
        "total": count(None, None, now.watches.total(), before.watches.total()),
        "groups": [each for each in groups if each["now"] or each["before"]],
        "asked_for": named if instructions else None,
        "not_compared": not_compared,
        "unjudged": now.unjudged.total(),
    }


def without_values(counts: Counts) -> dict[str, Any]:
    """For `forget`: an edition's `counts` and `trend`, with nothing left that a source wrote."""
    return {"counts": counts | {"groups": [each for each in counts["groups"] if each["by"] == "watch"]}, "trend": None}


def unseen_sources(connection: sa.Connection, config: Config, briefing: str, period: Period) -> Iterator[str]:
    """Those of which the stored history lacks the period's start, or all of it."""
    for source in config.sources_in(briefing):
        first, last, latest = (last_look(connection, source, each) for each in (period.since, period.until, _NEVER))
        if first and last and (last >= period.since or not config.sources[source].is_polled):
            continue
        if not (latest and latest >= period.since and is_dated_back_to(connection, config, source, period.since)):
            yield source


def _gap(connection: sa.Connection, config: Config, source: str, period: Period, has_updates: bool) -> str | None:
    if was_watched(connection, config, source, period):
        return None
    if not is_dated_back_to(connection, config, source, period.before_since):
        return f"`{source}` was not watched all through both periods."
    latest = last_look(connection, source, _NEVER)
    if latest is None or latest < period.until - period.length / 4:
        return f"`{source}` was not read at the end of the period."
    return f"Only the new items of `{source}` are known for the period before, not its edits." if has_updates else None


def _doubt(config: Config, watch: str, gaps: dict[str, str | None], now: _Tally, before: _Tally) -> str | None:
    if gap := next(filter(None, (gaps[source] for source in config.watches[watch].source)), None):
        return gap
    # This period's last few changes may still be with the judge, and the edition says so.
    lacking = before.unjudged[watch] or now.unjudged[watch] * (now.unjudged[watch] > now.watches[watch] / 4)
    return f"`{watch}` has no verdict on {plural(lacking, 'change')}, as it is worded now." if lacking else None


def _values(fields: dict[str, Any], path: str = "") -> Iterator[tuple[str, str]]:
    """Those that name a kind of thing: not a measure, a time, an address or a text."""
    for name, given in fields.items():
        for value in given if isinstance(given, list) else [given]:
            if isinstance(value, dict):
                yield from _values(value, f"{path}{name}.")
            text = one_line(show_value(value)) if isinstance(value, str | int) else ""
            if 0 < len(text) <= _LONGEST_VALUE and "://" not in text and not as_time(value):
                yield ("item.watch" if path + name == "watch" else path + name), text


def _named(instructions: str, names: list[str]) -> list[str]:
    """For "by vendor": `vendor` if there is one, and else `vendorProject` or `vendorproject`."""
    said = {word.lower().removesuffix("s") for word in _WORD.findall(instructions)}
    words = {name: [word.lower().removesuffix("s") for word in _WORD.findall(name)] for name in names}
    whole = [name for name, own in words.items() if own and said.issuperset(own)]
    rest = tuple(word for word in said.difference(*(words[name] for name in whole)) if len(word) > 3)
    return whole + [name for name in names if name not in whole and name.lower().startswith(rest)]


def _groupings(config: Config, watches: list[str], named: list[str], now: _Tally, before: _Tally) -> list[str]:
    """The fields that the instructions name, then those whose values repeat: the rules' first, then the coarsest."""
    ruled = {field_name(name) for watch in watches for _, name in references(config.watches[watch].where or "")}
    both = {name: now.fields[name] + before.fields[name] for name in sorted({*now.fields, *before.fields})}
    repeating = [
        name
        for name, values in both.items()
        if 1 < len(values) <= values.total() * 2 / 3 and not any(value.lstrip("-").isdecimal() for value in values)
    ]
    repeating.sort(key=lambda name: (field_name(name) not in ruled, len(both[name])))
    return [name for name in dict.fromkeys([*named, *repeating]) if name in both][:_MOST_FIELDS]


def _commonest(now: Counter[str], before: Counter[str]) -> list[str]:
    most = sorted({*now, *before}, key=lambda value: (-max(now[value], before[value]), value))[:_MOST_VALUES]
    return sorted(most, key=lambda value: -now[value])

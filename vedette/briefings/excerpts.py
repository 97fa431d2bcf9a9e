"""What the model sees of a match: the part that mattered, and why it matched."""

import re
from collections.abc import Collection
from dataclasses import dataclass

from vedette.core.domain import Change, Verdict
from vedette.core.text import one_line
from vedette.evaluators.judge.prompt import item_text
from vedette.formats.diff import describe_changes, show_value
from vedette.formats.figures import known_in
from vedette.formats.short_diff import parse_diff, shortened

_LONGEST_TEXT, _LONGEST_NOTE = 400, 200
_RUN_OF_LINES = re.compile(r"^([-+]) (.*\n\1 |[-+] )", re.MULTILINE)


@dataclass(frozen=True)
class Excerpt:
    text: str
    figures: set[str]  # that a statement about it may hold


def excerpt_of(change: Change, verdict: Verdict, grouped_by: Collection[str] = ()) -> Excerpt:
    """Each line but the first starts with a sign or a space, so it cannot pose as another item."""
    text = _update(change, verdict.evidence) if change.kind == "updated" else _whole(change)
    values = {name: change.item.fields.get(name) for name in grouped_by} | (verdict.extracted or {})
    named = [f"{name}: {show_value(value)}" for name, value in values.items() if value not in (None, "", [])]
    notes = {
        "Also": " | ".join(each for each in named if each not in text),
        "The part that mattered": "" if (verdict.evidence or "") in text else verdict.evidence,
        "Why it matched": verdict.reason,
    }
    shown = text + "".join(f"\n  {name}: {one_line(note, _LONGEST_NOTE)}" for name, note in notes.items() if note)
    # The judge is a model too, so a figure of its own counts only if the item has it.
    return Excerpt(shown, known_in(text) | (known_in(shown) & known_in(item_text(change))))


def _update(change: Change, evidence: str | None) -> str:
    opening = f"{change.item.label} was changed (- before, + now):"
    diff = describe_changes(change.previous, change.item)

    def fits(text: str) -> bool:
        return len(f"{opening} {text}") <= _LONGEST_TEXT

    diff = shortened(diff if fits(diff) or not evidence else _starting_at(evidence, diff), fits)
    # On one line, a dash in the text would read as the start of the next line.
    return f"{opening}\n{diff}" if _RUN_OF_LINES.search(diff) else one_line(f"{opening} {diff}")


def _starting_at(evidence: str, diff: str) -> str:
    """The later changes are the first to be cut, so the one that the judge quoted goes to the front."""
    passages: list[list[str]] = [[]]
    for hunk in parse_diff(diff):
        passages[-1] += hunk.lines()
        passages += [[]] * (hunk.where is None)
    passages.sort(key=lambda lines: evidence not in one_line(" ".join(lines)))
    return "\n".join(line for lines in passages for line in lines)


def _whole(change: Change) -> str:
    item = change.item
    fields = (f"{name}: {show_value(value)}" for name, value in sorted(item.fields.items()) if value != "")
    text = "Deleted: " * (change.kind == "deleted") + " | ".join(filter(None, [item.title, item.body, *fields]))
    return one_line(text, _LONGEST_TEXT)

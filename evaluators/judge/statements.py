"""Puts a change into plain sentences, since the local judge's models were trained on prose and not on diffs."""

import re
from collections.abc import Iterator
from typing import Any

from vedette.core.domain import Change, Item
from vedette.core.text import one_line
from vedette.evaluators.judge.directions import (
    asks_for_a_direction,
    has_same_amounts,
    is_bare_amount,
    is_of_discounts,
    movements,
)
from vedette.formats.diff import hunks, show_value
from vedette.formats.passages import Passage, changed_passages, packed
from vedette.formats.sections import is_label
from vedette.formats.sentences import sentences

PART_BYTES = 1200  # about 300 tokens, beyond which the models lose track
_LONGEST_TITLE, _LONGEST_OPENING = 200, 400
_CONTEXT = "Context: "
_GONE = "It no longer says"
_WORD = re.compile(r"[\w&'’-]+")
_ENTRY = re.compile(r'"(.*)" was (?:added to|removed)|There is one more entry, "(.*)"')
_MOVED = re.compile(r"The ([\w ]+?) (?:in|de)creased from ")
_EMPTY = [show_value(None)]


def statements_of(change: Change) -> list[str]:
    """Texts to be judged one by one. That of an update starts with a line of context, if there is any."""
    if change.kind == "updated" and change.previous:
        passages = changed_passages(change.previous, change.item)
        pieces = (piece for passage in passages for line in _by_line(passage) for piece in line.pieces(PART_BYTES))
        stated = [_context(change.item, piece) + _in_words(piece) for piece in pieces]
        return list(dict.fromkeys(stated)) or ["Only the layout changed."]
    return [f"This was deleted: {part}" if change.kind == "deleted" else part for part in _parts(change.item)]


def split_context(statement: str) -> tuple[str, str]:
    first, _, rest = statement.partition("\n")
    return (first.removeprefix(_CONTEXT), rest) if rest and first.startswith(_CONTEXT) else ("", statement)


def still_said(text: str) -> str:
    """Without the old wording that it quotes."""
    return text.partition(_GONE)[0]


def lacks_the_direction(text: str, condition: str) -> bool:
    """The models take any new amount for a rise, and a discount's direction for that of the price."""
    if not asks_for_a_direction(condition):
        return False
    if entry := _ENTRY.match(text):
        return is_bare_amount(entry[1] or entry[2] or "")
    return set(_MOVED.findall(text)) == {"discount"} and not is_of_discounts(condition)


def _parts(item: Item) -> list[str]:
    """Each starts with the title."""
    is_short = len(item.title) <= _LONGEST_TITLE
    title = [_closed(item.title)] if item.title and is_short else []
    text = "\n".join([*([] if is_short else [item.title]), item.body, *_fields(item.fields)])
    runs = list(packed(sentences(text), PART_BYTES)) or [[]]
    return [one_line(" ".join([*title, *run])) or item.id for run in runs]


def _fields(fields: dict[str, Any], path: str = "") -> Iterator[str]:
    for key, value in sorted(fields.items(), key=lambda pair: (-len(show_value(pair[1])), pair[0])):  # prose first
        if isinstance(value, dict):
            yield from _fields(value, f"{path}{key} ")
        elif value not in (None, "", []):
            text = ", ".join(map(show_value, value)) if isinstance(value, list) else show_value(value)
            if " " in text or "://" not in text:
                yield _closed(f"{_spoken(path + key)}: {text}")


def _by_line(passage: Passage) -> Iterator[Passage]:
    """The rows of a table change side by side, and one's rise must not hide in another's fall."""
    if len(passage.removed) != len(passage.added):
        yield passage
        return
    before = passage.before
    for old, new in zip(passage.removed, passage.added, strict=True):
        yield Passage(passage.field, [old], [new], passage.headings, before)
        before = (new,)


def _context(item: Item, passage: Passage) -> str:
    labels = [
        line for line in passage.before[-1:] if is_label(line) and passage.removed and passage.added
    ]  # of a bare value
    title = "" if passage.field == "title" else one_line(item.title, _LONGEST_TITLE)
    opening = one_line(item.body[:PART_BYTES], _LONGEST_OPENING) if passage.field else ""
    lines = dict.fromkeys(filter(None, [title, opening, *passage.headings, *labels]))
    return f"{_CONTEXT}{one_line(' '.join(map(_closed, lines)), PART_BYTES)}\n" if lines else ""


def _in_words(passage: Passage) -> str:
    old, new = ("" if lines == _EMPTY else one_line(" ".join(lines)) for lines in (passage.removed, passage.added))
    name = passage.field and _spoken(passage.field)
    if moved := list(movements(old, new, name)):
        told = " ".join([_closed(f"{name}: {new}" if name else new), *moved])
    else:
        told = _reworded(old, new, name, " / ".join(passage.headings) or name)
    return f"The amount stayed the same. {told}" if has_same_amounts(old, new) else told


def _reworded(old: str, new: str, name: str | None, place: str | None) -> str:
    if old and new and is_label(old) and is_label(new):
        return f'{f"The {name} is now" if name else "It now says"} "{new}" instead of "{old}".'
    if old and new:
        went, came = _changed_words(old, new)
        return f'It now says "{new}" ' + (f'{_GONE} "{old}"' if bool(went) == bool(came) else _entry(went, came, place))
    if is_label(old or new):
        return _entry(old, new, place)
    return f'This was added: "{new}"' if new else f'{_GONE} "{old}"'


def _entry(went: str, came: str, place: str | None) -> str:
    if came:
        return f'"{came}" was added to "{place}".' if place else f'There is one more entry, "{came}".'
    return f'"{went}" was removed from "{place}".' if place else f'"{went}" was removed.'


def _changed_words(old: str, new: str) -> tuple[str, str]:
    found = list(hunks(_WORD.findall(old), _WORD.findall(new)))
    return " ".join(word for _, went, _ in found for word in went), " ".join(w for _, _, came in found for w in came)


def _spoken(name: str) -> str:
    spoken = name.replace("_", " ").replace(".", " ")
    return "quantity in stock" if spoken.lower() == "stock" else spoken  # or a stock that rises is read as a price


def _closed(text: str) -> str:
    return text if text.rstrip().endswith((".", "!", "?", ":", "。")) else f"{text}."

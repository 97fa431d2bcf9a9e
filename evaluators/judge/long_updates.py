"""What a model reads of an update to a long item: the changes, and only so much of the rest as explains them."""

from collections.abc import Iterator

from vedette.core.domain import Item
from vedette.core.text import one_line
from vedette.formats.diff import show_value
from vedette.formats.passages import Passage, changed_passages

_MOST_AROUND = 600  # bytes on each side of a change
_MOST_ABOUT = 1500  # bytes of the item's title and fields
_LONGEST_VALUE = 200


def update_parts(previous: Item, item: Item, room: int) -> list[str]:
    """Texts of at most `room` bytes. Each holds a change: half the room is for those, and the rest for context."""
    start, end = "What changed:\n", f"\n\nThe item now, without its unchanged text:\n{_about(item, room // 8)}"
    room -= len(f"{start}{end}".encode())
    parts: list[list[str]] = [[]]
    used = 0
    for passage in changed_passages(previous, item):
        for piece in passage.pieces(room // 2):
            block = "\n".join(_lines(piece, min(room // 8, _MOST_AROUND)))
            size = len(f"{block}\n\n".encode())
            if parts[-1] and used + size > room:
                parts.append([])
                used = 0
            parts[-1].append(block)
            used += size
    return [start + "\n\n".join(blocks) + end for blocks in parts]


def _about(item: Item, room: int) -> str:
    named = {"Title": item.title, "URL": item.url, **dict(sorted(item.fields.items()))}
    stated = ((name, value) for name, value in named.items() if value not in (None, "", []))
    lines = (one_line(f"{name}: {show_value(value)}", _LONGEST_VALUE) for name, value in stated)
    return _start("\n".join(lines), min(room, _MOST_ABOUT))


def _lines(passage: Passage, around: int) -> Iterator[str]:
    if place := " > ".join(filter(None, [passage.field, *passage.headings])):
        yield f"  Under: {_start(place, around)}"
    if passage.before:
        yield f"  {_end(' | '.join(passage.before), around)}"
    yield from (f"- {line}" for line in passage.removed)
    yield from (f"+ {line}" for line in passage.added)
    if passage.after:
        yield f"  {_start(' | '.join(passage.after), around)}"


def _start(text: str, size: int) -> str:
    return text if len(text.encode()) <= size else text.encode()[: size - 3].decode(errors="ignore") + "…"


def _end(text: str, size: int) -> str:
    return _start(text[::-1], size)[::-1]

"""Reads a stored record again with today's settings."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from vedette.core.domain import Item
from vedette.sources.base import Record
from vedette.sources.plain_data import Unreadable, as_text


class Rereader:
    def __init__(self, read: Callable[[Any], Record]) -> None:
        self._read = read
        self.latest: dict[str, Record] = {}  # the page that was yielded last, by id
        self._corrected: dict[str, Item] = {}  # kept, since the mirror asks again when the page is gone

    def reread(self, stored: Item, raw: Any) -> Item | None:
        new = self.latest.get(stored.id)
        try:
            record = self._read(raw)
            again = replace(record.item, id=stored.id)
            if new and (item := _corrected(stored, again, raw, new, self._read(new.raw).item)) != again:
                self._corrected[stored.id] = item
        except Unreadable:
            return None
        return None if record.deleted else self._corrected.get(stored.id, again)


def _corrected(stored: Item, again: Item, raw: Any, new: Record, twin: Item) -> Item:
    """`again` is read from the stored `raw`, and `twin` from the new record's."""
    was, then, alike, now = stored.flat(), again.flat(), twin.flat(), new.item.flat()

    def part(name: str) -> Any:
        # `raw` has lost the spaces between pieces of rich text, so it is compared with another `raw`.
        if then[name] == alike.get(name):
            return now.get(name)
        # The name has another path now. What that path leads to may have changed long ago, when nobody watched it.
        is_moved = name in was and was[name] != then[name]
        return (
            now.get(name)
            if is_moved and (was[name] in ("", None) or _is_untouched(was[name], raw, new.raw))
            else then[name]
        )

    fields = {name: part(name) for name in again.fields}
    return Item(stored.id, part("title"), part("body"), part("url"), fields, again.unhashed)


def _is_untouched(value: Any, old: Any, new: Any) -> bool:
    """Whether the value still stands in a place where it stood."""
    if old == new and as_text(old) == as_text(value):
        return True
    if isinstance(old, dict) and isinstance(new, dict):
        return any(_is_untouched(value, old[name], new[name]) for name in old.keys() & new.keys())
    return isinstance(old, list) and isinstance(new, list) and any(map(_is_untouched, [value] * len(old), old, new))

"""The contents behind a batch of timelines, of which few are in memory at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from vedette.db.blocks import LONG_LINE, Place, add_lines
from vedette.db.contents import Content, line_of, read_contents
from vedette.imports.timeline import Entry

_READ_AT_ONCE = 100  # a page's may have megabytes
_BYTES_AT_ONCE = 4_000_000


@dataclass(frozen=True)
class Contents:
    mirror: sa.Connection
    scratch: sa.Connection

    def read(self, entries: Sequence[Entry]) -> Iterator[Content]:
        for first in range(0, len(entries), _READ_AT_ONCE):
            some = entries[first : first + _READ_AT_ONCE]
            found = {
                is_replayed: iter(
                    read_contents(kept, [e.reference for e in some if e.is_replayed_content == is_replayed])
                )
                for is_replayed, kept in ((False, self.mirror), (True, self.scratch))
            }
            yield from (next(found[entry.is_replayed_content]) for entry in some)

    def fill_hashes(self, entries: Sequence[Entry]) -> None:
        present = sorted((e for e in entries if not e.is_deleted and not e.source_row.erased), key=lambda e: e.at)
        for entry, content in zip(present, self.read(present), strict=True):
            entry.hash = content.item.content_hash

    def copy(self, entries: Sequence[Entry], object_ids: Sequence[int]) -> list[Place]:
        """Into the mirror. A long one is stored as its difference from its object's earlier one, which goes first."""
        places: list[Place] = []
        block_of: dict[int, int] = {}
        lines: list[bytes] = []
        long: set[int] = set()
        size = 0

        def flush() -> None:
            owners = object_ids[len(places) : len(places) + len(lines)]
            added = add_lines(self.mirror, lines, [block_of.get(owner) for owner in owners])
            block_of.update(zip(owners, (block for block, _ in added), strict=True))
            places.extend(added)
            lines.clear()
            long.clear()

        for entry, object_id, content in zip(entries, object_ids, self.read(entries), strict=True):
            if object_id in long or size > _BYTES_AT_ONCE:
                flush()
                size = 0
            lines.append(line_of(content.item, None if entry.is_deleted else content.raw))
            size += len(lines[-1])
            long.update([object_id] if len(lines[-1]) >= LONG_LINE else [])
        flush()
        return places

"""Keeps lines of text in packed blocks. A line never moves, so its place stays valid when its block is rewritten.

Short lines that arrive together share a block, since one alone hardly compresses. A long line has its own, which holds
only how it differs from a base: the block of an earlier form of the same text. A base has no base itself.
"""

import functools
import io
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice
from typing import Any

import sqlalchemy as sa

from vedette.db.bulk import insert_for_ids
from vedette.db.database import advisory_lock, among_values
from vedette.db.packing import pack, unpack
from vedette.db.tables import blocks
from vedette.db.tables.columns import Query

Place = tuple[int, int]  # a block's id, and the number of a line in it
LONG_LINE = 4096
# To read one line is to unpack its whole block. But each block leaves part of a database page empty, which matters
# for very short lines, so those fill it less.
_FULL_BLOCK = 65_536
_VERY_SHORT_LINE = 512
_LARGEST_DIFFERENCE = 0.25  # of the base's packed size. Beyond it, a new base pays
_base = blocks.alias("base")


def add_lines(connection: sa.Connection, lines: Sequence[bytes], earlier: Sequence[int | None]) -> list[Place]:
    """`earlier` has, for each line, the block of its earlier form if there is one."""
    groups = _grouped(lines)
    long = {group[0] for group in groups if len(lines[group[0]]) >= LONG_LINE}
    bases = _bases(connection, {block for number in long if (block := earlier[number])})
    columns: dict[str, list[Any]] = {"packed": [], "base_id": []}
    for group in groups:
        text = b"\n".join([lines[number] for number in group])
        base = bases.get(earlier[group[0]]) if group[0] in long else None
        difference = base and _difference(text, base[1])
        columns["packed"].append(difference or pack(text))
        columns["base_id"].append(base[0] if base and difference else None)
    places = [(0, 0)] * len(lines)
    for block_id, group in zip(insert_for_ids(connection, blocks, columns), groups, strict=True):
        for line, number in enumerate(group):
            places[number] = block_id, line
    return places


def read_lines(connection: sa.Connection, places: Iterable[Place]) -> dict[Place, bytes]:
    """A line that was erased is empty, or left out."""
    wanted, found = _by_block(places), {}
    if wanted:
        for block_id, packed, base in _rows(connection, _reading(connection.dialect.name), wanted):
            lines = io.BytesIO(unpack(packed, unpack(base) if base else b""))  # far quicker than `split`
            for line, text in enumerate(islice(lines, max(wanted[block_id]) + 1)):
                if line in wanted[block_id]:
                    found[block_id, line] = text.rstrip(b"\n")
    return found


def edit_lines(connection: sa.Connection, places: Iterable[Place], edit: Callable[[bytes], bytes]) -> None:
    """What the edit takes out is then in no block, not even as a base of others."""
    if not (wanted := _by_block(places)):
        return

    def edited(block_id: int, text: bytes) -> bytes:
        lines = text.split(b"\n")
        for line in wanted.get(block_id, ()):
            lines[line] = lines[line] and edit(lines[line])
        return b"\n".join(lines)

    advisory_lock(connection, "blocks")
    families: dict[int, list[int]] = defaultdict(list)
    listing = sa.select(blocks.c.id, blocks.c.base_id).where(among_values(connection.dialect.name, blocks.c.id))
    for block_id, base_id in _rows(connection, listing, wanted):
        families[base_id or block_id].append(block_id)
    for base_id, members in families.items():
        _repack(connection, base_id, members, edited)


def _repack(connection: sa.Connection, base_id: int, members: list[int], edited: Callable[[int, bytes], bytes]) -> None:
    """A base that is edited hands its role to the newest block that needs it, whose text will expire last."""

    def packed(block_id: int) -> bytes:
        locking = sa.select(blocks.c.packed).filter_by(id=block_id).with_for_update()
        return bytes(connection.execute(locking).scalar_one())

    old = unpack(packed(base_id))
    new_id, new = base_id, old
    if base_id in members:
        dependents: Iterable[int] = connection.scalars(sa.select(blocks.c.id).filter_by(base_id=base_id))
        members, new = sorted([base_id, *dependents], reverse=True), b""
    for block_id in members:
        text = edited(block_id, old if block_id == base_id else unpack(packed(block_id), old))
        base = new if text else b""
        repacked = {"packed": pack(text, base), "base_id": new_id if base else None}
        connection.execute(blocks.update().filter_by(id=block_id).values(repacked))
        if not new:
            new_id, new = block_id, text


def _grouped(lines: Sequence[bytes]) -> list[list[int]]:
    groups: list[list[int]] = []
    shared: list[int] = []
    room = 0
    for number, size in enumerate(map(len, lines)):
        if size >= LONG_LINE:
            groups.append([number])
            continue
        if room <= 0:
            shared, room = [], _FULL_BLOCK
            groups.append(shared)
        shared.append(number)
        room -= size if size > _VERY_SHORT_LINE else size // 3 + 1
    return groups


def _bases(connection: sa.Connection, earlier: Collection[int]) -> dict[int | None, tuple[int, bytes]]:
    """The lock keeps a base as it is until the commit. One that is being edited is passed over."""
    if not earlier:
        return {}
    is_its = (_base.c.id == sa.func.coalesce(blocks.c.base_id, blocks.c.id)) & _base.c.base_id.is_(None)
    finding = (
        sa.select(blocks.c.id, _base.c.id, _base.c.packed)
        .join(_base, is_its)
        .where(among_values(connection.dialect.name, blocks.c.id))
    )
    rows = _rows(connection, finding.with_for_update(read=True, skip_locked=True, of=_base), earlier)
    return {block_id: (base_id, packed) for block_id, base_id, packed in rows}


def _difference(text: bytes, packed_base: bytes) -> bytes | None:
    base = unpack(packed_base)
    if not base or b"\n" in base:  # it is erased, or has other texts too
        return None
    packed = pack(text, base)
    return packed if len(packed) <= _LARGEST_DIFFERENCE * len(packed_base) else None


def _rows(connection: sa.Connection, query: Query, ids: Iterable[int]) -> Iterable[Sequence[Any]]:
    return connection.execute(query, {"values": list(ids)})


def _by_block(places: Iterable[Place]) -> dict[int, set[int]]:
    lines: dict[int, set[int]] = defaultdict(set)
    for block_id, line in places:
        lines[block_id].add(line)
    return lines


@functools.cache
def _reading(dialect: str) -> Query:
    """One statement, so that a block and its base are of one moment."""
    both = sa.select(blocks.c.id, blocks.c.packed, _base.c.packed).outerjoin(_base, _base.c.id == blocks.c.base_id)
    return both.where(among_values(dialect, blocks.c.id))

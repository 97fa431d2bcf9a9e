"""Content is stored once, and packed. It comes last, since the other parts read the columns that it drops."""

import logging
import time
from collections.abc import Iterator, Sequence
from typing import Any

import orjson
import sqlalchemy as sa
from alembic import op

from vedette.db.blocks import add_lines
from vedette.db.migrations.second import ID, partial_index
from vedette.db.packing import pack
from vedette.db.tables import Row

log = logging.getLogger(__name__)
_MOST_ROWS, _MOST_CHARACTERS = 2000, 4_000_000  # in memory at a time
_LOGGED_EVERY_SECONDS = 5
_TEXTS, _JSONS = ("title", "body", "url"), ("fields", "unhashed", "raw")
_MICROSECONDS = {
    "sqlite": "strftime('%s', substr(seen_at, 1, 19)) * 1000000 + CAST(substr(seen_at, 21) AS INTEGER)",
    "postgresql": "extract(epoch FROM seen_at) * 1000000",
}


def upgrade() -> None:
    op.create_table(
        "blocks",
        sa.Column("id", ID, nullable=False),
        sa.Column("base_id", ID),
        sa.Column("packed", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_blocks"),
    )
    partial_index("ix_blocks_base", "blocks", ["base_id"], "base_id IS NOT NULL")
    _slim_objects()
    _pack_versions()
    _pack_column("llm_calls", "messages", "model calls")
    _pack_column("actions", "payload", "messages")


def _slim_objects() -> None:
    """An object's content is that of its latest version, but for the fields outside the hash."""
    op.add_column("objects", sa.Column("new_unhashed", sa.JSON()))
    op.add_column("objects", _required_bytes("new_content_hash"))
    op.add_column("objects", _required_bytes("new_recipe"))
    own = "CAST(objects.unhashed AS TEXT)"
    as_in_version = (
        "SELECT 1 FROM object_versions AS v WHERE v.object_id = objects.id AND v.version = objects.version "
        f"AND CAST(v.unhashed AS TEXT) = {own}"
    )
    unhashed = f"new_unhashed = CASE WHEN NOT EXISTS ({as_in_version}) THEN unhashed END"
    for rows in _batches("objects", "objects", ["content_hash", "recipe"]):
        hashes = [(row.id, bytes.fromhex(row.content_hash[:32]), bytes.fromhex(row.recipe)) for row in rows]
        _update("objects", ["new_content_hash", "new_recipe"], hashes, f"{unhashed}, body = '', fields = '0'")
    _replace_columns("objects", dropped=["body", "fields"], renewed=["unhashed", "content_hash", "recipe"])


def _pack_versions() -> None:
    op.add_column("object_versions", sa.Column("block_id", ID))
    op.add_column("object_versions", sa.Column("line", sa.Integer()))
    op.add_column("object_versions", sa.Column("has_raw", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("object_versions", sa.Column("new_seen_at", sa.BigInteger(), nullable=False, server_default="0"))
    seen_at = f"new_seen_at = {_MICROSECONDS[op.get_bind().dialect.name]}"
    earlier = (
        "(SELECT e.block_id FROM object_versions AS e WHERE e.object_id = object_versions.object_id "
        "AND e.block_id > 0 ORDER BY e.version DESC LIMIT 1)"
    )
    emptied = "has_raw = raw IS NOT NULL, title = '', body = '', url = '', fields = '0', unhashed = '0', raw = NULL"
    others = ["object_id", "erased", f"CASE WHEN version > 1 THEN {earlier} END AS earlier"]
    for rows in _batches("object_versions", "versions", [*_TEXTS, *_JSONS], others):
        latest: dict[int, int] = {}  # the block of each object's last version in this batch
        places = [(row.id, 0, 0) for row in rows if row.erased]
        for some in _in_turns([row for row in rows if not row.erased]):
            added = add_lines(op.get_bind(), list(map(_line, some)), [latest.get(r.object_id, r.earlier) for r in some])
            for row, place in zip(some, added, strict=True):
                latest[row.object_id] = place[0]
                places.append((row.id, *place))
        _update("object_versions", ["block_id", "line"], places, f"{seen_at}, {emptied}")
    op.execute("UPDATE object_versions SET block_id = NULL, line = NULL WHERE erased IS NOT NULL")
    _replace_columns("object_versions", dropped=[*_TEXTS, *_JSONS, "content_hash"], renewed=["seen_at"])


def _in_turns(rows: list[Row]) -> list[list[Row]]:
    """An object's versions are stored one after another, so that each can be a difference from an earlier one."""
    turns: list[list[Row]] = []
    counts: dict[int, int] = {}
    for row in rows:
        counts[row.object_id] = turn = counts.get(row.object_id, -1) + 1
        turns += [[]] if turn == len(turns) else []
        turns[turn].append(row)
    return turns


def _line(row: Row) -> bytes:
    return orjson.dumps([*row[1:4], *(text and orjson.loads(text) for text in row[4:7])])


def _pack_column(table: str, column: str, noun: str) -> None:
    op.add_column(table, _required_bytes(f"new_{column}"))
    for rows in _batches(table, noun, [column]):
        _update(table, [f"new_{column}"], [(row.id, pack(row[1].encode())) for row in rows], f"{column} = '0'")
    _replace_columns(table, renewed=[column])


def _required_bytes(name: str) -> sa.Column[bytes]:
    return sa.Column(name, sa.LargeBinary(), nullable=False, server_default="")


def _batches(table: str, noun: str, texts: Sequence[str], others: Sequence[str] = ()) -> Iterator[list[Row]]:
    """Rows with their id, `texts` and `others`, in the order of their ids. It logs how far it is."""
    connection, after, done, logged_at = op.get_bind(), 0, 0, time.monotonic()
    total = connection.scalar(sa.text(f"SELECT count(*) FROM {table}"))
    columns = ", ".join(["id", *(f"CAST({name} AS TEXT) AS {name}" for name in texts), *others])
    reading = sa.text(f"SELECT {columns} FROM {table} WHERE id > :after ORDER BY id LIMIT {_MOST_ROWS}")
    while True:
        rows, size = [], 0
        with connection.execute(reading.execution_options(yield_per=50), {"after": after}) as found:
            for row in found:
                rows.append(row)
                size += sum(map(len, filter(None, row[1 : len(texts) + 1])))
                if size > _MOST_CHARACTERS:
                    break
        if not rows:
            return
        yield rows
        after, done = rows[-1].id, done + len(rows)
        if time.monotonic() > logged_at + _LOGGED_EVERY_SECONDS or (done == total and total > _MOST_ROWS):
            log.info("Upgrading the database: %s of %s %s", f"{done:,}", f"{total:,}", noun)
            logged_at = time.monotonic()


def _update(table: str, names: list[str], rows: Sequence[tuple[Any, ...]], also: str) -> None:
    """Each row has its id, and a value for each name. `also` empties old columns, so that their room is used again."""
    if not rows:
        return
    connection = op.get_bind()
    mark = "?" if connection.dialect.name == "sqlite" else "%s"
    given = ", ".join([f"({', '.join([mark] * len(rows[0]))})"] * len(rows))
    setting = ", ".join(f"{name} = given.column{number}" for number, name in enumerate(names, start=2))
    updating = f"UPDATE {table} SET {setting}, {also} FROM (VALUES {given}) AS given WHERE {table}.id = given.column1"
    connection.exec_driver_sql(updating, tuple(value for row in rows for value in row))


def _replace_columns(table: str, dropped: Sequence[str] = (), renewed: Sequence[str] = ()) -> None:
    for name in (*dropped, *renewed):
        op.execute(f"ALTER TABLE {table} DROP COLUMN {name}")
    for name in renewed:
        op.execute(f"ALTER TABLE {table} RENAME COLUMN new_{name} TO {name}")
    if op.get_bind().dialect.name == "postgresql":  # this rewrites the table, which gives the room back
        op.execute(f"ALTER TABLE {table} ALTER COLUMN revision TYPE integer USING revision + 0")

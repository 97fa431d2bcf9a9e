"""Items and changes, from the rows of objects and versions."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import Change, EvaluationStatus, Item, Verdict
from vedette.db.contents import Content, read_contents
from vedette.db.database import among_values
from vedette.db.tables import Row, evaluations, object_versions, objects
from vedette.db.tables.columns import Query

_PLACE = ("block_id", "line", "erased")
_AT_ONCE = 500
_IS_LATEST = (object_versions.c.object_id == objects.c.id) & (object_versions.c.version == objects.c.version)
# What a query of versions with their objects must select, for `items_of`
OF_ITEM = (objects.c.external_id, *object_versions.c[_PLACE])
# Objects, with what `items_of` needs to give each as it stands
CURRENT: Query = sa.select(objects, *object_versions.c[_PLACE]).outerjoin(object_versions, _IS_LATEST)


@dataclass(frozen=True)
class StoredChange:
    change: Change
    source: str
    seen_at: datetime

    @property
    def content_hash(self) -> str:
        return self.change.item.content_hash


def hash_of(item: Item) -> str:
    """As an object's row has it."""
    return item.content_hash[:32]


def object_columns(item: Item) -> dict[str, Any]:
    """Of an object whose latest version has this item."""
    return {"title": item.title, "url": item.url, "content_hash": hash_of(item), "unhashed": None}


def contents_of(connection: sa.Connection, rows: Sequence[Row]) -> list[Content]:
    """The rows are of `CURRENT`, or have the columns `OF_ITEM`. One call for many is far quicker than many calls."""
    found = read_contents(connection, ((row.external_id, row.block_id, row.line, row.erased) for row in rows))
    if not rows or "unhashed" not in rows[0]._fields:
        return found
    return [
        each if row.unhashed is None else Content(replace(each.item, unhashed=row.unhashed), each.raw)
        for row, each in zip(rows, found, strict=True)
    ]


def items_of(connection: sa.Connection, rows: Sequence[Row]) -> list[Item]:
    return [content.item for content in contents_of(connection, rows)]


def with_items(connection: sa.Connection, query: Query) -> Iterator[tuple[Row, Item]]:
    """Few are in memory at a time."""
    for rows in connection.execute(query.execution_options(yield_per=_AT_ONCE)).partitions():
        yield from zip(rows, items_of(connection, rows), strict=True)


def first_version(connection: sa.Connection, object_id: int) -> int:
    """It is under 1 where versions were imported before those that were stored."""
    first = connection.scalar(sa.select(sa.func.min(object_versions.c.version)).filter_by(object_id=object_id))
    return 1 if first is None else int(first)


def verdict_of(evaluation: Row) -> Verdict | None:
    if evaluation.should_notify is None and evaluation.status != EvaluationStatus.UNSURE:
        return None
    return Verdict(*(getattr(evaluation, each.name) for each in fields(Verdict)))


def stored_items(connection: sa.Connection, sources: Sequence[str], scope: str | None = None) -> Iterator[Item]:
    present = CURRENT.where(objects.c.source.in_(sources), objects.c.deleted_at.is_(None))
    present = present.where(objects.c.forgotten_at.is_(None))
    present = present if scope is None else present.where(objects.c.scope == scope)
    return (item for _, item in with_items(connection, present))


def changes_of(connection: sa.Connection, evaluation_ids: Sequence[int]) -> dict[int, StoredChange]:
    """The change that each evaluation is about."""
    rows = connection.execute(_finding_changes(connection.dialect.name), {"values": list(evaluation_ids)}).all()
    changes = zip(rows, changes_in(connection, rows), strict=True)
    return {row.id: StoredChange(change, row.source, row.seen_at) for row, change in changes}


@functools.cache
def _finding_changes(dialect: str) -> Query:
    versions = object_versions.c
    is_judged = (versions.object_id == evaluations.c.object_id) & (versions.version == evaluations.c.version)
    query = (
        sa.select(evaluations.c.id, evaluations.c.change, objects.c.source, versions.seen_at)
        .select_from(evaluations.join(object_versions, is_judged))
        # The + keeps PostgreSQL from starting at the object, and then reading its every version.
        .join(objects, objects.c.id == versions.object_id + 0)
        .where(among_values(dialect, evaluations.c.id))
    )
    return with_content(query)


def with_content(query: Query) -> Query:
    """Adds what `changes_in` needs to a query of objects and their versions that has a column `change`."""
    current, earlier = object_versions, object_versions.alias("earlier")
    is_earlier = (earlier.c.object_id == current.c.object_id) & (earlier.c.version == current.c.version - 1)
    before = (earlier.c[name].label(f"earlier_{name}") for name in ("block_id", "line"))
    return query.add_columns(*OF_ITEM, *before).outerjoin(earlier, is_earlier)


def changes_in(connection: sa.Connection, rows: Sequence[Row]) -> list[Change]:
    references = []
    for row in rows:
        references.append((row.external_id, row.block_id, row.line, row.erased))
        if _has_earlier(row):
            references.append((row.external_id, row.earlier_block_id, row.earlier_line, None))
    items = (content.item for content in read_contents(connection, references))
    return [Change(row.change, next(items), next(items) if _has_earlier(row) else None) for row in rows]


def _has_earlier(row: Row) -> bool:
    return bool(row.change != "created" and row.earlier_block_id)

"""Items and changes, to and from their rows."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import Change, EvaluationStatus, Item, Verdict
from vedette.db.database import among_values
from vedette.db.tables import Row, evaluations, object_versions, objects

_CONTENT = ("title", "body", "url", "fields", "unhashed")


@dataclass(frozen=True)
class StoredChange:
    change: Change
    source: str
    content_hash: str
    seen_at: datetime


def content_columns(item: Item) -> dict[str, Any]:
    return {
        "title": item.title,
        "body": item.body,
        "url": item.url,
        "fields": item.fields,
        "unhashed": item.unhashed,
        "content_hash": item.content_hash,
    }


def item_of(row: Row, external_id: str | None = None) -> Item:
    return Item(external_id or row.external_id, row.title, row.body, row.url, row.fields, row.unhashed)


def verdict_of(evaluation: Row) -> Verdict | None:
    if evaluation.should_notify is None and evaluation.status != EvaluationStatus.UNSURE:
        return None
    return Verdict(*(getattr(evaluation, each.name) for each in fields(Verdict)))


def stored_items(connection: sa.Connection, sources: Sequence[str], scope: str | None = None) -> Iterator[Item]:
    present = objects.select().where(objects.c.source.in_(sources), objects.c.deleted_at.is_(None))
    present = present.where(objects.c.forgotten_at.is_(None))
    present = present if scope is None else present.where(objects.c.scope == scope)
    return map(item_of, connection.execute(present.execution_options(yield_per=1000)))


def changes_of(connection: sa.Connection, evaluation_ids: Sequence[int]) -> dict[int, StoredChange]:
    """The change that each evaluation is about."""
    rows = connection.execute(_finding_changes(connection.dialect.name), {"values": list(evaluation_ids)})
    return {row.id: StoredChange(change_of(row), row.source, row.content_hash, row.seen_at) for row in rows}


@functools.cache
def _finding_changes(dialect: str) -> sa.Select[*tuple[Any, ...]]:
    versions = object_versions.c
    is_judged = (versions.object_id == evaluations.c.object_id) & (versions.version == evaluations.c.version)
    query = (
        sa.select(evaluations.c.id, evaluations.c.change, objects.c.source, versions.content_hash, versions.seen_at)
        .select_from(evaluations.join(object_versions, is_judged))
        # The + keeps PostgreSQL from starting at the object, and then reading its every version.
        .join(objects, objects.c.id == versions.object_id + 0)
        .where(among_values(dialect, evaluations.c.id))
    )
    return with_content(query)


def with_content(query: sa.Select[*tuple[Any, ...]]) -> sa.Select[*tuple[Any, ...]]:
    """Adds what `change_of` needs to a query of objects and their versions that has a column `change`."""
    current, earlier = object_versions, object_versions.alias("earlier")
    is_earlier = (earlier.c.object_id == current.c.object_id) & (earlier.c.version == current.c.version - 1)
    return (
        query.add_columns(objects.c.external_id, *(current.c[name] for name in _CONTENT))
        .add_columns(*(earlier.c[name].label(f"earlier_{name}") for name in (*_CONTENT, "erased")))
        .outerjoin(earlier, is_earlier)
    )


def change_of(row: Row) -> Change:
    before = [getattr(row, f"earlier_{name}") for name in _CONTENT]
    has_none = row.change == "created" or row.earlier_erased
    return Change(row.change, item_of(row), None if has_none else Item(row.external_id, *before))

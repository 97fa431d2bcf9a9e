"""Finds stored objects, for the mirror and for their own source."""

import functools
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import Item
from vedette.db.database import Database, among_values
from vedette.db.items import CURRENT, items_of
from vedette.db.leases import Condition
from vedette.db.tables import Row, objects
from vedette.db.tables.columns import Json, Query
from vedette.sources.base import Stored

_AT_ONCE = 10_000


@dataclass(frozen=True)
class StoredObjects(Stored):
    database: Database
    source: str
    scope: str

    def items(self, ids: Collection[str]) -> dict[str, Item]:
        return dict(self._by(objects.c.external_id, ids))

    def items_by_fingerprint(self, fingerprints: Collection[str]) -> dict[str, Item]:
        return dict(self._by(objects.c.fingerprint, fingerprints))

    def all_by_fingerprint(self, fingerprints: Collection[str]) -> list[Item]:
        return [item for _, item in self._by(objects.c.fingerprint, fingerprints)]

    def missing_ids(self, limit: int | None = None) -> list[str]:
        missing = sa.select(objects.c.external_id).where(self._present, objects.c.missing_since.is_not(None))
        with self.database.read() as connection:
            return list(connection.scalars(missing.limit(limit)))

    def count(self) -> int:
        with self.database.read() as connection:
            return connection.execute(sa.select(sa.func.count()).where(self._present)).scalar_one()

    def written_hashes(self) -> Iterator[dict[str, int]]:
        is_hashed = self._present & objects.c.missing_since.is_(None) & objects.c.written_hash.is_not(None)
        after = ""
        with self.database.read() as connection:
            while hashes := next_by_id(connection, is_hashed, after, objects.c.written_hash):
                yield hashes
                after = next(reversed(hashes))

    def _by(self, column: sa.Column[str], values: Collection[str]) -> list[tuple[str, Item]]:
        with self.database.read() as connection:
            rows = [
                row for row in find_objects(connection, self.source, self.scope, column, values) if not row.deleted_at
            ]
            return list(zip((getattr(row, column.name) for row in rows), items_of(connection, rows), strict=True))

    @property
    def _present(self) -> sa.ColumnElement[bool]:
        return (objects.c.source == self.source) & (objects.c.scope == self.scope) & objects.c.deleted_at.is_(None)


def next_by_id(connection: sa.Connection, which: Condition, after: str, value: Any = None) -> dict[str, Any]:
    """A value for each of the next objects by id, with the greatest id last. As JSON, they come far more quickly."""
    listed = sa.select(objects.c.external_id, (sa.null() if value is None else value).label("value"))
    some = listed.where(which, objects.c.external_id > after).order_by(objects.c.external_id).limit(_AT_ONCE).subquery()
    gather = sa.func.json_group_object if connection.dialect.name == "sqlite" else sa.func.json_object_agg
    row: Sequence[Any] = connection.execute(
        sa.select(gather(*some.c, type_=Json), sa.func.max(some.c.external_id))
    ).one()
    found, last = row
    if found:
        found[last] = found.pop(last)  # SQL does not promise an aggregate's order
    return found or {}


def find_objects(
    connection: sa.Connection,
    source: str,
    scope: str,
    by: sa.Column[Any],
    values: Collection[Any],
    names: Sequence[str] = (),
) -> Sequence[Row]:
    """With these columns, or else as rows of `CURRENT`."""
    if not values:
        return []
    query = _finding(connection.dialect.name, by.name, tuple(names))
    return connection.execute(query, {"of_source": source, "of_scope": scope, "values": list(values)}).all()


def is_named(dialect: str) -> Condition:
    """An object of the parameters `of_source` and `of_scope` whose own id is in `values`."""
    if dialect == "sqlite":
        return _is_ours(objects) & among_values(dialect, objects.c.external_id)
    # Until it has statistics, as in a first load, PostgreSQL would take a list of ids as a filter on the whole source.
    named = objects.alias("named")
    wanted = sa.func.unnest(sa.bindparam("values", type_=sa.ARRAY(sa.Text))).table_valued("id").render_derived()
    one = sa.select(named.c.id).where(_is_ours(named), named.c.external_id == wanted.c.id).correlate_except(named)
    each = sa.select(one.scalar_subquery()).select_from(wanted)
    return objects.c.id == sa.any_(sa.func.array(each.scalar_subquery()))


def _is_ours(table: sa.FromClause) -> Condition:
    return (table.c.source == sa.bindparam("of_source")) & (table.c.scope == sa.bindparam("of_scope"))


@functools.cache
def _finding(dialect: str, column: str, names: tuple[str, ...]) -> Query:
    query = sa.select(*objects.c[names]) if names else CURRENT
    if column == "external_id":
        return query.where(is_named(dialect))
    query = query.where(among_values(dialect, objects.c[column]))
    return query if column == "id" else query.where(_is_ours(objects))  # or a planner would read all of the source's

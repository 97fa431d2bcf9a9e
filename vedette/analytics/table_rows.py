"""Reads the rows of the typed tables from the database. What was forgotten has none."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import sqlalchemy as sa

from vedette.analytics.shapes import TEXT
from vedette.analytics.table_names import Table
from vedette.config.schema import Config
from vedette.core.domain import MATCHING, Change, Item
from vedette.db.erased import Erased
from vedette.db.items import OF_ITEM, items_of
from vedette.db.leases import Condition
from vedette.db.tables import LIVE, Row, evaluations, object_versions, objects
from vedette.db.tables.columns import Query
from vedette.evaluators.rules.settled_cells import Settler
from vedette.formats.cells import with_clues
from vedette.mirror.dates import own_date

_AT_ONCE = 2000
_RECENT_VERSIONS = 500
_versions = object_versions.c
_IS_REMEMBERED = _versions.erased.is_distinct_from(Erased.FORGOTTEN)
_OF_ITEM = dict.fromkeys(("id", "title", "body", "url", "_content_hash"), TEXT) | {"_happened_at": "TIMESTAMPTZ"}
_EXAMPLES = {"number": 0.5, "integer": 0, "text": "text", "boolean": True, "date": "2000-01-01"}


class Record(NamedTuple):
    own: Sequence[object]  # in the order of `Rows.own`
    fields: dict[str, Any]
    facts: Sequence[Any]  # in the order of `Rows.facts`
    is_wanted: bool


@dataclass(frozen=True)
class Rows:
    own: dict[str, str]  # the types of what every item has
    facts: dict[str, sa.ColumnElement[Any]]  # what Vedette knows about it
    batches: Iterator[list[Record]]
    # These name and type the fields that no row has a value for, so that a query works on an empty table too.
    examples: list[dict[str, Any]] = field(default_factory=list)


def read_rows(connection: sa.Connection, config: Config, table: Table, only: Condition | None) -> Rows:
    read = _of_source if table.is_of_source else _of_watch
    return read(connection, config, table, sa.true() if only is None else only)


def _of_source(connection: sa.Connection, config: Config, table: Table, only: Condition) -> Rows:
    stored = sa.select(*OF_ITEM).join_from(object_versions, objects).where(objects.c.source == table.name)
    facts: dict[str, sa.ColumnElement[Any]] = {"_object_id": objects.c.id, "_version": _versions.version}
    readable, settler = stored.where(_versions.erased.is_(None)), Settler(connection, config, [table.name])
    newest = readable.order_by(_versions.seen_at.desc(), _versions.id.desc())  # an import stores old ones last
    recent = connection.execute(newest.limit(_RECENT_VERSIONS)).all()
    examples = _as_rules_see(items_of(connection, recent[::-1]), settler, table.name)
    if table.schema == "mirror":
        every = object_versions.alias("every")
        first_seen = sa.select(sa.func.min(every.c.seen_at)).where(every.c.object_id == objects.c.id)
        facts |= {"_first_seen_at": first_seen.scalar_subquery(), "_valid_from": _versions.seen_at}
        query = readable.add_columns(objects.c.unhashed)
        query = query.where(_versions.version == objects.c.version, objects.c.deleted_at.is_(None))
    else:
        following = sa.func.lead(_versions.seen_at, type_=_versions.seen_at.type)
        until = following.over(partition_by=_versions.object_id, order_by=(_versions.seen_at, _versions.version))
        # A deletion holds for no time, so that the rows that held at a moment are the objects that were there.
        facts |= {
            "_change": _versions.change,
            "_valid_from": _versions.seen_at,
            "_valid_until": sa.case((_versions.change == "deleted", _versions.seen_at), else_=until),
            "_silent": _versions.silent,
            "_is_expired": _versions.erased.is_not(None),
        }
        query = stored.where(_IS_REMEMBERED)
    facts |= {"_changed_at": _versions.external_updated_at, "_scope": objects.c.scope, "_version_id": _versions.id}

    def batches() -> Iterator[list[Record]]:
        for rows, items in _batches(connection, query.order_by(_versions.id), facts, only):
            yield [
                Record(_of_item(config, table.name, item, row), fields, row[-len(facts) - 1 : -1], row[-1])
                for row, item, fields in zip(rows, items, _as_rules_see(items, settler, table.name), strict=True)
            ]

    return Rows(_OF_ITEM, facts, batches(), examples)


def _of_watch(connection: sa.Connection, config: Config, table: Table, only: Condition) -> Rows:
    verdicts, is_live = evaluations.c, table.schema == "verdicts"
    facts: dict[str, sa.ColumnElement[Any]] = {
        "source": objects.c.source,
        "is_match": verdicts.status.in_(MATCHING),
        **{name: verdicts[name] for name in ("change", "status", "urgency", "reason", "confidence", "evidence")},
        "seen_at": _versions.seen_at,
        "decided_at": verdicts.decided_at,
        "condition_version": verdicts.condition_version,
        **({} if is_live else {"backfill_id": verdicts.backfill_id}),
        "evaluation_id": verdicts.id,
        "_object_id": verdicts.object_id,
        "_version": verdicts.version,
    }
    is_judged = (_versions.object_id == verdicts.object_id) & (_versions.version == verdicts.version)
    query = (
        sa.select(*OF_ITEM, verdicts.extracted)
        .select_from(evaluations.join(object_versions, is_judged).join(objects, objects.c.id == _versions.object_id))
        .where(verdicts.watch == table.name, _IS_REMEMBERED)
        .where(verdicts.backfill_id == LIVE if is_live else verdicts.backfill_id != LIVE)
    )

    def batches() -> Iterator[list[Record]]:
        for rows, items in _batches(connection, query.order_by(verdicts.id), facts, only):
            yield [
                Record(
                    (item.id, None, None) if row.erased else (item.id, item.title, item.url),
                    row.extracted or {},
                    row[-len(facts) - 1 : -1],
                    row[-1],
                )
                for row, item in zip(rows, items, strict=True)
            ]

    declared = {name: _EXAMPLES[wanted.type] for name, wanted in config.watches[table.name].extract.items()}
    return Rows(dict.fromkeys(("id", "title", "url"), TEXT), facts, batches(), [declared])


def _batches(
    connection: sa.Connection, query: Query, facts: dict[str, sa.ColumnElement[Any]], only: Condition
) -> Iterator[tuple[Sequence[Row], list[Item]]]:
    """Each row ends with the facts, and whether it is wanted."""
    added = [each.label(f"fact_{number}") for number, each in enumerate([*facts.values(), only])]
    for rows in connection.execute(query.add_columns(*added).execution_options(yield_per=_AT_ONCE)).partitions():
        yield rows, items_of(connection, rows)


def _of_item(config: Config, source: str, item: Item, row: Row) -> Sequence[object]:
    if row.erased:
        return item.id, *[None] * (len(_OF_ITEM) - 1)
    return item.id, item.title, item.body, item.url, item.content_hash, own_date(config, source, item)


def _as_rules_see(items: Sequence[Item], settler: Settler, source: str) -> list[dict[str, Any]]:
    """With the cells that were stored as text while their column's notation was open, such as 1,200."""
    records = [item.unhashed | item.fields for item in items]
    if not with_clues(value for record in records for value in record.values() if type(value) is str):
        return records
    settled = (settler.settled(Change("created", item), source).item for item in items)
    return [item.unhashed | item.fields for item in settled]

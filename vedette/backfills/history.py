"""The stored versions that a backfill covers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time
from itertools import islice
from typing import Any

import sqlalchemy as sa

from vedette.backfills.request import Request
from vedette.config.schema import Config
from vedette.config.values import suggest
from vedette.config.watches import WatchConfig
from vedette.core.domain import Change, Item
from vedette.core.errors import UsageError
from vedette.core.text import field_name, one_line
from vedette.db.erased import lacks_content
from vedette.db.items import changes_in, with_content
from vedette.db.leases import Condition
from vedette.db.tables import LIVE, Row, evaluations, feedback, imports, object_versions, objects
from vedette.db.tables.columns import Query
from vedette.evaluators.rules.settled_cells import Settler
from vedette.feedback.labels import STANDS
from vedette.formats.diff import show_value
from vedette.mirror.dates import HOW_TO_WRITE, own_date, written_date
from vedette.mirror.versions import BASELINE

_versions = object_versions


def versions_of(
    connection: sa.Connection, config: Config, request: Request, undated: Counter[str] | None = None
) -> Iterator[tuple[int, int, str, Change]]:
    """Object ids with version numbers, sources and changes, newest first.

    `undated` counts, by source, the versions that lack their `happened_at` and so go by when they were seen.
    """
    watch = config.watches[request.watch]
    dated = [name for name in watch.source if config.sources[name].happened_at and request.has_days]
    covered, is_erased = _covered(request, watch, dated)
    readable = covered.where(~is_erased).order_by(*_newest_first(connection))
    query = readable if dated else readable.limit(request.latest)
    if request.is_trial:
        newest = query.with_only_columns(_versions.c.id).subquery()
        is_labelled = sa.and_(*(feedback.c[name] == _versions.c[name] for name in ("object_id", "version")))
        labelled = (
            sa.select(_versions.c.id).join(feedback, is_labelled).where(STANDS, feedback.c.watch == request.watch)
        )
        query = readable.where(_versions.c.id.in_(sa.union(sa.select(newest.c.id), labelled.correlate(None))))
    found = _changes(connection, query)
    if dated:
        in_days = _in_own_days(connection, config, request, found, Counter() if undated is None else undated)
        found = islice(in_days, request.latest)
    for row, change in found:
        if row.object_id not in request.without:
            yield row.object_id, row.version, row.source, change


def count_erased(connection: sa.Connection, request: Request, watch: WatchConfig) -> int:
    """The changes that are left out because their content has expired or was forgotten."""
    covered, is_erased = _covered(request, watch)
    newest = covered.with_only_columns(is_erased.label("is_erased")).order_by(*_newest_first(connection))
    changes = newest.limit(request.latest).subquery()
    return connection.execute(sa.select(sa.func.count()).where(changes.c.is_erased)).scalar_one()


def _newest_first(connection: sa.Connection) -> list[sa.ColumnElement[Any]]:
    """Ids need no sorting, and follow time unless something was imported."""
    has_imports = connection.scalar(sa.select(imports.c.id).limit(1))
    return [*([_versions.c.seen_at.desc()] if has_imports else []), _versions.c.id.desc()]


def _changes(connection: sa.Connection, query: Query) -> Iterator[tuple[Row, Change]]:
    with connection.execute(with_content(query).execution_options(yield_per=500)) as found:
        for rows in found.partitions():
            yield from zip(rows, changes_in(connection, rows), strict=True)


def _in_own_days(
    connection: sa.Connection,
    config: Config,
    request: Request,
    found: Iterator[tuple[Row, Change]],
    undated: Counter[str],
) -> Iterator[tuple[Row, Change]]:
    settler = Settler(connection, config, config.watches[request.watch].source)
    samples: dict[str, Item] = {}
    with_dates = set()
    for row, change in found:
        if own := own_date(config, row.source, settler.settled(Change(change.kind, change.item), row.source).item):
            with_dates.add(row.source)
        elif config.sources[row.source].happened_at:
            undated[row.source] += 1
            samples.setdefault(row.source, change.item)
        if (request.first_day or date.min) <= (own or row.seen_at).date() <= (request.last_day or date.max):
            yield row, change
    for source in sorted(samples.keys() - with_dates):
        path, item = config.sources[source].happened_at or "", samples[source]
        if (value := written_date(item, path)) is None and field_name(path) not in item.flat():
            remedy = suggest(field_name(path), list(item.flat()))
        else:
            remedy = f"`{item.id}` has `{one_line(show_value(value), 40)}`. {HOW_TO_WRITE}"
        raise UsageError(f"No item of {source} has a date in `happened_at: {path}`. {remedy}")


def _covered(request: Request, watch: WatchConfig, dated: Sequence[str] = ()) -> tuple[Query, Condition]:
    """The days leave in all of the `dated` sources, since SQL cannot read an object's own date."""
    live = evaluations.alias("live")
    is_same = (live.c.object_id == _versions.c.object_id) & (live.c.version == _versions.c.version)
    # `existing: judge` shows any version as created. The same view of it gives the same question.
    change = sa.func.coalesce(live.c.change, _versions.c.change)
    is_news = _versions.c.silent.is_(None) | ((_versions.c.silent == BASELINE) & (_versions.c.change != "deleted"))
    # Without the index of sources, the search starts at the newest version and ends when it has enough.
    source = objects.c.source + "" if request.latest is not None else objects.c.source
    query = (
        sa.select(_versions.c.object_id, _versions.c.version, objects.c.source, change.label("change"))
        .add_columns(_versions.c.seen_at)
        .select_from(_versions.join(objects))
        .outerjoin(live, is_same & (live.c.watch == request.watch) & (live.c.backfill_id == LIVE))
        .where(source.in_(watch.source), change.in_(watch.changes), is_news | live.c.id.is_not(None))
    )
    has_own_days = objects.c.source.in_(dated) if dated else sa.false()
    if request.first_day:
        query = query.where(has_own_days | (_versions.c.seen_at >= datetime.combine(request.first_day, time.min, UTC)))
    if request.last_day:
        query = query.where(has_own_days | (_versions.c.seen_at <= datetime.combine(request.last_day, time.max, UTC)))
    return query, lacks_content(_versions.c.object_id, _versions.c.version, change)

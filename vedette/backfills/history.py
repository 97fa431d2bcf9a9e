"""The stored versions that a backfill covers."""

from collections.abc import Iterator
from datetime import UTC, datetime, time
from typing import Any

import sqlalchemy as sa

from vedette.backfills.request import Request
from vedette.config.watches import WatchConfig
from vedette.core.domain import Change
from vedette.db.erased import lacks_content
from vedette.db.items import changes_in, with_content
from vedette.db.leases import Condition
from vedette.db.tables import LIVE, evaluations, object_versions, objects
from vedette.mirror.versions import BASELINE

_versions = object_versions


def versions_of(
    connection: sa.Connection, request: Request, watch: WatchConfig
) -> Iterator[tuple[int, int, str, Change]]:
    """Object ids with version numbers, sources and changes, newest first."""
    covered, is_erased = _covered(request, watch)
    query = with_content(covered.where(~is_erased)).order_by(_versions.c.id.desc()).limit(request.latest)
    for rows in connection.execute(query.execution_options(yield_per=500)).partitions():
        for row, change in zip(rows, changes_in(connection, rows), strict=True):
            yield row.object_id, row.version, row.source, change


def count_erased(connection: sa.Connection, request: Request, watch: WatchConfig) -> int:
    """The changes that are left out because their content has expired or was forgotten."""
    covered, is_erased = _covered(request, watch)
    newest = covered.with_only_columns(is_erased.label("is_erased")).order_by(_versions.c.id.desc())
    changes = newest.limit(request.latest).subquery()
    return connection.execute(sa.select(sa.func.count()).where(changes.c.is_erased)).scalar_one()


def _covered(request: Request, watch: WatchConfig) -> tuple[sa.Select[*tuple[Any, ...]], Condition]:
    live = evaluations.alias("live")
    is_same = (live.c.object_id == _versions.c.object_id) & (live.c.version == _versions.c.version)
    # `existing: judge` shows any version as created. The same view of it gives the same question.
    change = sa.func.coalesce(live.c.change, _versions.c.change)
    is_news = _versions.c.silent.is_(None) | ((_versions.c.silent == BASELINE) & (_versions.c.change != "deleted"))
    # Without the index of sources, the search starts at the newest version and ends when it has enough.
    source = objects.c.source + "" if request.latest else objects.c.source
    query = (
        sa.select(_versions.c.object_id, _versions.c.version, objects.c.source, change.label("change"))
        .select_from(_versions.join(objects))
        .outerjoin(live, is_same & (live.c.watch == request.watch) & (live.c.backfill_id == LIVE))
        .where(source.in_(watch.source), change.in_(watch.changes), is_news | live.c.id.is_not(None))
    )
    if request.first_day:
        query = query.where(_versions.c.seen_at >= datetime.combine(request.first_day, time.min, UTC))
    if request.last_day:
        query = query.where(_versions.c.seen_at <= datetime.combine(request.last_day, time.max, UTC))
    return query, lacks_content(_versions.c.object_id, _versions.c.version, change)


def first_seen_at(connection: sa.Connection) -> datetime | None:
    first: datetime | None = connection.scalar(sa.select(_versions.c.seen_at).order_by(_versions.c.id).limit(1))
    return first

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
from vedette.db.tables import LIVE, evaluations, feedback, object_versions, objects
from vedette.feedback.labels import STANDS
from vedette.mirror.versions import BASELINE

_versions = object_versions


def versions_of(
    connection: sa.Connection, request: Request, watch: WatchConfig
) -> Iterator[tuple[int, int, str, Change]]:
    """Object ids with version numbers, sources and changes, newest first."""
    covered, is_erased = _covered(request, watch)
    readable = covered.where(~is_erased).order_by(_versions.c.id.desc())
    query = readable.limit(request.latest)
    if request.is_trial:
        newest = query.with_only_columns(_versions.c.id).subquery()
        is_labelled = sa.and_(*(feedback.c[name] == _versions.c[name] for name in ("object_id", "version")))
        labelled = (
            sa.select(_versions.c.id).join(feedback, is_labelled).where(STANDS, feedback.c.watch == request.watch)
        )
        query = readable.where(_versions.c.id.in_(sa.union(sa.select(newest.c.id), labelled.correlate(None))))
    for rows in connection.execute(with_content(query).execution_options(yield_per=500)).partitions():
        for row, change in zip(rows, changes_in(connection, rows), strict=True):
            if row.object_id not in request.without:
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
    source = objects.c.source + "" if request.latest is not None else objects.c.source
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

"""Alerts, changes and editions, a page at a time. A search reads one window of rows, and says where to go on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypedDict, TypeVar

import sqlalchemy as sa

from vedette.core.domain import EvaluationStatus
from vedette.db.items import OF_ITEM, changes_of, items_of
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.rows import from_row
from vedette.db.tables import (
    LIVE,
    Row,
    alert_reads,
    edition_items,
    editions,
    evaluations,
    feedback,
    object_versions,
    objects,
)
from vedette.db.turns import of_config
from vedette.db.windows import capped_count
from vedette.evaluators.evaluations import AWAITS_PERSON
from vedette.feedback.labels import STANDS
from vedette.formats.headed_diff import headed_diff
from vedette.operations.alerts import AlertReport, describe_alerts
from vedette.operations.search import first_hits, named_objects

T = TypeVar("T")
PAGE_SIZE = 25
WINDOW = 2000
# Written out, since a partial index serves only a query that repeats its condition.
IS_ALERT: Condition = sa.and_(
    evaluations.c.status == sa.literal_column("'matched'"), evaluations.c.backfill_id == sa.literal_column("0")
)
_NEWEST_FIRST = (evaluations.c.decided_at.desc(), evaluations.c.id.desc())
_versions = object_versions.c


class InboxAlert(AlertReport):
    id: int
    object_id: int
    body: str
    diff: str
    is_read: bool
    mark: Row | None  # its label


class ListedChange(TypedDict):
    object_id: int
    version: int
    change: str
    silent: str | None
    seen_at: datetime
    source: str
    external_id: str
    label: str
    watches: dict[str, str]  # the status of each one's evaluation


class ListedEdition(TypedDict):
    id: int
    briefing: str
    closed_at: datetime
    matches: int


@dataclass(frozen=True)
class ResultPage(Generic[T]):
    rows: list[T]
    older: int | None = None  # the `before` of the next page
    searched_back_to: datetime | None = None  # set if the window ended before the page was full


@dataclass(frozen=True)
class AlertFilter:
    watch: str = ""
    urgency: str = ""
    words: str = ""
    is_unread: bool = False
    before: int | None = None


def browse_alerts(project: Project, reader: str, wanted: AlertFilter) -> ResultPage[InboxAlert]:
    """The newest alerts of an object that the search names come first, at any age."""
    with project.database.read() as connection:
        own = evaluations.c.watch == wanted.watch if wanted.watch else of_config(evaluations, project.config)
        in_range, filters = sa.and_(IS_ALERT, own), _filters(reader, wanted)
        named = _alerts_named(connection, wanted, filters)
        if wanted.before:
            in_range &= _older_than(connection, evaluations.c.decided_at, wanted.before)
        window = sa.select(*evaluations.c["id", "decided_at"]).where(in_range).order_by(*_NEWEST_FIRST)
        is_filtered = bool(filters or wanted.words)
        if is_filtered:
            inside = window.limit(WINDOW).subquery()
            found = evaluations.select().join(inside, inside.c.id == evaluations.c.id).where(*filters)
        else:
            found = evaluations.select().where(in_range)
        found = found.order_by(*_NEWEST_FIRST)
        if wanted.words:
            is_its = (_versions.object_id == evaluations.c.object_id) & (_versions.version == evaluations.c.version)
            texts = found.with_only_columns(*evaluations.c["id", "change", "reason", "evidence"])
            texts = texts.join(object_versions, is_its).join(objects, objects.c.id == _versions.object_id)
            texts = texts.where(evaluations.c.id.not_in([row.id for row in named]))
            hits = first_hits(connection, texts, wanted.words, PAGE_SIZE + 1, "reason", "evidence")
            found = found.where(evaluations.c.id.in_([row.id for row in hits]))
        rows = connection.execute(found.limit(PAGE_SIZE + 1)).all()
        alerts = _in_full(connection, reader, [*(() if wanted.before else named), *rows[:PAGE_SIZE]])
        if len(rows) > PAGE_SIZE:
            return ResultPage(alerts, rows[PAGE_SIZE - 1].id)
        edge = connection.execute(window.offset(WINDOW - 1).limit(2)).all() if is_filtered else []
        return ResultPage(alerts, edge[0].id, edge[0].decided_at) if len(edge) == 2 else ResultPage(alerts)


def _alerts_named(connection: sa.Connection, wanted: AlertFilter, filters: Sequence[Condition]) -> Sequence[Row]:
    if not (ids := named_objects(connection, wanted.words)):
        return []
    # The + keeps a planner on the index of the objects.
    is_alert = (evaluations.c.status + "" == EvaluationStatus.MATCHED) & (evaluations.c.backfill_id + 0 == LIVE)
    found = evaluations.select().where(evaluations.c.object_id.in_(ids), is_alert, *filters)
    found = found.where(evaluations.c.watch + "" == wanted.watch) if wanted.watch else found
    return connection.execute(found.order_by(*_NEWEST_FIRST).limit(PAGE_SIZE)).all()


def browse_unsure(project: Project, reader: str, watch: str, before: int | None) -> ResultPage[InboxAlert]:
    """Likeliest first."""
    # The + keeps a planner on the index that has them in order.
    found = evaluations.select().where(
        AWAITS_PERSON, (evaluations.c.watch + "").in_([watch] if watch else project.config.watches)
    )
    with project.database.read() as connection:
        if before:
            found = found.where(_older_than(connection, evaluations.c.confidence, before))
        likeliest = found.order_by(evaluations.c.confidence.desc(), evaluations.c.id.desc())
        rows = connection.execute(likeliest.limit(PAGE_SIZE + 1)).all()
        older = rows[PAGE_SIZE - 1].id if len(rows) > PAGE_SIZE else None
        return ResultPage(_in_full(connection, reader, rows[:PAGE_SIZE]), older)


def count_unread(connection: sa.Connection, project: Project, reader: str) -> int:
    own = sa.select(evaluations.c.id).where(IS_ALERT, of_config(evaluations, project.config))
    window = own.order_by(*_NEWEST_FIRST).limit(WINDOW).subquery()
    return capped_count(connection, sa.select(window.c.id).where(~is_read(window.c.id, reader)))


def is_read(evaluation_id: sa.ColumnElement[int], reader: str) -> Condition:
    # A scalar subquery is looked up row by row. For EXISTS, PostgreSQL may read every row of the reader.
    read = sa.select(alert_reads.c.reader).filter_by(evaluation_id=evaluation_id, reader=reader)
    return read.scalar_subquery().is_not(None)


def _in_full(connection: sa.Connection, reader: str, rows: Sequence[Row]) -> list[InboxAlert]:
    ids = [row.id for row in rows]
    changes = changes_of(connection, ids)
    read_here = sa.select(alert_reads.c.evaluation_id).where(alert_reads.c.evaluation_id.in_(ids))
    read: set[int] = set(connection.scalars(read_here.filter_by(reader=reader)))
    standing = feedback.select().where(STANDS, feedback.c.object_id.in_([row.object_id for row in rows]))
    labels = {(label.watch, label.object_id, label.version): label for label in connection.execute(standing)}
    return [
        {
            **alert,
            "id": row.id,
            "object_id": row.object_id,
            "body": (change := changes[row.id].change).item.body,
            "diff": headed_diff(change.previous, change.item) if row.change == "updated" else "",
            "is_read": row.id in read,
            "mark": labels.get((row.watch, row.object_id, row.version)),
        }
        for row, alert in zip(rows, describe_alerts(connection, rows, changes), strict=True)
    ]


def browse_changes(project: Project, words: str, before: int | None) -> ResultPage[ListedChange]:
    """Every stored version, alert or not. An object that the search names comes first, at any age."""
    listed = sa.select(*_versions["id", "object_id", "version", "change", "silent", "seen_at"], objects.c.source)
    listed = listed.join_from(object_versions, objects).where(objects.c.source.not_like("%/%"))  # none of a member's
    # A member's first version of an item may have been stored long before they saw it.
    ages = (_versions.seen_at, _versions.id) if project.config.member else (_versions.id,)
    with project.database.read() as connection:
        latest = listed.where(_older_than(connection, ages[0], before)) if before else listed
        latest = latest.order_by(*(each.desc() for each in ages))
        named: Sequence[Row] = []
        edge: Sequence[Row] = []
        if words:
            is_named = objects.c.id.in_(named_objects(connection, words)) & (_versions.version == objects.c.version)
            named = connection.execute(listed.add_columns(*OF_ITEM).where(is_named)).all()
            window = latest.where(_versions.id.not_in([row.id for row in named]))
            rows: Sequence[Row] = first_hits(connection, window.limit(WINDOW), words, PAGE_SIZE + 1)
            edge = connection.execute(window.offset(WINDOW - 1).limit(2)).all() if len(rows) <= PAGE_SIZE else []
        else:
            rows = connection.execute(latest.add_columns(*OF_ITEM).limit(PAGE_SIZE + 1)).all()
        changes = _with_outcomes(connection, [*(() if before else named), *rows[:PAGE_SIZE]])
    if len(rows) > PAGE_SIZE:
        return ResultPage(changes, rows[PAGE_SIZE - 1].id)
    return ResultPage(changes, edge[0].id, edge[0].seen_at) if len(edge) == 2 else ResultPage(changes)


def browse_editions(project: Project, before: int | None) -> ResultPage[ListedEdition]:
    matches = sa.select(sa.func.count()).where(edition_items.c.edition_id == editions.c.id).scalar_subquery()
    written = sa.select(*editions.c["id", "briefing", "closed_at"], matches.label("matches"))
    written = written.where(editions.c.written_at.is_not(None), of_config(editions, project.config))
    with project.database.read() as connection:
        if before:
            written = written.where(_older_than(connection, editions.c.closed_at, before))
        newest = written.order_by(editions.c.closed_at.desc(), editions.c.id.desc()).limit(PAGE_SIZE + 1)
        rows = [from_row(ListedEdition, row) for row in connection.execute(newest)]
    return ResultPage(rows[:PAGE_SIZE], rows[PAGE_SIZE - 1]["id"] if len(rows) > PAGE_SIZE else None)


def version_behind(project: Project, evaluation_id: int) -> Row | None:
    with project.database.read() as connection:
        return connection.execute(sa.select(*evaluations.c["object_id", "version"]).filter_by(id=evaluation_id)).first()


def _with_outcomes(connection: sa.Connection, rows: Sequence[Row]) -> list[ListedChange]:
    outcomes: dict[tuple[int, int], dict[str, str]] = defaultdict(dict)
    judged = sa.select(*evaluations.c["object_id", "version", "watch", "status"]).filter_by(backfill_id=LIVE)
    judged = judged.where(evaluations.c.object_id.in_({row.object_id for row in rows}))
    for each in connection.execute(judged.where(evaluations.c.version.in_({row.version for row in rows}))):
        outcomes[each.object_id, each.version][each.watch] = each.status
    return [
        from_row(
            ListedChange,
            row,
            label=item.label,
            watches=outcomes[row.object_id, row.version],
        )
        for row, item in zip(rows, items_of(connection, rows), strict=True)
    ]


def _older_than(connection: sa.Connection, time: sa.Column[Any], row_id: int) -> Condition:
    if time is time.table.c.id:
        return time < row_id
    moment = connection.scalar(sa.select(time).filter_by(id=row_id))
    return sa.false() if moment is None else sa.tuple_(time, time.table.c.id) < (moment, row_id)


def _filters(reader: str, wanted: AlertFilter) -> list[Condition]:
    filters = [evaluations.c.urgency == wanted.urgency] if wanted.urgency else []
    if wanted.is_unread:
        filters.append(~is_read(evaluations.c.id, reader))
    return filters

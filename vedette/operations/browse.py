"""Alerts, changes and editions, a page at a time. A search reads one window of rows, and says where to go on."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import islice
from typing import Generic, TypedDict, TypeVar

import orjson
import sqlalchemy as sa

from vedette.core.domain import Item
from vedette.db.items import OF_ITEM, changes_of, items_of, with_items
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
    polls,
)
from vedette.db.tables.columns import Query
from vedette.db.windows import capped_count
from vedette.evaluators.evaluations import AWAITS_PERSON
from vedette.feedback.labels import STANDS
from vedette.formats.headed_diff import headed_diff
from vedette.operations.alerts import AlertReport, describe_alerts

T = TypeVar("T")
PAGE_SIZE = 25
WINDOW = 2000
_SEARCHED_CHARACTERS = 4000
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
    with project.database.read() as connection:
        in_range = sa.and_(IS_ALERT, evaluations.c.watch == wanted.watch if wanted.watch else sa.true())
        if wanted.before:
            in_range &= _older_than(connection, evaluations.c.decided_at, wanted.before)
        window = sa.select(*evaluations.c["id", "decided_at"]).where(in_range).order_by(*_NEWEST_FIRST)
        filters = _filters(reader, wanted)
        is_filtered = bool(filters or wanted.words)
        if is_filtered:
            inside = window.limit(WINDOW).subquery()
            found = evaluations.select().join(inside, inside.c.id == evaluations.c.id).where(*filters)
        else:
            found = evaluations.select().where(in_range)
        found = found.order_by(*_NEWEST_FIRST)
        if wanted.words:
            is_its = (_versions.object_id == evaluations.c.object_id) & (_versions.version == evaluations.c.version)
            texts = found.with_only_columns(*evaluations.c["id", "reason", "evidence"], *OF_ITEM)
            texts = texts.join(object_versions, is_its).join(objects, objects.c.id == _versions.object_id)
            hits = _search(connection, texts, wanted.words, "reason", "evidence")
            found = found.where(evaluations.c.id.in_([row.id for row in hits]))
        rows = connection.execute(found.limit(PAGE_SIZE + 1)).all()
        alerts = _in_full(connection, reader, rows[:PAGE_SIZE])
        if len(rows) > PAGE_SIZE:
            return ResultPage(alerts, rows[PAGE_SIZE - 1].id)
        edge = connection.execute(window.offset(WINDOW - 1).limit(2)).all() if is_filtered else []
        return ResultPage(alerts, edge[0].id, edge[0].decided_at) if len(edge) == 2 else ResultPage(alerts)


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


def count_unread(connection: sa.Connection, reader: str) -> int:
    window = sa.select(evaluations.c.id).where(IS_ALERT).order_by(*_NEWEST_FIRST).limit(WINDOW).subquery()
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
    """Every stored version, alert or not. An object whose id is `words` is found at any age."""
    shown = sa.select(*_versions["id", "object_id", "version", "change", "silent", "seen_at"], objects.c.source)
    shown = shown.add_columns(*OF_ITEM).join_from(object_versions, objects)
    with project.database.read() as connection:
        oldest, newest = (connection.scalar(sa.select(end(_versions.id))) or 0 for end in (sa.func.min, sa.func.max))
        top = min(before or newest + 1, newest + 1)
        found = shown.where(_versions.id < top).order_by(_versions.id.desc())
        found = found.where(_versions.id >= top - WINDOW) if words else found.limit(PAGE_SIZE + 1)
        rows = _search(connection, found, words)
        older, back_to = rows[PAGE_SIZE - 1].id if len(rows) > PAGE_SIZE else None, None
        if words and not older and top - WINDOW > oldest:
            older = top - WINDOW
            last = sa.select(_versions.seen_at).where(_versions.id <= older).order_by(_versions.id.desc())
            back_to = connection.scalar(last.limit(1))
        rows = rows[:PAGE_SIZE]
        if words and not before:
            named = objects.alias()
            of_each_poll = sa.select(named.c.id).filter_by(
                source=polls.c.source, scope=polls.c.scope, external_id=words
            )
            ids: set[int | None] = set(
                connection.scalars(sa.select(of_each_poll.scalar_subquery()).select_from(polls).distinct())
            )
            ids -= {None, *(row.object_id for row in rows)}
            rows[:0] = connection.execute(shown.where(objects.c.id.in_(ids), _versions.version == objects.c.version))
        return ResultPage(_with_outcomes(connection, rows), older, back_to)


def browse_editions(project: Project, before: int | None) -> ResultPage[ListedEdition]:
    matches = sa.select(sa.func.count()).where(edition_items.c.edition_id == editions.c.id).scalar_subquery()
    written = sa.select(*editions.c["id", "briefing", "closed_at"], matches.label("matches"))
    written = written.where(editions.c.written_at.is_not(None))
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


def _older_than(connection: sa.Connection, time: sa.Column[datetime], row_id: int) -> Condition:
    moment = connection.scalar(sa.select(time).filter_by(id=row_id))
    return sa.false() if moment is None else sa.tuple_(time, time.table.c.id) < (moment, row_id)


def _filters(reader: str, wanted: AlertFilter) -> list[Condition]:
    filters = [evaluations.c.urgency == wanted.urgency] if wanted.urgency else []
    if wanted.is_unread:
        filters.append(~is_read(evaluations.c.id, reader))
    return filters


def _search(connection: sa.Connection, versions: Query, words: str, *columns: str) -> list[Row]:
    """A page and one more of the rows that have all the words, in their item or in these columns."""
    rows = with_items(connection, versions)
    hits = (row for row, item in rows if _holds(words, item, *(getattr(row, name) for name in columns)))
    return list(islice(hits, PAGE_SIZE + 1))


def _holds(words: str, item: Item, *others: str | None) -> bool:
    long = (item.body, orjson.dumps(item.fields).decode())
    texts = (item.id, item.title, item.url, *filter(None, others), *(text[:_SEARCHED_CHARACTERS] for text in long))
    searched = "\n".join(texts).casefold()
    return all(word in searched for word in words.casefold().split())

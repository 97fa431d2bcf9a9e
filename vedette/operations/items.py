"""Items under their public ids: those of a watch, what changed in them, and what became of each change."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

import sqlalchemy as sa

from vedette.core.errors import BadField, NotFound, UsageError
from vedette.core.outcomes import OUTCOMES
from vedette.db.erased import Erased
from vedette.db.items import OF_ITEM, items_of
from vedette.db.project import Project
from vedette.db.public_ids import PublicIds
from vedette.db.tables import Row, evaluations, object_versions, objects
from vedette.db.tables.columns import Query
from vedette.formats.headed_diff import headed_diff
from vedette.operations.alert_cursor import ALERT, ITEM, whole_text
from vedette.operations.explain import EvaluationReport, NotEvaluated, VersionReport, story_of
from vedette.operations.names import require_known
from vedette.operations.show import ShownItem, show_object
from vedette.operations.times import moment

_versions = object_versions.c


@dataclass(frozen=True)
class ListedItem:
    id: str
    key: str  # its id at the source
    title: str
    url: str
    latest_version: int
    is_deleted: bool


@dataclass(frozen=True)
class NetChange:
    id: str
    title: str
    url: str
    change: Literal["created", "updated", "deleted"]
    versions: int  # how often it changed
    last_changed_at: datetime
    text: str  # the diff of an update, which is empty if it changed back. Else the item's fields and text


@dataclass(frozen=True)
class Delivery:
    destination: str
    state: str
    error: str | None


@dataclass(frozen=True)
class Outcome:
    watch: str
    status: str
    summary: str  # the status in words
    rule: str | None = None  # these two, as they were then
    condition: str | None = None
    reason: str | None = None
    evidence: str | None = None
    confidence: float | None = None
    error: str | None = None
    deliveries: tuple[Delivery, ...] = ()


@dataclass(frozen=True)
class StoryVersion:
    version: int
    change: str
    seen_at: datetime
    diff: str
    outcomes: list[Outcome]


@dataclass(frozen=True)
class Story:
    id: str
    key: str
    title: str
    url: str
    latest_version: int
    last_checked_at: datetime | None
    versions: list[StoryVersion]  # oldest first


def object_of(project: Project, item_id: str) -> int:
    with project.database.read() as connection:
        number = PublicIds(connection, ITEM).number(item_id)
        if number is None or connection.scalar(sa.select(objects.c.id).filter_by(id=number)) is None:
            raise NotFound("There is no such item. Use the `item` of an alert, or an id from a list of items.")
    return number


def verdict_behind(project: Project, alert_id: str) -> tuple[str, str, int]:
    """The alert's watch, item and version."""
    with project.database.read() as connection:
        is_its = evaluations.c.verdict_number == (PublicIds(connection, ALERT).number(alert_id) or 0)
        found = sa.select(*evaluations.c["watch", "object_id", "version"]).filter_by(status="matched", backfill_id=0)
        if (row := connection.execute(found.where(is_its)).first()) is None:
            raise NotFound("There is no such alert. Use an `id` from the list of alerts.")
        return row.watch, PublicIds(connection, ITEM).of(row.object_id), row.version


def list_items(project: Project, watch: str, words: str | None, after: str | None, limit: int) -> list[ListedItem]:
    """The last to appear comes first. `words` are an item's key or address, or a part of its title."""
    found = _of_watch(project, watch, after)
    if words:
        is_named = objects.c.title.icontains(words, autoescape=True)
        found = found.where((objects.c.external_id == words) | (objects.c.url == words) | is_named)
    with project.database.read() as connection:
        ids = PublicIds(connection, ITEM)
        return [
            ListedItem(ids.of(row.id), row.external_id, row.title, row.url, row.version, bool(row.deleted_at))
            for row in connection.execute(found.limit(limit))
        ]


def changes_between(
    project: Project, watch: str, since: str, until: str | None, after: str | None, limit: int
) -> list[NetChange]:
    """Whether or not they alerted. The times are as a person writes them."""
    start, end = _moment(project, "since", since), _moment(project, "until", until) if until else project.now()
    if start > end:
        raise BadField("since", "It is later than `until`, or than now.")
    end += timedelta(microseconds=0 if end.microsecond else 999_999)  # as `show` reads a time to the second
    is_news = sa.and_(_versions.seen_at > start, _versions.seen_at <= end, _versions.silent.is_(None))
    found = _of_watch(project, watch, after).where(sa.exists().where(_versions.object_id == objects.c.id, is_news))
    numbers = sa.select(sa.func.min(_versions.version), sa.func.max(_versions.version), sa.func.count()).where(is_news)
    with project.database.read() as connection:
        ids = PublicIds(connection, ITEM)
        return [
            _net(connection, ids.of(row.id), row, connection.execute(numbers.filter_by(object_id=row.id)).one())
            for row in connection.execute(found.limit(limit)).all()
        ]


def item_story(project: Project, item_id: str, version: int | None = None) -> Story:
    """Of a long history, the stretch that has `version`, or else the latest."""
    told = story_of(project, object_of(project, item_id), version)
    assert told is not None
    versions = [_story_version(each) for each in told["versions"]]
    title, url = (str(told["item"].get(name) or "") for name in ("title", "url"))
    return Story(item_id, told["id"], title, url, told["latest_version"], told["poll"]["last_success_at"], versions)


def item_text(project: Project, item_id: str, at: str | None, against: str | None) -> ShownItem:
    shown = show_object(project, object_of(project, item_id), at, against)
    assert shown is not None
    return shown


def _of_watch(project: Project, watch: str, after: str | None) -> Query:
    require_known("watch", watch, project.config.watches)
    found: Query = objects.select().where(objects.c.source.in_(project.config.watches[watch].source))
    if after is not None:
        found = found.where(objects.c.id < object_of(project, after))
    return found.order_by(objects.c.id.desc())


def _moment(project: Project, field: str, text: str) -> datetime:
    try:
        return moment(text, project.config.timezone, project.now())
    except UsageError as error:
        raise BadField(field, str(error)) from None


def _net(connection: sa.Connection, item_id: str, stored: Row, numbers: Row) -> NetChange:
    first, last, count = numbers[0], numbers[1], numbers[2]
    ends = sa.select(*_versions["version", "change", "seen_at"], *OF_ITEM).join_from(object_versions, objects)
    ends = ends.where(_versions.object_id == stored.id, _versions.version.in_([first - 1, last]))
    rows = connection.execute(ends.order_by(_versions.version)).all()
    items, latest = items_of(connection, rows), rows[-1]
    was_there = len(rows) == 2 and rows[0].change != "deleted"
    change: Literal["created", "updated", "deleted"] = (
        "deleted" if latest.change == "deleted" else "updated" if was_there else "created"
    )
    if erased := latest.erased or (change == "updated" and rows[0].erased):
        text = Erased(erased).note
    else:
        text = headed_diff(*items) if change == "updated" else whole_text(items[-1])
    return NetChange(item_id, items[-1].title, items[-1].url, change, count, latest.seen_at, text)


def _story_version(version: VersionReport) -> StoryVersion:
    outcomes = [_outcome(watch, each) for watch, each in version["watches"].items()]
    diff = version["erased_note"] or version["headed_diff"]
    return StoryVersion(version["version"], version["change"], version["seen_at"], diff, outcomes)


def _outcome(watch: str, report: EvaluationReport | NotEvaluated) -> Outcome:
    if "why" in report:
        return Outcome(watch, report["status"], report["why"])
    verdict, criteria = report["verdict"], report["criteria"]
    return Outcome(
        watch,
        report["status"],
        OUTCOMES[report["status"]],
        rule=criteria.rule if criteria else None,
        condition=criteria.condition if criteria else None,
        reason=verdict["reason"] if verdict else report["skip_reason"],
        evidence=verdict["evidence"] if verdict else None,
        confidence=verdict["confidence"] if verdict else None,
        error=report["error"],
        deliveries=tuple(Delivery(each["destination"], each["state"], each["error"]) for each in report["deliveries"]),
    )

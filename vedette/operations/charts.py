"""The numbers behind the charts."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, TypedDict
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import GATE, MATCHING, UNDECIDED, ActionState, EvaluationStatus, Item, Stage
from vedette.core.names import counted_as, is_members
from vedette.db.items import CURRENT, OF_ITEM, items_of, with_items
from vedette.db.project import Project
from vedette.db.tables import (
    IMPORTED,
    LIVE,
    Row,
    action_items,
    actions,
    evaluations,
    llm_calls,
    object_versions,
    objects,
    poll_days,
    poll_runs,
    polls,
    spending,
)
from vedette.evaluators.llm.base import CallStatus
from vedette.mirror.dates import local_date
from vedette.operations.series import Points, Series

MOST_POINTS = 200
_RECENT_VERSIONS = 2000
_MOST_DAILY_BARS = 92
_versions = object_versions.c


class Funnel(TypedDict):
    counts: Counter[str]
    cut_at: datetime | None  # set if the changes up to this time were too many to count


class Spending(TypedDict):
    calls: int
    usd: float


class Cost(Spending):
    days: dict[str, Spending]
    watches: dict[str, Spending]


class ObjectHistory(TypedDict):
    object_id: int
    label: str
    source: str
    fields: dict[str, Points]
    units: dict[str, str]  # of the fields that are written with one, such as $
    unclear: dict[str, str]  # by field, a value that was left out since it can be read in two ways
    polls: list[tuple[datetime, bool]]  # true if it failed
    changes: list[datetime]


class Dated(TypedDict):
    """The objects of a source with `happened_at`, by their own date."""

    source: str
    field: str
    counts: dict[str, int]  # by day, such as 2027-03-31, or in a long period by month, such as 2027-03
    undated: int
    is_cut: bool  # only its newest objects were counted


class Charts(TypedDict):
    since: datetime
    funnel: Funnel
    cost: Cost
    dated: list[Dated]
    objects: list[ObjectHistory]


def charts(project: Project, watch: str | None, days: int, most_changes: int | None, most_objects: int) -> Charts:
    """`most_changes` bounds the work of the funnel, and of each source's dates. None counts everything."""
    zone = ZoneInfo(project.config.timezone)
    today = project.now().astimezone(zone).replace(hour=0, minute=0, second=0, microsecond=0)
    since = today - timedelta(days=days - 1)
    config, period = project.config, [_day(since + timedelta(days=n)) for n in range(days)]
    sources = config.watches[watch].source if watch else list(config.sources)
    with project.database.read() as connection:
        return {
            "since": since,
            "funnel": _funnel(connection, watch, since, most_changes),
            "cost": _cost(_spent(connection, project, watch, since), period),
            "dated": [
                _dated(connection, config, name, period, most_changes)
                for name in sources
                if config.sources[name].happened_at
            ],
            "objects": [
                _history(connection, config, row, since) for row in _busiest(connection, sources, since, most_objects)
            ],
        }


def object_history(project: Project, object_id: int) -> ObjectHistory:
    with project.database.read() as connection:
        stored = connection.execute(CURRENT.where(objects.c.id == object_id)).one()
        return _history(connection, project.config, stored, None)


def _funnel(connection: sa.Connection, watch: str | None, since: datetime, most: int | None) -> Funnel:
    """Each step means what it does in the `funnel` mart."""
    all_arrived = sa.func.nullif(sa.func.min(sa.case((actions.c.state == ActionState.DONE, 1), else_=0)), 0)
    arrived = sa.select(all_arrived).join_from(action_items, actions)
    arrived = arrived.where(action_items.c.evaluation_id == evaluations.c.id)
    is_sent = sa.case((evaluations.c.status == EvaluationStatus.MATCHED, arrived.scalar_subquery()))
    rows = sa.select(*evaluations.c["watch", "status", "stage", "backfill_id", "created_at"], is_sent.label("sent"))
    window = (rows.order_by(evaluations.c.id.desc()).limit(most) if most else rows).subquery()
    counting = sa.select(window.c.status, window.c.stage, sa.func.count(), sa.func.count(window.c.sent))
    counting = counting.where(window.c.backfill_id == LIVE, window.c.created_at >= since)
    counting = counting.where(window.c.watch == watch if watch else window.c.watch.not_like("%/%"))
    counts: Counter[str] = Counter()
    groups: Sequence[Any] = connection.execute(counting.group_by(window.c.status, window.c.stage)).all()
    for status, stage, total, sent in groups:
        counts["changes"] += total
        counts["passed"] += total * (status in MATCHING or stage != Stage.RULES)
        counts["skipped"] += total * (stage == GATE)
        counts["judged"] += total * (status in (*MATCHING, EvaluationStatus.UNMATCHED))
        counts["matched"] += total * (status == EvaluationStatus.MATCHED)
        counts["repeated"] += total * (status == EvaluationStatus.REPEATED)
        counts["unsure"] += total * (status == EvaluationStatus.UNSURE)
        counts["unjudged"] += total * (status in UNDECIDED)
        counts["sent"] += sent
    left_out = sa.select(evaluations.c.created_at).order_by(evaluations.c.id.desc()).offset(most).limit(1)
    cut_at = connection.scalar(left_out) if most else None
    return {"counts": counts, "cut_at": cut_at if cut_at and cut_at >= since else None}


def _day(moment: datetime) -> str:
    return moment.date().isoformat()


def _spent(
    connection: sa.Connection, project: Project, watch: str | None, since: datetime
) -> Iterator[tuple[str, str, int, float]]:
    """Days with accounts, calls and dollars. A member has one account, so one watch's part is taken from its calls."""
    if watch and (project.config.member or is_members(watch)):
        calls = sa.select(llm_calls.c.started_at, llm_calls.c.cost_usd).where(llm_calls.c.status != CallStatus.OUTAGE)
        for call in connection.execute(calls.where(llm_calls.c.watch == watch, llm_calls.c.started_at >= since)):
            yield _day(call.started_at.astimezone(since.tzinfo)), watch, 1, call.cost_usd or 0.0
        return
    spent = spending.select().where(spending.c.day >= _day(since), spending.c.watch == watch if watch else sa.true())
    for row in connection.execute(spent):
        yield row.day, project.config.member or counted_as(row.watch), row.calls, row.usd


def _cost(spent: Iterable[tuple[str, str, int, float]], days: list[str]) -> Cost:
    by_day = {day: Spending(calls=0, usd=0.0) for day in days}
    by_watch: dict[str, Spending] = defaultdict(lambda: Spending(calls=0, usd=0.0))
    for when, account, calls, usd in spent:
        for total in (by_day[when], by_watch[account]) if when in by_day else ():
            total["calls"] += calls
            total["usd"] += usd
    calls, usd = sum(day["calls"] for day in by_day.values()), sum(day["usd"] for day in by_day.values())
    return {"days": by_day, "watches": dict(sorted(by_watch.items())), "calls": calls, "usd": usd}


def _dated(connection: sa.Connection, config: Config, source: str, days: list[str], most: int | None) -> Dated:
    """Deleted objects count too: they did happen."""
    ours = sa.select(objects.c.id).where(objects.c.source == source)
    edge = connection.scalar(ours.order_by(objects.c.id.desc()).offset(most).limit(1)) if most else None
    readable = CURRENT.where(objects.c.source == source, objects.c.id > (edge or 0), _versions.block_id.is_not(None))
    dates = (local_date(config, source, item) for _, item in with_items(connection, readable.order_by(objects.c.id)))
    form = slice(None) if len(days) <= _MOST_DAILY_BARS else slice(len("2027-03"))  # a month counts whole
    found = Counter(moment and moment.date().isoformat()[form] for moment in dates)
    counts = {day[form]: found[day[form]] for day in days}
    field = config.sources[source].happened_at or ""
    return {"source": source, "field": field, "counts": counts, "undated": found[None], "is_cut": bool(edge)}


def _busiest(connection: sa.Connection, sources: Collection[str], since: datetime, most: int) -> list[Row]:
    newest = sa.select(*_versions["id", "object_id", "seen_at"]).order_by(_versions.id.desc()).limit(_RECENT_VERSIONS)
    # An import stores old versions last, which must not hide what was polled before it.
    windows = (newest.subquery(), newest.where(_versions.poll_run_id != IMPORTED).subquery())
    recent = sa.union(*(window.select() for window in windows)).subquery()
    source = sa.select(objects.c.source).where(objects.c.id == recent.c.object_id).scalar_subquery()
    ours = sa.select(recent.c.object_id).where(recent.c.seen_at >= since, source.in_(sources))
    changed: sa.ScalarResult[int] = connection.scalars(ours.order_by(recent.c.seen_at, recent.c.id))
    ids = [object_id for object_id, _ in Counter(reversed(changed.all())).most_common(most)]
    rows = {row.id: row for row in connection.execute(CURRENT.where(objects.c.id.in_(ids)))}
    return [rows[object_id] for object_id in ids]


def _history(connection: sa.Connection, config: Config, stored: Row, since: datetime | None) -> ObjectHistory:
    own = sa.select(*_versions["version", "seen_at", "silent", "change"], *OF_ITEM)
    own = own.join_from(object_versions, objects).where(objects.c.id == stored.id)
    versions = connection.execute(own.order_by(_versions.version.desc()).limit(MOST_POINTS)).all()[::-1]
    poll_id = connection.scalar(sa.select(polls.c.id).filter_by(source=stored.source, scope=stored.scope))
    runs = [each for each in _latest_polls(connection, poll_id) if not since or each[0] >= since]
    extracted = _extracted(connection, stored.id, versions[0].version) if versions else {}
    items, values = items_of(connection, versions), defaultdict[str, list[tuple[datetime, object]]](list)
    for version, item, moment in zip(versions, items, _moments(config, stored.source, versions, items), strict=True):
        for name, value in (extracted.get(version.version, {}) | item.fields).items():
            if version.change != "deleted":
                values[name].append((moment, value))
    series = {name: Series(config, stored.source, each) for name, each in values.items()}
    fields = {name: _within(each.points, since) for name, each in series.items()}
    fields = {name: points for name, points in fields.items() if len({value for _, value in points}) > 1}
    has_changed = {name for name, each in values.items() if any(value != each[0][1] for _, value in each)}
    # Beyond the oldest poll that is shown, a change would seem to have come with none.
    changes = [each.seen_at for each in versions if not each.silent and runs and each.seen_at >= runs[0][0]]
    return {
        "object_id": stored.id,
        "label": items_of(connection, [stored])[0].label,
        "source": stored.source,
        "fields": fields,
        "units": {name: series[name].unit for name in fields if series[name].unit},
        "unclear": {name: each.unclear for name, each in series.items() if each.unclear and name in has_changed},
        "polls": runs,
        "changes": changes,
    }


def _moments(config: Config, source: str, versions: Sequence[Row], items: Sequence[Item]) -> list[datetime]:
    """A version that brings a date of its own has that one. One that keeps the date is a later edit."""
    dates = [local_date(config, source, item) for item in items]
    # With the first versions out of sight, the oldest date that is in sight may be from long before.
    before = [None if not versions or versions[0].change == "created" else dates[0], *dates]
    return [
        date if date and date != earlier else version.seen_at
        for version, date, earlier in zip(versions, dates, before, strict=False)
    ]


def _within(points: Points, since: datetime | None) -> Points:
    """The period opens with the value that it inherits."""
    points = sorted(points, key=lambda point: point[0])
    inherited = [(since, value) for moment, value in points if since and moment < since]
    return inherited[-1:] + points[len(inherited) :]


def _latest_polls(connection: sa.Connection, poll_id: int | None) -> list[tuple[datetime, bool]]:
    """Those that were rolled up are spread evenly from their day's first to its last, with the failures first."""
    its_runs = sa.select(poll_runs.c.started_at, poll_runs.c.status).filter_by(poll_id=poll_id)
    runs = connection.execute(its_runs.order_by(poll_runs.c.started_at.desc()).limit(MOST_POINTS))
    points = [(run.started_at, run.status == "failed") for run in runs]
    its_days = poll_days.select().filter_by(poll_id=poll_id).order_by(poll_days.c.day.desc())
    for day in connection.execute(its_days.limit(MOST_POINTS)):
        step = (day.last_at - day.first_at) / max(day.polls - 1, 1)
        points += [(day.first_at + step * number, number < day.failed) for number in range(day.polls)[-MOST_POINTS:]]
    return sorted(points)[-MOST_POINTS:]


def _extracted(connection: sa.Connection, object_id: int, first_version: int) -> dict[int, dict[str, object]]:
    """By version. As in the marts, the live verdict counts, and failing that the newest backfill's."""
    found = sa.select(*evaluations.c["version", "watch", "backfill_id", "extracted"]).filter_by(object_id=object_id)
    rows = connection.execute(found.where(evaluations.c.version >= first_version, evaluations.c.extracted.is_not(None)))
    values: dict[int, dict[str, object]] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: (row.backfill_id == LIVE, row.backfill_id)):
        values[row.version] |= {f"{row.watch}.{name}": value for name, value in row.extracted.items()}
    return values

"""Runs the polls that are due. The stage is called `mirror`, after what it fills."""

import functools
from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import EvaluationStatus, PollStatus, Stage
from vedette.core.names import MEMBERS, RENDERED
from vedette.db.database import among
from vedette.db.leases import Condition, Lease
from vedette.db.project import Project
from vedette.db.queue import Lanes
from vedette.db.tables import LIVE, Row, evaluations, polls
from vedette.db.tables.columns import NOW, Moment
from vedette.db.turns import by_name
from vedette.polling.beginnings import begin_runs
from vedette.polling.capacity import Capacity
from vedette.polling.claims import MemberClaims, SourceClaims
from vedette.polling.endings import PollEnding, end_runs
from vedette.polling.events import IS_PUSHED
from vedette.polling.hosts import has_gaps, host_is_free, is_open_to_members
from vedette.polling.poll_run import PollRun
from vedette.queues.consumers import Consumer, Task
from vedette.queues.worker_pool import DrainOptions, DrainResult, WorkerPool
from vedette.sources.browser.settings import BROWSERS
from vedette.stops.state import may_be_tried

_LINGER_SECONDS = 0.05
_IS_RENDERED = polls.c.source.endswith(RENDERED)
_ASKED_FOR = ("forced", "webhook", "retry", "config edit", "resumed")
_HELD_BACK = "held back, until its watches catch up"
_HELD_BACK_FOR = timedelta(minutes=1)
# A feed is a window, so a poll that waited for as long as a model is down would lose changes.
_HELD_BACK_AT_MOST = timedelta(hours=1)
_BEYOND_BACKLOG = (
    sa.select(evaluations.c.id)
    .filter_by(status=EvaluationStatus.PENDING, backfill_id=LIVE, watch=sa.bindparam("watch"))
    .offset(sa.bindparam("most"))
    .limit(1)
)


def ready_polls(config: Config, sources: Collection[str], now: Moment, *, minds_gap: bool = True) -> Condition:
    # The + keeps SQLite from reading a source's every poll by its name, when few are due.
    return among(polls.c.source + "", sources) & host_is_free(config.hosts, now, minds_gap=minds_gap)


def poll_sources(project: Project, sources: Collection[str], options: DrainOptions) -> DrainResult:
    """Rendered pages have threads of their own, so they cannot keep the others waiting."""
    pool = WorkerPool(project, Stage.MIRROR, options)
    named, wanted = by_name(sources), IS_PUSHED if options.only_pushed else sa.true()
    rendered = [name for name in named if project.config.sources[name].needs_browser]
    plain = [name for name in named if name not in rendered]
    consumers = [_consumer(pool, plain, wanted)] if plain else []
    in_browser = [_consumer(pool, rendered, wanted)] if rendered else []
    if MEMBERS in sources:
        consumers.append(_consumer(pool, None, ~_IS_RENDERED & is_open_to_members(NOW)))
        in_browser.append(_consumer(pool, None, _IS_RENDERED & is_open_to_members(NOW)))
    return pool.run([*consumers, *(replace(each, width=BROWSERS, room=None) for each in in_browser)])


def _consumer(pool: WorkerPool, sources: Collection[str] | None, wanted: Condition) -> Consumer:
    """Without `sources`, it is for those of members."""
    project, hosts = pool.project, pool.project.config.hosts
    capacity = Capacity(hosts, of_members=not sources)
    room = capacity.room_for_doubtful
    claims = SourceClaims(project, sources, wanted, room) if sources else MemberClaims(project, wanted, room)

    def ready(now: Moment, *, minds_gap: bool = True) -> Condition:
        return wanted & host_is_free(hosts, now, minds_gap=minds_gap)

    return Consumer(
        polls,
        ready,
        width=capacity.most_out,
        room=capacity.room,
        lanes=Lanes(polls.c.source, sources or ()),
        of_members=not sources,
        claim=claims.claim,
        begin=partial(_begin, pool, capacity),
        commit=lambda connection, endings: end_runs(connection, project, endings),
        linger_seconds=_LINGER_SECONDS,
        look_seconds=0.1 if has_gaps(hosts) else 0.5 if sources else 1,
        soon=partial(ready, minds_gap=False) if has_gaps(hosts) else None,
    )


def _begin(pool: WorkerPool, capacity: Capacity, connection: sa.Connection, leases: Sequence[Lease]) -> list[Task]:
    project, now = pool.project, pool.project.now()
    is_behind = functools.cache(partial(_is_behind, connection, project.config))
    tasks: dict[int, Task] = {}
    for lease in leases:
        poll = lease.row
        if poll.status == PollStatus.STOPPED and not may_be_tried(connection, project.config, poll):
            lease.finish(connection, due_at=None)
            tasks[poll.id] = lambda: None
        elif _can_wait(poll, now) and is_behind(poll.source):
            lease.finish(connection, due_at=lease.if_queued(now + _HELD_BACK_FOR), due_reason=_HELD_BACK)
            tasks[poll.id] = partial(pool.count, poll.source, held_back=1)
    begun = begin_runs(connection, project, [lease.row for lease in leases if lease.row.id not in tasks])

    def poll_once(lease: Lease) -> PollEnding | None:
        return PollRun(project, lease, begun[lease.row.id], pool.count).run(capacity)

    return [tasks.get(lease.row.id) or partial(poll_once, lease) for lease in leases]


def _can_wait(poll: Row, now: datetime) -> bool:
    is_routine = poll.interval_seconds and poll.due_reason not in _ASKED_FOR
    return bool(is_routine and now - poll.last_run_at <= _HELD_BACK_AT_MOST)


def _is_behind(connection: sa.Connection, config: Config, source: str) -> bool:
    """Back-pressure: routine polls slow down while every watch of the source is far behind."""
    watches, most = config.watches_of(source), config.max_backlog
    return bool(watches) and all(connection.scalar(_BEYOND_BACKLOG, {"watch": name, "most": most}) for name in watches)

"""Runs the polls that are due. The stage is called `mirror`, after what it fills."""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import partial

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import EvaluationStatus, PollStatus, Stage
from vedette.db.database import advisory_lock, among
from vedette.db.leases import Condition, Lease
from vedette.db.project import Project
from vedette.db.queue import Lanes, Queue
from vedette.db.tables import LIVE, Row, evaluations, polls
from vedette.db.tables.columns import Moment
from vedette.polling.events import IS_PUSHED
from vedette.polling.hosts import has_gaps, host_is_free, keep_gap
from vedette.polling.poll_run import PollRun
from vedette.queues.consumers import Consumer
from vedette.queues.worker_pool import DrainOptions, DrainResult, WorkerPool
from vedette.stops.state import may_be_tried

_PARALLEL_POLLS, _MOST_THREADS = 16, 64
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
    pool, hosts = WorkerPool(project, Stage.MIRROR, options), project.config.hosts

    def ready(now: Moment, *, minds_gap: bool = True) -> Condition:
        is_ready = ready_polls(project.config, list(sources), now, minds_gap=minds_gap)
        return is_ready & IS_PUSHED if options.only_pushed else is_ready

    lanes = Lanes(polls.c.source, sources)
    queue = Queue(project.database.url.get_backend_name(), polls, ready, lanes=lanes)

    def claim(connection: sa.Connection, now: datetime, due_by: datetime, until: datetime, most: int) -> list[Lease]:
        advisory_lock(connection, "claims of polls")  # since `ready` counts leases
        leases: list[Lease] = []
        while len(leases) < most and (taken := queue.claim(connection, now, due_by, until, 1)):
            leases += taken
            keep_gap(connection, hosts, taken[0].row.host, now)
        return leases

    consumer = Consumer(
        polls,
        ready,
        partial(_poll, pool),
        _threads(project.config),
        claim=claim,
        lanes=lanes,
        look_seconds=0.1 if has_gaps(hosts) else 0.5,
        soon=partial(ready, minds_gap=False) if has_gaps(hosts) else None,
    )
    return pool.run([consumer])


def _threads(config: Config) -> int:
    """A slow host that uses all of its `concurrency` leaves as many threads to the others as any host does."""
    widest = max((limit.concurrency for limit in config.hosts.values()), default=1)
    return min(_PARALLEL_POLLS - 1 + widest, _MOST_THREADS)


def _poll(pool: WorkerPool, lease: Lease) -> None:
    project = pool.project
    if lease.row.status == PollStatus.STOPPED and _stays_stopped(project, lease):
        return
    if _must_wait(project, lease.row):
        with project.write() as connection:
            lease.finish(connection, due_at=lease.if_queued(project.now() + _HELD_BACK_FOR), due_reason=_HELD_BACK)
        pool.count(lease.row.source, held_back=1)
    else:
        PollRun(project, lease, pool.count).run()


def _stays_stopped(project: Project, lease: Lease) -> bool:
    with project.write() as connection:
        if is_barred := not may_be_tried(connection, project.config, lease.row.id):
            lease.finish(connection, due_at=None)
    return is_barred


def _must_wait(project: Project, poll: Row) -> bool:
    """Back-pressure: routine polls slow down while every watch of the source is far behind."""
    watches = project.config.watches_of(poll.source)
    is_routine = poll.interval_seconds and poll.due_reason not in _ASKED_FOR
    if not (watches and is_routine) or project.now() - poll.last_run_at > _HELD_BACK_AT_MOST:
        return False
    most = project.config.max_backlog
    with project.database.read() as connection:
        return all(connection.scalar(_BEYOND_BACKLOG, {"watch": name, "most": most}) for name in watches)

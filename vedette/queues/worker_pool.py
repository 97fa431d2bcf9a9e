"""Works through one stage's queue with a pool of threads, and keeps their leases alive."""

import logging
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import cached_property

import sqlalchemy as sa

from vedette.core import logs
from vedette.core.clock import back_off
from vedette.core.domain import LIVE_RANKS, Stage
from vedette.core.errors import ConfigSuperseded, VedetteError
from vedette.db import activity, leases
from vedette.db.activity import Counts, add_counts
from vedette.db.database import DatabaseUnavailable, advisory_lock
from vedette.db.leases import Condition, Lease, LeaseLost, Queue
from vedette.db.project import Project
from vedette.db.tables.columns import Moment
from vedette.queues.log_fields import task_fields

log = logging.getLogger(__name__)
_PROGRESS_SECONDS = 5
# An empty queue is looked at more often just after other work, which may have filled it.
_LOOK_SECONDS, _IDLE_LOOK_SECONDS, _STIRRED_SECONDS = 0.1, 0.5, 2
_FIRST_RETRY, _LONGEST_RETRY = timedelta(minutes=1), timedelta(hours=6)


@dataclass(frozen=True, eq=False)
class Consumer:
    """A part of a queue with threads of its own, so that a slow part holds up no other."""

    table: sa.Table
    where: Callable[[Moment], Condition]
    work: Callable[[Lease], None]
    width: int = 1  # threads
    batch: int = 1  # rows in one lease
    # Runs in the claim's transaction. Workers then take turns to claim, so `where` may count leases.
    on_claim: Callable[[sa.Connection, Lease], None] | None = None
    # Work that `where` holds back only for a moment, and for which a drain therefore stays.
    soon: Callable[[Moment], Condition] | None = None
    ranks: Sequence[int] = LIVE_RANKS

    @cached_property
    def queue(self) -> Queue:
        return Queue(self.table, self.where, self.ranks, self.batch)

    @cached_property
    def soon_queue(self) -> Queue | None:
        return Queue(self.table, self.soon, self.ranks, self.batch) if self.soon else None


@dataclass
class DrainOptions:
    """How long drains go on. Left as it is, each ends when the work that was due at its start is done."""

    budget: timedelta | None = None  # after this, a drain claims no more
    stays: bool = False  # it waits for new work, until `stop`
    stop: threading.Event = field(default_factory=threading.Event)
    is_fed: Callable[[], bool] = bool  # an earlier stage is still at work, so it waits for what that brings
    stirred_at: float = 0
    tell_progress: Callable[[], None] | None = None  # in place of the usual line


@dataclass
class DrainResult:
    """What a drain did, by source or watch."""

    counts: dict[str, Counts] = field(default_factory=lambda: defaultdict(dict))


class WorkerPool:
    """Claims work for its consumers, runs it on their threads, and records what was done."""

    def __init__(self, project: Project, stage: Stage, options: DrainOptions) -> None:
        self.project = project
        self._stage = stage
        self._options = options
        self._began_at = project.now()
        self._is_fed = options.is_fed()
        self._result = DrainResult()
        self._running: dict[Future[None], tuple[Consumer, Lease]] = {}
        self._renewed_at: dict[Future[None], float] = {}
        self._found_empty_at: dict[Consumer, float] = {}
        self._counting = threading.Lock()
        self._started = self._reported = time.monotonic()

    def count(self, name: str, **amounts: float) -> None:
        with self._counting:
            add_counts(self._result.counts[name], amounts)

    def run(self, consumers: Sequence[Consumer], chore: Callable[[], None] = lambda: None) -> DrainResult:
        """`chore` runs first, and then every few seconds in a drain that stays."""
        chore()
        self._began_at = self.project.now()
        with ThreadPoolExecutor(max(sum(consumer.width for consumer in consumers), 1)) as executor:
            try:
                while self._claim_all(consumers, executor) or self._running:
                    self._collect()
                    self._renew()
                    self._report(chore)
            finally:
                while wait(self._running, _IDLE_LOOK_SECONDS).not_done:  # a fault cannot call a request back
                    with suppress(DatabaseUnavailable):
                        self._renew()
                self._record([lease for _, lease in self._running.values()])
        return self._result

    def _claim_all(self, consumers: Sequence[Consumer], executor: ThreadPoolExecutor) -> bool:
        """Claims only what a free thread can start, and says whether there is more to wait for."""
        options = self._options
        if options.stop.is_set() or (
            options.budget and time.monotonic() - self._started > options.budget.total_seconds()
        ):
            return False
        busy = Counter(consumer for consumer, _ in self._running.values())
        if self._is_fed:
            self._is_fed, self._began_at = options.is_fed(), self.project.now()
        stays = options.stays or self._is_fed
        is_last_look = not stays and not self._running
        for consumer in consumers:
            if (free := consumer.width - busy[consumer]) and (is_last_look or self._is_worth_a_look(consumer)):
                for lease in self._claim(consumer, free):
                    future = executor.submit(self._work_and_log if logs.is_on() else self._work, consumer, lease)
                    self._running[future], self._renewed_at[future] = (consumer, lease), time.monotonic()
                self._renew()
        return (
            stays
            or bool(self._running)
            or any(self._has(consumer.soon_queue) for consumer in consumers if consumer.soon_queue)
        )

    def _is_worth_a_look(self, consumer: Consumer) -> bool:
        moment = time.monotonic()
        pause = _LOOK_SECONDS if moment - self._options.stirred_at < _STIRRED_SECONDS else _IDLE_LOOK_SECONDS
        return moment - self._found_empty_at.get(consumer, -pause) >= pause

    def _has(self, queue: Queue) -> bool:
        now = self.project.now()
        with self.project.database.read() as connection:
            return queue.has_work(connection, now, self._due_by(now))

    def _claim(self, consumer: Consumer, most: int) -> list[Lease]:
        claimed: list[Lease] = []
        if consumer not in self._found_empty_at or self._has(consumer.queue):  # an idle worker writes nothing
            with self.project.write() as connection:
                if consumer.on_claim:
                    advisory_lock(connection, f"claims of {consumer.table.name}")
                now = self.project.now()
                times = (now, self._due_by(now), now + self.project.config.lease)
                while len(claimed) < most and (lease := consumer.queue.claim(connection, *times)):
                    claimed.append(lease)
                    if consumer.on_claim:
                        consumer.on_claim(connection, lease)
        self._found_empty_at.pop(consumer, None)
        if len(claimed) < most:
            self._found_empty_at[consumer] = time.monotonic()
        return claimed

    def _due_by(self, now: datetime) -> datetime:
        """Work that falls due later, such as a retry, is for the next drain. So a drain ends, unless it stays."""
        return now if self._options.stays else self._began_at

    def _work_and_log(self, consumer: Consumer, lease: Lease) -> None:
        with logs.task(task_fields(self.project.config, lease) | {"dagster_run_id": self.project.dagster_run_id}):
            self._work(consumer, lease)
            logs.event("Task ended")

    def _work(self, consumer: Consumer, lease: Lease) -> None:
        try:
            consumer.work(lease)
        except LeaseLost:
            logs.note(decision="lease lost")
            log.warning("Another worker took over %s %s, so this one's write was refused", consumer.table, lease.row.id)
        except (ConfigSuperseded, MemoryError):
            raise
        except Exception as error:  # one item's fault must not stop the others
            if isinstance(error, DatabaseUnavailable) and not error.is_about_a_value:
                raise
            if len(lease.rows) == 1:
                self._put_off(lease, error)
                return
            for half in lease.halves():  # to find the item at fault
                self._work(consumer, half)

    def _put_off(self, lease: Lease, error: Exception) -> None:
        cause = f"Vedette tripped over this ({type(error).__name__}: {error})."
        fault, columns = self.project.safe_message(error if isinstance(error, VedetteError) else cause), lease.table.c
        logs.note(decision="put off", error=fault)
        log.warning("%s %s: %s", lease.table, lease.row.id, fault)
        due_at = self.project.now() + back_off(lease.row.attempts + 1, _FIRST_RETRY, _LONGEST_RETRY)
        with self.project.database.write() as connection:
            later = {"due_at": lease.if_queued(due_at), "attempts": columns.attempts + 1}
            lease.release(connection, has_failed=True, last_error=fault, **later)

    def _collect(self) -> None:
        if not self._running:
            self._options.stop.wait(_LOOK_SECONDS)
        for future in wait(self._running, _LOOK_SECONDS, FIRST_COMPLETED).done:
            future.result()
            del self._renewed_at[future]
            self._found_empty_at.pop(self._running.pop(future)[0], None)
            self._options.stirred_at = time.monotonic()

    def _renew(self) -> None:
        """All in one transaction, since on a busy SQLite each waits long for its turn."""
        lease_time, moment = self.project.config.lease, time.monotonic()
        if moment - min(self._renewed_at.values(), default=moment) < lease_time.total_seconds() / 4:
            return
        held = {future: lease for future, (_, lease) in self._running.items()}
        with self.project.database.write() as connection:
            renewed = leases.renew(connection, list(held.values()), self.project.now() + lease_time)
        self._renewed_at |= {future: moment for future, lease in held.items() if lease.token in renewed}

    def _report(self, chore: Callable[[], None]) -> None:
        moment = time.monotonic()
        if moment - self._reported < _PROGRESS_SECONDS:
            return
        self._reported = moment
        if self._options.tell_progress:
            self._options.tell_progress()
            return
        with self._counting:
            done = "; ".join(f"{name}: {describe_counts(counts)}" for name, counts in self._result.counts.items())
        if not self._options.stays:
            if self._running:
                log.info("%s in progress (%s)", self._stage.capitalize(), done or "waiting for a reply")
            return
        if done:
            log.info("%-10s %s", self._stage, done)
        self._record([])
        chore()

    def _record(self, cut_short: Sequence[Lease]) -> None:
        with self._counting:
            counts = self._result.counts
            self._result = DrainResult() if self._options.stays else self._result
        if not cut_short and not counts:
            return
        with self.project.database.write() as connection:
            for lease in cut_short:  # nobody need wait for these to expire
                lease.release(connection, has_failed=True)
            in_dagster = self.project.dagster_run_id is not None
            activity.record(connection, self._stage, counts, self.project.now(), in_dagster=in_dagster)


def describe_counts(counts: Counts) -> str:
    return ", ".join(
        f"cost ${amount:.6f}" if what == "cost_usd" else f"{what.replace('_', ' ')} {amount:,.0f}"
        for what, amount in counts.items()
        if amount
    )

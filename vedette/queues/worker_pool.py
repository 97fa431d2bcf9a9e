"""Works through one stage's queue with a pool of threads, and keeps their leases alive."""

import logging
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from queue import Empty, SimpleQueue

from vedette.core import logs
from vedette.core.clock import back_off
from vedette.core.domain import Stage
from vedette.core.errors import VedetteError
from vedette.core.names import counted_as
from vedette.db import activity, leases
from vedette.db.activity import Counts, add_counts
from vedette.db.database import DatabaseUnavailable
from vedette.db.leases import Lease, LeaseLost
from vedette.db.members import Unusable
from vedette.db.project import Project
from vedette.db.wakeups import listening
from vedette.queues.claimer import Claimer, Job, stops_all_work
from vedette.queues.consumers import Consumer, Ending
from vedette.queues.log_fields import task_fields

log = logging.getLogger(__name__)
_PROGRESS_SECONDS = 5
_TICK_SECONDS = 0.1  # how often it minds `stop` and its leases, which takes no query
_FIRST_RETRY, _LONGEST_RETRY = timedelta(minutes=1), timedelta(hours=6)


@dataclass
class DrainOptions:
    """How long drains go on. Left as it is, each ends when the work that was due at its start is done."""

    budget: timedelta | None = None  # after this, a drain claims no more
    stays: bool = False  # it waits for new work, until `stop`
    only_pushed: bool = False  # of the polls, it takes those for which an event waits
    stop: threading.Event = field(default_factory=threading.Event)
    is_fed: Callable[[], bool] = bool  # an earlier stage is still at work, so it waits for what that brings
    tell_progress: Callable[[], None] | None = None  # in place of the usual line


@dataclass
class DrainResult:
    """What a drain did, by source or watch."""

    counts: dict[str, Counts] = field(default_factory=lambda: defaultdict(dict))


class WorkerPool:
    """Claims work for its consumers, runs it on their threads, and commits together what they finish."""

    def __init__(self, project: Project, stage: Stage, options: DrainOptions) -> None:
        self.project = project
        self._stage = stage
        self._options = options
        self._began_at = project.now()
        self._is_fed = options.is_fed()
        self._result = DrainResult()
        self._running: dict[Future[Ending | None], Job] = {}
        self._busy: Counter[Consumer] = Counter()
        self._ended: dict[Consumer, list[tuple[Job, Ending]]] = defaultdict(list)  # and not committed yet
        self._news: SimpleQueue[Future[Ending | None] | None] = SimpleQueue()  # None announces work
        self._renew_at = 0.0
        self._latest: dict[Consumer, list[Future[Ending | None]]] = {}  # of its last claim
        self._counting = threading.Lock()
        self._started = self._reported = time.monotonic()

    def count(self, name: str, **amounts: float) -> None:
        with self._counting:
            add_counts(self._result.counts[counted_as(name)], amounts)

    def run(self, consumers: Sequence[Consumer], chore: Callable[[], None] = lambda: None) -> DrainResult:
        """`chore` runs first, and then every few seconds in a drain that stays."""
        chore()
        self._began_at = self.project.now()
        self._claimer = Claimer(self.project, consumers, self._due_by)
        self._threads = ThreadPoolExecutor(max(sum(consumer.width for consumer in consumers), 1))
        with self._threads, listening(self._stage, lambda: self._news.put(None)):
            try:
                while self._take_turn(consumers) or self._running:
                    self._renew()
                    self._report(chore)
                    self._collect()
            finally:
                self._wind_up()
        return self._result

    def _take_turn(self, consumers: Sequence[Consumer]) -> bool:
        """Commits what has ended, claims what free threads can start, and says whether there is more to wait for."""
        options = self._options
        is_late = options.budget and time.monotonic() - self._started > options.budget.total_seconds()
        may_claim = not (options.stop.is_set() or is_late)
        if self._is_fed:
            self._is_fed, self._began_at = options.is_fed(), self.project.now()
        for consumer in list(self._ended):
            self._commit_and_claim(consumer, self._room(consumer) if may_claim else 0)
        if not may_claim:
            return False
        stays = options.stays or self._is_fed
        if not stays and not self._running:
            self._claimer.stir()  # for a last look
        for consumer in self._claimer.with_work([each for each in consumers if self._room(each) > 0]):
            self._start(self._claimer.claim(consumer, self._room(consumer)))
            self._renew()
        return stays or bool(self._running) or self._claimer.has_work_soon()

    def _room(self, consumer: Consumer) -> int:
        busy = self._busy[consumer]
        return consumer.room(busy) if consumer.room else consumer.width - busy

    def _commit_and_claim(self, consumer: Consumer, most: int) -> None:
        try:
            jobs = self._claimer.claim_after(consumer, [ending for _, ending in self._ended[consumer]], most)
        except Exception:  # so a lost lease or a bad unit hurts no other, and whatever else it was shows again
            self._commit_each_alone(self._ended.pop(consumer))
            return
        self._start(jobs)
        for job, ending in self._ended.pop(consumer):
            with logs.task(job.notes):
                ending.committed()
                logs.event("Task ended")

    def _commit_each_alone(self, ended: Sequence[tuple[Job, Ending]]) -> None:
        self._start([replace(job, task=partial(self._claimer.commit_alone, job.consumer, end)) for job, end in ended])

    def _start(self, jobs: Sequence[Job]) -> None:
        if not self._running:
            self._renew_at = time.monotonic() + self.project.config.lease.total_seconds() / 4
        self._latest |= {job.consumer: [] for job in jobs}
        for job in jobs:
            future = self._threads.submit(self._work_and_log if logs.is_on() else self._work, job)
            self._running[future] = job
            self._latest[job.consumer].append(future)
            self._busy[job.consumer] += 1
            future.add_done_callback(self._news.put)

    def _collect(self) -> None:
        """Waits for news, and takes all that there is."""
        with suppress(Empty):
            news = self._news.get(timeout=_TICK_SECONDS)
            if news and (consumer := self._running[news].consumer).linger_seconds:
                wait(self._latest.pop(consumer, []), consumer.linger_seconds)
            while True:
                if news is None:
                    self._claimer.stir()
                else:
                    ending, job = news.result(), self._running.pop(news)
                    self._busy[job.consumer] -= 1
                    self._claimer.note_end(job.consumer)
                    if ending:
                        self._ended[job.consumer].append((job, ending))
                news = self._news.get_nowait()

    def _wind_up(self) -> None:
        """A fault cannot call a request back, and what the request brings is still stored."""
        cut_short = []
        while self._running or self._ended:
            while self._ended:
                self._commit_each_alone(self._ended.popitem()[1])
            for future in wait(self._running, _TICK_SECONDS, FIRST_COMPLETED).done:
                job = self._running.pop(future)
                if future.exception():
                    cut_short.append(job.lease)
                elif ending := future.result():
                    self._ended[job.consumer].append((job, ending))
            with suppress(DatabaseUnavailable):
                self._renew()
        self._record(cut_short)

    def _due_by(self, now: datetime) -> datetime:
        """Work that falls due later, such as a retry, is for the next drain. So a drain ends, unless it stays."""
        return now if self._options.stays else self._began_at

    def _work_and_log(self, job: Job) -> Ending | None:
        fields = task_fields(self.project.config, job.lease) | {"dagster_run_id": self.project.dagster_run_id}
        job.notes.update(fields | job.notes)
        with logs.task(job.notes):
            if not (ending := self._work(job)):
                logs.event("Task ended")
        return ending

    def _work(self, job: Job) -> Ending | None:
        lease = job.lease
        try:
            return job.task()
        except LeaseLost:
            logs.note(decision="lease lost")
            if not getattr(lease.row, "turn", None):  # a member's edit takes work back too
                log.warning(
                    "Another worker took over %s %s, so this one's write was refused", lease.table, lease.row.id
                )
        except Exception as error:  # one item's fault must not stop the others
            if stops_all_work(error):
                raise
            if len(lease.rows) == 1:
                self._put_off(lease, error)
                return None
            for half in lease.halves():  # to find the item at fault
                self._work(replace(job, lease=half, task=partial(self._claimer.work_alone, job.consumer, half)))
        return None

    def _put_off(self, lease: Lease, error: Exception) -> None:
        cause = f"Vedette tripped over this ({type(error).__name__}: {error})."
        about, columns = self.project.file_for(lease.row), lease.table.c
        fault = self.project.safe_message(error if isinstance(error, VedetteError) else cause, about)
        logs.note(decision="put off", error=fault)
        if not isinstance(error, Unusable):  # that is its owner's to hear
            log.warning("%s %s: %s", lease.table, lease.row.id, fault)
        due_at = self.project.now() + back_off(lease.row.attempts + 1, _FIRST_RETRY, _LONGEST_RETRY)
        with self.project.database.write() as connection:
            later = {"due_at": lease.if_queued(due_at), "attempts": columns.attempts + 1}
            lease.release(connection, has_failed=True, last_error=fault, **later)

    def _renew(self) -> None:
        """All in one transaction, since on a busy SQLite each waits long for its turn."""
        if not self._running or (moment := time.monotonic()) < self._renew_at:
            return
        held, lease_time = [job.lease for job in self._running.values()], self.project.config.lease
        with self.project.database.write() as connection:
            renewed = leases.renew(connection, held, self.project.now() + lease_time)
        is_complete = all(lease.token in renewed for lease in held)
        self._renew_at = moment + lease_time.total_seconds() / (4 if is_complete else 20)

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

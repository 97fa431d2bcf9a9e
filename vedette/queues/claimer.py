"""A worker pool's transactions: the look for work, the claim, and the commit of what has ended."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

import sqlalchemy as sa

from vedette.core import logs
from vedette.core.errors import ConfigSuperseded
from vedette.db.database import DatabaseUnavailable, advisory_lock, limit_lock_wait
from vedette.db.leases import Condition, Lease
from vedette.db.project import Project
from vedette.db.queue import Queue
from vedette.db.tables.columns import Moment
from vedette.db.turns import Turns
from vedette.queues.consumers import Begin, Consumer, Ending, Task

_LOOK_SECONDS = {"postgresql": 1, "sqlite": 0.5}  # SQLite carries no announcements between processes


@dataclass(frozen=True)
class Job:
    consumer: Consumer
    lease: Lease
    task: Task
    notes: dict[str, Any]  # the fields of its log line


def stops_all_work(error: Exception) -> bool:
    """Whether it is no fault of one item."""
    is_outage = isinstance(error, DatabaseUnavailable) and not error.is_about_a_value
    return is_outage or isinstance(error, ConfigSuperseded | MemoryError)


class Claimer:
    """Leaves alone a queue that it found empty, until it is stirred or its time for a look has come."""

    def __init__(self, project: Project, consumers: Sequence[Consumer], due_by: Callable[[datetime], datetime]) -> None:
        self._project = project
        self._dialect = project.database.url.get_backend_name()
        self._due_by = due_by
        self._queues = {consumer: self._queue(consumer, consumer.where) for consumer in consumers}
        self._soon = [self._queue(consumer, consumer.soon) for consumer in consumers if consumer.soon]
        self._next_look = dict.fromkeys(consumers, 0.0)  # of those that seem to have no work

    def stir(self) -> None:
        self._next_look = dict.fromkeys(self._next_look, 0.0)

    def note_end(self, consumer: Consumer) -> None:
        """A task's end may let the next of its queue start, or leave work in another table."""
        self._next_look.pop(consumer, None)
        self._next_look |= {other: 0.0 for other in self._next_look if other.table is not consumer.table}

    def with_work(self, consumers: Sequence[Consumer]) -> list[Consumer]:
        """One read serves all of them, so an idle worker writes nothing."""
        moment = time.monotonic()
        if any(each.of_members for each in consumers) and not self._project.members.exist(may_lag=True):
            consumers = [each for each in consumers if not each.of_members]
        if due := [each for each in consumers if each in self._next_look and self._next_look[each] <= moment]:
            with self._project.database.read() as connection:
                for consumer in due:
                    if self._queues[consumer].has_work(connection, *self._times()):
                        del self._next_look[consumer]
                    else:
                        self._rest(consumer)
        return [consumer for consumer in consumers if consumer not in self._next_look]

    def has_work_soon(self) -> bool:
        if not self._soon:
            return False
        with self._project.database.read() as connection:
            return any(queue.has_work(connection, *self._times()) for queue in self._soon)

    def claim(self, consumer: Consumer, most: int) -> list[Job]:
        if consumer.prepare:
            consumer.prepare()
        try:
            with self._project.write() as connection:
                return self._claim(connection, consumer, most, consumer.begin)
        except Exception as error:
            if stops_all_work(error) or not consumer.begin:
                raise
        with self._project.write() as connection:  # each then begins alone, which finds the item at fault
            return self._claim(connection, consumer, most, None)

    def claim_after(self, consumer: Consumer, endings: Sequence[Ending], most: int) -> list[Job]:
        """One commit for all that has ended, and for the work that takes its place."""
        assert consumer.commit
        try:
            with self._project.write() as connection:
                limit_lock_wait(connection)  # many units take their locks in no set order
                consumer.commit(connection, endings)
                return self._claim(connection, consumer, most, consumer.begin)
        except Exception:
            self._next_look[consumer] = 0  # a look needs no lock, so an outage ends the drain only if work waits
            raise

    def commit_alone(self, consumer: Consumer, ending: Ending) -> None:
        """An outage gets a second try, since salvaging may have waited it out."""
        assert consumer.commit
        for is_last_try in (False, True):
            try:
                with self._project.write() as connection:
                    consumer.commit(connection, [ending])
            except Exception as error:
                ending.salvage()
                if is_last_try or not isinstance(error, DatabaseUnavailable):
                    raise
            else:
                ending.committed()
                return

    def work_alone(self, consumer: Consumer, lease: Lease) -> Ending | None:
        if consumer.work:
            return consumer.work(lease)
        assert consumer.begin
        with self._project.write() as connection:
            if consumer.lock:
                advisory_lock(connection, consumer.lock)
            lease.fence(connection)
            [task] = consumer.begin(connection, [lease])
        return task()

    def _claim(self, connection: sa.Connection, consumer: Consumer, most: int, begin: Begin | None) -> list[Job]:
        if consumer.lock:
            advisory_lock(connection, consumer.lock)
        jobs: list[Job] = []
        now, due_by = self._times()
        claim = consumer.claim or self._queues[consumer].claim
        while len(jobs) < most:  # what one claim took, or began, may decide what else fits `where`
            leases = claim(connection, now, due_by, now + self._project.config.lease, most - len(jobs))
            if leases and consumer.of_members and self._dialect != "sqlite":
                self._project.members.catch_up(connection)  # an edit may have come between the guard and the claim
            notes: dict[str, Any] = {}
            with logs.task(notes):
                tasks = begin(connection, leases) if begin and leases else self._each_alone(consumer, leases)
            for lease, task in zip(leases, tasks, strict=True):
                jobs.append(Job(consumer, lease, task, notes if len(leases) == 1 else {}))
            if not leases or consumer.claim:
                break
        if len(jobs) < most:
            self._rest(consumer)
        return jobs

    def _each_alone(self, consumer: Consumer, leases: Sequence[Lease]) -> Sequence[Task]:
        return [partial(self.work_alone, consumer, lease) for lease in leases]

    def _rest(self, consumer: Consumer) -> None:
        self._next_look[consumer] = time.monotonic() + (consumer.look_seconds or _LOOK_SECONDS[self._dialect])

    def _times(self) -> tuple[datetime, datetime]:
        now = self._project.now()
        return now, self._due_by(now)

    def _queue(self, consumer: Consumer, where: Callable[[Moment], Condition]) -> Queue:
        if consumer.of_members:
            return Turns(self._dialect, consumer.table, where, consumer.batch)
        return Queue(self._dialect, consumer.table, where, consumer.ranks, consumer.lanes, consumer.batch)

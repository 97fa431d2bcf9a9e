"""How a change leaves the judge. Its last answer, its verdict and the work that a match causes commit together."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import sqlalchemy as sa

from vedette.core import logs
from vedette.core.domain import Stage, Verdict
from vedette.db.counters import Total, count
from vedette.db.items import StoredChange
from vedette.db.leases import Lease
from vedette.db.project import Project
from vedette.evaluators.evaluations import Outcome, decided, finish
from vedette.evaluators.judge.repeats import is_repeat
from vedette.evaluators.judge.verdicts import Finding
from vedette.evaluators.llm.answers import record_answers
from vedette.evaluators.llm.calls import Caller
from vedette.evaluators.wordings import criteria_now
from vedette.ledger.intents import queue_alerts
from vedette.queues.consumers import Ending
from vedette.queues.worker_pool import WorkerPool
from vedette.stops.state import hold_if_stopped, stop_if_satisfied
from vedette.workflows.runs import queue_run


@dataclass
class Conclusion(Ending):
    pool: WorkerPool
    lease: Lease
    caller: Caller | None
    also: Callable[[sa.Connection], None] | None = field(default=None, kw_only=True)  # is written with its outcome

    def write(self, connection: sa.Connection) -> None:
        raise NotImplementedError

    def salvage(self) -> None:
        if self.caller:
            self.caller.keep()


def commit_conclusions(project: Project, connection: sa.Connection, conclusions: Sequence[Conclusion]) -> None:
    callers = [each.caller for each in conclusions if each.caller]
    record_answers(connection, project, [caller.unstored for caller in callers if caller.unstored])
    for conclusion in sorted(conclusions, key=lambda each: each.lease.row.id):
        conclusion.write(connection)


@dataclass
class Undecided(Conclusion):
    outcome: Outcome
    counted_as: str

    def write(self, connection: sa.Connection) -> None:
        finish(connection, self.lease, self.outcome)
        if self.also:
            self.also(connection)

    def committed(self) -> None:
        logs.note(decision=self.outcome.get("status"), error=self.outcome["last_error"])
        self.pool.count(self.lease.row.watch, **{self.counted_as: 1})


@dataclass
class Decided(Conclusion):
    stored: StoredChange
    finding: Finding
    verdict: Verdict
    _status: str | None = None  # None if its watch has stopped

    def write(self, connection: sa.Connection) -> None:
        row, verdict, config, now = self.lease.row, self.verdict, self.pool.project.config, self.pool.project.now()
        watch, self._status = config.watches[row.watch], None
        if verdict.should_notify and hold_if_stopped(connection, config, self.lease, now):
            return  # its answer is stored, so judging it after a `resume` is free
        repeats = bool(verdict.should_notify) and is_repeat(connection, row, watch)
        stage = Stage.JUDGMENTS if watch.condition else Stage.RULES
        outcome = decided(
            verdict, self.finding.call_ids, self.finding.unread_parts, now, stage=stage, is_repeat=repeats
        )
        finish(connection, self.lease, outcome, watch.condition_version)
        if verdict.should_notify and not repeats:
            criteria = criteria_now(self.pool.project.file, watch)
            queue_alerts(connection, config, row, self.stored, verdict, criteria, now)
            queue_run(connection, config, row, self.stored, verdict, now)
            stop_if_satisfied(connection, config, row.watch, now)
        count(connection, Total.DUPLICATES, repeats, kind="match")
        if self.also:
            self.also(connection)
        self._status = outcome["status"].value

    def committed(self) -> None:
        if self._status:
            logs.note(decision=self._status)
            self.pool.count(self.lease.row.watch, **{self._status: 1}, partly_read=bool(self.finding.unread_parts))

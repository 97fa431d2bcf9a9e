"""The judgments stage: gets a verdict for each change that passed the rules, and queues what a match sets off."""

import threading
from collections.abc import Collection
from dataclasses import replace
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING

from vedette.config.schema import Config
from vedette.core import logs
from vedette.core.clock import back_off
from vedette.core.domain import Change, Stage, Verdict
from vedette.core.text import one_line
from vedette.db import counters
from vedette.db.counters import Total
from vedette.db.items import StoredChange, changes_of
from vedette.db.leases import Condition, Lease
from vedette.db.project import Project
from vedette.db.queue import Lanes
from vedette.db.tables import Row, evaluations
from vedette.db.tables.columns import Moment
from vedette.evaluators.evaluations import Outcome, decided, finish, given_up, over_budget
from vedette.evaluators.judge.base import Brief, CannotJudge, Judge
from vedette.evaluators.judge.groups import JudgeGroup, judge_groups
from vedette.evaluators.judge.judges import brief_of, open_judge
from vedette.evaluators.judge.repeats import is_repeat
from vedette.evaluators.judge.verdicts import Finding, final_verdict, judge_change, postponed
from vedette.evaluators.llm.base import Answer, CallStatus, Messages
from vedette.evaluators.llm.budgets import OverBudget, has_its_turn
from vedette.evaluators.llm.calls import Call, answer_once, evaluation_asker
from vedette.feedback.labels import lessons_of
from vedette.ledger.intents import queue_alerts
from vedette.queues.consumers import Consumer
from vedette.queues.cooldowns import CircuitBreaker
from vedette.queues.log_fields import object_fields
from vedette.queues.worker_pool import DrainOptions, DrainResult, WorkerPool
from vedette.stops.state import hold_if_stopped, is_past_stop, stop_if_satisfied
from vedette.workflows.runs import queue_run

if TYPE_CHECKING:
    from vedette.evaluators.gate.gate import Gatekeeper, Passage

_FIRST_RETRY = timedelta(seconds=30)
_LONGEST_RETRY = timedelta(minutes=15)


def judge_changes(project: Project, watches: Collection[str], options: DrainOptions) -> DrainResult:
    pool = WorkerPool(project, Stage.JUDGMENTS, options)
    groups = judge_groups(project.config, watches)
    ready = partial(_ready_in_turn, project.config)
    return pool.run(
        [
            Consumer(
                evaluations,
                partial(ready, g),
                _GroupJudge(pool, g).decide,
                g.width,
                lanes=Lanes(evaluations.c.watch, g.watches),
            )
            for g in groups
        ]
    )


def _ready_in_turn(config: Config, judge_group: JudgeGroup, now: Moment) -> Condition:
    if not (config.written_budget and judge_group.model):
        return judge_group.ready(now)
    return judge_group.ready(now) & has_its_turn(
        [b.ready(now) for b in judge_groups(config, config.watches) if b.model], now
    )


class _GroupJudge:
    """Decides the changes of one group, on any number of threads."""

    def __init__(self, pool: WorkerPool, judge_group: JudgeGroup) -> None:
        self._pool = pool
        self._project = pool.project
        self._judge_group = judge_group
        self._breaker = CircuitBreaker(judge_group.key)
        self._keeper: Gatekeeper | None = None
        self._judges: dict[str | None, Judge] = {}  # a watch with `extract:` has its own
        self._opening = threading.Lock()
        self._asking = threading.Semaphore(judge_group.concurrency)

    def decide(self, lease: Lease) -> None:
        row = lease.row
        with self._project.database.read() as connection:
            stored = changes_of(connection, [row.id])[row.id]
            lessons = () if self._judge_group.model else lessons_of(connection, row.watch)
            may_be_held = is_past_stop(connection, row)
        logs.note(**object_fields(self._project.config, stored.source, stored.change.item.id))
        if may_be_held:
            with self._project.write() as connection:
                if hold_if_stopped(connection, self._project.config, lease, self._project.now()):
                    return
        passage = self._screen(lease, stored.change)
        if passage and not passage.decision.is_asked:
            self._pool.count(row.watch, skipped=1)
            return
        brief = brief_of(self._project.config, row.watch)
        brief = brief and replace(brief, lessons=lessons)
        try:
            finding = self._judge(lease, brief, stored.change) if brief else self._by_rules(row, stored.change)
        except OverBudget as over:
            self._leave(lease, over_budget(over.until), "over_budget")
        except CannotJudge as error:
            self._leave(lease, given_up(error), "unjudged")
        else:
            if finding.answer.verdict is None:
                self._postpone(lease, finding.answer)
            else:
                self._settle(lease, stored, finding, finding.answer.verdict, passage)

    def _screen(self, lease: Lease, change: Change) -> "Passage | None":
        watch = self._project.config.watches[lease.row.watch]
        if watch.recall is None:
            return None
        if watch.alert == "on_becoming_true":
            with self._project.database.read() as connection:
                if is_repeat(connection, lease.row, watch):
                    return None  # only a verdict can arm the object again
        from vedette.evaluators.gate.gate import Gatekeeper

        with self._opening:
            keeper = self._keeper = self._keeper or Gatekeeper(self._project)
        return keeper.screen(lease, change)

    def _by_rules(self, row: Row, change: Change) -> Finding:
        rule = self._project.config.watches[row.watch].where
        reason = f"The rule holds: {one_line(rule)}" if rule else f"The item was {change.kind}."
        return Finding(Answer(CallStatus.OK, Verdict(True, "medium", self._project.safe_message(reason), 1.0)), [])

    def _judge(self, lease: Lease, brief: Brief, change: Change) -> Finding:
        with self._opening:
            key = lease.row.watch if brief.extract else None
            judge = self._judges[key] = self._judges.get(key) or open_judge(self._judge_group.model, brief)
        return judge_change(judge, brief, change, partial(self._ask, lease, judge))

    def _ask(self, lease: Lease, judge: Judge, messages: Messages) -> Call:
        call = answer_once(evaluation_asker(self._project, lease), judge, messages, self._asking)
        count = partial(self._pool.count, lease.row.watch)
        if call.is_reused:
            count(reused_answers=1)
        else:
            count(calls=1, cost_usd=call.answer.cost_usd or 0, calls_of_unknown_cost=call.answer.cost_usd is None)
            if call.answer.status != CallStatus.OUTAGE:
                self._breaker.succeeded()
        return call

    def _settle(
        self, lease: Lease, stored: StoredChange, finding: Finding, verdict: Verdict, passage: "Passage | None"
    ) -> None:
        """One transaction, so a match and the work that it causes commit together."""
        row, config, now = lease.row, self._project.config, self._project.now()
        watch = config.watches[row.watch]
        verdict = final_verdict(verdict, stored.change, watch)
        stage = Stage.JUDGMENTS if watch.condition else Stage.RULES
        with self._project.write() as connection:
            if verdict.should_notify and hold_if_stopped(connection, config, lease, now):
                return  # its answer is stored, so judging it after a `resume` is free
            repeats = bool(verdict.should_notify) and is_repeat(connection, row, watch)
            outcome = decided(verdict, finding.call_ids, finding.unread_parts, now, stage=stage, is_repeat=repeats)
            finish(connection, lease, outcome, watch.condition_version)
            if verdict.should_notify and not repeats:
                queue_alerts(connection, config, row, stored, verdict, now)
                queue_run(connection, config, row, stored, verdict, now)
                stop_if_satisfied(connection, config, row.watch, now)
            counters.count(connection, Total.DUPLICATES, repeats, kind="match")
            if passage and self._keeper and verdict.should_notify is not None:
                self._keeper.learn(connection, lease, passage, verdict.should_notify)
        self._pool.count(row.watch, **{outcome["status"].value: 1}, partly_read=bool(finding.unread_parts))

    def _postpone(self, lease: Lease, answer: Answer) -> None:
        row, now = lease.row, self._project.now()
        due_at = now + back_off(row.attempts + row.outages + 1, _FIRST_RETRY, _LONGEST_RETRY)
        with self._project.write() as connection:
            finish(connection, lease, postponed(row, answer, self._judge_group.model, due_at))
            if answer.status == CallStatus.OUTAGE:
                self._breaker.failed(connection, now, answer.retry_after)
        self._pool.count(row.watch, unjudged=1)

    def _leave(self, lease: Lease, outcome: Outcome, counted_as: str) -> None:
        with self._project.write() as connection:
            finish(connection, lease, outcome)
        self._pool.count(lease.row.watch, **{counted_as: 1})

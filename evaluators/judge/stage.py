"""The judgments stage: gets a verdict for each change that passed the rules."""

import threading
from collections.abc import Callable, Collection
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core import logs
from vedette.core.clock import back_off
from vedette.core.domain import Change, EvaluationStatus, Stage, Verdict
from vedette.core.text import digest, one_line
from vedette.db import counters
from vedette.db.counters import Total
from vedette.db.database import among
from vedette.db.items import StoredChange, changes_of
from vedette.db.leases import Condition, Lease
from vedette.db.project import Project
from vedette.db.tables import Row, evaluations
from vedette.db.tables.columns import Moment
from vedette.evaluators.judge.judges import brief_of, open_judge
from vedette.evaluators.judge.prompt import item_text
from vedette.evaluators.judge.repeats import is_repeat, waits_for_earlier_version
from vedette.evaluators.llm.base import Answer, Brief, CallStatus, CannotJudge, Judge
from vedette.evaluators.llm.budget_waits import hold
from vedette.evaluators.llm.budgets import OverBudget, has_its_turn
from vedette.evaluators.llm.calls import answer_once
from vedette.evaluators.llm.settings import ModelConfig
from vedette.feedback.labels import lessons_of
from vedette.queues.cooldowns import CircuitBreaker, is_cooling_down
from vedette.queues.log_fields import object_fields
from vedette.queues.worker_pool import Consumer, DrainOptions, DrainResult, WorkerPool
from vedette.stops.watches import hold_if_stopped, is_past_stop, stop_if_satisfied

if TYPE_CHECKING:
    from vedette.evaluators.gate.gate import Gatekeeper, Passage

# Runs in the verdict's transaction, so a match and the work that it causes commit together.
OnMatch = Callable[[sa.Connection, Config, Row, StoredChange, Verdict, datetime], None]

_FIRST_RETRY = timedelta(seconds=30)
_LONGEST_RETRY = timedelta(minutes=15)
_LOCAL_CONCURRENCY = 2
_CALLS_FOR_A_SPARE_THREAD = 6  # which has the next question ready while a verdict is stored
_RULES_ALONE = "rules alone"


@dataclass(frozen=True)
class JudgeGroup:
    """The watches that share one judge, and with it its concurrency and its outages."""

    key: str
    model: ModelConfig | None
    watches: list[str]
    ordered_watches: list[str]

    @property
    def width(self) -> int:
        if self.key == _RULES_ALONE:
            return 1  # nothing is waited for, and the alerts keep the source's order
        return self.concurrency + self.concurrency // _CALLS_FOR_A_SPARE_THREAD

    @property
    def concurrency(self) -> int:
        return self.model.concurrency if self.model else _LOCAL_CONCURRENCY

    def ready(self, now: Moment) -> Condition:
        waiting = (evaluations.c.stage == Stage.JUDGMENTS) & among(evaluations.c.watch, self.watches)
        return waiting & ~is_cooling_down(self.key, now) & ~waits_for_earlier_version(self.ordered_watches)


def judge_key(model: ModelConfig | None) -> str:
    return f"model {model.name} ({digest(model.model_dump(mode='json'))[:8]})" if model else "local judge"


def judge_groups(config: Config, watches: Collection[str]) -> list[JudgeGroup]:
    groups: dict[str, JudgeGroup] = {}
    for name in watches:
        watch = config.watches[name]
        model = config.model_of(name) if watch.condition else None
        key = judge_key(model) if watch.condition else _RULES_ALONE
        judge_group = groups.setdefault(key, JudgeGroup(key, model, [], []))
        judge_group.watches.append(name)
        if watch.alert != "every_change":
            judge_group.ordered_watches.append(name)
    return list(groups.values())


def judge_changes(project: Project, watches: Collection[str], options: DrainOptions, on_match: OnMatch) -> DrainResult:
    pool = WorkerPool(project, Stage.JUDGMENTS, options)
    groups = judge_groups(project.config, watches)
    ready = partial(_ready_in_turn, project.config)
    return pool.run(
        [Consumer(evaluations, partial(ready, b), _Judging(pool, b, on_match).decide, b.width) for b in groups]
    )


def _ready_in_turn(config: Config, judge_group: JudgeGroup, now: Moment) -> Condition:
    if not (config.written_budget and judge_group.model):
        return judge_group.ready(now)
    return judge_group.ready(now) & has_its_turn(
        [b.ready(now) for b in judge_groups(config, config.watches) if b.model], now
    )


@dataclass(frozen=True)
class _Reading:
    """The last answer about a change: the first part that matched or failed, or else the last part."""

    answer: Answer
    call_ids: list[int]
    unread_parts: int = 0


class _Judging:
    def __init__(self, pool: WorkerPool, judge_group: JudgeGroup, on_match: OnMatch) -> None:
        self._pool = pool
        self._project = pool.project
        self._judge_group = judge_group
        self._on_match = on_match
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
            reading = self._read(lease, brief, stored.change) if brief else self._by_rules(row, stored.change)
        except OverBudget as over:
            with self._project.write() as connection:
                hold(connection, lease, over.until)
            self._pool.count(row.watch, over_budget=1)
            return
        except CannotJudge as error:
            with self._project.write() as connection:
                lease.finish(connection, status=EvaluationStatus.FAILED, due_at=None, last_error=str(error))
            self._pool.count(row.watch, unjudged=1)
            return
        if reading.answer.verdict is None:
            self._postpone(lease, reading.answer)
        else:
            self._settle(lease, stored, reading, with_checked_evidence(reading.answer.verdict, stored.change), passage)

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

    def _by_rules(self, row: Row, change: Change) -> _Reading:
        rule = self._project.config.watches[row.watch].where
        reason = f"The rule holds: {one_line(rule)}" if rule else f"The item was {change.kind}."
        return _Reading(Answer(CallStatus.OK, Verdict(True, "medium", self._project.safe_message(reason), 1.0)), [])

    def _read(self, lease: Lease, brief: Brief, change: Change) -> _Reading:
        with self._opening:
            key = lease.row.watch if brief.extract else None
            judge = self._judges[key] = self._judges.get(key) or open_judge(self._judge_group.model, brief)
        questions = judge.questions(brief, change)
        count = partial(self._pool.count, lease.row.watch)
        call_ids, verdict = [], None
        for messages in questions.parts:
            call = answer_once(self._project, judge, messages, lease, self._asking)
            call_ids.append(call.id)
            if call.is_reused:
                count(reused_answers=1)
            else:
                count(calls=1, cost_usd=call.answer.cost_usd or 0, calls_of_unknown_cost=call.answer.cost_usd is None)
                if call.answer.status != CallStatus.OUTAGE:
                    self._breaker.succeeded()
            verdict = call.answer.verdict and call.answer.verdict.after(verdict)
            answer = replace(call.answer, verdict=verdict)
            if verdict is None or verdict.should_notify:
                return _Reading(answer, call_ids)
        return _Reading(answer, call_ids, questions.unread_parts)

    def _settle(
        self, lease: Lease, stored: StoredChange, reading: _Reading, verdict: Verdict, passage: "Passage | None"
    ) -> None:
        row, now = lease.row, self._project.now()
        watch = self._project.config.watches[row.watch]
        verdict = replace(verdict, urgency=watch.urgency or verdict.urgency)
        with self._project.write() as connection:
            status = EvaluationStatus.UNMATCHED
            if verdict.should_notify:
                if hold_if_stopped(connection, self._project.config, lease, now):
                    return  # its answer is stored, so judging it after a `resume` is free
                status = EvaluationStatus.REPEATED if is_repeat(connection, row, watch) else EvaluationStatus.MATCHED
            lease.finish(
                connection,
                **asdict(verdict),
                status=status,
                stage=Stage.JUDGMENTS if watch.condition else Stage.RULES,
                condition_version=watch.condition_version,
                call_ids=reading.call_ids,
                unread_parts=reading.unread_parts,
                decided_at=now,
                due_at=None,
                last_error=None,
            )
            if status == EvaluationStatus.MATCHED:
                self._on_match(connection, self._project.config, row, stored, verdict, now)
                stop_if_satisfied(connection, self._project.config, row.watch, now)
            counters.count(connection, Total.DUPLICATES, status == EvaluationStatus.REPEATED, kind="match")
            if passage and self._keeper:
                self._keeper.learn(connection, lease, passage, verdict.should_notify)
        self._pool.count(row.watch, **{status.value: 1}, partly_read=bool(reading.unread_parts))

    def _postpone(self, lease: Lease, answer: Answer) -> None:
        row, now = lease.row, self._project.now()
        is_outage = answer.status == CallStatus.OUTAGE
        attempts, outages = row.attempts + (not is_outage), row.outages + is_outage
        due_at: datetime | None = now + back_off(attempts + outages, _FIRST_RETRY, _LONGEST_RETRY)
        status = EvaluationStatus.PENDING
        if not is_outage and self._judge_group.model and attempts >= self._judge_group.model.max_attempts:
            status = EvaluationStatus.REFUSED if answer.status == CallStatus.REFUSED else EvaluationStatus.FAILED
            due_at = None
        with self._project.write() as connection:
            lease.finish(
                connection, status=status, due_at=due_at, attempts=attempts, outages=outages, last_error=answer.error
            )
            if is_outage:
                self._breaker.failed(connection, now, answer.retry_after)
        self._pool.count(row.watch, unjudged=1)


def with_checked_evidence(verdict: Verdict, change: Change) -> Verdict:
    """A model can make a quotation up."""
    quotation = one_line(verdict.evidence or "").strip("\"'“”")
    return replace(verdict, evidence=quotation if quotation and quotation in one_line(item_text(change)) else None)

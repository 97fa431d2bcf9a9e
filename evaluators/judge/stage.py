"""The judgments stage: gets a verdict for each change that passed the rules, and queues what a match sets off."""

import threading
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta
from functools import partial
from typing import TYPE_CHECKING

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core import logs
from vedette.core.clock import back_off
from vedette.core.domain import Change, Stage, Verdict
from vedette.db.items import StoredChange, changes_of
from vedette.db.leases import Condition, Lease
from vedette.db.project import Project
from vedette.db.queue import Lanes
from vedette.db.tables import Row, evaluations
from vedette.db.tables.columns import Moment
from vedette.evaluators.evaluations import given_up, over_budget
from vedette.evaluators.judge.base import Brief, CannotJudge, Judge, Questions
from vedette.evaluators.judge.endings import Conclusion, Decided, Undecided, commit_conclusions
from vedette.evaluators.judge.groups import JudgeGroup, judge_groups
from vedette.evaluators.judge.judges import brief_of, open_judge
from vedette.evaluators.judge.repeats import is_repeat
from vedette.evaluators.judge.verdicts import Finding, ask_each, final_verdict, postponed
from vedette.evaluators.llm.answers import Call
from vedette.evaluators.llm.base import Answer, CallStatus, Messages
from vedette.evaluators.llm.budgets import OverBudget, has_its_turn
from vedette.evaluators.llm.calls import Caller, evaluation_asker, find_or_log_all, question_to
from vedette.evaluators.rules.reasons import reason_for
from vedette.feedback.labels import lessons_of
from vedette.queues.consumers import Consumer, Task
from vedette.queues.cooldowns import CircuitBreaker
from vedette.queues.log_fields import object_fields
from vedette.queues.worker_pool import DrainOptions, DrainResult, WorkerPool
from vedette.stops.state import hold_if_stopped, last_to_judge

if TYPE_CHECKING:
    from vedette.evaluators.gate.gate import Gatekeeper, Passage

_FIRST_RETRY = timedelta(seconds=30)
_LONGEST_RETRY = timedelta(minutes=15)
_MOST_CHARACTERS_IN_A_CLAIM = 30_000  # a longer change is compared and put into words outside any transaction


@dataclass
class _Case:
    """A leased change, with what is known of it so far."""

    lease: Lease
    stored: StoredChange
    brief: Brief | None
    may_be_held: bool
    questions: Questions | None = None
    caller: Caller | None = None


def judge_changes(project: Project, watches: Collection[str], options: DrainOptions) -> DrainResult:
    pool = WorkerPool(project, Stage.JUDGMENTS, options)
    judges = [_GroupJudge(pool, each) for each in judge_groups(project.config, watches)]
    return pool.run([consumer for judge in judges for consumer in judge.consumers()])


def _ready_in_turn(
    config: Config, judge_group: JudgeGroup, ready: Callable[[Moment], Condition], now: Moment
) -> Condition:
    if not (config.written_budget and judge_group.model):
        return ready(now)
    return ready(now) & has_its_turn([b.ready(now) for b in judge_groups(config, config.watches) if b.model], now)


class _GroupJudge:
    """Decides the changes of one group, on any number of threads."""

    def __init__(self, pool: WorkerPool, judge_group: JudgeGroup) -> None:
        self._pool = pool
        self._project = pool.project
        self._judge_group = judge_group
        self._breaker = CircuitBreaker(judge_group.key)
        self._keeper: Gatekeeper | None = None
        self._judges: dict[str | None, Judge] = {}
        self._latency_ms: int | None = None  # of the latest verdict
        self._opening = threading.Lock()
        self._asking = threading.Semaphore(judge_group.concurrency)

    def consumers(self) -> Iterator[Consumer]:
        """The config's watches and those of members have threads of their own, and share the judge's concurrency."""
        group = self._judge_group
        if group.watches:
            lanes = Lanes(evaluations.c.watch, group.watches)
            yield replace(self._consumer(group.ready_in_lanes), prepare=self._prepare, lanes=lanes)
        if group.has_members:
            yield replace(self._consumer(group.ready_for_members), of_members=True)

    def _consumer(self, ready: Callable[[Moment], Condition]) -> Consumer:
        return Consumer(
            evaluations,
            partial(_ready_in_turn, self._project.config, self._judge_group, ready),
            width=self._judge_group.width(0),
            room=lambda held: self._judge_group.width(self._latency_ms) - held,
            begin=self._begin,
            commit=partial(commit_conclusions, self._project),
        )

    def _prepare(self) -> None:
        watch = self._judge_group.watches[0]
        if not self._judges and (brief := brief_of(self._project.config, watch)):
            with suppress(Exception):  # each change meets it again, and keeps the message
                self._open_judge(brief)

    def _begin(self, connection: sa.Connection, leases: Sequence[Lease]) -> list[Task]:
        """The claim also logs each change's first request, where nothing slow has to come before that."""
        changes, watches = changes_of(connection, [each.row.id for each in leases]), {each.row.watch for each in leases}
        briefs = {watch: self._brief(connection, watch) for watch in watches}
        lasts = {watch: last_to_judge(connection, watch) for watch in watches}
        cases, asked, callers = [], [], []
        for lease in leases:
            row, last = lease.row, lasts[lease.row.watch]
            cases.append(case := _Case(lease, changes[row.id], briefs[row.watch], last is not None and row.id > last))
            if case.brief and (judge := self._judges.get(_key(case.brief))) and self._is_quick(case):
                with suppress(CannotJudge):  # its thread meets it again
                    case.questions = judge.questions(case.brief, case.stored.change)
                    callers.append(caller := self._call_for(case, judge))
                    asked.append((caller.asker, question_to(judge, case.questions.parts[0])))
        for caller, call in zip(callers, find_or_log_all(connection, self._project, asked), strict=True):
            caller.first = call
        return [partial(self._decide, case) for case in cases]

    def _brief(self, connection: sa.Connection, watch: str) -> Brief | None:
        brief = brief_of(self._project.config, watch)
        return replace(brief, lessons=lessons_of(connection, watch)) if brief and not self._judge_group.model else brief

    def _is_quick(self, case: _Case) -> bool:
        change, is_gated = case.stored.change, self._project.config.watches[case.lease.row.watch].recall is not None
        size = sum(len(item.body) + len(str(item.fields)) for item in (change.item, change.previous) if item)
        return not case.may_be_held and not is_gated and size <= _MOST_CHARACTERS_IN_A_CLAIM

    def _decide(self, case: _Case) -> Conclusion | None:
        lease, change = case.lease, case.stored.change
        logs.note(**object_fields(self._project.config, case.stored.source, change.item.id))
        if case.may_be_held:
            with self._project.write() as connection:
                if hold_if_stopped(connection, self._project.config, lease, self._project.now()):
                    return None
        passage = self._screen(lease, change)
        if passage and not passage.decision.is_asked:
            self._pool.count(lease.row.watch, skipped=1)
            return None
        try:
            finding = self._judge(case, case.brief) if case.brief else self._by_rules(lease.row, change)
            return self._conclude(case, finding, passage)
        except OverBudget as over:
            return Undecided(self._pool, lease, case.caller, over_budget(over.until), "over_budget")
        except CannotJudge as error:
            return Undecided(self._pool, lease, case.caller, given_up(error), "unjudged")
        except Exception:
            if case.caller:
                case.caller.keep()
            raise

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
        config = self._project.config
        reason = reason_for(config.watches[row.watch].where, config.lists, change)
        return Finding(Answer(CallStatus.OK, Verdict(True, "medium", self._project.safe_message(reason), 1.0)), [])

    def _open_judge(self, brief: Brief) -> Judge:
        with self._opening:
            key = _key(brief)
            judge = self._judges[key] = self._judges.get(key) or open_judge(self._judge_group.model, brief)
        return judge

    def _call_for(self, case: _Case, judge: Judge) -> Caller:
        case.caller = case.caller or Caller(evaluation_asker(self._project, case.lease), judge, self._asking)
        return case.caller

    def _judge(self, case: _Case, brief: Brief) -> Finding:
        watch = case.lease.row.watch
        judge = self._open_judge(brief)
        questions = case.questions or judge.questions(brief, case.stored.change)
        return ask_each(questions, partial(self._ask, watch, self._call_for(case, judge)))

    def _ask(self, watch: str, caller: Caller, messages: Messages) -> Call:
        call = caller.ask(messages)
        count = partial(self._pool.count, watch)
        if call.is_reused:
            count(reused_answers=1)
        else:
            count(calls=1, cost_usd=call.answer.cost_usd or 0, calls_of_unknown_cost=call.answer.cost_usd is None)
            self._latency_ms = call.latency_ms if call.answer.verdict else None
            if not _is_down(call.answer):
                self._breaker.succeeded()
        return call

    def _conclude(self, case: _Case, finding: Finding, passage: "Passage | None") -> Conclusion:
        lease, row, answer, now = case.lease, case.lease.row, finding.answer, self._project.now()
        if answer.verdict is None:
            due_at = now + back_off(row.attempts + row.outages + 1, _FIRST_RETRY, _LONGEST_RETRY)
            outcome = postponed(row, answer, self._judge_group.model, due_at)
            trip = partial(self._breaker.failed, now=now, retry_after=answer.retry_after) if _is_down(answer) else None
            return Undecided(self._pool, lease, case.caller, outcome, "unjudged", also=trip)
        verdict = final_verdict(answer.verdict, case.stored.change, self._project.config.watches[row.watch])
        learn = None
        if passage and self._keeper and verdict.should_notify is not None:
            learn = partial(self._keeper.learn, lease=lease, passage=passage, is_match=verdict.should_notify)
        return Decided(self._pool, lease, case.caller, case.stored, finding, verdict, also=learn)


def _key(brief: Brief) -> str | None:
    """Each `extract:` has a judge of its own."""
    return repr(brief.extract) if brief.extract else None


def _is_down(answer: Answer) -> bool:
    return answer.status == CallStatus.OUTAGE or answer.timed_out

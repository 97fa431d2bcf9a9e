"""Judges a backfill one request at a time, whenever no live change is with the same server."""

from collections import Counter
from datetime import timedelta

import sqlalchemy as sa

from vedette.backfills.request import model_named, thaw
from vedette.backfills.rows import Values, decided, given_up, postponed
from vedette.core.domain import BACKFILL_RANK, Change, Stage
from vedette.core.errors import UsageError
from vedette.db.items import changes_of
from vedette.db.leases import Condition, Lease, is_leased
from vedette.db.project import Project
from vedette.db.tables import LIVE, Row, backfills, evaluations
from vedette.db.tables.columns import Moment
from vedette.evaluators.judge.judges import open_judge
from vedette.evaluators.judge.stage import judge_groups, judge_key
from vedette.evaluators.llm.base import Answer, CallStatus, CannotJudge
from vedette.evaluators.llm.budgets import OverBudget
from vedette.evaluators.llm.calls import answer_once
from vedette.evaluators.llm.settings import ModelConfig
from vedette.queues.cooldowns import CircuitBreaker, is_cooling_down, start_cooldown
from vedette.queues.worker_pool import Consumer, DrainOptions, WorkerPool

_FIRST_RETRY = timedelta(seconds=1)


def judge_directly(project: Project, backfill: Row, options: DrainOptions) -> Counter[str]:
    """One drain, which ends early if the model keeps failing. Counts `judged` and `outages`."""
    judging = _Judging(project, backfill, options)
    consumer = Consumer(evaluations, judging.ready, judging.decide, judging.width, ranks=[BACKFILL_RANK])
    WorkerPool(project, Stage.BACKFILLS, options).run([consumer])
    return judging.counts


class _Judging:
    def __init__(self, project: Project, backfill: Row, options: DrainOptions) -> None:
        self._project, self._backfill, self._options = project, backfill, options
        self._model = model_named(project.config, backfill.watch, backfill.model)
        if backfill.model and not self._model:
            raise UsageError(f"`{backfill.watch}` no longer has a `model:`, which backfill {backfill.id} needs.")
        self._brief = thaw(backfill.brief)
        self._judge = open_judge(self._model, self._brief)
        self._key = judge_key(self._model)
        groups = judge_groups(project.config, [name for name, each in project.config.watches.items() if each.condition])
        self._rivals = [name for b in groups if _server(b.model) == _server(self._model) for name in b.watches]
        self._outages_in_a_row = 0
        self.width = self._model.concurrency if self._model else 1
        self.counts: Counter[str] = Counter()

    def ready(self, now: Moment) -> Condition:
        live = evaluations.alias("live")
        is_busy = sa.exists().where(
            is_leased(live, now),
            live.c.backfill_id == LIVE,
            live.c.stage == Stage.JUDGMENTS,
            (live.c.watch + "").in_(self._rivals),
        )
        is_wanted = sa.exists().where(backfills.c.id == self._backfill.id, backfills.c.cancelled_at.is_(None))
        # Not `of_backfill`: the queue's own index has these rows in order.
        is_own: Condition = evaluations.c.backfill_id + 0 == self._backfill.id
        return is_own & is_wanted & ~is_busy & ~is_cooling_down(self._key, now)

    def decide(self, lease: Lease) -> None:
        with self._project.database.read() as connection:
            change = changes_of(connection, [lease.row.id])[lease.row.id].change
        try:
            outcome = self._read(lease, change)
        except OverBudget as over:
            outcome = {"due_at": over.until, "last_error": str(over)}
        except CannotJudge as error:
            outcome = given_up(error)
        with self._project.write() as connection:
            lease.finish(connection, **outcome)

    def _read(self, lease: Lease, change: Change) -> Values:
        questions = self._judge.questions(self._brief, change)
        call_ids, earlier = [], None
        for messages in questions.parts:
            is_confirmed = self._backfill.confirmed_at is not None
            call = answer_once(self._project, self._judge, messages, lease, is_confirmed=is_confirmed)
            call_ids.append(call.id)
            if not call.is_reused:
                self._mind_outages(call.answer)
            if call.answer.verdict is None:
                return postponed(lease.row, call.answer, self._model, self._project.now(), _FIRST_RETRY)
            verdict = earlier = call.answer.verdict.after(earlier)
            if verdict.should_notify:
                break
        self.counts["judged"] += 1
        watch = self._project.config.watches[self._backfill.watch]
        return decided(verdict, change, watch, call_ids, questions.unread_parts, self._project.now())

    def _mind_outages(self, answer: Answer) -> None:
        """Only a server's own Retry-After rests the model for live work too."""
        if answer.status != CallStatus.OUTAGE:
            self._outages_in_a_row = 0
            return
        self.counts["outages"] += 1
        self._outages_in_a_row += 1
        if self._outages_in_a_row >= CircuitBreaker.FAILURES_IN_A_ROW:
            self._options.stop.set()
        if answer.retry_after:
            with self._project.write() as connection:
                start_cooldown(connection, self._key, answer.retry_after, demanded=True)


def _server(model: ModelConfig | None) -> str | None:
    return model.base_url.rstrip("/") if model else None

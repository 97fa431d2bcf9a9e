"""Judges a backfill one request at a time, whenever no live change is with the same server."""

from collections import Counter
from datetime import timedelta
from functools import partial

import sqlalchemy as sa

from vedette.backfills.request import model_named, thaw
from vedette.backfills.rows import retry_wait
from vedette.core.domain import BACKFILL_RANK, Change, Stage
from vedette.core.errors import UsageError
from vedette.db.items import changes_of
from vedette.db.leases import Condition, Lease, is_leased
from vedette.db.project import Project
from vedette.db.tables import LIVE, Row, backfills, evaluations
from vedette.db.tables.columns import Moment
from vedette.evaluators.evaluations import Outcome, decided, finish, given_up, over_budget
from vedette.evaluators.judge.base import CannotJudge
from vedette.evaluators.judge.groups import judge_groups, judge_key
from vedette.evaluators.judge.judges import open_judge
from vedette.evaluators.judge.verdicts import final_verdict, judge_change, postponed
from vedette.evaluators.llm.answers import Call
from vedette.evaluators.llm.base import Answer, CallStatus, Messages
from vedette.evaluators.llm.budgets import OverBudget
from vedette.evaluators.llm.calls import answer_once, evaluation_asker
from vedette.evaluators.llm.settings import ModelConfig
from vedette.queues.consumers import Consumer
from vedette.queues.cooldowns import CircuitBreaker, is_cooling_down, start_cooldown
from vedette.queues.worker_pool import DrainOptions, WorkerPool

_FIRST_RETRY = timedelta(seconds=1)


def judge_directly(project: Project, backfill: Row, options: DrainOptions) -> Counter[str]:
    """One drain, which ends early if the model keeps failing. Counts `judged` and `outages`."""
    judge = _BackfillJudge(project, backfill, options)
    consumer = Consumer(evaluations, judge.ready, judge.decide, judge.width, ranks=[BACKFILL_RANK])
    WorkerPool(project, Stage.BACKFILLS, options).run([consumer])
    return judge.counts


class _BackfillJudge:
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
        is_own &= (evaluations.c.watch == self._backfill.watch) & (evaluations.c.stage == Stage.BACKFILLS)
        return is_own & is_wanted & ~is_busy & ~is_cooling_down(self._key, now)

    def decide(self, lease: Lease) -> None:
        with self._project.database.read() as connection:
            change = changes_of(connection, [lease.row.id])[lease.row.id].change
        try:
            outcome = self._outcome(lease, change)
        except OverBudget as over:
            outcome = over_budget(over.until, str(over), may_be_woken=False)
        except CannotJudge as error:
            outcome = given_up(error)
        with self._project.write() as connection:
            finish(connection, lease, outcome)

    def _outcome(self, lease: Lease, change: Change) -> Outcome:
        finding = judge_change(self._judge, self._brief, change, partial(self._ask, lease))
        now = self._project.now()
        if finding.answer.verdict is None:
            return postponed(lease.row, finding.answer, self._model, now + retry_wait(lease.row, _FIRST_RETRY))
        self.counts["judged"] += 1
        verdict = final_verdict(finding.answer.verdict, change, self._project.config.watches[self._backfill.watch])
        return decided(verdict, finding.call_ids, finding.unread_parts, now)

    def _ask(self, lease: Lease, messages: Messages) -> Call:
        asker = evaluation_asker(self._project, lease, is_confirmed=self._backfill.confirmed_at is not None)
        call = answer_once(asker, self._judge, messages)
        if not call.is_reused:
            self._mind_outages(call.answer)
        return call

    def _mind_outages(self, answer: Answer) -> None:
        """Only a server's own Retry-After starts a cooldown for live work too."""
        if answer.status != CallStatus.OUTAGE and not answer.timed_out:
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

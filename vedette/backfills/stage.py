"""The backfills stage: puts the questions of `--batch` backfills into jobs, and their answers into verdicts."""

from collections.abc import Collection
from datetime import datetime, timedelta
from functools import partial

import sqlalchemy as sa

from vedette.backfills.batches import Filler
from vedette.backfills.jobs import attend
from vedette.backfills.request import model_named, thaw
from vedette.backfills.rows import find_backfill, of_backfill, retry_wait
from vedette.config.schema import Config
from vedette.core.domain import BACKFILL_RANK, BATCHES, Change, JobState, Stage
from vedette.core.errors import UsageError
from vedette.db.database import advisory_lock
from vedette.db.items import changes_of
from vedette.db.leases import Condition, Lease, has_claimable
from vedette.db.project import Project
from vedette.db.queue import Lanes
from vedette.db.tables import Row, backfills, evaluations, llm_calls, provider_jobs
from vedette.db.tables.columns import Moment
from vedette.evaluators.evaluations import IS_PENDING, Outcome, decided, finish_one_of, given_up, in_batch, over_budget
from vedette.evaluators.judge.base import CannotJudge
from vedette.evaluators.judge.groups import judge_groups
from vedette.evaluators.judge.judges import open_judge
from vedette.evaluators.judge.verdicts import final_verdict, postponed, verdict_of_parts
from vedette.evaluators.llm.base import Answer, CallStatus
from vedette.evaluators.llm.budgets import OverBudget, has_its_turn
from vedette.evaluators.llm.calls import question_hash, stored_answer
from vedette.queues.consumers import Consumer
from vedette.queues.worker_pool import DrainOptions, DrainResult, WorkerPool

_ROWS_AT_ONCE = 100  # in one transaction, for which live work on SQLite waits
_FIRST_RETRY = timedelta(seconds=30)
_JOBS_AT_ONCE = 2


def carry_batches(project: Project, names: Collection[str], options: DrainOptions) -> DrainResult:
    pool = WorkerPool(project, Stage.BACKFILLS, options)
    rows, jobs = partial(_ready_rows, project.config), partial(_ready_jobs, project.config)
    lanes = Lanes(evaluations.c.watch, project.config.watches)
    consumers = [
        Consumer(evaluations, rows, partial(_advance, pool), lanes=lanes, batch=_ROWS_AT_ONCE, ranks=[BACKFILL_RANK]),
        Consumer(provider_jobs, jobs, partial(attend, pool), _JOBS_AT_ONCE),
    ]
    return pool.run(consumers)


def batches_are_due(connection: sa.Connection, config: Config, now: datetime) -> bool:
    return has_claimable(connection, provider_jobs, _ready_jobs(config, now), now) or has_claimable(
        connection, evaluations, _ready_rows(config, now), now, [BACKFILL_RANK]
    )


def _with_model(config: Config) -> sa.Select[int]:
    watches = [name for name in config.watches if config.model_of(name)]
    return sa.select(backfills.c.id).where(backfills.c.is_batch, backfills.c.watch.in_(watches))


def _ready_rows(config: Config, now: Moment) -> Condition:
    # A cancelled backfill still takes the answers that its jobs brought.
    is_wanted = backfills.c.cancelled_at.is_(None) | evaluations.c.provider_job_id.is_not(None)
    own = _with_model(config).where(
        backfills.c.id == evaluations.c.backfill_id, backfills.c.queued_at.is_not(None), is_wanted
    )
    # When a budget has room again, the live changes that waited for it go first.
    live_work = [judge_group.ready(now) for judge_group in judge_groups(config, config.watches) if judge_group.model]
    is_waiting = (evaluations.c.stage == Stage.BACKFILLS) & own.exists()
    return is_waiting & (evaluations.c.held_until.is_(None) | has_its_turn(live_work, now))


def _ready_jobs(config: Config, now: Moment) -> Condition:
    more_to_come = sa.exists().where(
        of_backfill(provider_jobs.c.backfill_id),
        IS_PENDING,
        evaluations.c.due_at <= now,
        backfills.c.id == evaluations.c.backfill_id,
        backfills.c.cancelled_at.is_(None),
    )
    return provider_jobs.c.backfill_id.in_(_with_model(config)) & (
        (provider_jobs.c.state != JobState.FILLING) | ~more_to_come
    )


def _advance(pool: WorkerPool, lease: Lease) -> None:
    project = pool.project
    with project.database.read() as connection:
        changes = changes_of(connection, [row.id for row in lease.rows])
        owners = [find_backfill(connection, each) for each in {row.backfill_id for row in lease.rows}]
    rounds = {backfill.id: _Round(project, backfill) for backfill in owners}
    with project.write() as connection:
        advisory_lock(connection, provider_jobs.name)
        lease.fence(connection)
        for row in sorted(lease.rows, key=lambda row: row.id):
            outcome = rounds[row.backfill_id].outcome(connection, row, changes[row.id].change)
            finish_one_of(connection, lease, row, outcome)
            if "decided_at" in outcome:
                pool.count(BATCHES, judged=1)
            elif outcome.get("outages", 0) > row.outages:
                pool.count(BATCHES, outages=1)


class _Round:
    def __init__(self, project: Project, backfill: Row) -> None:
        self._project, self._backfill = project, backfill
        self._brief = thaw(backfill.brief)
        self._judge = open_judge(model_named(project.config, backfill.watch, backfill.model), self._brief)
        self._filler = Filler(project, backfill, self._judge)

    def outcome(self, connection: sa.Connection, row: Row, change: Change) -> Outcome:
        try:
            questions = self._judge.questions(self._brief, change)
        except CannotJudge as error:
            return given_up(error)
        call_ids, missing, verdicts = [], [], []
        for messages in questions.parts:
            call = stored_answer(connection, question_hash(self._judge, messages))
            if call is None or call.answer.verdict is None:
                missing.append(messages)
                continue
            call_ids.append(call.id)
            verdicts.append(call.answer.verdict)
            if call.answer.verdict.should_notify:
                break
        if not missing:
            verdict = verdict_of_parts(verdicts, questions.unread_parts)
            verdict = final_verdict(verdict, change, self._project.config.watches[row.watch])
            unread_parts = 0 if verdict.should_notify else questions.unread_parts
            return decided(verdict, call_ids, unread_parts, self._project.now())
        if self._backfill.cancelled_at:
            return given_up("The backfill was cancelled.")
        if setback := self._setback(connection, row, [question_hash(self._judge, each) for each in missing]):
            return setback
        try:
            # All parts at once, since each round may take a day.
            job_ids = [self._filler.order(connection, row, messages) for messages in missing]
        except OverBudget as over:
            return over_budget(over.until, str(over))
        except UsageError as error:  # a budget in dollars has come, and this model has no price
            return given_up(error)
        return in_batch(job_ids[-1])

    def _setback(self, connection: sa.Connection, row: Row, questions: list[str]) -> Outcome | None:
        """What follows if the job that the row waited for brought no answer."""
        if row.provider_job_id is None:
            return None
        job = connection.execute(provider_jobs.select().filter_by(id=row.provider_job_id)).one()
        if job.state == JobState.ABANDONED:
            return given_up(job.last_error)
        calls = sa.select(llm_calls.c.status, llm_calls.c.error).where(llm_calls.c.question_hash.in_(questions))
        failed = connection.execute(calls.where(llm_calls.c.provider_job_id + 0 == job.id)).first()
        if failed is None:
            return None
        answer = Answer(CallStatus(failed.status), error=failed.error)
        return postponed(row, answer, self._judge.model, job.ended_at + retry_wait(row, _FIRST_RETRY))

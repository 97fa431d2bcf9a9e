"""Stays with a backfill until it is finished, or waiting longer would not help."""

import logging
import time
from collections.abc import Callable, Mapping
from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.backfills.direct import judge_directly
from vedette.backfills.request import model_named
from vedette.backfills.rows import find_backfill, of_backfill
from vedette.backfills.stage import carry_batches
from vedette.backfills.summary import progress_line, summarise
from vedette.core.domain import BATCHES
from vedette.db import activity
from vedette.db.leases import is_leased
from vedette.db.project import Project
from vedette.db.tables import Row, backfills, evaluations, provider_jobs
from vedette.evaluators.evaluations import IS_PENDING, stop_waiting_for_budget
from vedette.evaluators.judge.groups import judge_key
from vedette.queues.cooldowns import current_cooldowns
from vedette.queues.worker_pool import DrainOptions

log = logging.getLogger(__name__)
_MOST_FRUITLESS_ROUNDS = 7  # with the pauses between them, about a minute: the span of a rate limit
_LONGEST_WAIT, _LONGEST_BATCH_WAIT = timedelta(minutes=2), timedelta(minutes=20)
# Another process may finish the work that this one waits for.
_SHORTEST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 1.0, 10.0


def run(
    project: Project,
    backfill_id: int,
    *,
    waits: bool = True,
    sleep: Callable[[float], object] = time.sleep,
    report: Callable[[str], object] = log.info,
) -> None:
    """Without `waits`, it does what can be done now: for a batch, it submits."""
    told, fruitless = "", 0

    def tell(note: str = "") -> None:
        nonlocal told
        if (line := progress_line(summarise(project, backfill_id)) + note) != told:
            report(told := line)

    try:
        while True:
            with project.database.read() as connection:
                backfill = find_backfill(connection, backfill_id)
            counts = _drain(project, backfill, DrainOptions(tell_progress=tell))
            if counts.get("judged") or counts.get("polls"):
                fruitless = 0
            elif counts.get("outages"):
                fruitless += 1
            wait, note = _next_work(project, backfill)
            if not waits or wait is None or fruitless >= _MOST_FRUITLESS_ROUNDS:
                return
            if wait > (_LONGEST_BATCH_WAIT if backfill.is_batch else _LONGEST_WAIT):
                return
            tell(note)
            shortest = 2.0 ** (fruitless - 1) if fruitless else _SHORTEST_PAUSE_SECONDS
            sleep(max(min(wait.total_seconds(), _LONGEST_PAUSE_SECONDS), shortest))
    finally:
        with project.database.write() as connection:
            activity.mark_marts_stale(connection, project.now())


def mark_cancelled(connection: sa.Connection, backfill_id: int, now: datetime) -> Row:
    """Nothing more is asked. The next `run` cancels a batch at the provider, and brings home what it has finished."""
    backfill = find_backfill(connection, backfill_id)
    connection.execute(backfills.update().filter_by(id=backfill_id).values(cancelled_at=now))
    connection.execute(provider_jobs.update().filter_by(backfill_id=backfill_id, ended_at=None).values(due_at=now))
    stop_waiting_for_budget(connection, of_backfill(backfill_id))
    return backfill


def _drain(project: Project, backfill: Row, options: DrainOptions) -> Mapping[str, float]:
    if backfill.is_batch:
        # All batches, since another backfill's may hold this one's questions.
        return carry_batches(project, [BATCHES], options).counts[BATCHES]
    return judge_directly(project, backfill, options) if backfill.brief else {}


def _next_work(project: Project, backfill: Row) -> tuple[timedelta | None, str]:
    """How soon there may be more to do, and a word on why if that is not plain."""
    now = project.now()
    pending = sa.select().select_from(evaluations).where(of_backfill(backfill.id), IS_PENDING)
    awaited = provider_jobs.c.id.in_(pending.add_columns(evaluations.c.provider_job_id))
    with project.database.read() as connection:
        if find_backfill(connection, backfill.id).cancelled_at:
            return None, ""
        due: list[datetime | None] = [
            connection.scalar(pending.add_columns(sa.func.min(evaluations.c.due_at))),
            connection.scalar(sa.select(sa.func.min(provider_jobs.c.due_at)).where(awaited)),
        ]
        is_held = connection.scalar(pending.add_columns(evaluations.c.id).where(is_leased(evaluations, now)).limit(1))
        cooldowns = {} if backfill.is_batch else current_cooldowns(connection, now)
    if (first := min(filter(None, due), default=None)) is None:
        return None, ""
    if until := cooldowns.get(judge_key(model_named(project.config, backfill.watch, backfill.model))):
        return max(first, until) - now, " The model is resting."
    lease = project.config.lease.total_seconds()
    return first - now, f" Another process holds some; if it died, they are free within {lease:.0f} s." * bool(is_held)

"""Where a backfill stands."""

from datetime import datetime
from typing import TypedDict

import sqlalchemy as sa

from vedette.backfills.rows import find_backfill, of_backfill
from vedette.core.domain import UNDECIDED, EvaluationStatus
from vedette.db.project import Project
from vedette.db.rows import from_row
from vedette.db.tables import Row, backfills, evaluations, llm_calls, provider_jobs
from vedette.evaluators.llm.base import CallStatus


class JobSummary(TypedDict):
    state: str
    remote_id: str | None
    remote_status: str | None
    requests: int
    finished_requests: int
    last_error: str | None
    next_poll_at: datetime | None


_Days = TypedDict("_Days", {"from": str | None, "to": str | None})


class PastBackfill(TypedDict):
    id: int
    created_at: datetime
    condition: str | None


class BackfillSummary(PastBackfill, _Days):
    watch: str
    state: str
    rule: str | None
    condition_version: str
    judge: str
    batch: bool
    baseline: int | None  # in a trial, the backfill of the watch as it was
    versions: int
    filtered: int
    unmatched: int
    unsure: int
    matched: int
    unjudged: int
    error: str | None
    calls: int
    calls_of_unknown_cost: int
    cost_usd: float | None
    jobs: list[JobSummary]


def summarise(project: Project, backfill_id: int) -> BackfillSummary:
    with project.database.read() as connection:
        return _summary(connection, find_backfill(connection, backfill_id))


def list_backfills(project: Project, limit: int | None = None) -> list[BackfillSummary]:
    """Newest first."""
    newest = backfills.select().order_by(backfills.c.id.desc()).limit(limit)
    with project.database.read() as connection:
        return [_summary(connection, backfill) for backfill in connection.execute(newest).all()]


def watch_trials(project: Project, watch: str, limit: int) -> list[PastBackfill]:
    """Newest first, and without the counts, which take time."""
    baselines = sa.select(backfills.c.baseline_id).where(backfills.c.baseline_id.is_not(None)).correlate(None)
    tried = backfills.select().filter_by(watch=watch).where(backfills.c.id.not_in(baselines))
    newest = tried.order_by(backfills.c.id.desc()).limit(limit)
    with project.database.read() as connection:
        return [
            {"id": row.id, "created_at": row.created_at, "condition": row.brief and row.brief["condition"]}
            for row in connection.execute(newest)
        ]


def progress_line(summary: BackfillSummary) -> str:
    line = f"Backfill {summary['id']}: {summary['versions'] - summary['unjudged']:,} of {summary['versions']:,} done"
    line += f", {summary['matched']:,} matched" + (f", ${cost:,.4f} spent." if (cost := summary["cost_usd"]) else ".")
    if jobs := [job for job in summary["jobs"] if job["next_poll_at"]]:
        finished, requests = sum(job["finished_requests"] for job in jobs), sum(job["requests"] for job in jobs)
        line += f" Batch {jobs[0]['remote_status'] or jobs[0]['state']}: {finished:,} of {requests:,} requests."
    return f"{line} Latest error: {summary['error']}" if summary["error"] else line


def _summary(connection: sa.Connection, backfill: Row) -> BackfillSummary:
    own = of_backfill(backfill.id)
    by_status = sa.select(evaluations.c.status, sa.func.count()).where(own).group_by(evaluations.c.status)
    counts = dict.fromkeys(EvaluationStatus, 0) | {row[0]: row[1] for row in connection.execute(by_status)}
    is_unpriced = llm_calls.c.cost_usd.is_(None) & llm_calls.c.status.not_in([CallStatus.OUTAGE, CallStatus.STARTED])
    spending = sa.select(sa.func.count(), sa.func.count().filter(is_unpriced), sa.func.sum(llm_calls.c.cost_usd))
    spent: Row = connection.execute(spending.select_from(llm_calls.join(evaluations)).where(own)).one()
    calls, unpriced, cost = spent[0], spent[1], spent[2]
    own_jobs = provider_jobs.select().filter_by(backfill_id=backfill.id).order_by(provider_jobs.c.id)
    jobs = connection.execute(own_jobs).all()
    errors = sa.select(evaluations.c.last_error).where(
        own, evaluations.c.status.in_(UNDECIDED), evaluations.c.last_error.is_not(None)
    )
    job_error = next((job.last_error for job in jobs if job.last_error and not job.ended_at), None)
    is_open = counts[EvaluationStatus.PENDING] or not backfill.queued_at
    unjudged = sum(counts[status] for status in UNDECIDED)
    return {
        "id": backfill.id,
        "watch": backfill.watch,
        "state": "cancelled" if backfill.cancelled_at and unjudged else "unfinished" if is_open else "finished",
        "created_at": backfill.created_at,
        "from": backfill.first_day,
        "to": backfill.last_day,
        "rule": backfill.rule,
        "condition": backfill.brief and backfill.brief["condition"],
        "condition_version": backfill.condition_version,
        "judge": (backfill.model or "local") if backfill.brief else "rules alone",
        "batch": backfill.is_batch,
        "baseline": backfill.baseline_id,
        "versions": sum(counts.values()),
        "filtered": counts[EvaluationStatus.FILTERED],
        "unmatched": counts[EvaluationStatus.UNMATCHED],
        "unsure": counts[EvaluationStatus.UNSURE],
        "matched": counts[EvaluationStatus.MATCHED],
        "unjudged": unjudged,
        "error": job_error or connection.scalar(errors.order_by(evaluations.c.id.desc()).limit(1)),
        "calls": calls,
        "calls_of_unknown_cost": unpriced,
        "cost_usd": None if unpriced and not cost else round(cost or 0.0, 12),
        "jobs": [from_row(JobSummary, job, next_poll_at=job.due_at) for job in jobs],
    }

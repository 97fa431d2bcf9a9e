"""Runs as others see them: started, cancelled and observed, each within the caller's own transaction."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import NORMAL_RANK, Change, Decision, RunStatus, Stage, Verdict
from vedette.core.text import digest
from vedette.db.database import upsert
from vedette.db.items import StoredChange
from vedette.db.leases import RELEASED, Condition
from vedette.db.tables import Row, actions, approvals, installation, workflow_effects, workflow_runs
from vedette.db.wakeups import announce
from vedette.ledger.actions import drop_unsent, revive_dead
from vedette.workflows.checkpoints import hash_of, put_aside, take_back


@dataclass(frozen=True)
class Ending:
    status: RunStatus
    result: Any  # of a run that is done
    reason: str | None  # of one that is not
    ended_at: datetime


def run_key(connection: sa.Connection, cause: list[object]) -> str:
    return digest([connection.scalar(sa.select(installation.c.database_id)), *cause, "run"])[:32]


def start_run(
    connection: sa.Connection,
    workflow: str,
    change: Change,
    cause: list[object],
    now: datetime,
    *,
    verdict: Verdict | None = None,
    watch: str | None = None,
    object_id: int | None = None,
    evaluation_id: int | None = None,
    rank: int = NORMAL_RANK,
) -> Row:
    """One cause has one run, however often it is started."""
    key = run_key(connection, cause)
    given = {
        "item": change.item.flat(),
        "previous": change.previous and change.previous.flat(),
        "change": change.kind,
        "verdict": verdict and verdict.shown(),
        "watch": watch,
    }
    about = {"watch": watch, "object_id": object_id, "evaluation_id": evaluation_id, "label": change.item.label}
    queued = {"status": RunStatus.QUEUED, "created_at": now, "due_at": now, "rank": rank}
    starting = upsert(connection, workflow_runs).values(
        key=key, workflow=workflow, input_hash=hash_of(given), **about, **queued
    )
    if run_id := connection.scalar(starting.on_conflict_do_nothing().returning(workflow_runs.c.id)):
        put_aside(connection, run_id, given)
    return connection.execute(workflow_runs.select().where(workflow_runs.c.key == key)).one()


def queue_run(
    connection: sa.Connection, config: Config, evaluation: Row, stored: StoredChange, verdict: Verdict, now: datetime
) -> None:
    if workflow := config.watches[evaluation.watch].run:
        cause = [evaluation.watch, evaluation.object_id, evaluation.version, stored.content_hash]
        about = {"watch": evaluation.watch, "object_id": evaluation.object_id, "evaluation_id": evaluation.id}
        start_run(connection, workflow, stored.change, cause, now, verdict=verdict, rank=evaluation.rank, **about)
        announce(connection, Stage.WORKFLOWS)


def queue_again(connection: sa.Connection, run_id: int, now: datetime, **changes: Any) -> None:
    queued = {"status": RunStatus.QUEUED, "reason": None, "ended_at": None, "waits_for": None, "last_error": None}
    connection.execute(workflow_runs.update().filter_by(id=run_id).values(due_at=now, **queued, **changes))
    revive_dead(connection, is_action_of(run_id), now)


def cancel_run(connection: sa.Connection, run_id: int, reason: str, now: datetime) -> bool:
    """False if it has ended already. A call that is out cannot be stopped; it is recorded, and none follows it."""
    unended = workflow_runs.update().where(workflow_runs.c.id == run_id, workflow_runs.c.ended_at.is_(None))
    # With a background job it stays due, for `jobs.cancel_job`.
    due_at = sa.case((workflow_runs.c.job_call_id.is_not(None), sa.literal(now, workflow_runs.c.due_at.type)))
    cancelled = ended(RunStatus.CANCELLED, reason, now) | {"due_at": due_at}
    if not connection.execute(unended.values(**cancelled, **RELEASED)).rowcount:
        return False
    withdraw_approvals(connection, run_id, now)
    drop_unsent(connection, is_action_of(run_id), "Its run was cancelled.", now)
    return True


def has_ended(run_id: sa.ColumnElement[int]) -> Condition:
    """For the `where` of a consumer whose rows wait for runs."""
    return sa.exists().where(workflow_runs.c.id == run_id, workflow_runs.c.ended_at.is_not(None))


def ending_of(connection: sa.Connection, run_id: int) -> Ending | None:
    run = connection.execute(workflow_runs.select().where(workflow_runs.c.id == run_id)).one()
    if run.ended_at is None:
        return None
    result = take_back(connection, run_id, run.result_hash) if run.result_hash else None
    return Ending(RunStatus(run.status), result, run.reason, run.ended_at)


def ended(status: RunStatus, reason: str | None, now: datetime) -> dict[str, Any]:
    return {"status": status, "reason": reason, "ended_at": now, "due_at": None, "waits_for": None, "last_error": None}


def withdraw_approvals(connection: sa.Connection, run_id: int, now: datetime) -> None:
    pending = approvals.update().where(approvals.c.run_id == run_id, approvals.c.decision.is_(None))
    connection.execute(pending.values(decision=Decision.WITHDRAWN, decided_at=now))


def is_action_of(run_id: int) -> Condition:
    return actions.c.id.in_(sa.select(workflow_effects.c.action_id).where(workflow_effects.c.run_id == run_id))

"""A person's decisions about runs: approve, reject, continue, restart and cancel."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.core.clock import stamp
from vedette.core.domain import Decision, RunStatus
from vedette.core.errors import UsageError
from vedette.core.text import clean_text
from vedette.db import activity
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.tables import Row, approvals, board_claims, workflow_runs
from vedette.workflows import runs
from vedette.workflows.approvals import time_out
from vedette.workflows.checkpoints import forget_position
from vedette.workflows.definition import meaning_of
from vedette.workflows.edits import read_edit
from vedette.workflows.report import describe_approval, find_by_key
from vedette.workflows.values import redacted

_STOPPED = (RunStatus.QUARANTINED, RunStatus.FAILED)


def decide(
    project: Project, approval_id: str, decision: Decision, *, by: str, comment: str = "", value: str | None = None
) -> dict[str, Any]:
    """The first decision stands. An edited `value` is text, or JSON where the proposed one is not text."""
    now, secrets = project.now(), project.file.secrets
    if not (by := clean_text(by)):
        raise UsageError("A decision needs the name of who made it.")
    with project.write() as connection:
        found = find_by_key(connection, approvals, approval_id)
        run = _locked(connection, found.run_id)
        this = approvals.c.id == found.id
        approval = time_out(connection, connection.execute(approvals.select().where(this)).one(), now)
        if is_first := approval.decision is None:
            edited = None if value is None else redacted(read_edit(approval.request["value"], value), secrets)
            made = {"decision": decision, "decided_by": by, "decided_at": now, "edited_value": edited}
            deciding = (
                approvals.update().where(this).values(comment=secrets.redact(clean_text(comment)) or None, **made)
            )
            approval = connection.execute(deciding.returning(approvals)).one()
            waiting = workflow_runs.update().filter_by(id=run.id, status=RunStatus.WAITING)
            connection.execute(waiting.values(status=RunStatus.QUEUED, reason=None, due_at=now))
            activity.mark_marts_stale(connection, now)
    if not is_first:
        who = f" by {approval.decided_by}" if approval.decided_by else " by its timeout"
        who *= approval.decision != Decision.WITHDRAWN
        raise UsageError(f"This request was {approval.decision}{who} at {stamp(approval.decided_at)}, and that stands.")
    return describe_approval(approval, run)


def continue_run(project: Project, run_id: str, *, from_start: bool = False) -> None:
    """Lets a quarantined or failed run go on under the definition in force."""
    with project.write() as connection:
        run = _locked(connection, find_by_key(connection, workflow_runs, run_id).id)
        if run.status not in _STOPPED:
            raise UsageError(f"The run {run_id} is {run.status}. Only a quarantined or failed one needs this.")
        if run.ended_at and connection.scalar(sa.select(sa.exists().where(board_claims.c.run_id == run.id))):
            raise UsageError(f"The run {run_id} is a task's, and its board decides about retries. Queue it there.")
        if run.workflow not in project.config.workflows:
            raise UsageError(
                f"The workflow `{run.workflow}` is no longer in the config. Put it back, or cancel the run."
            )
        changes: dict[str, Any] = {"meaning": meaning_of(project.file, project.config.workflows[run.workflow])}
        if from_start:
            forget_position(connection, run.id)
            changes |= {"restarts": run.restarts + 1, "step": None}
        runs.queue_again(connection, run.id, project.now(), **changes)


def cancel_run(project: Project, run_id: str, *, by: str) -> None:
    now, reason = project.now(), f"Cancelled by {clean_text(by)}."
    with project.write() as connection:
        run = _locked(connection, find_by_key(connection, workflow_runs, run_id).id)
        if run.status == RunStatus.FAILED:  # it is given up, and so no longer a problem
            connection.execute(workflow_runs.update().filter_by(id=run.id).values(ended_at=None))
            reason = f"{reason} {run.reason}"
        if not runs.cancel_run(connection, run.id, reason, now):
            raise UsageError(f"The run {run_id} has ended already: it is {run.status}.")
        activity.mark_marts_stale(connection, now)


def retry_runs(connection: sa.Connection, chosen: Condition, now: datetime) -> int:
    """Queues the failed runs of matches again, and those that wait for a retry. Each still checks its meaning."""
    has_failed = (workflow_runs.c.status == RunStatus.FAILED) & workflow_runs.c.evaluation_id.is_not(None)
    stuck = sa.select(workflow_runs.c.id).where(chosen, has_failed | (workflow_runs.c.status == RunStatus.RETRYING))
    run_ids: list[int] = list(connection.scalars(stuck.with_for_update()))
    for run_id in run_ids:
        runs.queue_again(connection, run_id, now)
    return len(run_ids)


def _locked(connection: sa.Connection, run_id: int) -> Row:
    return connection.execute(workflow_runs.select().filter_by(id=run_id).with_for_update(key_share=True)).one()

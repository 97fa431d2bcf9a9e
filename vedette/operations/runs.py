"""A person's decisions about runs: approve, reject, continue, restart and cancel, and what their agents remember."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.core.clock import stamp
from vedette.core.domain import SHORT_ID, Decision, RunStatus
from vedette.core.errors import Conflict, UsageError
from vedette.core.text import clean_text
from vedette.db import activity
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.tables import Row, agent_notes, approvals, board_claims, workflow_runs
from vedette.operations.access import require_admin
from vedette.operations.audit_log import Actor
from vedette.workflows import runs
from vedette.workflows.agent.report import is_note_of
from vedette.workflows.approvals import read_edit, time_out
from vedette.workflows.checkpoints import forget_position, redacted
from vedette.workflows.jobs import cancel_job
from vedette.workflows.report import ApprovalReport, describe_approval, find_by_key

_STOPPED = (RunStatus.QUARANTINED, RunStatus.FAILED)


def decide(
    project: Project, actor: Actor, approval_id: str, decision: Decision, comment: str = "", value: str | None = None
) -> ApprovalReport:
    """The first decision stands. An edited `value` is text, or JSON where the proposed one is not text."""
    require_admin(actor, "decide about a workflow's step")
    now, secrets = project.now(), project.file.secrets
    if not (by := clean_text(actor.name)):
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
            said = decision.capitalize() + ", with an edit" * (approval.edited_value is not None)
            actor.record(
                connection,
                project,
                f"{said}: `{approval.step}` of `{run.workflow}`, run `{run.key[:SHORT_ID]}`.",
                {"run": run.id, "approval": approval.id},
            )
    if not is_first:
        who = f" by {approval.decided_by}" if approval.decided_by else " by its timeout"
        who *= approval.decision != Decision.WITHDRAWN
        raise Conflict(f"This request was {approval.decision}{who} at {stamp(approval.decided_at)}, and that stands.")
    return describe_approval(approval, run)


def continue_run(
    project: Project, actor: Actor, run_id: str, revision: int | None = None, *, from_start: bool = False
) -> None:
    """Lets a quarantined or failed run go on under the definition in force."""
    require_admin(actor, "steer a workflow's run")
    with project.write() as connection:
        run = _as_shown(connection, run_id, revision)
        if run.status not in _STOPPED:
            raise UsageError(f"The run {run_id} is {run.status}. Only a quarantined or failed one needs this.")
        if run.ended_at and connection.scalar(sa.select(sa.exists().where(board_claims.c.run_id == run.id))):
            raise UsageError(f"The run {run_id} is a task's, and its board decides about retries. Queue it there.")
        if run.workflow not in project.config.workflows:
            raise UsageError(
                f"The workflow `{run.workflow}` is no longer in the config. Put it back, or cancel the run."
            )
        from vedette.workflows.definition import meaning_of  # it brings Jinja, which `run` seldom needs

        changes: dict[str, Any] = {"meaning": meaning_of(project.file, project.config.workflows[run.workflow])}
        if from_start:
            forget_position(connection, run.id)
            changes |= {"restarts": run.restarts + 1, "step": None}
        runs.queue_again(connection, run.id, project.now(), **changes)
        actor.record(
            connection,
            project,
            f"{'Restarted' if from_start else 'Continued'} the run `{run.key[:SHORT_ID]}` of `{run.workflow}`.",
            {"run": run.id},
        )


def cancel_run(project: Project, actor: Actor, run_id: str, revision: int | None = None) -> None:
    require_admin(actor, "cancel a workflow's run")
    now, reason = project.now(), f"Cancelled by {actor.stored_name}."
    with project.write() as connection:
        run = _as_shown(connection, run_id, revision)
        if run.status == RunStatus.FAILED:  # it is given up, and so no longer a problem
            connection.execute(workflow_runs.update().filter_by(id=run.id).values(ended_at=None))
            reason = f"{reason} {run.reason}"
        if not runs.cancel_run(connection, run.id, reason, now):
            raise UsageError(f"The run {run_id} has ended already: it is {run.status}.")
        activity.mark_marts_stale(connection, now)
        actor.record(
            connection, project, f"Cancelled the run `{run.key[:SHORT_ID]}` of `{run.workflow}`.", {"run": run.id}
        )
    if run.job_call_id:
        cancel_job(project, run.id)  # now, since no worker may be running


def retry_runs(connection: sa.Connection, chosen: Condition, now: datetime) -> int:
    """Queues the failed runs of matches again, and those that wait for a retry. Each still checks its meaning."""
    has_failed = (workflow_runs.c.status == RunStatus.FAILED) & workflow_runs.c.evaluation_id.is_not(None)
    stuck = sa.select(workflow_runs.c.id).where(chosen, has_failed | (workflow_runs.c.status == RunStatus.RETRYING))
    run_ids: list[int] = list(connection.scalars(stuck.with_for_update()))
    for run_id in run_ids:
        runs.queue_again(connection, run_id, now)
    return len(run_ids)


def _as_shown(connection: sa.Connection, run_id: str, revision: int | None) -> Row:
    """Locks the run. `revision` is the one that the actor saw, if they saw one."""
    run = _locked(connection, find_by_key(connection, workflow_runs, run_id).id)
    if revision not in (None, run.revision or 0):
        raise UsageError(
            f"The run {run_id[:SHORT_ID]} has moved on since this page was shown, and is {run.status} now. "
            f"{run.reason or ''} Nothing was changed. Load the page again to decide about it."
        )
    return run


def _locked(connection: sa.Connection, run_id: int) -> Row:
    return connection.execute(workflow_runs.select().filter_by(id=run_id).with_for_update(key_share=True)).one()


def forget_note(project: Project, actor: Actor, owner: str, name: str) -> None:
    require_admin(actor, "delete an agent's note")
    with project.write() as connection:
        if not connection.execute(agent_notes.delete().where(is_note_of(owner), agent_notes.c.name == name)).rowcount:
            raise UsageError(f"`{owner}` has no note `{name}`. `vedette notes` lists them.")
        actor.record(connection, project, f"Deleted a note of `{owner}`.")  # its name may quote a source

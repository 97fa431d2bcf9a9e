"""Runs, their steps, and the approvals that wait."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import RunStatus
from vedette.core.errors import UsageError
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.short_ids import is_named
from vedette.db.tables import (
    Row,
    action_attempts,
    actions,
    approvals,
    checkpoints,
    evaluations,
    llm_calls,
    workflow_effects,
    workflow_runs,
)
from vedette.db.tallies import RUNS, counts_of
from vedette.workflows.agent.report import turns_of
from vedette.workflows.checkpoints import Position, load_position
from vedette.workflows.runs import ending_of
from vedette.workflows.signals import Damaged

Report = dict[str, Any]
_CALL_COLUMNS = "id step model prompt_version status error input_tokens output_tokens cost_usd latency_ms started_at"


def find_by_key(connection: sa.Connection, table: sa.Table, start: str) -> Row:
    """The run or the approval whose id starts so."""
    matching = table.select().where(is_named(table.c.key, start)).limit(2)
    rows = connection.execute(matching).all()
    if len(rows) != 1:
        kind = "approval" if table is approvals else "run"
        raise UsageError(f"There is no single {kind} `{start}`. `vedette {kind}s` lists them.")
    return rows[0]


def recent_runs(project: Project, workflow: str | None, status: str | None, limit: int | None) -> list[Report]:
    """Newest first."""
    wanted = {name: value for name, value in {"workflow": workflow, "status": status}.items() if value}
    newest = workflow_runs.select().filter_by(**wanted).order_by(workflow_runs.c.id.desc()).limit(limit)
    with project.database.read() as connection:
        return [_describe_run(run) for run in connection.execute(newest)]


def pending_approvals(project: Project, limit: int | None = None) -> list[Report]:
    """Oldest first."""
    with project.database.read() as connection:
        oldest = approvals.select().where(is_pending(project)).order_by(approvals.c.id).limit(limit)
        pending = connection.execute(oldest).all()
        of_pending = workflow_runs.c.id.in_(oldest.with_only_columns(approvals.c.run_id))
        runs = {run.id: run for run in connection.execute(workflow_runs.select().where(of_pending))}
    return [describe_approval(approval, runs[approval.run_id]) for approval in pending]


def run_story(project: Project, run_id: str) -> Report:
    with project.database.read() as connection:
        return _story(connection, project, find_by_key(connection, workflow_runs, run_id))


def run_stories(connection: sa.Connection, project: Project, chosen: Condition, most: int) -> list[Report]:
    """The newest, oldest first."""
    runs = workflow_runs.select().where(chosen).order_by(workflow_runs.c.id.desc())
    return [_story(connection, project, run) for run in reversed(connection.execute(runs.limit(most)).all())]


def run_counts(connection: sa.Connection, project: Project) -> dict[str, Report]:
    """By workflow, parked ones included."""
    counts: dict[str, Report] = defaultdict(lambda: dict.fromkeys([*map(str, RunStatus), "to_approve"], 0))
    for name, by_status in counts_of(connection, RUNS).items():
        counts[name] |= {status: count.total for status, count in by_status.items()}
    workflow = sa.select(workflow_runs.c.workflow).where(workflow_runs.c.id == approvals.c.run_id).scalar_subquery()
    pending = sa.select(workflow.label("workflow")).select_from(approvals).where(is_pending(project)).subquery()
    for row in connection.execute(sa.select(pending, sa.func.count().label("total")).group_by(pending.c.workflow)):
        counts[row.workflow]["to_approve"] = row.total
    return counts


def workflows_of(project: Project, watches: Collection[str]) -> list[str]:
    return [name for name in project.config.workflows if any(project.config.watches[w].run == name for w in watches)]


def describe_approval(approval: Row, run: Row) -> Report:
    own = ("step", "requested_at", "expires_at", "on_timeout", "decision", "decided_by", "decided_at", "comment")
    about = {"id": approval.key, "run": run.key, "workflow": run.workflow, "watch": run.watch, "label": run.label}
    about["object_id"] = run.object_id
    return {**about, **approval.request, **{name: getattr(approval, name) for name in (*own, "edited_value")}}


def is_pending(project: Project) -> Condition:
    return approvals.c.decision.is_(None) & (
        approvals.c.expires_at.is_(None) | (approvals.c.expires_at > project.now())
    )


def _describe_run(run: Row) -> Report:
    own = ("workflow", "watch", "object_id", "label", "status", "step", "reason", "restarts", "created_at", "ended_at")
    due = {"error": run.last_error, "next_try_at": None if run.waits_for else run.due_at}
    return {"id": run.key, **{name: getattr(run, name) for name in own}, **due}


def _story(connection: sa.Connection, project: Project, run: Row) -> Report:
    try:
        position, ending = load_position(connection, run.id), ending_of(connection, run.id)
    except Damaged:  # the run's own reason says so
        position, ending = Position(), None
    records = _records(connection, run)
    workflow = project.config.workflows.get(run.workflow)
    ahead = [step.name for step in workflow.steps] if workflow and run.status != RunStatus.DONE else []
    steps = []
    for name in dict.fromkeys([*position.finished, *ahead, *(each["step"].partition("/")[0] for _, each in records)]):
        finished = position.finished.get(name)
        status = run.status if name == run.step else run.erased or "not begun"
        step = {"name": name, "status": ("skipped" if finished["skipped"] else "done") if finished else status}
        step |= {"finished_at": finished and finished["at"], "result": position.results.get(name)}
        for kind in ("calls", "approvals", "effects"):
            step[kind] = [each for its, each in records if its == kind and each["step"].partition("/")[0] == name]
        steps.append(step | {"turns": turns_of(connection, run.id, name)})
    saved = sa.select(sa.func.count().label("count"), sa.func.max(checkpoints.c.size).label("largest_bytes"))
    sizes = connection.execute(saved.where(checkpoints.c.run_id == run.id)).one()._asdict()
    version = connection.scalar(sa.select(evaluations.c.version).where(evaluations.c.id == run.evaluation_id))
    told = {"version": version, "steps": steps, "result": ending and ending.result, "checkpoints": sizes}
    return _describe_run(run) | told


def _records(connection: sa.Connection, run: Row) -> list[tuple[str, Report]]:
    called = sa.select(*(llm_calls.c[name] for name in _CALL_COLUMNS.split())).where(llm_calls.c.run_id == run.id)
    asked = approvals.select().where(approvals.c.run_id == run.id).order_by(approvals.c.id)
    done = sa.select(actions, workflow_effects.c.step).join(workflow_effects).where(workflow_effects.c.run_id == run.id)
    return [
        *(("calls", call._asdict()) for call in connection.execute(called.order_by(llm_calls.c.id))),
        *(("approvals", describe_approval(approval, run)) for approval in connection.execute(asked)),
        *(("effects", _effect(connection, row)) for row in connection.execute(done.order_by(actions.c.id)).all()),
    ]


def _effect(connection: sa.Connection, action: Row) -> Report:
    tried = sa.select(*action_attempts.c["started_at", "outcome", "detail"]).filter_by(action_id=action.id)
    return {
        "id": action.dedupe_key,
        "step": action.step,
        "destination": action.destination or None,
        "state": action.state,
        "receipt": action.receipt,
        "error": action.last_error,
        "attempts": [row._asdict() for row in connection.execute(tried.order_by(action_attempts.c.id))],
    }

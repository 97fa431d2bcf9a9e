"""Runs, their steps, and the approvals that wait."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import Any, NotRequired, TypedDict

import sqlalchemy as sa

from vedette.core.domain import RunStatus
from vedette.core.errors import NotFound
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.rows import from_row, is_named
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
from vedette.evaluators.llm.report import CALL_COLUMNS, CallReport
from vedette.ledger.report import AttemptReport
from vedette.workflows.agent.report import TurnReport, turns_of
from vedette.workflows.checkpoints import Position, load_position
from vedette.workflows.runs import ending_of
from vedette.workflows.signals import Damaged


class RunReport(TypedDict):
    id: str
    workflow: str
    watch: str | None
    object_id: int | None
    label: str
    status: str
    step: str | None
    reason: str | None
    restarts: int
    created_at: datetime
    ended_at: datetime | None
    error: str | None
    next_try_at: datetime | None


class ApprovalReport(TypedDict):
    id: str
    run: str
    workflow: str
    watch: str | None
    label: str
    object_id: int | None
    question: str
    value: Any
    will_do: list[dict[str, Any]]
    edited_by: NotRequired[str]  # these two, if `value` is an earlier edit
    draft: NotRequired[Any]
    step: str
    requested_at: datetime
    expires_at: datetime | None
    on_timeout: str
    decision: str | None
    decided_by: str | None
    decided_at: datetime | None
    comment: str | None
    edited_value: Any


class StepCall(CallReport):
    step: str


class EffectReport(TypedDict):
    id: str
    step: str
    destination: str | None
    state: str
    receipt: str | None
    error: str | None
    attempts: list[AttemptReport]


class StepReport(TypedDict):
    name: str
    status: str
    finished_at: str | None
    result: Any
    calls: list[StepCall]
    approvals: list[ApprovalReport]
    effects: list[EffectReport]
    turns: list[TurnReport]


class RunStory(RunReport):
    version: int | None
    steps: list[StepReport]
    result: Any
    checkpoints: dict[str, int | None]  # their `count` and `largest_bytes`


def find_by_key(connection: sa.Connection, table: sa.Table, start: str) -> Row:
    """The run or the approval whose id starts so."""
    matching = table.select().where(is_named(table.c.key, start)).limit(2)
    rows = connection.execute(matching).all()
    if len(rows) != 1:
        kind = "approval" if table is approvals else "run"
        raise NotFound(f"There is no single {kind} `{start}`. `vedette {kind}s` lists them.")
    return rows[0]


def recent_runs(project: Project, workflow: str | None, status: str | None, limit: int | None) -> list[RunReport]:
    """Newest first."""
    wanted = {name: value for name, value in {"workflow": workflow, "status": status}.items() if value}
    newest = workflow_runs.select().filter_by(**wanted).order_by(workflow_runs.c.id.desc()).limit(limit)
    with project.database.read() as connection:
        return [describe_run(run) for run in connection.execute(newest)]


def pending_approvals(project: Project, limit: int | None = None) -> list[ApprovalReport]:
    """Oldest first."""
    with project.database.read() as connection:
        oldest = approvals.select().where(is_pending(project)).order_by(approvals.c.id).limit(limit)
        pending = connection.execute(oldest).all()
        of_pending = workflow_runs.c.id.in_(oldest.with_only_columns(approvals.c.run_id))
        runs = {run.id: run for run in connection.execute(workflow_runs.select().where(of_pending))}
    return [describe_approval(approval, runs[approval.run_id]) for approval in pending]


def run_story(project: Project, run_id: str) -> RunStory:
    with project.database.read() as connection:
        return _story(connection, project, find_by_key(connection, workflow_runs, run_id))


def run_stories(connection: sa.Connection, project: Project, chosen: Condition, most: int) -> list[RunStory]:
    """The newest, oldest first."""
    runs = workflow_runs.select().where(chosen).order_by(workflow_runs.c.id.desc())
    return [_story(connection, project, run) for run in reversed(connection.execute(runs.limit(most)).all())]


def run_counts(connection: sa.Connection, project: Project) -> dict[str, dict[str, int]]:
    """By workflow, parked ones included."""
    counts: dict[str, dict[str, int]] = defaultdict(lambda: dict.fromkeys([*map(str, RunStatus), "to_approve"], 0))
    for name, by_status in counts_of(connection, RUNS).items():
        counts[name] |= {status: count.total for status, count in by_status.items()}
    workflow = sa.select(workflow_runs.c.workflow).where(workflow_runs.c.id == approvals.c.run_id).scalar_subquery()
    pending = sa.select(workflow.label("workflow")).select_from(approvals).where(is_pending(project)).subquery()
    for row in connection.execute(sa.select(pending, sa.func.count().label("total")).group_by(pending.c.workflow)):
        counts[row.workflow]["to_approve"] = row.total
    return counts


def workflows_of(project: Project, watches: Collection[str]) -> list[str]:
    return [name for name in project.config.workflows if any(project.config.watches[w].run == name for w in watches)]


def describe_approval(approval: Row, run: Row) -> ApprovalReport:
    about = {"workflow": run.workflow, "watch": run.watch, "label": run.label, "object_id": run.object_id}
    return from_row(ApprovalReport, approval, id=approval.key, run=run.key, **about, **approval.request)


def is_pending(project: Project) -> Condition:
    return approvals.c.decision.is_(None) & (
        approvals.c.expires_at.is_(None) | (approvals.c.expires_at > project.now())
    )


def describe_run(run: Row) -> RunReport:
    return from_row(RunReport, run, id=run.key, error=run.last_error, next_try_at=None if run.waits_for else run.due_at)


def _story(connection: sa.Connection, project: Project, run: Row) -> RunStory:
    try:
        position, ending = load_position(connection, run.id), ending_of(connection, run.id)
    except Damaged:  # the run's own reason says so
        position, ending = Position(), None
    calls, asked, effects = _calls(connection, run), _approvals(connection, run), _effects(connection, run)
    workflow = project.config.workflows.get(run.workflow)
    ahead = [step.name for step in workflow.steps] if workflow and run.status != RunStatus.DONE else []
    recorded = [*map(_step_of, calls), *map(_step_of, asked), *map(_step_of, effects)]
    steps: list[StepReport] = []
    for name in dict.fromkeys([*position.finished, *ahead, *recorded]):
        finished = position.finished.get(name)
        status = run.status if name == run.step else run.erased or "not begun"
        steps.append(
            {
                "name": name,
                "status": ("skipped" if finished["skipped"] else "done") if finished else status,
                "finished_at": finished["at"] if finished else None,
                "result": position.results.get(name),
                "calls": [each for each in calls if _step_of(each) == name],
                "approvals": [each for each in asked if _step_of(each) == name],
                "effects": [each for each in effects if _step_of(each) == name],
                "turns": turns_of(connection, run.id, name),
            }
        )
    saved = sa.select(sa.func.count().label("count"), sa.func.max(checkpoints.c.size).label("largest_bytes"))
    sizes = connection.execute(saved.where(checkpoints.c.run_id == run.id)).one()._asdict()
    version = connection.scalar(sa.select(evaluations.c.version).where(evaluations.c.id == run.evaluation_id))
    return {
        **describe_run(run),
        "version": version,
        "steps": steps,
        "result": ending and ending.result,
        "checkpoints": sizes,
    }


def _step_of(record: StepCall | ApprovalReport | EffectReport) -> str:
    return record["step"].partition("/")[0]


def _calls(connection: sa.Connection, run: Row) -> list[StepCall]:
    called = sa.select(llm_calls.c.step, *CALL_COLUMNS).filter_by(run_id=run.id).order_by(llm_calls.c.id)
    return [{"id": row.id, "step": row.step, **from_row(CallReport, row)} for row in connection.execute(called)]


def _approvals(connection: sa.Connection, run: Row) -> list[ApprovalReport]:
    asked = approvals.select().filter_by(run_id=run.id).order_by(approvals.c.id)
    return [describe_approval(approval, run) for approval in connection.execute(asked)]


def _effects(connection: sa.Connection, run: Row) -> list[EffectReport]:
    done = sa.select(actions, workflow_effects.c.step).join(workflow_effects).where(workflow_effects.c.run_id == run.id)
    effects = []
    for row in connection.execute(done.order_by(actions.c.id)).all():
        tried = action_attempts.select().filter_by(action_id=row.id).order_by(action_attempts.c.id)
        attempts = [from_row(AttemptReport, attempt) for attempt in connection.execute(tried)]
        renamed = {"id": row.dedupe_key, "destination": row.destination or None, "error": row.last_error}
        effects.append(from_row(EffectReport, row, **renamed, attempts=attempts))
    return effects

"""A run's entries in the ledger of actions."""

from collections.abc import Collection, Sequence
from typing import Any

import sqlalchemy as sa

from vedette.core.clock import stamp
from vedette.core.domain import ActionKind, ActionState, RunStatus
from vedette.core.text import digest
from vedette.db.leases import Condition
from vedette.db.tables import Row, actions, workflow_effects, workflow_runs
from vedette.ledger.actions import IN_DOUBT, add_pending
from vedette.workflows.context import Context
from vedette.workflows.signals import RunEnded, StepFailed


def enter(
    connection: sa.Connection, context: Context, request: Any, destination: str = "", **more: Any
) -> tuple[Row, bool]:
    """The step's action, entered as `pending` if it is new, and whether it is for this very request.

    A run that goes on under an edited definition may meet an action for another request. That one stands if it was
    carried out since the last restart, and must be settled first if it is in doubt.
    """
    run, shown = context.run.row, context.run.shown(request)
    input_hash = digest(shown)
    entries = _entries(connection, context, destination)
    for entry in entries:
        if entry.input_hash == input_hash:
            return entry, True
    for entry in entries:
        is_under_way = entry.state == ActionState.DONE or (destination and entry.state == ActionState.PENDING)
        if entry.state in IN_DOUBT or (is_under_way and entry.restarts == run.restarts):
            return entry, False
    key = digest([run.key, context.path, input_hash])[:32]
    kind = ActionKind.MESSAGE if destination else ActionKind.STEP
    action_id = add_pending(
        connection,
        key,
        {"kind": kind, "workflow": run.workflow, "run": run.key, **shown, **more},
        destination=destination,
        created_at=context.project.now(),
        # A destination's consumer sends a message, in the drain that is at work. The run itself does the rest.
        due_at=run.due_at if destination else None,
        rank=run.rank,
    )
    link = {"run_id": run.id, "step": context.path, "restarts": run.restarts, "input_hash": input_hash}
    connection.execute(workflow_effects.insert().values(action_id=action_id, **link))
    return _entries(connection, context, destination)[-1], True


def queue_messages(
    connection: sa.Connection, context: Context, destinations: Sequence[str], message: dict[str, str]
) -> list[Row]:
    """`message` has a subject and a text. It is sent with the rates, retries and doubts of any alert."""
    item = context.scope["item"]
    about = {"watch": context.scope["watch"], "change": context.scope["change"], "step": context.path}
    about |= {"object": {name: item[name] for name in ("id", "title", "url")}, "seen_at": stamp(context.project.now())}
    return [enter(connection, context.part(name), message, name, **about)[0] for name in destinations]


def is_message_of(workflows: Collection[str]) -> Condition:
    of_workflows = sa.exists().where(
        workflow_effects.c.action_id == actions.c.id,
        workflow_effects.c.run_id == workflow_runs.c.id,
        workflow_runs.c.workflow.in_(workflows),
    )
    return (actions.c.kind == ActionKind.MESSAGE) & of_workflows


def require_alive(entry: Row) -> None:
    if entry.state == ActionState.DROPPED:
        raise RunEnded(RunStatus.CANCELLED, f"A person dropped the step {entry.step}.")
    if entry.state == ActionState.DEAD:
        raise StepFailed(entry.last_error)


def _entries(connection: sa.Connection, context: Context, destination: str) -> list[Row]:
    """Locked, so that a late receipt cannot arrive between this look and what is decided from it."""
    own = [column for column in workflow_effects.c if column.name != "id"]
    found = sa.select(*(column for column in actions.c if column.name != "payload"), *own).join(workflow_effects)
    is_own = workflow_effects.c.step == context.path
    if destination:  # the path ends in its name, which may have been another when the message was entered
        is_beside = workflow_effects.c.step.startswith(context.path.removesuffix(destination), autoescape=True)
        is_own |= is_beside & (actions.c.destination == destination)
    found = found.where(workflow_effects.c.run_id == context.run.row.id, is_own)
    return list(connection.execute(found.order_by(actions.c.id).with_for_update()))

"""A run's entries in the ledger, and how a step's effect is carried out by its protocol, under the run's lease."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import sqlalchemy as sa

from vedette.core.clock import stamp
from vedette.core.domain import ActionKind, ActionState, RunStatus
from vedette.core.text import digest
from vedette.db.erased import Erased
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.tables import Row, actions, workflow_effects, workflow_runs
from vedette.destinations.base import Delivery, Outcome, guarded_send
from vedette.ledger.actions import IN_DOUBT, add_pending, confirm, fail_step, start_step
from vedette.ledger.protocol import Safety, doubt_ends_at, is_lost, record_attempt, record_result, state_after_failure
from vedette.workflows.checkpoints import put_aside, take_back
from vedette.workflows.context import Context
from vedette.workflows.signals import RunEnded, StepFailed, TryAgain
from vedette.workflows.steps.base_settings import CallConfig

Send = Callable[[str], Delivery]  # gets the key
# Gives what it found, or None if the effect has not happened. Raises `TryAgain` if it cannot tell.
Verify = Callable[[str], Delivery | None]

CANNOT_TELL = "`verify:` could not tell whether the step took effect."
_INTERRUPTED = "The process stopped during the call."
_ASK_A_PERSON = "It is unknown whether the step took effect."


def safety_of(config: CallConfig, usual: Safety = Safety.NONE) -> Safety:
    return Safety.VERIFIABLE if config.verify else Safety(config.safety or usual)


def as_verified(reply: Delivery) -> Delivery:
    """The receipt of an effect that the call of `verify:` has found."""
    if reply.outcome != Outcome.SENT:
        raise TryAgain(f"{CANNOT_TELL} {reply.detail}", reply.retry_after)
    return replace(reply, detail="`verify:` found that it had taken effect.")


def carry_out(
    context: Context, request: dict[str, Any], safety: Safety, send: Send, verify: Verify | None = None
) -> Any:
    """The effect's result, from its record if it has happened. A context has one effect; `part` gives more."""
    run, project, call = context.run, context.project, partial(guarded_send, send, what="The call")
    if safety == Safety.READ_ONLY:
        return run.shown(_result(call(digest([run.row.key, context.path])[:32])))
    context.has_record = True
    with run.write() as connection:
        entry, is_same = enter(connection, context, {"request": request})
        if entry.state == ActionState.DONE:
            context.missed_result = entry.was_verified or not entry.result_hash
            return take_back(connection, run.row.id, entry.result_hash) if entry.result_hash else None
        is_in_doubt = entry.state == ActionState.STARTED
        if has_lost := is_lost(entry, safety if is_same else Safety.NONE):
            fail_step(connection, entry.id, ActionState.UNKNOWN, entry.last_error or _INTERRUPTED)
        run.checkpoint(connection, "before an effect")
    require_alive(entry)
    if has_lost or entry.state == ActionState.UNKNOWN:
        run.pause_for(entry.id, _ASK_A_PERSON)
    if is_in_doubt and verify and safety == Safety.VERIFIABLE:
        if found := _ask(context, entry, verify):
            context.missed_result = True
            return _keep(context, entry, None, found)
        is_in_doubt = False

    with run.write() as connection:
        attempt_id = start_step(connection, entry.id, project.now())
    if attempt_id is None:  # a late receipt has come
        return carry_out(context, request, safety, send, verify)
    reply = call(entry.dedupe_key)
    if reply.outcome == Outcome.SENT:
        return _keep(context, entry, attempt_id, reply)

    state = state_after_failure(reply.outcome, safety)
    if safety in (Safety.KEYED, Safety.VERIFIABLE) and (is_in_doubt or reply.outcome == Outcome.UNKNOWN):
        state = ActionState.STARTED  # for as long as some call may have taken effect
    with project.database.write() as connection:
        record_attempt(connection, attempt_id, _as_stored(connection, project, entry, reply), project.now())
    with run.write() as connection:
        fail_step(connection, entry.id, state, project.safe_message(reply.detail))
    if state == ActionState.UNKNOWN:
        run.pause_for(entry.id, _ASK_A_PERSON)
    return _result(reply)


def _ask(context: Context, entry: Row, verify: Verify) -> Delivery | None:
    assert context.config.timeout, "a step that can be verified has one"
    with context.project.database.read() as connection:
        until = doubt_ends_at(connection, entry.id, context.config.timeout, context.project.now())
    if until:
        context.run.pause("A reply was lost. The step is verified once its timeout has passed.", until)
    return verify(entry.dedupe_key)


def _keep(context: Context, entry: Row, attempt_id: int | None, reply: Delivery) -> Any:
    """What happened is kept even if the lease was lost, the run cancelled or the config replaced meanwhile."""
    project, result = context.project, context.run.shown(reply.result)

    def write(connection: sa.Connection) -> None:
        late = _as_stored(connection, project, entry, replace(reply, result=result))
        kept = {"result_hash": put_aside(connection, entry.run_id, late.result), "was_verified": attempt_id is None}
        if attempt_id is None:
            confirm(connection, entry.id, late.detail, project.now())
        else:
            record_result(connection, entry.id, attempt_id, late, project.now())
        connection.execute(workflow_effects.update().where(workflow_effects.c.action_id == entry.id).values(kept))

    project.keep(write)
    context.run.count(effects=1)
    context.run.save("after an effect")
    return result


def _as_stored(connection: sa.Connection, project: Project, entry: Row, reply: Delivery) -> Delivery:
    """A reply may echo what was forgotten while the call was out. This locks the run, as all do before an action."""
    why = connection.scalar(sa.select(workflow_runs.c.erased).filter_by(id=entry.run_id).with_for_update(read=True))
    if why:
        return replace(reply, detail=Erased(why).label, result=None)
    return replace(reply, detail=project.safe_message(reply.detail))


def _result(reply: Delivery) -> Any:
    if reply.outcome == Outcome.REFUSED:
        raise StepFailed(reply.detail)
    if reply.outcome != Outcome.SENT:
        raise TryAgain(reply.detail, reply.retry_after)
    return reply.result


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

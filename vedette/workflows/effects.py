"""Carries out a step's effect by the ledger's protocol, under the lease of its run."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import ActionState
from vedette.core.text import digest
from vedette.db.erased import Erased
from vedette.db.project import Project
from vedette.db.tables import Row, workflow_effects, workflow_runs
from vedette.destinations.base import Delivery, Outcome, guarded_send
from vedette.ledger.actions import confirm, fail_step, start_step
from vedette.ledger.protocol import Safety, doubt_ends_at, is_lost, record_attempt, record_result, state_after_failure
from vedette.workflows.context import Context
from vedette.workflows.ledger import enter, require_alive
from vedette.workflows.signals import StepFailed, TryAgain
from vedette.workflows.steps.base_settings import CallConfig
from vedette.workflows.values import put_aside, take_back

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

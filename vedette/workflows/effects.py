"""Carries out one effect. Intent, call and result are three commits, and its safety decides what a doubt leads to."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import ActionState
from vedette.core.text import digest
from vedette.db.counters import Total, count
from vedette.db.erased import Erased
from vedette.db.tables import Row, action_attempts, actions, workflow_effects, workflow_runs
from vedette.destinations.base import Delivery, Outcome
from vedette.workflows.context import Context
from vedette.workflows.ledger import enter, require_alive
from vedette.workflows.signals import StepFailed, TryAgain
from vedette.workflows.steps.base_settings import CallConfig
from vedette.workflows.values import put_aside, take_back

_INTERRUPTED = "The process stopped during the call."
_ASK_A_PERSON = "It is unknown whether the step took effect."


class Safety(StrEnum):
    READ_ONLY = "read_only"  # it has no effect, and so no entry in the ledger
    REPEATABLE = "repeatable"
    KEYED = "keyed"
    VERIFIABLE = "verifiable"
    NONE = "none"


def safety_of(config: CallConfig, usual: Safety = Safety.NONE) -> Safety:
    return Safety.VERIFIABLE if config.verify else Safety(config.safety or usual)


@dataclass(frozen=True)
class Reply(Delivery):
    result: Any = None


@dataclass(frozen=True)
class Effect:
    safety: Safety
    send: Callable[[str], Reply]  # gets the key
    # Gives what it found, or None if the effect has not happened. Raises `TryAgain` if it cannot tell.
    verify: Callable[[str], Reply | None] | None = None


def carry_out(context: Context, request: dict[str, Any], effect: Effect) -> Any:
    """The effect's result, from its record if it has happened. A context has one effect; `part` gives more."""
    run = context.run
    if effect.safety == Safety.READ_ONLY:
        return run.shown(_result(_guarded(effect, digest([run.row.key, context.path])[:32])))
    context.has_record = True
    with run.write() as connection:
        entry, is_same = enter(connection, context, {"request": request})
        if entry.state == ActionState.DONE:
            context.missed_result = entry.was_verified or not entry.result_hash
            return take_back(connection, run.row.id, entry.result_hash) if entry.result_hash else None
        is_in_doubt = entry.state == ActionState.STARTED
        if is_lost := is_in_doubt and (effect.safety == Safety.NONE or not is_same):
            _update(connection, entry, state=ActionState.UNKNOWN, last_error=entry.last_error or _INTERRUPTED)
        run.checkpoint(connection, "before an effect")
    require_alive(entry)
    if is_lost or entry.state == ActionState.UNKNOWN:
        run.pause_for(entry.id, _ASK_A_PERSON)
    if is_in_doubt and effect.verify:
        if found := _ask(context, entry, effect.verify):
            context.missed_result = True
            return _keep(context, entry, None, found)
        is_in_doubt = False

    # This commit is also the last check of the lease, which cannot stop a call once it is out.
    with run.write() as connection:
        unsettled = actions.update().where(actions.c.id == entry.id, actions.c.state != ActionState.DONE)
        starting = unsettled.values(state=ActionState.STARTED, attempts=actions.c.attempts + 1, due_at=None)
        attempt = action_attempts.insert().values(action_id=entry.id, started_at=context.project.now())
        is_ours = connection.execute(starting).rowcount
        attempt_id = connection.scalar(attempt.returning(action_attempts.c.id)) if is_ours else None
    if attempt_id is None:  # a late receipt has come
        return carry_out(context, request, effect)
    reply = _guarded(effect, entry.dedupe_key)
    if reply.outcome == Outcome.SENT:
        return _keep(context, entry, attempt_id, reply)

    state = _state_after(reply, effect.safety, is_in_doubt)
    with context.project.database.write() as connection:
        _close_attempt(connection, context, attempt_id, _unless_erased(connection, entry, reply))
    with run.write() as connection:
        _update(connection, entry, state=state, last_error=context.project.safe_message(reply.detail))
    if state == ActionState.UNKNOWN:
        run.pause_for(entry.id, _ASK_A_PERSON)
    return _result(reply)


def _state_after(reply: Reply, safety: Safety, was_in_doubt: bool) -> ActionState:
    """An action stays `started` for as long as some call may have taken effect."""
    if reply.outcome == Outcome.UNKNOWN and safety == Safety.NONE:
        return ActionState.UNKNOWN
    if safety != Safety.REPEATABLE and (was_in_doubt or reply.outcome == Outcome.UNKNOWN):
        return ActionState.STARTED
    return ActionState.DEAD if reply.outcome == Outcome.REFUSED else ActionState.PENDING


def _ask(context: Context, entry: Row, verify: Callable[[str], Reply | None]) -> Reply | None:
    """A receiver is asked about a call only once that call can no longer take effect."""
    latest = sa.select(sa.func.max(action_attempts.c.started_at)).where(action_attempts.c.action_id == entry.id)
    with context.project.database.read() as connection:
        settled_at: datetime = connection.execute(latest).scalar_one() + context.config.timeout
    if settled_at > context.project.now():
        context.run.pause("A reply was lost. The step is verified once its timeout has passed.", settled_at)
    return verify(entry.dedupe_key)


def _keep(context: Context, entry: Row, attempt_id: int | None, reply: Reply) -> Any:
    """What happened is kept even if the lease was lost, the run cancelled or the config replaced meanwhile."""
    project, result = context.project, context.run.shown(reply.result)

    def write(connection: sa.Connection) -> None:
        late = _unless_erased(connection, entry, replace(reply, result=result))
        kept = {"result_hash": put_aside(connection, entry.run_id, late.result), "was_verified": attempt_id is None}
        receipt = {"receipt": project.safe_message(late.detail), "finished_at": project.now(), "last_error": None}
        _update(connection, entry, state=ActionState.DONE, **receipt)
        connection.execute(workflow_effects.update().where(workflow_effects.c.action_id == entry.id).values(kept))
        if attempt_id is not None:
            _close_attempt(connection, context, attempt_id, late)

    project.keep(write)
    context.run.count(effects=1)
    context.run.save("after an effect")
    return result


def _unless_erased(connection: sa.Connection, entry: Row, reply: Reply) -> Reply:
    """A reply may echo what was forgotten while the call was out. This locks the run, as all do before an action."""
    why = connection.scalar(sa.select(workflow_runs.c.erased).filter_by(id=entry.run_id).with_for_update(read=True))
    return replace(reply, detail=Erased(why).label, result=None) if why else reply


def _close_attempt(connection: sa.Connection, context: Context, attempt_id: int, reply: Reply) -> None:
    project = context.project
    result = {"finished_at": project.now(), "outcome": reply.outcome, "detail": project.safe_message(reply.detail)}
    connection.execute(action_attempts.update().where(action_attempts.c.id == attempt_id).values(result))
    count(connection, Total.RATE_LIMITS, reply.is_rate_limit, by="destination")


def _update(connection: sa.Connection, entry: Row, **values: Any) -> None:
    connection.execute(
        actions.update().where(actions.c.id == entry.id, actions.c.state != ActionState.DONE).values(values)
    )


def _guarded(effect: Effect, key: str) -> Reply:
    try:
        return effect.send(key)
    except Exception as error:
        return Reply(Outcome.UNKNOWN, f"The call broke off ({type(error).__name__}: {error}).")


def _result(reply: Reply) -> Any:
    if reply.outcome == Outcome.REFUSED:
        raise StepFailed(reply.detail)
    if reply.outcome != Outcome.SENT:
        raise TryAgain(reply.detail, reply.retry_after)
    return reply.result

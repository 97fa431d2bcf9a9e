"""Every transition of an action and its attempts. Each names the states that it may leave, or is fenced by a lease."""

from collections.abc import Collection
from datetime import datetime
from typing import Any, Literal, TypedDict

import sqlalchemy as sa

from vedette.core.domain import ActionKind, ActionState, Stage
from vedette.db.leases import RELEASED, Condition, Lease
from vedette.db.tables import action_attempts, actions
from vedette.db.wakeups import announce

Resolution = Literal["sent", "resend", "drop"]
SENT_BY = {
    ActionKind.ALERT: Stage.ALERTS,
    ActionKind.SUMMARY: Stage.ALERTS,
    ActionKind.BRIEFING: Stage.BRIEFINGS,
    ActionKind.NOTICE: Stage.NOTICES,
}
STUCK = (ActionState.UNKNOWN, ActionState.DEAD)
IN_DOUBT = (ActionState.STARTED, ActionState.UNKNOWN)
IS_SETTLED = actions.c.state.in_([ActionState.DONE, ActionState.DROPPED, ActionState.MERGED])
AWAITS_RECAP = actions.c.state.in_(STUCK) & actions.c.due_at.is_not(None)
IS_OUT = action_attempts.c.outcome.is_(None)
_ADDING = actions.insert().returning(actions.c.id)
_STARTING = action_attempts.insert().returning(action_attempts.c.id)
_CLOSING = action_attempts.update().where(action_attempts.c.id == sa.bindparam("attempt"), IS_OUT)
_IS_UNSENT = actions.c.state.in_([ActionState.PENDING, ActionState.DEAD])
_IS_UNCONFIRMED = actions.c.state != ActionState.DONE


class Failure(TypedDict):
    """Where a send stands after a call that was not confirmed."""

    state: ActionState
    due_at: datetime | None
    last_error: str
    progress: dict[str, Any] | None


def add_pending(connection: sa.Connection, key: str, payload: dict[str, Any], **columns: Any) -> int:
    """The intent. Its dedupe key is the payload's id."""
    own = {"dedupe_key": key, "kind": payload["kind"], "payload": {"id": key, **payload}, "state": ActionState.PENDING}
    if stage := SENT_BY.get(payload["kind"]):
        announce(connection, stage)
    return int(connection.execute(_ADDING, own | columns).scalar_one())


def start_send(connection: sa.Connection, lease: Lease, now: datetime) -> int:
    """Gives the attempt's id."""
    lease.update(connection, state=ActionState.STARTED, attempts=lease.row.attempts + 1)
    return start_attempt(connection, lease.row.id, now)


def start_step(connection: sa.Connection, action_id: int, now: datetime) -> int | None:
    """Under the lease of its run. Gives the attempt's id, or None if a late receipt has come."""
    started = {"state": ActionState.STARTED, "attempts": actions.c.attempts + 1, "due_at": None}
    is_ours = _move(connection, actions.c.id == action_id, _IS_UNCONFIRMED, **started)
    return start_attempt(connection, action_id, now) if is_ours else None


def start_attempt(connection: sa.Connection, action_id: int, now: datetime, **columns: Any) -> int:
    return int(connection.execute(_STARTING, {"action_id": action_id, "started_at": now, **columns}).scalar_one())


def close_attempt(connection: sa.Connection, attempt_id: int, outcome: str, detail: str, now: datetime) -> bool:
    """False if it is closed already: a commit that seemed to fail did happen."""
    closed = {"attempt": attempt_id, "finished_at": now, "outcome": outcome, "detail": detail}
    return bool(connection.execute(_CLOSING, closed).rowcount)


def confirm(connection: sa.Connection, action_id: int, receipt: str, now: datetime) -> None:
    """From any state and without a lease, since it did arrive. A step keeps the receipt that its run went on from."""
    done = _ended(ActionState.DONE, now, receipt=receipt, last_error=None, **RELEASED)
    _move(connection, actions.c.id == action_id, _IS_UNCONFIRMED | (actions.c.kind != ActionKind.STEP), **done)


def confirm_by_recap(connection: sa.Connection, ids: Collection[int], receipt: str, now: datetime) -> None:
    done = _ended(ActionState.DONE, now, receipt=receipt, last_error=None)
    _move(connection, actions.c.id.in_(ids), AWAITS_RECAP, **done)


def fail_send(connection: sa.Connection, lease: Lease, failure: Failure) -> None:
    lease.finish(connection, **failure)


def fail_send_late(connection: sa.Connection, action_id: int, attempt_id: int, failure: Failure) -> None:
    """A sender that has lost its lease still ends the doubt about its call, unless another call has followed."""
    later = sa.exists().where(action_attempts.c.action_id == action_id, action_attempts.c.id > attempt_id)
    _move(connection, (actions.c.id == action_id) & ~later, actions.c.state.in_(IN_DOUBT), **failure, **RELEASED)


def fail_step(connection: sa.Connection, action_id: int, state: ActionState, error: str) -> None:
    _move(connection, actions.c.id == action_id, _IS_UNCONFIRMED, state=state, last_error=error)


def merge(connection: sa.Connection, ids: Collection[int]) -> None:
    """A summary carries the matches of these alerts, which were still in the queue."""
    merging = actions.update().where(actions.c.id == sa.bindparam("alert_id"), actions.c.due_at.is_not(None))
    merged = merging.values(state=ActionState.MERGED, due_at=None, last_error=None, **RELEASED)
    connection.execute(merged, [{"alert_id": each} for each in ids])


def drop_unsent(connection: sa.Connection, which: Condition, receipt: str, now: datetime) -> None:
    """A dead action goes too, or `retry` would send it and its run would never expire."""
    _move(connection, which, _IS_UNSENT, **_ended(ActionState.DROPPED, now, receipt=receipt, **RELEASED))


def drop_forgotten(connection: sa.Connection, which: Condition, now: datetime) -> None:
    _move(connection, which, ~IS_SETTLED, **_ended(ActionState.DROPPED, now, **RELEASED))


def revive_dead(connection: sa.Connection, which: Condition, now: datetime) -> None:
    _move(connection, which, actions.c.state == ActionState.DEAD, **_queued(now))


def retry_unsent(connection: sa.Connection, which: Condition, now: datetime) -> int:
    """Gives how many were queued."""
    return _move(connection, which, _IS_UNSENT, receipt=None, **_queued(now))


def resolve_by_hand(
    connection: sa.Connection, which: Condition, resolution: Resolution, person: str, now: datetime
) -> list[str]:
    """Gives the dedupe keys of those that were resolved."""
    outcome = {
        "sent": _ended(ActionState.DONE, now, receipt=f"{person} confirmed that it arrived."),
        "resend": _queued(now) | {"receipt": f"{person} queued it again."},
        "drop": _ended(ActionState.DROPPED, now, receipt=f"{person} dropped it."),
    }[resolution]
    resolving = actions.update().where(which, ~IS_SETTLED).values(last_error=None, **outcome)
    return sorted(connection.scalars(resolving.returning(actions.c.dedupe_key)))


def _move(connection: sa.Connection, which: Condition, may_leave: Condition, **values: Any) -> int:
    return connection.execute(actions.update().where(which, may_leave).values(values)).rowcount


def _queued(now: datetime) -> dict[str, Any]:
    return {"state": ActionState.PENDING, "due_at": now, "attempts": 0}


def _ended(state: ActionState, now: datetime, **columns: Any) -> dict[str, Any]:
    return {"state": state, "finished_at": now, "due_at": None, **columns}

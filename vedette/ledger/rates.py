"""Keeps a destination within its rate. The last message that a window allows sums up all the alerts that wait."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from vedette.core import logs
from vedette.core.domain import ActionKind, ActionState
from vedette.core.names import counted_as
from vedette.db.database import advisory_lock
from vedette.db.leases import Condition, Lease, is_leased
from vedette.db.tables import action_attempts, action_items, actions
from vedette.destinations.base import Outcome
from vedette.destinations.settings import Rate
from vedette.ledger.actions import IS_OUT, STUCK, merge
from vedette.ledger.intents import queue_action

_SUMMED_UP = ("id", "watch", "change", "object", "verdict", "criteria", "label", "source", "owner", "seen_at")
_MAY_HAVE_ARRIVED = IS_OUT | action_attempts.c.outcome.in_([Outcome.SENT, Outcome.UNKNOWN])


def admit(connection: sa.Connection, lease: Lease, rate: Rate | None, now: datetime) -> bool:
    """Whether the leased action may go out now. If not, it has been put off or summed up, and the lease is over.

    The caller holds the destination's lock, and has claimed or fenced the action since taking that.
    """
    action = lease.row
    if rate is None or action.kind == ActionKind.NOTICE:
        return True
    recent = _recent_sends(connection, action.destination, rate, now)
    waiting = (
        (actions.c.destination == action.destination)
        & (actions.c.kind != ActionKind.NOTICE)
        & actions.c.due_at.is_not(None)
        & (~is_leased(actions, now) | (actions.c.id == action.id))
    )
    if len(recent) >= rate.messages:
        opens_at = recent[-1] + rate.per
        connection.execute(actions.update().where(waiting, actions.c.due_at < opens_at).values(due_at=opens_at))
        lease.release(connection)
        return False
    is_recap = action.state in STUCK
    if len(recent) < rate.messages - 1 or is_recap or action.kind in (ActionKind.SUMMARY, ActionKind.BRIEFING):
        return True
    return not _sum_up(connection, lease, waiting)


def lock_destination(connection: sa.Connection, destination: str) -> None:
    advisory_lock(connection, rate_lock(destination))


def rate_lock(destination: str) -> str:
    """Members' destinations share one, which a claim takes before it knows whose message it will get."""
    return f"rate of {counted_as(destination)}"


def _recent_sends(connection: sa.Connection, destination: str, rate: Rate, now: datetime) -> Sequence[datetime]:
    """Newest first."""
    started = action_attempts.c.started_at
    sends = sa.select(started).join(actions).where(actions.c.destination == destination, _MAY_HAVE_ARRIVED)
    in_window = sends.where(actions.c.kind != ActionKind.NOTICE, started > now - rate.per, started <= now)
    return connection.scalars(in_window.order_by(started.desc()).limit(rate.messages)).all()


def _sum_up(connection: sa.Connection, lease: Lease, waiting: Condition) -> bool:
    # An alert that may have arrived keeps its own id, by which a receiver can drop the repeat.
    tried = sa.exists().where(action_attempts.c.action_id == actions.c.id, _MAY_HAVE_ARRIVED)
    unsent = sa.select(actions.c.id, actions.c.payload).where(
        waiting, actions.c.kind == ActionKind.ALERT, actions.c.progress.is_(None), ~tried
    )
    unsent = unsent.where(actions.c.state != ActionState.DEAD)
    alerts = {
        row.id: {key: row.payload.get(key) for key in _SUMMED_UP}  # an earlier release left some out
        for row in connection.execute(unsent.order_by(actions.c.id).with_for_update(skip_locked=True, of=actions))
    }
    if len(alerts) < 2:
        return False
    payload = {"kind": ActionKind.SUMMARY, "items": list(alerts.values())}
    cause: list[object] = [alert["id"] for alert in alerts.values()]
    summary_id = queue_action(connection, lease.row.destination, cause, payload, lease.row.due_at, lease.row.rank)
    merge(connection, alerts)
    carried = action_items.update().where(action_items.c.action_id == sa.bindparam("alert_id"))
    connection.execute(carried.values(action_id=summary_id), [{"alert_id": each} for each in alerts])
    if lease.row.id in alerts:
        lease.count_ends(connection)
        logs.note(decision=ActionState.MERGED)
    lease.release(connection)
    return True

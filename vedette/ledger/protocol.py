"""How an action is carried out, be it an alert or a workflow's effect.

Intent, start and result are three commits. The start is also the claim or the last check of the lease, which cannot
stop a call once it is out. After a crash or a lost reply, the receiver's safety decides what follows.
"""

from datetime import datetime, timedelta
from enum import StrEnum

import sqlalchemy as sa

from vedette.core.domain import ActionState
from vedette.db.counters import Total, count
from vedette.db.tables import Row, action_attempts
from vedette.destinations.base import Delivery, Outcome
from vedette.ledger.actions import IS_OUT, close_attempt, confirm


class Safety(StrEnum):
    """What makes a second call safe."""

    READ_ONLY = "read_only"  # it has no effect, and so no entry in the ledger
    REPEATABLE = "repeatable"
    KEYED = "keyed"  # the receiver drops a second call with the same key
    VERIFIABLE = "verifiable"  # the receiver is asked first
    NONE = "none"  # a doubt makes the action `unknown`


def is_lost(action: Row, safety: Safety) -> bool:
    """Whether a claimed action was cut off in a call that must not be made again."""
    return action.state == ActionState.STARTED and safety == Safety.NONE


def doubt_ends_at(connection: sa.Connection, action_id: int, timeout: timedelta, now: datetime) -> datetime | None:
    """A receiver is asked about a call only once that call can no longer take effect. None if that is so by now."""
    in_doubt = sa.select(sa.func.max(action_attempts.c.started_at)).where(
        action_attempts.c.action_id == action_id, IS_OUT | (action_attempts.c.outcome == Outcome.UNKNOWN)
    )
    started_at: datetime | None = connection.scalar(in_doubt)
    return started_at + timeout if started_at and started_at + timeout > now else None


def record_result(
    connection: sa.Connection, action_id: int, attempt_id: int, delivery: Delivery, now: datetime
) -> bool:
    """It needs no lease, so that a late receipt is kept. False if it is recorded already."""
    is_new = record_attempt(connection, attempt_id, delivery, now)
    if is_new and delivery.outcome == Outcome.SENT:
        confirm(connection, action_id, delivery.detail, now)
    return is_new


def record_attempt(connection: sa.Connection, attempt_id: int, delivery: Delivery, now: datetime) -> bool:
    is_new = close_attempt(connection, attempt_id, delivery.outcome, delivery.detail, now)
    count(connection, Total.RATE_LIMITS, is_new and delivery.is_rate_limit, by="destination")
    return is_new


def state_after_failure(outcome: Outcome, safety: Safety) -> ActionState:
    if outcome == Outcome.UNKNOWN and safety == Safety.NONE:
        return ActionState.UNKNOWN
    return ActionState.DEAD if outcome == Outcome.REFUSED else ActionState.PENDING

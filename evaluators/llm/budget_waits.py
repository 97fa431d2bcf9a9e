"""Changes that wait for a budget. They are due when the day ends, so no claim has to step over them."""

from datetime import datetime

import sqlalchemy as sa

from vedette.db.leases import Condition, Lease
from vedette.db.tables import evaluations
from vedette.db.tables.columns import Moment


def hold(connection: sa.Connection, lease: Lease, until: datetime) -> None:
    lease.finish(connection, due_at=until, held_until=until, last_error=None)


def was_held_today(now: Moment) -> Condition:
    """And is still to be judged. One that was only woken to be held again counts throughout."""
    return (evaluations.c.held_until > now) & evaluations.c.due_at.is_not(None)


def wake_held(connection: sa.Connection, now: datetime, watch: str | None = None) -> None:
    """They take their old places in the queue."""
    is_held = was_held_today(now) & (evaluations.c.due_at == evaluations.c.held_until)
    held = evaluations.update().where(is_held, evaluations.c.watch == watch if watch else sa.true())
    connection.execute(held.values(due_at=evaluations.c.created_at))

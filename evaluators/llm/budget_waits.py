"""Changes that wait for a budget. They are due when the day ends, so no claim has to step over them."""

from vedette.db.leases import Condition
from vedette.db.tables import evaluations
from vedette.db.tables.columns import Moment


def was_held_today(now: Moment) -> Condition:
    """And is still to be judged. One that was only woken to be held again counts throughout."""
    return (evaluations.c.held_until > now) & evaluations.c.due_at.is_not(None)

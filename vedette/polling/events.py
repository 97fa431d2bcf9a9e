"""Webhook events. Each waits for its poll, whose lease keeps an event's fetch and a listing from crossing."""

import functools
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import PollStatus, Stage
from vedette.db.database import among_values, upsert
from vedette.db.tables import Row, events, polls
from vedette.db.wakeups import announce

WEBHOOK = "webhook"  # a poll's reason
# Stripe can send an event again for 30 days.
_REMEMBERED_FOR = timedelta(days=35)
_WAITING = (events.c.poll_id == sa.bindparam("poll")) & events.c.handled_at.is_(None)
IS_PUSHED = sa.exists().where(events.c.poll_id == polls.c.id, events.c.handled_at.is_(None))  # of a poll
_WAITING_IDS = sa.select(events.c.id).where(_WAITING).limit(sa.bindparam("most"))
_WAITING_EVENTS = events.select().where(_WAITING).order_by(events.c.id).limit(sa.bindparam("most"))


def listening_polls(connection: sa.Connection, source: str) -> Sequence[Row]:
    """In one order for all, so that two events cannot deadlock on them."""
    active = sa.select(polls.c.id, polls.c.scope).filter_by(source=source, status=PollStatus.ACTIVE)
    return connection.execute(active.order_by(polls.c.id)).all()


def store_event(connection: sa.Connection, poll_id: int, event_id: str, payload: Any, now: datetime) -> bool:
    """Stores the event and makes its poll due. False if it is a repeat."""
    storing = upsert(connection, events).values(poll_id=poll_id, event_id=event_id, payload=payload, received_at=now)
    if connection.execute(storing.on_conflict_do_nothing().returning(events.c.id)).first() is None:
        return False
    bring_forward(connection, poll_id, now)
    return True


def bring_forward(connection: sa.Connection, poll_id: int, now: datetime) -> None:
    """It always writes the poll's row, so a run that is finishing either sees the event or is overruled."""
    is_later = polls.c.due_at.is_(None) | (polls.c.due_at > now)
    connection.execute(
        polls.update()
        .where(polls.c.id == poll_id, polls.c.status == PollStatus.ACTIVE)
        .values(
            scheduled_at=sa.func.coalesce(polls.c.scheduled_at, sa.case((is_later, polls.c.due_at))),
            due_reason=sa.case((is_later, WEBHOOK), else_=polls.c.due_reason),
            due_at=sa.case((is_later, sa.literal(now, polls.c.due_at.type)), else_=polls.c.due_at),
        )
    )
    announce(connection, Stage.MIRROR)


def waiting_events(connection: sa.Connection, poll_id: int, limit: int) -> Sequence[Row]:
    return connection.execute(_WAITING_EVENTS, {"poll": poll_id, "most": limit}).all()


def waiting_ids(connection: sa.Connection, poll_id: int, limit: int) -> Sequence[int]:
    return connection.scalars(_WAITING_IDS, {"poll": poll_id, "most": limit}).all()


def polls_with_events(connection: sa.Connection, poll_ids: Collection[int]) -> set[int]:
    return set(connection.scalars(_with_events(connection.dialect.name), {"values": list(poll_ids)}))


@functools.cache
def _with_events(dialect: str) -> sa.Select[Any]:
    return sa.select(polls.c.id).where(among_values(dialect, polls.c.id), IS_PUSHED)


def mark_handled(connection: sa.Connection, ids: Collection[int], now: datetime, error: str | None = None) -> None:
    """The id alone is enough to drop a repeat, so the payload goes, unless it could not be read."""
    if ids:
        handled = events.update().where(events.c.id.in_(ids), events.c.handled_at.is_(None))
        handled = handled.values(error=error) if error else handled.values(payload=None)
        connection.execute(handled.values(handled_at=now))


def set_aside(connection: sa.Connection, poll_id: int) -> tuple[int, str | None]:
    """How many events could not be read, and why the latest could not."""
    latest = sa.select(sa.func.count().over(), events.c.error).where(
        events.c.poll_id == poll_id, events.c.error.is_not(None)
    )
    row = connection.execute(latest.order_by(events.c.id.desc()).limit(1)).first()
    return (row[0], row[1]) if row else (0, None)


def try_again(connection: sa.Connection, poll_ids: Sequence[int]) -> None:
    if poll_ids:
        unread = events.update().where(events.c.poll_id.in_(poll_ids), events.c.error.is_not(None))
        connection.execute(unread.values(handled_at=None, error=None))


def forget_old_events(connection: sa.Connection, poll_id: int, now: datetime) -> None:
    connection.execute(events.delete().where(events.c.poll_id == poll_id, events.c.handled_at < now - _REMEMBERED_FOR))

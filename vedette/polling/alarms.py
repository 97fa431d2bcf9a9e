"""A poll's word that something may have been missed. No later poll can make up for that, so it outlasts them."""

from collections.abc import Collection
from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.core.domain import PollStatus
from vedette.db.leases import Condition
from vedette.db.tables import polls
from vedette.db.tables.operations import alarms

KEPT_FOR = timedelta(days=7)


def raise_alarm(connection: sa.Connection, poll_id: int, message: str, now: datetime) -> None:
    """It replaces the poll's earlier one."""
    alarm = {"message": message, "raised_at": now, "ends_at": now + KEPT_FOR}
    if not connection.execute(alarms.update().filter_by(poll_id=poll_id).values(alarm)).rowcount:
        connection.execute(alarms.insert().values(poll_id=poll_id, **alarm))


def is_open(now: datetime) -> Condition:
    return alarms.c.ends_at > now


def end_alarms(connection: sa.Connection, sources: Collection[str], now: datetime) -> None:
    of_sources = alarms.c.poll_id.in_(sa.select(polls.c.id).where(polls.c.source.in_(list(sources))))
    connection.execute(alarms.update().where(is_open(now), of_sources).values(ends_at=None))


def alarm_about_source(connection: sa.Connection, source: str, message: str, now: datetime) -> None:
    """One for all its polls."""
    first = sa.select(sa.func.min(polls.c.id)).where(polls.c.source == source, polls.c.status != PollStatus.PARKED)
    if poll_id := connection.scalar(first):
        raise_alarm(connection, poll_id, message, now)


def withdraw_alarm(connection: sa.Connection, message: str) -> None:
    connection.execute(alarms.update().filter_by(message=message).values(ends_at=None))

"""Notices a clock that was set back. What it had put in the future would otherwise wait there in silence."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.boards.schedule import wake_boards
from vedette.briefings.schedule import IS_UPCOMING, plan_edition
from vedette.config.schema import Config
from vedette.core.domain import RunStatus, StopCause
from vedette.db.database import upsert
from vedette.db.tables import (
    action_attempts,
    actions,
    clock_readings,
    cooldowns,
    editions,
    metadata,
    polls,
    provider_jobs,
    rhythms,
    stops,
    workflow_runs,
)
from vedette.evaluators.evaluations import hurry_evaluations
from vedette.queues.cooldowns import end_own_cooldowns
from vedette.stops.state import end_stops

_NOTED_EVERY = timedelta(minutes=1)
_TOLERANCE = timedelta(minutes=2)  # machines' clocks differ
_LATEST = sa.select(clock_readings.c.latest)
_UNDER_WAY = [RunStatus.QUEUED, RunStatus.RUNNING, RunStatus.RETRYING]


def latest_reading(connection: sa.Connection) -> datetime | None:
    return connection.scalar(_LATEST)


def is_up_to_date(latest: datetime | None, now: datetime) -> bool:
    return latest is not None and latest - _TOLERANCE <= now <= latest + _NOTED_EVERY


def note_time(connection: sa.Connection, config: Config, now: datetime) -> timedelta | None:
    """Gives how far the clock has gone back, if it has."""
    noting = upsert(connection, clock_readings).values(id=1, latest=now)
    later = sa.case((clock_readings.c.latest < now, noting.excluded.latest), else_=clock_readings.c.latest)
    noted = noting.on_conflict_do_update(index_elements=["id"], set_={"latest": later})
    latest: datetime = connection.execute(noted.returning(clock_readings.c.latest)).scalar_one()
    if latest - now <= _TOLERANCE:
        return None
    connection.execute(clock_readings.update().values(latest=now))
    _bring_back(connection, config, now, latest - now)
    return latest - now


def _bring_back(connection: sa.Connection, config: Config, now: datetime, distance: timedelta) -> None:
    """Work that should still wait, for a budget or a rate, finds that out again when it is claimed."""

    def cap(column: sa.Column[datetime], *where: sa.ColumnElement[bool], at: datetime = now) -> None:
        connection.execute(sa.update(column.table).where(column > at, *where).values({column: at}))

    # A cursor may hold a time too, so the next poll lists everything.
    waiting = polls.update().where(polls.c.due_at.is_not(None))
    connection.execute(waiting.values(due_at=now, scheduled_at=None, listed_at=None, due_reason="clock set back"))
    for column in (polls.c.last_run_at, polls.c.last_change_at, rhythms.c.fitted_at):
        cap(column)
    hurry_evaluations(connection, now)
    for queue in (actions, provider_jobs):
        cap(queue.c.due_at)
    cap(workflow_runs.c.due_at, workflow_runs.c.status.in_(_UNDER_WAY))
    unsent = sa.select(actions.c.id).where(actions.c.due_at.is_not(None))
    cap(action_attempts.c.started_at, action_attempts.c.action_id.in_(unsent))
    for table in metadata.tables.values():
        if "lease_expires_at" in table.c:
            cap(table.c.lease_expires_at, table.c.lease_token.is_not(None), at=now + config.lease)
    wake_boards(connection, config.boards, now)

    cap(editions.c.due_at, ~IS_UPCOMING)
    unplanning = editions.update().where(IS_UPCOMING, editions.c.slot_at > now).values(schedule=None)
    unplanned = connection.scalars(unplanning.returning(editions.c.briefing)).all()
    for name in {*config.briefings, *(each for each in unplanned if each in config.briefings)}:  # members' too
        plan_edition(connection, config, name, now)

    end_own_cooldowns(connection)
    for row in connection.execute(cooldowns.select().where(cooldowns.c.until > now)).all():
        connection.execute(cooldowns.update().filter_by(key=row.key).values(until=row.until - distance))
    end_stops(connection, config, (stops.c.cause == StopCause.AT) & (stops.c.stopped_at > now), now, by_hand=False)

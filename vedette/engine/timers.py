"""What the passing of time alone calls for. Whatever does work calls these now and then."""

import logging

import sqlalchemy as sa

from vedette.core.text import rough_duration
from vedette.db.project import Project
from vedette.engine.clock_jumps import is_up_to_date, latest_reading, note_time
from vedette.stops.state import is_date_of_member, passed_dates, stop_at_dates

log = logging.getLogger(__name__)
_CLOCK_SET_BACK = (
    "The clock has gone back by %s, so all that was waiting is due now. "
    "If this happens again, set the clock of each machine that uses this database."
)


def watch_clock(project: Project) -> None:
    with project.database.read() as connection:
        if is_up_to_date(latest_reading(connection), project.now()):
            return
    with project.write() as connection:
        record_clock(connection, project)


def record_clock(connection: sa.Connection, project: Project) -> None:
    if distance := note_time(connection, project.config, project.now()):
        log.warning(_CLOCK_SET_BACK, rough_duration(distance.total_seconds()))


def stop_when_due(project: Project) -> None:
    """Stops the watches and sources whose `stop.at` has come."""
    with project.database.read() as connection:
        of_members = connection.scalar(sa.select(sa.exists().where(is_date_of_member(project.now()))))
        if not of_members and not passed_dates(connection, project.config, project.now()):
            return
    with project.write() as connection:
        stop_at_dates(connection, project.config, project.now())

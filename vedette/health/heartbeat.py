"""Whether any process is running that would poll. It is no problem if none is, since cron may start `vedette run`."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.db.database import upsert
from vedette.db.project import Project
from vedette.db.tables import heartbeats

_BEATS_EVERY, _MISSED_AFTER = timedelta(seconds=30), timedelta(minutes=2)  # machines' clocks differ
NOT_RUNNING = (
    "Vedette is not running, so nothing is checked and no alert is sent, except when `vedette run` is started. "
    "Whoever runs it must start `vedette up` or `vedette worker`, and leave that running."
)


def beat(project: Project) -> None:
    """For a process that stays, to call as often as it likes."""
    if _has_beaten(project, _BEATS_EVERY):
        return
    with project.write() as connection:
        noting = upsert(connection, heartbeats).values(id=1, latest=project.now())
        connection.execute(noting.on_conflict_do_update(index_elements=["id"], set_={"latest": noting.excluded.latest}))


def idle_notes(project: Project) -> list[str]:
    """None while a process is running."""
    return [] if _has_beaten(project, _MISSED_AFTER) else [NOT_RUNNING]


def _has_beaten(project: Project, within: timedelta) -> bool:
    with project.database.read() as connection:
        latest: datetime | None = connection.scalar(sa.select(heartbeats.c.latest))
    return latest is not None and -_MISSED_AFTER < project.now() - latest < within

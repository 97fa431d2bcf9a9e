"""Makes polls due at once."""

from collections.abc import Collection

import sqlalchemy as sa

from vedette.db.project import Project
from vedette.db.tables import polls


def poll_now(project: Project, sources: Collection[str]) -> None:
    now = project.now()
    waiting = polls.update().where(
        polls.c.source.in_(list(sources)), sa.func.coalesce(polls.c.scheduled_at, polls.c.due_at) > now
    )
    with project.write() as connection:
        connection.execute(waiting.values(due_at=now, scheduled_at=None, due_reason="forced"))

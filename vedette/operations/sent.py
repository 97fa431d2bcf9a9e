"""Finds the alert that a message told of."""

import sqlalchemy as sa

from vedette.db.project import Project
from vedette.db.tables import action_items, actions


def alert_sent_as(project: Project, key: str) -> int | None:
    """Its evaluation, by the id of the message."""
    carried = sa.select(action_items.c.evaluation_id).join(actions).where(actions.c.dedupe_key == key)
    with project.database.read() as connection:
        return connection.scalar(carried.limit(1))

"""Makes polls due at once."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa

from vedette.db.tables import polls


def make_due(connection: sa.Connection, sources: Collection[str], now: datetime) -> None:
    waiting = polls.update().where(
        polls.c.source.in_(list(sources)), sa.func.coalesce(polls.c.scheduled_at, polls.c.due_at) > now
    )
    connection.execute(waiting.values(due_at=now, scheduled_at=None, due_reason="forced"))

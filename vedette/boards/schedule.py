"""Makes boards due."""

from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa

from vedette.db.database import upsert
from vedette.db.tables import board_claims, boards


def wake_boards(connection: sa.Connection, names: Collection[str], now: datetime) -> None:
    """Has each board and its tasks in progress read afresh."""
    due = {"due_at": now, "look_at": now}
    for name in names:
        waking = upsert(connection, boards).values(board=name, **due)
        connection.execute(waking.on_conflict_do_update(index_elements=["board"], set_=due | {"layout": None}))
        connection.execute(board_claims.update().filter_by(board=name, ended_at=None).values(due))

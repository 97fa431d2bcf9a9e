"""A backfill's own row and its evaluations."""

from datetime import timedelta

import sqlalchemy as sa

from vedette.core.errors import NotFound
from vedette.db.leases import Condition
from vedette.db.tables import Row, backfills, evaluations

_LONGEST_WAIT_FACTOR = 32


def of_backfill(backfill_id: int | sa.ColumnElement[int]) -> Condition:
    # SQLite uses a partial index only if the query repeats its condition.
    return (evaluations.c.backfill_id == backfill_id) & (evaluations.c.backfill_id > sa.literal_column("0"))


def find_backfill(connection: sa.Connection, backfill_id: int) -> Row:
    if backfill := connection.execute(backfills.select().where(backfills.c.id == backfill_id)).first():
        return backfill
    raise NotFound("There is no such trial or backfill. `vedette backfills` lists them.")


def retry_wait(row: Row, first: timedelta) -> timedelta:
    """It has no jitter, so what failed in one batch goes into one batch again."""
    factor: int = min(2 ** (row.attempts + row.outages), _LONGEST_WAIT_FACTOR)
    return first * factor

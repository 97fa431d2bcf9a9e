"""Ways to ask about a large table at a cost that does not grow with it."""

from typing import Any

import sqlalchemy as sa

from vedette.db.leases import Condition

MOST_COUNTED = 100


def among_newest(table: sa.Table, rows: int) -> Condition:
    """The upper bound is no filter. It tells a planner that the range is narrow."""
    newest = sa.select(sa.func.max(table.c.id)).correlate(None).scalar_subquery()
    return (table.c.id > newest - rows) & (table.c.id <= newest)


def capped_count(connection: sa.Connection, query: sa.Select[Any]) -> int:
    first = query.limit(MOST_COUNTED).subquery()
    return connection.execute(sa.select(sa.func.count()).select_from(first)).scalar_one()

"""Ways to ask about a large table at a cost that does not grow with it."""

from typing import Any

import sqlalchemy as sa

from vedette.db.leases import Condition

MOST_COUNTED = 100


def among_newest(table: sa.Table, rows: int) -> Condition:
    """By count, since a user's rows may lie far apart. The upper bound tells a planner that the range is narrow."""
    ids = sa.select(table.c.id).order_by(table.c.id.desc()).correlate(None).limit(1)
    return table.c.id.between(sa.func.coalesce(ids.offset(rows - 1).scalar_subquery(), 0), ids.scalar_subquery())


def capped_count(connection: sa.Connection, query: sa.Select[Any]) -> int:
    first = query.limit(MOST_COUNTED).subquery()
    return connection.execute(sa.select(sa.func.count()).select_from(first)).scalar_one()

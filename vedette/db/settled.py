"""Lets a reader follow a table by its ids, although PostgreSQL commits them out of order."""

import time

import sqlalchemy as sa

from vedette.core.errors import VedetteError
from vedette.db.project import Project

_PAUSE_SECONDS = 0.05
_WRITERS = sa.text("""
    SELECT virtualtransaction FROM pg_locks
    WHERE relation = CAST(:table AS regclass) AND mode = 'RowExclusiveLock'
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
""")


def settled_id(project: Project, table: sa.Table) -> int:
    """The highest id, once no lower one can appear any more. It holds up no writer.

    A transaction has its lock on the table from before it draws an id until its rows are visible. So it is enough to
    wait for those that had the lock just after the highest id was read.
    """

    def writers() -> set[str]:
        with project.database.read() as connection:
            return set(connection.scalars(_WRITERS, {"table": table.name}))

    with project.database.read() as connection:
        highest: int = connection.scalar(sa.select(sa.func.max(table.c.id))) or 0
    deadline = time.monotonic() + 2 * project.config.lease.total_seconds()
    awaited = set() if project.database.is_sqlite else writers()
    while awaited:
        if time.monotonic() > deadline:
            raise VedetteError(f"A transaction that writes to `{table.name}` does not end. End it, and try again.")
        time.sleep(_PAUSE_SECONDS)
        awaited &= writers()
    return highest

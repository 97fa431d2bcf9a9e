"""What a unit of work costs the database, counted at the driver."""

import re
from collections import defaultdict
from contextlib import contextmanager
from typing import NamedTuple

import sqlalchemy as sa

_WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)", re.IGNORECASE)
_OPENING = re.compile(r"BEGIN|SET TRANSACTION")


class Cost(NamedTuple):
    commits: int  # of the transactions that changed a row
    statements: int  # in those


@contextmanager
def transactions():
    """Gives a list that gets the statements of each transaction that changes a row and commits, in any thread."""
    committed, statements, changed = [], defaultdict(list), set()

    def note(conn, cursor, statement, **_):
        if not _OPENING.match(statement):
            statements[conn].append(statement)
        # SQLite counts the rows of a RETURNING only as they are read, so its connection's total decides.
        if _WRITE.match(statement) and conn.dialect.name != "sqlite" and cursor.rowcount:
            changed.add(conn)

    def begin(conn):
        statements[conn] = []
        changed.discard(conn)
        conn.info["changes"] = _total_changes(conn)

    def commit(conn):
        if conn in changed or _total_changes(conn) != conn.info["changes"]:
            committed.append(statements[conn])

    listeners = {"after_cursor_execute": note, "begin": begin, "commit": commit}
    for event, listener in listeners.items():
        sa.event.listen(sa.Engine, event, listener, named=True)
    try:
        yield committed
    finally:
        for event, listener in listeners.items():
            sa.event.remove(sa.Engine, event, listener)


def cost_of(work):
    """Of `work()`, without the one record of activity with which each drain ends."""
    with transactions() as committed:
        work()
    own = [each for each in committed if not any("INTO activity" in statement for statement in each)]
    return Cost(len(own), sum(map(len, own)))


def _total_changes(connection):
    return getattr(connection.connection.dbapi_connection, "total_changes", 0)

"""Work is held under a lease that expires, is renewed and is fenced. `queue.py` claims it."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.core import logs
from vedette.core.domain import LIVE_RANKS
from vedette.db.counters import Total, count
from vedette.db.database import among
from vedette.db.tables import Row, actions, evaluations
from vedette.db.tables.columns import Moment

Condition = sa.ColumnElement[bool]
RELEASED = {"lease_token": None, "lease_expires_at": None}


class LeaseLost(Exception):
    """Another worker took the work over, so this one's write is refused."""


@dataclass(frozen=True)
class Lease:
    table: sa.Table
    token: str
    rows: Sequence[Row]

    @property
    def row(self) -> Row:
        return self.rows[0]

    @property
    def kind(self) -> str:
        """Of task, as metrics and logs name it."""
        return str(self.row.stage if self.table is evaluations else self.table.name)

    def update(self, connection: sa.Connection, **values: Any) -> None:
        """Writes to the leased rows, or fails the whole transaction if they are no longer ours."""
        if self._write(connection, values) != len(self.rows):
            raise LeaseLost

    def fence(self, connection: sa.Connection) -> None:
        """Fails unless the lease holds, and keeps others from claiming it until the transaction ends."""
        self.update(connection, lease_token=self.token)

    def finish(self, connection: sa.Connection, *, has_failed: bool | None = None, **values: Any) -> None:
        """Unless `has_failed` says otherwise, the task failed if it leaves a `last_error`."""
        self.update(connection, **values, **RELEASED)
        error = values.get("last_error")
        self.count_ends(connection, len(self.rows), has_failed=bool(error) if has_failed is None else has_failed)
        logs.note(decision=values.get("status") or values.get("state"), error=error)

    def release(self, connection: sa.Connection, *, has_failed: bool = False, **values: Any) -> None:
        self.count_ends(connection, self._write(connection, values | RELEASED), has_failed=has_failed)

    def count_ends(self, connection: sa.Connection, tasks: int = 1, *, has_failed: bool = False) -> None:
        """For a stage that frees its rows with a statement of its own."""
        count(connection, Total.TASKS_FAILED if has_failed else Total.TASKS_COMPLETED, tasks, kind=self.kind)

    def if_queued(self, due_at: datetime) -> sa.Case[datetime]:
        """A new due time that leaves out of the queue what was paused meanwhile."""
        column = self.table.c.due_at
        return sa.case((column.is_not(None), sa.literal(due_at, column.type)))

    def halves(self) -> list["Lease"]:
        middle = len(self.rows) // 2
        return [replace(self, rows=self.rows[:middle]), replace(self, rows=self.rows[middle:])]

    def _write(self, connection: sa.Connection, values: dict[str, Any]) -> int:
        writing = _writing_held(self.table, is_single=len(self.rows) == 1)
        if computed := {name: value for name, value in values.items() if isinstance(value, sa.ClauseElement)}:
            writing, values = writing.values(computed), {n: value for n, value in values.items() if n not in computed}
        return connection.execute(writing, values | _ids_of(self.rows) | {"held_token": self.token}).rowcount


@functools.cache
def _writing_held(table: sa.Table, *, is_single: bool) -> sa.Update:
    """With a list as a parameter, SQLAlchemy writes the statement anew each time."""
    ids: sa.BindParameter[Any] = sa.bindparam("held_ids")
    writing = table.update().where(table.c.id == ids if is_single else table.c.id.in_(ids))
    return writing.where(table.c.lease_token == sa.bindparam("held_token"))


def _ids_of(rows: Sequence[Row]) -> dict[str, Any]:
    return {"held_ids": rows[0].id if len(rows) == 1 else [row.id for row in rows]}


def is_leased(table: sa.FromClause, now: Moment) -> Condition:
    return sa.and_(table.c.lease_token.is_not(None), table.c.lease_expires_at > now)


def is_claimable(table: sa.Table, now: Moment, ranks: Sequence[int] = LIVE_RANKS) -> Condition:
    # Naming the ranks lets the index skip, in each, all that is not due. Actions have finer ones, and no backfills.
    is_ranked = sa.true() if table is actions else among(table.c.rank, ranks)
    return sa.and_(is_ranked, table.c.due_at <= now, ~is_leased(table, now))


def renew(connection: sa.Connection, held: Sequence[Lease], until: datetime) -> set[str]:
    """The tokens that were renewed. A row that is being written is skipped: waiting for it could deadlock."""
    renewed: set[str] = set()
    for table in {lease.table for lease in held}:
        ours = sa.select(table.c.id).where(table.c.lease_token.in_([lease.token for lease in held]))
        renewing = table.update().where(table.c.id.in_(ours.with_for_update(skip_locked=True, key_share=True)))
        renewed.update(connection.scalars(renewing.values(lease_expires_at=until).returning(table.c.lease_token)))
    return renewed


def has_claimable(
    connection: sa.Connection, table: sa.Table, where: Condition, now: datetime, ranks: Sequence[int] = LIVE_RANKS
) -> bool:
    waiting = sa.select(table.c.id).where(is_claimable(table, now, ranks), where)
    # The order keeps PostgreSQL to the queue's index.
    [index] = [each for each in table.indexes if each.name == f"ix_{table.name}_due"]
    return connection.scalar(waiting.order_by(index.columns[0]).limit(1)) is not None

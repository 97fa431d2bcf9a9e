"""Claims members' rows of a queue, one member after another, however many there are and whatever each has waiting."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.names import MEMBERS
from vedette.db.leases import Condition, Lease, is_leased
from vedette.db.queue import Queue
from vedette.db.tables import Row
from vedette.db.tables.columns import NOW, Moment


def by_name(names: Collection[str]) -> list[str]:
    """Those that stand for one source, watch or briefing."""
    return [name for name in names if name != MEMBERS]


def takes_turns(table: sa.FromClause) -> Condition:
    return table.c.turn.is_not(None)


def of_config(table: sa.Table, config: Config) -> Condition:
    """The rows that are the file's, or for a member's config that member's. Their polls may be others' too."""
    if not config.member:
        return table.c.turn.is_(None)
    return table.c.source.in_(list(config.sources)) if "source" in table.c else table.c.turn == config.member


def has_turn(connection: sa.Connection, table: sa.Table, where: Condition, now: datetime) -> bool:
    return Turns(connection.dialect.name, table, lambda _: where).has_work(connection, now, now)


class Turns(Queue):
    """It goes round the index `ix_*_turns`, from just after the member whom it served last."""

    def __init__(
        self,
        dialect: str,
        table: sa.Table,
        where: Callable[[Moment], Condition],
        batch: int = 1,
        offered: Sequence[sa.ColumnElement[Any]] = (),
    ) -> None:
        self.served = ""
        super().__init__(dialect, table, where, batch=batch, offered=offered)

    def has_work(self, connection: sa.Connection, now: datetime, due_by: datetime) -> bool:
        return connection.scalar(self._looking, self._asking(now, due_by, 1) | {"after": ""}) is not None

    def claim(
        self, connection: sa.Connection, now: datetime, due_by: datetime, until: datetime, most: int
    ) -> list[Lease]:
        """One lease, whatever `most` is, since the next is another member's."""
        asking = self._asking(now, due_by, self._batch)
        for after in dict.fromkeys([self.served, ""]):
            if leases := self._lease(connection, self._taking, asking | {"after": after}, until):
                self.served = max(row.turn for lease in leases for row in lease.rows)
                return leases
        return []

    def next(
        self, connection: sa.Connection, now: datetime, due_by: datetime, after: str, parameters: Mapping[str, Any]
    ) -> Row | None:
        """The row whose turn follows that member's. It locks nothing."""
        asking = {**self._asking(now, due_by, 1), **parameters}
        found = (
            connection.execute(self._next, asking | {"after": each}).first() for each in dict.fromkeys([after, ""])
        )
        return next(filter(None, found), None)

    @cached_property
    def _next(self) -> sa.Select[Any]:
        return self._waiting.add_columns(self._table.c.turn, *self._offered)

    def _claimable(self, ranks: Sequence[int]) -> tuple[Condition, list[sa.Column[Any]]]:
        own = self._table.c
        is_next = (own.turn > sa.bindparam("after")) & (own.due_at <= NOW) & ~is_leased(self._table, NOW)
        return is_next, [own.turn, own.rank, own.due_at, own.id]

"""Claims rows of a table's queue: many in one statement, and with each source or watch taking its turn."""

import uuid
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import LIVE_RANKS
from vedette.db.counters import Total, count
from vedette.db.database import among_values
from vedette.db.leases import Condition, Lease, is_claimable, is_leased
from vedette.db.tables import Row
from vedette.db.tables.columns import NOW, Moment, UtcTime

_DUE_BY = sa.bindparam("due_by", type_=UtcTime)
_MOST = sa.bindparam("most", type_=sa.Integer)
_TAKEN_OVER = "+"  # ends the token of a row whose lease had expired: RETURNING cannot show what a row held before


@dataclass(frozen=True)
class Lanes:
    """Within a priority, the rows of these names take turns. The table's `ix_*_due` must have the column.

    The queue's `where` must not list the names again, or SQLite may search for all of them in each lane.
    """

    column: sa.Column[str]
    names: Collection[str]


class Queue:
    """The part of a table's queue that fits `where`. Building a statement costs more than running it, so it is kept."""

    def __init__(
        self,
        dialect: str,
        table: sa.Table,
        where: Callable[[Moment], Condition],
        ranks: Sequence[int] = LIVE_RANKS,
        lanes: Lanes | None = None,
        batch: int = 1,
        offered: Sequence[sa.ColumnElement[Any]] = (),
    ) -> None:
        self._dialect, self._table, self._lanes, self._batch = dialect, table, lanes, batch
        self._turns = dict.fromkeys(lanes.names if lanes else ())  # who was served longest ago comes first
        is_free, order = self._claimable(ranks)
        waiting = sa.select(table.c.id).where(is_free, where(NOW), table.c.due_at <= _DUE_BY)
        waiting = waiting.order_by(*order).limit(_MOST)
        self._waiting, self._offered = waiting, offered
        self._looking = self._in_turn(waiting)
        is_next = self._is_one_of(self._in_turn(waiting.with_for_update(skip_locked=True, of=table)))
        self._taking = self._leasing(is_next)

    def has_work(self, connection: sa.Connection, now: datetime, due_by: datetime) -> bool:
        return connection.scalar(self._looking, self._asking(now, due_by, 1)) is not None

    def claim(
        self, connection: sa.Connection, now: datetime, due_by: datetime, until: datetime, most: int
    ) -> list[Lease]:
        """Takes the due rows of the highest priority whose turn it is, those of a dead worker included."""
        asking = self._asking(now, due_by, most if self._batch == 1 else self._batch)
        return self._lease(connection, self._taking, asking, until)

    def offer(
        self, connection: sa.Connection, now: datetime, due_by: datetime, most: int, parameters: Mapping[str, Any]
    ) -> Sequence[Row]:
        """What `claim` would take, in order, for a stage that chooses by itself. It locks nothing."""
        return connection.execute(self._offering, {**self._asking(now, due_by, most), **parameters}).all()

    def take(
        self, connection: sa.Connection, ids: Sequence[int], now: datetime, due_by: datetime, until: datetime
    ) -> list[Lease]:
        """Those of the offered rows that can still be had."""
        return self._lease(connection, self._taking_chosen, {"values": ids, "now": now, "due_by": due_by}, until)

    def _claimable(self, ranks: Sequence[int]) -> tuple[Condition, list[sa.Column[Any]]]:
        """With their order."""
        own = self._table.c
        return is_claimable(self._table, NOW, ranks), [own.rank, own.due_at, own.id]

    @cached_property
    def _offering(self) -> sa.Select[Any]:
        return self._in_turn(self._waiting, self._table.c.rank, *self._offered)

    @cached_property
    def _taking_chosen(self) -> sa.Executable:
        table = self._table
        is_free = (table.c.due_at <= _DUE_BY) & ~is_leased(table, NOW)
        chosen = sa.select(table.c.id).where(among_values(self._dialect, table.c.id), is_free).correlate(None)
        return self._leasing(self._is_one_of(chosen.with_for_update(skip_locked=True, key_share=True)))

    def _lease(
        self, connection: sa.Connection, taking: sa.Executable, asking: dict[str, Any], until: datetime
    ) -> list[Lease]:
        rows = connection.execute(taking, asking | {"token": uuid.uuid4().hex, "until": until}).all()
        held: dict[str, list[Row]] = defaultdict(list)
        for row in sorted(rows, key=lambda row: (row.rank, row.due_at, row.id)):
            held[row.lease_token].append(row)
        if self._lanes:
            served = {getattr(row, self._lanes.column.name) for row in rows}
            self._turns = dict.fromkeys(sorted(self._turns, key=served.__contains__))
        leases = [Lease(self._table, token, own) for token, own in held.items()]
        for each in leases:
            count(connection, Total.TASKS_CLAIMED, len(each.rows), kind=each.kind)
            count(connection, Total.CLAIMS_EXPIRED, len(each.rows) * each.token.endswith(_TAKEN_OVER), kind=each.kind)
        return leases

    def _asking(self, now: datetime, due_by: datetime, most: int) -> dict[str, Any]:
        return {"now": now, "due_by": due_by, "most": most, "lanes": list(self._turns)}

    def _in_turn(self, waiting: sa.Select[Any], *shown: sa.ColumnElement[Any]) -> sa.Select[Any]:
        """It reads only the head of each lane, so a claim costs the same however long a lane is."""
        if self._lanes is None:
            return waiting.add_columns(*shown).correlate(None)
        column, own = self._lanes.column, self._table.c
        if len(self._turns) == 1:
            return waiting.add_columns(*shown).where(column == next(iter(self._turns))).correlate(None)
        heads: sa.FromClause
        if self._dialect == "sqlite":
            lanes = sa.func.json_each(sa.bindparam("lanes", type_=sa.JSON)).table_valued("value", "key")
            heads = self._table.alias("heads")
            joined = lanes.join(heads, heads.c.id.in_(waiting.where(column == lanes.c.value).correlate(lanes)))
        else:
            names = sa.func.unnest(sa.bindparam("lanes", type_=sa.ARRAY(sa.Text)))
            lanes = names.table_valued("value", with_ordinality="key").render_derived()
            of_lane = waiting.add_columns(own.rank, own.due_at).where(column == lanes.c.value)
            heads = of_lane.correlate(lanes).lateral("heads")
            joined = lanes.join(heads, sa.true())
        place = sa.func.row_number().over(
            partition_by=(lanes.c.key, heads.c.rank), order_by=(heads.c.due_at, heads.c.id)
        )
        in_turn = sa.select(heads.c.id).select_from(joined).order_by(heads.c.rank, place, lanes.c.key).limit(_MOST)
        return in_turn.add_columns(*shown).join(self._table, own.id == heads.c.id) if shown else in_turn

    def _is_one_of(self, ids: sa.Select[Any]) -> Condition:
        if self._dialect == "sqlite":
            return self._table.c.id.in_(ids)
        # PostgreSQL may run the query of an IN again and again, and each time lock more rows.
        return self._table.c.id == sa.any_(sa.func.array(ids.scalar_subquery()))

    def _leasing(self, which: Condition) -> sa.Executable:
        own = self._table.c
        token: sa.ColumnElement[str] = sa.bindparam("token", type_=sa.Text)
        if self._batch == 1:
            token += sa.cast(own.id, sa.Text)
        token += sa.case((own.lease_token.is_(None), ""), else_=_TAKEN_OVER)
        taking = self._table.update().where(which)
        return taking.values(lease_token=token, lease_expires_at=sa.bindparam("until")).returning(self._table)

"""What a stage tells its worker pool about each part of its queue.

A unit of work has up to three steps: `begin`, in the transaction that claims it; its task, on a thread and outside any
transaction; and `commit`, in one transaction with the other units that have ended and with the next claim.
"""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import LIVE_RANKS
from vedette.db.leases import Condition, Lease
from vedette.db.queue import Lanes
from vedette.db.tables.columns import Moment


class Ending:
    """What a task leaves for its consumer's `commit`."""

    def committed(self) -> None:
        """For counts and log fields, since `commit` may be rolled back and run again."""

    def salvage(self) -> None:
        """It could not be committed, even alone. This stores what cannot be had again."""


Task = Callable[[], Ending | None]
Begin = Callable[[sa.Connection, Sequence[Lease]], Sequence[Task]]
Claim = Callable[[sa.Connection, datetime, datetime, datetime, int], list[Lease]]  # as `Queue.claim`


@dataclass(frozen=True, eq=False)
class Consumer:
    """A part of a queue with threads of its own, so that a slow part holds up no other. It has `work` or `begin`."""

    table: sa.Table
    where: Callable[[Moment], Condition]
    work: Callable[[Lease], Ending | None] | None = None
    width: int = 1  # threads
    _: KW_ONLY
    begin: Begin | None = None  # gives a task for each lease, and a thread is free for each
    commit: Callable[[sa.Connection, Sequence[Any]], None] | None = None  # of its own kind of `Ending`
    prepare: Callable[[], None] | None = None  # before a claim: what `begin` needs, and is too slow for a transaction
    lock: str | None = None  # is taken before any row, by a consumer whose `begin` needs it
    claim: Claim | None = None  # in place of the queue's own
    room: Callable[[int], int] | None = None  # for how many more, beside so many that run. Default: up to `width`
    linger_seconds: float = 0  # that an ending waits for those of the same claim, to share their commit
    lanes: Lanes | None = None
    of_members: bool = False  # it takes members' rows alone, and they take turns in place of `lanes`
    batch: int = 1  # rows in one lease
    # Work that `where` holds back only for a moment, and for which a drain therefore stays.
    soon: Callable[[Moment], Condition] | None = None
    ranks: Sequence[int] = LIVE_RANKS
    look_seconds: float | None = None  # between looks for work that nobody announces, such as a retry that falls due

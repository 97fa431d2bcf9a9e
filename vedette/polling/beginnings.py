"""What is written, for many polls at once, in the transaction that claims them."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.core.names import is_members
from vedette.db import counters
from vedette.db.counters import Total
from vedette.db.database import among_values
from vedette.db.project import Project
from vedette.db.tables import Row, poll_runs, polls
from vedette.db.tables.columns import NOW
from vedette.polling import events
from vedette.polling.subscribers import Turning

_AFTER_A_REPAIR = ("config edit", "retry", "resumed")
_EVENTS_FOR_A_LISTING = 10_000


@dataclass(frozen=True)
class Beginning:
    run_id: int
    at: datetime
    earlier_events: Sequence[int]
    turning: Turning | None  # for a source of members


def begin_runs(connection: sa.Connection, project: Project, claimed: Sequence[Row]) -> dict[int, Beginning]:
    """By poll."""
    if not claimed:
        return {}
    dialect, now, sources = connection.dialect.name, project.now(), {poll.id: poll.source for poll in claimed}
    ids = {"values": list(sources)}
    # A poll that is cut short must not leave these standing.
    if vouching := [poll.id for poll in claimed if poll.listed_completely or poll.state_rule is not None]:
        connection.execute(_doubting(dialect), {"values": vouching})
    events.try_again(connection, [poll.id for poll in claimed if poll.due_reason in _AFTER_A_REPAIR])
    with_events = events.polls_with_events(connection, sources)
    for poll_id in connection.scalars(_cutting_off(dialect), ids).all():
        counters.count(connection, Total.POLLS_FAILED, source=sources[poll_id], status="interrupted")
    beginnings = {}
    started = connection.execute(_starting(dialect), ids | {"now": now, "dagster": project.dagster_run_id})
    for run in started.all():
        run_id, poll_id = run.id, run.poll_id
        waiting = events.waiting_ids(connection, poll_id, _EVENTS_FOR_A_LISTING) if poll_id in with_events else ()
        turning = Turning.of(connection, sources[poll_id]) if is_members(sources[poll_id]) else None
        beginnings[poll_id] = Beginning(run_id, now, waiting, turning)
        counters.count(connection, Total.POLLS_STARTED, source=sources[poll_id])
    return beginnings


@functools.cache
def _doubting(dialect: str) -> sa.Update:
    return polls.update().where(among_values(dialect, polls.c.id)).values(listed_completely=False, state_rule=None)


@functools.cache
def _cutting_off(dialect: str) -> sa.Executable:
    is_running = poll_runs.c.status == sa.literal_column("'running'")  # as its index has it
    cutting = poll_runs.update().where(among_values(dialect, poll_runs.c.poll_id), is_running)
    return cutting.values(status="interrupted").returning(poll_runs.c.poll_id)


@functools.cache
def _starting(dialect: str) -> sa.Executable:
    columns: dict[str, Any] = {"poll_id": polls.c.id, "reason": polls.c.due_reason, "status": sa.literal("running")}
    columns |= {"started_at": NOW, "dagster_run_id": sa.bindparam("dagster", type_=sa.Text)}
    runs = sa.select(*columns.values()).where(among_values(dialect, polls.c.id))
    return poll_runs.insert().from_select(list(columns), runs).returning(poll_runs.c.id, poll_runs.c.poll_id)

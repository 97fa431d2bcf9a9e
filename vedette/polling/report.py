"""When each poll is next due and why, and what has stopped."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypedDict

import sqlalchemy as sa

from vedette.core.domain import PollStatus
from vedette.db.project import Project
from vedette.db.rows import from_row
from vedette.db.tables import Row, polls, stops
from vedette.stops.state import IS_OPEN

_IDLE = (PollStatus.PAUSED, PollStatus.STOPPED)
_UNWATCHED = "Every watch of the source has stopped."


class StopReport(TypedDict):
    cause: str
    reason: str
    since: datetime


class PollReport(TypedDict):
    scope: str
    status: str
    last_run_at: datetime | None
    last_success_at: datetime | None
    next_run_at: datetime | None
    next_run_reason: str | None
    interval_seconds: float | None
    stop_reason: str | None
    failures: int
    error: str | None
    warnings: list[str]
    missed_events: int


@dataclass(frozen=True)
class IdleSource:
    status: str
    idle: int
    polls: int
    reason: str | None  # of one of them


class Stops:
    def __init__(self, connection: sa.Connection) -> None:
        self._open: dict[tuple[str | None, ...], list[Row]] = defaultdict(list)
        for row in connection.execute(stops.select().where(IS_OPEN).order_by(stops.c.id)):
            self._open[row.watch, row.source, row.scope].append(row)

    def of(self, watch: str | None = None, source: str | None = None, scope: str | None = None) -> StopReport | None:
        if not (rows := self._open.get((watch, source, scope))):
            return None
        return {"cause": rows[0].cause, "reason": " ".join(row.reason for row in rows), "since": rows[0].stopped_at}

    def why_idle(self, poll: Row) -> str | None:
        if poll.status == PollStatus.PAUSED:
            stop = self.of(source=poll.source, scope=poll.scope) or self.of(source=poll.source)
            return stop["reason"] if stop else _UNWATCHED
        return poll.last_error if poll.status == PollStatus.STOPPED else None


def describe_poll(poll: Row, stops: Stops) -> PollReport:
    return from_row(
        PollReport,
        poll,
        next_run_at=poll.due_at,
        next_run_reason=poll.due_reason,
        interval_seconds=poll.interval_seconds and round(poll.interval_seconds, 1),
        stop_reason=stops.why_idle(poll),
        failures=poll.attempts,
        error=poll.last_error,
        warnings=[*(poll.warnings or []), *filter(None, [poll.alarm])],
    )


def idle_sources(connection: sa.Connection, stops: Stops) -> dict[str, IdleSource]:
    """The sources of which some polls are paused or stopped."""
    counting = sa.select(polls.c.source, polls.c.status, sa.func.count(), sa.func.min(polls.c.id))
    counts: Sequence[Any] = connection.execute(counting.group_by(polls.c.source, polls.c.status)).all()
    totals: Counter[str] = Counter()
    idle: Counter[str] = Counter()
    for source, status, count, _ in counts:
        totals[source] += count * (status != PollStatus.PARKED)
        idle[source] += count * (status in _IDLE)
    examples = polls.select().where(polls.c.id.in_([first for _, status, _, first in counts if status in _IDLE]))
    return {
        poll.source: IdleSource(poll.status, idle[poll.source], totals[poll.source], stops.why_idle(poll))
        for poll in connection.execute(examples.order_by(polls.c.status))
    }


def warnings_of(project: Project, sources: Collection[str]) -> list[str]:
    noted = polls.select().where(polls.c.warnings.is_not(None))
    with project.database.read() as connection:
        return [
            f"Warning: {f'{poll.source} {poll.scope}'.strip()}: {warning}"
            for poll in connection.execute(noted.order_by(polls.c.id))
            if poll.source in sources and poll.status != PollStatus.PARKED
            for warning in poll.warnings
        ]

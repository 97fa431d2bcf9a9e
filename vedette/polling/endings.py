"""Writes what polls came to and when each is next due, for many at once."""

import functools
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from vedette.core import logs
from vedette.core.clock import back_off
from vedette.core.domain import PollStatus
from vedette.core.text import plural
from vedette.db import counters
from vedette.db.counters import Total
from vedette.db.database import among_values
from vedette.db.leases import RELEASED, Lease, LeaseLost
from vedette.db.project import Project
from vedette.db.tables import poll_runs, polls
from vedette.db.updates import update_many
from vedette.evaluators.rules.settled_cells import retry_if_settled
from vedette.holds.state import close_hold
from vedette.polling import events
from vedette.polling.adaptive import Rhythms
from vedette.polling.alarms import raise_alarm
from vedette.polling.beginnings import Beginning
from vedette.polling.hosts import keep_gap
from vedette.polling.schedule import COOLDOWN_WITHOUT_HINT, Columns, Finding, plan
from vedette.polling.subscribers import note_failure, turn_over
from vedette.polling.targets import schedule_found
from vedette.queues.consumers import Ending
from vedette.sources.base import Cursor, FoundPage, SourceBusy
from vedette.stops.state import hold_stops

_FAILURES = ("failed", "partial")
_LONGEST_EVENT_WAIT = timedelta(minutes=15)
_LONGEST_SITEMAP_WAIT = timedelta(hours=1)  # so that its `lastmod` is seen before a page is due anyway


@dataclass(frozen=True)
class PollEnding(Ending):
    lease: Lease
    beginning: Beginning
    at: datetime
    status: str  # the run's
    finding: Finding
    columns: Columns  # the poll's, apart from its schedule
    cursor: Cursor | None
    checked: int
    versions: dict[str, int]
    has_listed: bool  # if not, an event brought it forward, and its listing keeps its own time
    found: Mapping[str, FoundPage] | None  # by a sitemap
    window: Collection[str] | None  # the ids that a feed or the like showed, if a member's watch begins with it
    hold_id: int | None
    alarm: str | None
    rate_limits: int
    count: Callable[[], None]

    def committed(self) -> None:
        self.count()
        fault = self.finding.message if self.status in _FAILURES else None
        logs.note(decision=self.status, cursor_after=self.cursor, error=fault)


def end_runs(connection: sa.Connection, project: Project, endings: Sequence[PollEnding]) -> None:
    """Raises `LeaseLost` unless every lease holds."""
    # Planning may take the lock on stops, which comes before any poll's row.
    if any(each.beginning.turning and each.beginning.turning.leaving for each in endings):
        hold_stops(connection)
    rhythms = Rhythms(connection)
    planned = [_planned(connection, project, rhythms, ending) for ending in endings]
    ids = [ending.lease.row.id for ending in endings]
    held = {
        row.lease_token: row.status for row in connection.execute(_holding(connection.dialect.name), {"values": ids})
    }
    for ending, columns in zip(endings, planned, strict=True):
        if (status := held.get(ending.lease.token)) is None:
            raise LeaseLost
        if status != PollStatus.ACTIVE:  # it was paused while it ran
            columns["due_at"] = None
    update_many(connection, polls, planned)
    update_many(connection, poll_runs, [_run(ending) for ending in endings])
    # Asked after the rows are written, so an event that commits later finds the new due time.
    with_events = events.polls_with_events(connection, ids)
    for ending in endings:
        poll, error = ending.lease.row, ending.finding.error
        retry_if_settled(connection, project.config, poll, ending.cursor, ending.at)
        _count(connection, ending)
        if ending.beginning.turning and error:
            note_failure(connection, ending.beginning.turning)
        elif ending.beginning.turning:
            turn_over(connection, poll, ending.beginning.run_id, ending.beginning.turning, ending.window, ending.at)
        if ending.found:
            schedule_found(connection, project.file, poll, ending.found, is_complete=ending.status == "ok")
        if poll.id in with_events and not isinstance(error, SourceBusy):
            wait = back_off(poll.attempts + 1, COOLDOWN_WITHOUT_HINT, _LONGEST_EVENT_WAIT) if error else timedelta(0)
            events.bring_forward(connection, poll.id, ending.at + wait)


def _planned(connection: sa.Connection, project: Project, rhythms: Rhythms, ending: PollEnding) -> Columns:
    config, poll, finding, now = project.config, ending.lease.row, ending.finding, ending.at
    columns = {"id": poll.id, **ending.columns, **RELEASED, **plan(connection, config, rhythms, poll, finding, now)}
    if columns["due_at"] and not (ending.has_listed or finding.error or finding.state):
        columns["due_at"] = poll.scheduled_at
    if ending.found and columns["due_at"] and not config.sources[poll.source].cron:
        columns["due_at"] = min(columns["due_at"], now + _LONGEST_SITEMAP_WAIT)
    if "warnings" in columns:
        unread = _unread_events(connection, poll.id) if config.sources[poll.source].webhook else []
        columns["warnings"] = columns["warnings"] + unread or None
    if ending.alarm:
        raise_alarm(connection, poll.id, ending.alarm, now)
    if ending.hold_id:
        close_hold(connection, config, ending.hold_id, now)
    keep_gap(connection, config.hosts, poll.host, now)
    return columns


def _unread_events(connection: sa.Connection, poll_id: int) -> list[str]:
    count, fault = events.set_aside(connection, poll_id)
    kept = f"{plural(count, 'event')} could not be read. An edit of the source tries again. Latest: {fault}"
    return [kept] if count else []


@functools.cache
def _holding(dialect: str) -> sa.Select[Any, Any]:
    held = sa.select(polls.c.lease_token, polls.c.status).where(among_values(dialect, polls.c.id))
    return held.with_for_update(key_share=True)


def _run(ending: PollEnding) -> Columns:
    run = {"id": ending.beginning.run_id, "status": ending.status, "finished_at": ending.at, "checked": ending.checked}
    if not (ending.versions or ending.finding.message):
        return run  # most find nothing, and their cursors would be most of the table
    run |= {"error": ending.finding.message, "changed": sum(ending.versions.values()), "summary": ending.versions}
    return run | {"cursor_before": ending.lease.row.cursor, "cursor_after": ending.cursor}


def _count(connection: sa.Connection, ending: PollEnding) -> None:
    source, has_failed = ending.lease.row.source, ending.status in _FAILURES
    ending.lease.count_ends(connection, has_failed=has_failed)
    if has_failed:
        counters.count(connection, Total.POLLS_FAILED, source=source, status=ending.status)
    else:
        counters.count(connection, Total.POLLS_SUCCEEDED, source=source)
    counters.count(connection, Total.RATE_LIMITS, ending.rate_limits, by="source")
    counters.count_duration(connection, ending.at - ending.beginning.at, kind="poll", name=source)

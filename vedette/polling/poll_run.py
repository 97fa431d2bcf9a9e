"""One poll, from its claim to its next due time."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from typing import Any, get_args

import sqlalchemy as sa

from vedette.core import logs
from vedette.core.clock import back_off
from vedette.core.domain import ChangeKind, PollStatus
from vedette.core.text import digest, plural
from vedette.db import counters
from vedette.db.counters import Total
from vedette.db.items import stored_items
from vedette.db.leases import Lease
from vedette.db.project import Project
from vedette.db.tables import poll_runs, polls
from vedette.evaluators.rules.settled_cells import retry_if_settled
from vedette.mirror.lookup import StoredObjects
from vedette.mirror.objects import Listing, Mirror
from vedette.mirror.versions import History
from vedette.polling import events
from vedette.polling.alarms import raise_alarm
from vedette.polling.hosts import keep_gap
from vedette.polling.intake import Intake
from vedette.polling.schedule import COOLDOWN_WITHOUT_HINT, Finding, plan
from vedette.polling.states import NO_STATE, StateError, state_in_force
from vedette.sources.base import EventReader, Fetch, SourceBusy, SourceError
from vedette.sources.factory import open_source
from vedette.sources.waits import Waits, noting

_LONGEST_EVENT_WAIT = timedelta(minutes=15)
_EVENTS_FOR_A_LISTING = 10_000
_FAILURES = ("failed", "partial")
_AFTER_A_REPAIR = ("config edit", "retry", "resumed")
_CUTTING_OFF = (
    poll_runs.update()
    .where(poll_runs.c.poll_id == sa.bindparam("poll"), sa.text("status = 'running'"))
    .values(status="interrupted")
)
_STARTING = poll_runs.insert().returning(poll_runs.c.id)
_ENDING = poll_runs.update().where(poll_runs.c.id == sa.bindparam("run"))
_STATUS = sa.select(polls.c.status).where(polls.c.id == sa.bindparam("poll")).with_for_update(key_share=True)


class PollRun:
    """Fetches through the source, stores through the mirror, and sets the next due time."""

    def __init__(self, project: Project, lease: Lease, count: Callable[..., None]) -> None:
        self._project = project
        self._lease = lease
        self._poll = poll = lease.row
        self._count = partial(count, poll.source)
        self._config = project.config.sources[poll.source]
        self._source = open_source(project.file, poll.source, poll.scope)
        self._origin = digest(self._source.origin)[:16]
        self._extraction = digest(self._source.extraction)[:16]
        self._is_baseline = self._config.is_polled and poll.origin != self._origin
        cursor = poll.cursor if not self._is_baseline and poll.recipe == self._extraction else None
        self._intake = Intake(project, lease, cursor, self._count)
        self._fetch = self._prepare_fetch()
        # An event brings a poll forward. If the source can act on the event alone, its listing keeps its own time.
        # After a failure it lists all the same, since only a listing can show that the trouble is over.
        is_early = poll.scheduled_at is not None and poll.scheduled_at > self._fetch.now and not poll.attempts
        self._lists = self._is_baseline or not (is_early and isinstance(self._source, EventReader))
        self._earlier_events: Sequence[int] = ()
        self._missed_events = 0
        self._waits = Waits()

    def run(self) -> None:
        mirror = self._start()
        logs.note(run_id=str(mirror.history.poll_run_id), cursor_before=self._poll.cursor)
        try:
            with noting(self._waits):
                self._take_all(mirror)
        except SourceError as error:
            self._finish(mirror, error)
        else:
            self._finish(mirror, None)

    def _prepare_fetch(self) -> Fetch:
        poll, now, interval = self._poll, self._project.now(), self._config.listing_interval
        stored = StoredObjects(self._project.database, poll.source, poll.scope)
        wants_everything = not self._intake.cursor
        if interval and not wants_everything:
            is_due = poll.listed_at is None or now - poll.listed_at >= interval or bool(poll.empty_since)
            # The listing that confirms a deletion need not wait for the interval.
            wants_everything = is_due or (poll.listed_completely and bool(stored.missing_ids(limit=1)))
        is_judged = any(watch.existing == "judge" for watch in self._project.config.watches_of(poll.source).values())
        return Fetch(
            self._intake.cursor or {},
            now,
            stored=stored,
            wants_everything=wants_everything,
            is_silent=self._is_baseline and not is_judged,
            unfinished=(poll.cursor or {}) if poll.origin is None else None,
            earlier=(poll.cursor or {}) if poll.origin is not None else {},
        )

    def _start(self) -> Mirror:
        poll = self._poll
        with self._project.write() as connection:
            self._lease.update(connection, listed_completely=False, state_rule=None)
            if poll.due_reason in _AFTER_A_REPAIR:
                events.try_again(connection, poll.id)
            self._earlier_events = events.waiting_ids(connection, poll.id, _EVENTS_FOR_A_LISTING)
            cut_off = connection.execute(_CUTTING_OFF, {"poll": poll.id}).rowcount
            counters.count(connection, Total.POLLS_FAILED, cut_off, source=poll.source, status="interrupted")
            counters.count(connection, Total.POLLS_STARTED, source=poll.source)
            start = {"poll_id": poll.id, "reason": poll.due_reason, "status": "running", "started_at": self._fetch.now}
            start |= {"cursor_before": poll.cursor, "dagster_run_id": self._project.dagster_run_id}
            run_id: int = connection.execute(_STARTING, start).scalar_one()
        listing = Listing.USUAL if not self._is_baseline else Listing.EDITED if poll.origin else Listing.FIRST
        history = History(poll.id, run_id, self._project.config.watches_of(poll.source))
        return Mirror(poll.source, self._source, history, self._extraction, listing)

    def _take_all(self, mirror: Mirror) -> None:
        source, intake, fetch = self._source, self._intake, self._fetch
        if not isinstance(source, EventReader):
            intake.take_listing_for_events(source, mirror, fetch, self._earlier_events)
            if not self._earlier_events:
                self._count_as_missed(self._news)
        elif self._is_baseline:
            intake.take_listing(source, mirror, fetch)
            intake.take_events_singly(source, replace(mirror, listing=Listing.USUAL), fetch)
        else:
            self._follow_events(source, mirror)

    def _follow_events(self, reader: EventReader, mirror: Mirror) -> None:
        intake, fetch = self._intake, self._fetch
        try:
            intake.take_events(reader, mirror, fetch)
        except SourceBusy:
            raise
        except SourceError:
            # A listing tells an outage, which the events wait out, from an event that will always fail.
            self._lists = True
            intake.take_listing(self._source, mirror, fetch)
            intake.take_events_singly(reader, mirror, fetch)
            return
        if self._lists:
            announced = self._news
            intake.take_listing(self._source, mirror, fetch)
            self._count_as_missed(self._news - announced)

    def _count_as_missed(self, changes: int) -> None:
        # The edit may be the one that added the webhook.
        if self._config.webhook and self._poll.due_reason != "config edit":
            self._missed_events = changes

    def _finish(self, mirror: Mirror, error: SourceError | None) -> None:
        project, fetch, intake, now = self._project, self._fetch, self._intake, self._project.now()
        faults = fetch.skipped.lines() or list(filter(None, [intake.emptiness.message]))
        problems = [str(error)] if error else faults or [fetch.stop_reason or ""]
        message = project.safe_message(" ".join(problems)) or None
        status = "failed" if error else "partial" if faults else "unchanged" if fetch.unchanged else "ok"
        index, state_fault = self._state()
        finding = Finding(
            error=error,
            message=message,
            is_over=fetch.stop_reason is not None,
            has_changed=bool(self._news),
            fresh_for=fetch.fresh_for,
            state=None if index in (None, NO_STATE) else self._config.states[index or 0],
            is_one_object=self._source.is_one_object,
        )
        with project.write() as connection:
            outcome = self._outcome(error, message, now) | {
                "state_rule": index,
                "alarm": state_fault,
                "scheduled_at": None,
            }
            if "warnings" in outcome:
                unread = self._unread_events(connection) if self._config.webhook else []
                outcome["warnings"] = outcome["warnings"] + unread or None
            if fetch.alarm:
                raise_alarm(connection, self._poll.id, project.safe_message(fetch.alarm), now)
            outcome |= self._schedule(connection, finding, now)
            self._lease.finish(connection, has_failed=status in _FAILURES, **intake.finish(connection), **outcome)
            retry_if_settled(connection, project.config, self._poll, intake.cursor, now)
            self._count_end(connection, status, error, now)
            # Asked after the row is written, so an event that commits later finds the new due time.
            if not isinstance(error, SourceBusy) and events.waiting_ids(connection, self._poll.id, limit=1):
                wait = back_off(self._poll.attempts + 1, COOLDOWN_WITHOUT_HINT, _LONGEST_EVENT_WAIT) if error else None
                events.bring_forward(connection, self._poll.id, now + (wait or timedelta(0)))
            end = {"status": status, "finished_at": now, "error": message, "cursor_after": intake.cursor}
            found = {"checked": intake.checked, "changed": intake.versions.total(), "summary": dict(intake.versions)}
            connection.execute(_ENDING, {"run": mirror.history.poll_run_id, **end, **found})
        self._count(polls=1, failed_polls=bool(error), skipped_rows=fetch.skipped.count)
        self._count(missed_events=self._missed_events)
        logs.note(decision=status, cursor_after=intake.cursor, error=message if status in _FAILURES else None)

    def _count_end(self, connection: sa.Connection, status: str, error: SourceError | None, now: datetime) -> None:
        source = self._poll.source
        if status in _FAILURES:
            counters.count(connection, Total.POLLS_FAILED, source=source, status=status)
        else:
            counters.count(connection, Total.POLLS_SUCCEEDED, source=source)
        limits = self._waits.rate_limits + isinstance(error, SourceBusy)
        counters.count(connection, Total.RATE_LIMITS, limits, by="source")
        counters.count_duration(connection, now - self._fetch.now, kind="poll", name=source)

    def _outcome(self, error: SourceError | None, message: str | None, now: datetime) -> dict[str, Any]:
        poll, fetch, safe = self._poll, self._fetch, self._project.safe_message
        outcome: dict[str, Any] = {"last_run_at": now, "missed_events": poll.missed_events + self._missed_events}
        if self._news or poll.last_change_at is None:
            outcome["last_change_at"] = now
        if error:
            return outcome | {"last_error": message, "attempts": poll.attempts + 1}
        if not self._lists:
            return outcome | {"last_error": message or poll.last_error, "listed_completely": poll.listed_completely}
        outcome |= {"last_error": message, "attempts": 0, "origin": self._origin, "last_success_at": now}
        outcome["listed_completely"] = fetch.proves_absence if fetch.is_complete else poll.listed_completely
        if fetch.wants_everything:
            outcome["listed_at"] = now
        if not fetch.unchanged:
            outcome["warnings"] = list(map(safe, fetch.warnings.lines()))
        return outcome

    def _state(self) -> tuple[int | None, str | None]:
        """The index of the state rule in force, or else why it is unknown."""
        poll, rules = self._poll, self._config.states
        if not rules or (poll.state_rule is not None and not self._intake.versions):
            return poll.state_rule, None
        with self._project.database.read() as connection:
            try:
                return state_in_force(rules, stored_items(connection, [poll.source], poll.scope)), None
            except StateError as error:
                return None, self._project.safe_message(error)

    def _schedule(self, connection: sa.Connection, finding: Finding, now: datetime) -> dict[str, Any]:
        config, poll = self._project.config, self._poll
        columns = plan(connection, config, poll, finding, now)
        keep_gap(connection, config.hosts, poll.host, now)
        if due_at := columns["due_at"]:
            if not self._lists and not finding.error and not finding.state:
                due_at = poll.scheduled_at
            # It may have been paused while it ran.
            columns["due_at"] = due_at if connection.scalar(_STATUS, {"poll": poll.id}) == PollStatus.ACTIVE else None
        return columns

    def _unread_events(self, connection: sa.Connection) -> list[str]:
        count, fault = events.set_aside(connection, self._poll.id)
        kept = f"{plural(count, 'event')} could not be read. An edit of the source tries again. Latest: {fault}"
        return [kept] if count else []

    @property
    def _news(self) -> int:
        return sum(self._intake.versions[kind] for kind in get_args(ChangeKind))

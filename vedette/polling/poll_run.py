"""One poll: fetches through the source, stores through the mirror, and says what it came to."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from typing import Any, get_args

from vedette.core import logs
from vedette.core.domain import ChangeKind, PollStatus
from vedette.core.text import digest
from vedette.db.items import stored_items
from vedette.db.leases import Lease
from vedette.db.project import Project
from vedette.mirror.lookup import StoredObjects
from vedette.mirror.objects import Listing, Mirror
from vedette.mirror.versions import Audience, History
from vedette.polling.beginnings import Beginning
from vedette.polling.capacity import Capacity
from vedette.polling.endings import PollEnding, end_runs
from vedette.polling.intake import Intake
from vedette.polling.schedule import Finding
from vedette.polling.states import NO_STATE, StateError, state_in_force
from vedette.polling.subscribers import Subscribers
from vedette.polling.targets import Found
from vedette.polling.transactions import Transactions
from vedette.sources.base import EventReader, Fetch, SourceBusy, SourceError
from vedette.sources.factory import open_source
from vedette.sources.waits import Waits
from vedette.sources.web.conditional import to_read_again

_KINDS_OF_NEWS = get_args(ChangeKind)


class PollRun:
    def __init__(self, project: Project, lease: Lease, beginning: Beginning, count: Callable[..., None]) -> None:
        self._project = project
        self._lease = lease
        self._beginning = beginning
        self._poll = poll = lease.row
        self._count = partial(count, poll.source)
        self._config = project.config.sources[poll.source]
        self._file = project.file_of("sources", poll.source)
        self._safe = partial(project.safe_message, file=self._file)
        self._source = open_source(self._file, poll.source, poll.scope)
        self._origin = digest(self._source.origin)[:16]
        self._extraction = digest(self._source.extraction)[:16]
        has_appeared = poll.found == Found.NEW and poll.origin is None
        self._is_baseline = self._config.is_polled and poll.origin != self._origin and not has_appeared
        cursor = poll.cursor if not self._is_baseline and poll.recipe == self._extraction else None
        # Of a feed, only the document says which of the stored objects a new watch finds there.
        is_joined = beginning.turning and beginning.turning.joining and poll.origin and not self._source.is_one_object
        cursor = to_read_again(cursor) if cursor and is_joined else cursor
        self._watches = project.config.watches_of(poll.source)
        self._reader = self._source if isinstance(self._source, EventReader) else None
        # A poll that stops or revives takes the lock on stops, which must come before its own row.
        may_stop = self._config.states or (beginning.turning and beginning.turning.leaving)
        self._transactions = Transactions(project, may_share=not (may_stop or poll.status == PollStatus.STOPPED))
        self._intake = Intake(project, self._transactions, lease, cursor, self._count)
        self._intake.shown = set() if is_joined else None
        self._fetch = self._prepare_fetch()
        # An event brings a poll forward. If the source can act on the event alone, its listing keeps its own time.
        # After a failure it lists all the same, since only a listing can show that the trouble is over.
        is_early = poll.scheduled_at is not None and poll.scheduled_at > self._fetch.now and not poll.attempts
        self._lists = self._is_baseline or not (is_early and self._reader)
        self._missed_events = 0
        self._waits = Waits()

    def run(self, capacity: Capacity) -> PollEnding | None:
        """It leaves its ending to be committed along with others, unless that went with what it stored."""
        logs.note(run_id=str(self._beginning.run_id), cursor_before=self._poll.cursor)
        with self._transactions, capacity.going_out(self._waits):
            ending = self._ending(self._take_all())
            if not self._transactions.last:
                return ending
            end_runs(self._transactions.last, self._project, [ending])
        ending.committed()
        return None

    def _prepare_fetch(self) -> Fetch:
        poll, now, interval = self._poll, self._beginning.at, self._config.listing_interval
        stored = StoredObjects(self._project.database, poll.source, poll.scope)
        wants_everything = not self._intake.cursor
        if interval and not wants_everything:
            is_due = poll.listed_at is None or now - poll.listed_at >= interval or bool(poll.empty_since)
            # The listing that confirms a deletion need not wait for the interval.
            wants_everything = is_due or (poll.listed_completely and bool(stored.missing_ids(limit=1)))
        is_judged = any(watch.existing == "judge" for watch in self._watches.values())
        return Fetch(
            self._intake.cursor or {},
            now,
            stored=stored,
            wants_everything=wants_everything,
            is_silent=self._is_baseline and not is_judged,
            unfinished=(poll.cursor or {}) if poll.origin is None else None,
            earlier=(poll.cursor or {}) if poll.origin is not None else {},
            noise=poll.noise,
        )

    def _take_all(self) -> SourceError | None:
        poll, source, intake, fetch = self._poll, self._source, self._intake, self._fetch
        listing = Listing.USUAL if not self._is_baseline else Listing.EDITED if poll.origin else Listing.FIRST
        subscribed, named = Subscribers(self._file, poll.source), Audience(self._watches)
        history = History(poll.id, self._beginning.run_id, subscribed if poll.turn else lambda _: named)
        mirror = Mirror(poll.source, source, history, self._extraction, listing)
        try:
            if not self._reader:
                intake.take_listing_for_events(source, mirror, fetch, self._beginning.earlier_events)
                if not self._beginning.earlier_events:
                    self._count_as_missed(self._news)
            elif self._is_baseline:
                intake.take_listing(source, mirror, fetch)
                intake.take_events_singly(self._reader, replace(mirror, listing=Listing.USUAL), fetch)
            else:
                self._follow_events(self._reader, mirror)
        except SourceError as error:
            return error
        return None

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

    def _ending(self, error: SourceError | None) -> PollEnding:
        fetch, intake, now = self._fetch, self._intake, self._project.now()
        faults = fetch.skipped.lines() or list(filter(None, [intake.emptiness.message]))
        problems = [str(error)] if error else faults or [fetch.stop_reason or ""]
        message = self._safe(" ".join(problems)) if any(problems) else None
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
        state = {"state_rule": index, "alarm": state_fault, "scheduled_at": None}
        counts = {"skipped_rows": fetch.skipped.count, "missed_events": self._missed_events}
        return PollEnding(
            self._lease,
            self._beginning,
            now,
            status,
            finding,
            intake.columns() | self._outcome(error, message, now) | state,
            intake.cursor,
            intake.checked,
            dict(intake.versions),
            has_listed=self._lists,
            found=None if error else fetch.found,
            window=intake.shown if fetch.is_window and not (fetch.is_complete or fetch.unchanged) else None,
            hold_id=intake.hold_id,
            alarm=fetch.alarm and self._safe(fetch.alarm),
            rate_limits=self._waits.rate_limits + isinstance(error, SourceBusy),
            count=partial(self._count, polls=1, failed_polls=bool(error), **counts),
        )

    def _outcome(self, error: SourceError | None, message: str | None, now: datetime) -> dict[str, Any]:
        poll, fetch, safe = self._poll, self._fetch, self._safe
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
        with self._transactions.read() as connection:
            try:
                items = stored_items(connection, [poll.source], poll.scope)
                return state_in_force(rules, self._project.config.lists, items), None
            except StateError as error:
                return None, self._project.safe_message(error)

    @property
    def _news(self) -> int:
        return sum(self._intake.versions[kind] for kind in _KINDS_OF_NEWS)

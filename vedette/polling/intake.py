"""Takes a source's pages into the mirror: those that its events call for, and those of its listing."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

from vedette.db.leases import Lease
from vedette.db.project import Project
from vedette.db.tables import objects
from vedette.db.tallies import OBJECTS, total_of
from vedette.holds import state as holds
from vedette.mirror.dates import warn_of_unreadable_dates
from vedette.mirror.field_names import note_fields
from vedette.mirror.form import Form
from vedette.mirror.objects import Listing, Mirror
from vedette.polling import events
from vedette.polling.emptiness import Emptiness, weigh_emptiness
from vedette.polling.read_ahead import ReadAhead
from vedette.polling.transactions import Transactions
from vedette.polling.updates import Updates
from vedette.sources.base import (
    Cursor,
    Event,
    EventReader,
    Fetch,
    Page,
    Source,
    SourceBusy,
    SourceError,
    guarded,
    read_pages,
)
from vedette.sources.scratch import IdSet

_EVENTS_AT_ONCE = 100


class Intake:
    def __init__(
        self,
        project: Project,
        transactions: Transactions,
        lease: Lease,
        cursor: Cursor | None,
        count: Callable[..., None],
    ) -> None:
        self._project = project
        self._transactions = transactions
        self._lease = lease
        self._count = count
        # A poll that was cut short leaves what it found, since the rest of its changes may be too few to show it again.
        unfinished = dict(lease.row.unfinished_form or {})
        self.hold_id: int | None = unfinished.pop("hold_id", None)
        self._form = Form(**unfinished)
        self._is_cut_short = False
        self.cursor = cursor
        self.unsaved: dict[str, Any] = {}  # columns of the poll, for its next commit
        self.checked = 0
        self.shown: set[str] | None = None  # the ids of the listing, if this is set before it
        self.versions: Counter[str] = Counter()
        self.emptiness = Emptiness(lease.row.empty_since)

    def take_events(self, source: EventReader, mirror: Mirror, fetch: Fetch) -> None:
        """Fetches what the waiting events name. After a failure they go on waiting."""
        for batch in self._waiting(fetch, _EVENTS_AT_ONCE):
            self._take_batch(source, mirror, fetch, batch)

    def take_events_singly(self, source: EventReader, mirror: Mirror, fetch: Fetch) -> None:
        """For a source that is known to be well: an event that fails is at fault, and must not hold up the rest."""
        for batch in self._waiting(fetch, 1):
            try:
                self._take_batch(source, mirror, fetch, batch)
            except SourceBusy:
                raise
            except SourceError as error:
                fetch.skipped.add(f"An event could not be followed up: {error}")
                self._settle([batch[0].number], str(error))

    def take_listing_for_events(
        self, source: Source[Any], mirror: Mirror, fetch: Fetch, waiting: Sequence[int]
    ) -> None:
        """A listing answers the events that came before it."""
        self.take_listing(source, mirror, fetch)
        if waiting:
            self._settle(waiting)

    def take_listing(self, source: Source[Any], mirror: Mirror, fetch: Fetch) -> None:
        could_miss_any = not mirror.is_baseline or bool(self._known_ids(mirror, after=""))
        checked_before = self.checked
        with closing(IdSet()) as listed:
            with self._updating(mirror, fetch) as updates, closing(ReadAhead(read_pages(source, fetch))) as pages:
                for page in pages:
                    if page.is_last:
                        self._transactions.share_the_rest()
                    warn_of_unreadable_dates(source, page.records, fetch.warnings)
                    self._store(mirror, page, updates, pages.start_on_next if page.allows_read_ahead else None)
                    if could_miss_any:
                        listed.add([*page.unchanged_ids, *(record.item.id for record in page.records)])
                    if self.shown is not None:
                        self.shown.update(page.unchanged_ids, (record.item.id for record in page.records))

            was_doubted, self.emptiness = bool(self.emptiness.since), Emptiness()
            if self.checked == checked_before and (was_doubted or not fetch.unchanged):
                with self._transactions.read() as connection:
                    self.emptiness = weigh_emptiness(connection, mirror, self._lease.row, fetch)
                fetch.has_gaps |= bool(self.emptiness.since)
            if not fetch.proves_absence:
                return
            # What the last listing lacked and this one has brought back is no longer marked.
            if self._lease.row.listed_completely:
                self._delete_missing(mirror, fetch, is_silent=mirror.listing == Listing.FIRST)
            if could_miss_any and (was_doubted or not fetch.unchanged):
                self._mark_missing(mirror, listed)
            if mirror.is_baseline:  # these belong to the path or key that the source had before
                self._delete_missing(mirror, fetch, is_silent=True)

    def columns(self) -> dict[str, Any]:
        """Of the poll, for its last transaction."""
        form = asdict(self._form) if self._is_cut_short and self._form else None
        return self.unsaved | {"unfinished_form": form, "empty_since": self.emptiness.since}

    def _waiting(self, fetch: Fetch, at_once: int) -> Iterator[list[Event]]:
        """It ends with the events that came after the poll began, so a steady stream cannot keep a poll going."""
        while True:
            with self._transactions.read() as connection:
                rows = events.waiting_events(connection, self._lease.row.id, at_once)
            if rows:
                yield [Event(row.id, row.payload, row.received_at) for row in rows]
            if not rows or rows[-1].received_at > fetch.now:
                return

    def _take_batch(self, source: EventReader, mirror: Mirror, fetch: Fetch, batch: list[Event]) -> None:
        with self._updating(mirror, fetch) as updates:
            for page in guarded(source.pages_for_events(batch, fetch)):
                self._store(mirror, page, updates)
        self._settle([event.number for event in batch])

    @contextmanager
    def _updating(self, mirror: Mirror, fetch: Fetch) -> Iterator[Updates]:
        """What was read before a failure is stored all the same, or one bad file would hide the others' changes."""
        with closing(Updates()) as updates:
            try:
                yield updates
            except SourceError:
                self._is_cut_short = True
                self._store_updates(mirror, fetch, updates)
                raise
            self._store_updates(mirror, fetch, updates)

    def _store(
        self, mirror: Mirror, page: Page, updates: Updates, before_commit: Callable[[], None] | None = None
    ) -> None:
        versions: Counter[str] = Counter()
        updates.survey.listed += len(page.unchanged_ids)
        if page.records or page.settled_events or page.unread_events:
            with self._committing() as connection:
                now = self._project.now()
                versions, later = mirror.store(connection, page.records, updates.survey, updates.object_ids, now)
                source = mirror.source
                note_fields(connection, self._lease.row.id, source.settings_digest, source.config, page.records)
                if later or updates:
                    updates.add(later, page)
                else:
                    self._advance(connection, mirror, page)
                if before_commit:
                    before_commit()
        elif updates:
            updates.add([], page)
        else:
            self._advance(None, mirror, page)
        self._tally(versions, checked=len(page.records) + len(page.unchanged_ids))

    def _store_updates(self, mirror: Mirror, fetch: Fetch, updates: Updates) -> None:
        if not updates:
            return
        with self._transactions.read() as connection:
            known = self._known(connection, mirror)
            is_sample = fetch.is_complete or fetch.is_window or self._is_cut_short
            could_differ = updates.survey.listed if is_sample else known
            form = updates.survey.form(
                could_differ, lambda at: mirror.count(connection, objects.c.deleted_at == at), fetch.now
            )
        self._prepare(mirror, form, len(updates.object_ids), known)
        for later, page in updates:
            if not (later or page.settled_events or page.unread_events):
                self._advance(None, mirror, page)
                continue
            with self._committing() as connection:
                versions = mirror.update(connection, later, self._form, self.hold_id, self._project.now())
                self._advance(connection, mirror, page)
            self._tally(versions)

    def _known(self, connection: sa.Connection, mirror: Mirror) -> int:
        """The objects that were there before this poll."""
        present = total_of(connection, OBJECTS, mirror.name, self._lease.row.scope)
        return present - self.versions["created"] + self.versions["deleted"]

    def _prepare(self, mirror: Mirror, form: Form, changes: int, known: int) -> None:
        """Records what the changes to come have in common, and opens a hold if they may be a flood."""
        changes += self.versions["updated"]
        opens_hold = not self.hold_id and holds.is_flood(mirror.source.config, changes, known)
        if form or opens_hold:
            self._form |= form
            with self._committing() as connection:
                if opens_hold:
                    self.hold_id = holds.open_hold(connection, self._lease.row.id, known, self._project.now())
                self._lease.update(connection, unfinished_form=asdict(self._form) | {"hold_id": self.hold_id})

    def _advance(self, connection: sa.Connection | None, mirror: Mirror, page: Page) -> None:
        """Moves past a page that is wholly stored."""
        self.cursor = self.cursor if page.cursor is None else page.cursor
        position = {"cursor": self.cursor, "recipe": mirror.extraction}
        if connection is None:
            self.unsaved = position  # most polls find nothing, and a crash then costs only a repeat of the request
            return
        self._lease.update(connection, **position)
        events.mark_handled(connection, page.settled_events, self._project.now())
        for number, fault in page.unread_events.items():
            events.mark_handled(connection, [number], self._project.now(), self._project.safe_message(fault))

    def _settle(self, numbers: Sequence[int], error: str | None = None) -> None:
        with self._committing() as connection:
            events.mark_handled(connection, numbers, self._project.now(), error and self._project.safe_message(error))
            events.forget_old_events(connection, self._lease.row.id, self._project.now())
        self._count(events=len(numbers))

    def _mark_missing(self, mirror: Mirror, listed: IdSet) -> None:
        after = ""
        while ids := self._known_ids(mirror, after):
            if (unlisted := listed.lacking(ids)) and (missing := self._present_among(mirror, unlisted)):
                with self._committing() as connection:
                    mirror.mark_missing(connection, missing, self._project.now())
            after = ids[-1]

    def _known_ids(self, mirror: Mirror, after: str) -> Sequence[str]:
        with self._transactions.read() as connection:
            return mirror.known_ids(connection, after)

    def _present_among(self, mirror: Mirror, ids: Sequence[str]) -> list[str]:
        with self._transactions.read() as connection:
            return mirror.present_among(connection, ids)

    def _delete_missing(self, mirror: Mirror, fetch: Fetch, *, is_silent: bool) -> None:
        with self._transactions.read() as connection:
            if not (missing := mirror.count(connection, objects.c.missing_since.is_not(None))):
                return
            known = self._known(connection, mirror)
        if not is_silent:
            self._prepare(mirror, Form(), missing, known)
        while True:
            with self._committing() as connection:
                deleted = mirror.delete_missing(connection, fetch.now, self.hold_id, is_silent=is_silent)
            if not deleted:
                return
            self._tally(deleted)

    @contextmanager
    def _committing(self) -> Iterator[sa.Connection]:
        with self._transactions.write() as connection:
            until = self._project.now() + self._project.config.lease
            self._lease.update(connection, lease_expires_at=until, **self.unsaved)
            yield connection
        self.unsaved = {}

    def _tally(self, versions: Counter[str], checked: int = 0) -> None:
        self.checked += checked
        self.versions += versions
        self._count(checked=checked, **versions)

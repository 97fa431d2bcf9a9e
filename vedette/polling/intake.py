"""Takes a source's pages into the mirror: those that its events call for, and those of its listing."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import sqlalchemy as sa

from vedette.polling.mirror import Mirror
from vedette.polling.read_ahead import ReadAhead
from vedette.project import Project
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
from vedette.store import events
from vedette.store.leases import Lease

_EVENTS_AT_ONCE = 100


class Intake:
    def __init__(self, project: Project, lease: Lease, cursor: Cursor | None, count: Callable[..., None]) -> None:
        self._project = project
        self._lease = lease
        self._count = count
        self.cursor = cursor
        self.unsaved: dict[str, Any] = {}  # columns of the poll, for its next commit
        self.checked = 0
        self.versions: Counter[str] = Counter()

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
        with closing(IdSet()) as listed, closing(ReadAhead(read_pages(source, fetch))) as pages:
            for page in pages:
                self._store(mirror, page, pages.start_on_next if page.allows_read_ahead else None)
                if could_miss_any:
                    listed.add([*page.unchanged_ids, *(record.item.id for record in page.records)])

            if not fetch.proves_absence:
                return
            # What the last listing lacked and this one has brought back is no longer marked.
            if self._lease.row.listed_completely:
                self._delete_missing(mirror)
            if could_miss_any and not fetch.unchanged:
                self._mark_missing(mirror, listed)
            if mirror.is_baseline:
                self._delete_missing(mirror)  # these belong to the path or key that the source had before

    def _waiting(self, fetch: Fetch, at_once: int) -> Iterator[list[Event]]:
        """It ends with the events that came after the poll began, so a steady stream cannot keep a poll going."""
        while True:
            with self._project.database.read() as connection:
                rows = events.waiting_events(connection, self._lease.row.id, at_once)
            if rows:
                yield [Event(row.id, row.payload, row.received_at) for row in rows]
            if not rows or rows[-1].received_at > fetch.now:
                return

    def _take_batch(self, source: EventReader, mirror: Mirror, fetch: Fetch, batch: list[Event]) -> None:
        for page in guarded(source.pages_for_events(batch, fetch)):
            self._store(mirror, page)
        self._settle([event.number for event in batch])

    def _store(self, mirror: Mirror, page: Page, before_commit: Callable[[], None] | None = None) -> None:
        cursor = self.cursor if page.cursor is None else page.cursor
        position = {"cursor": cursor, "recipe": mirror.recipe}
        versions: Counter[str] = Counter()
        if page.records or page.settled_events or page.unread_events:
            with self._committing(**position) as connection:
                versions = mirror.store(connection, page.records, self._project.now())
                events.mark_handled(connection, page.settled_events, self._project.now())
                for number, fault in page.unread_events.items():
                    events.mark_handled(connection, [number], self._project.now(), self._project.safe_message(fault))
                if before_commit:
                    before_commit()
        else:
            self.unsaved = position  # most polls find nothing, and a crash then costs only a repeat of the request
        self.cursor = cursor
        self._tally(versions, checked=len(page.records) + len(page.unchanged_ids))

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
        with self._project.database.read() as connection:
            return mirror.known_ids(connection, after)

    def _present_among(self, mirror: Mirror, ids: Sequence[str]) -> list[str]:
        with self._project.database.read() as connection:
            return mirror.present_among(connection, ids)

    def _delete_missing(self, mirror: Mirror) -> None:
        while True:
            with self._committing() as connection:
                deleted = mirror.delete_missing(connection, self._project.now())
            if not deleted:
                return
            self._tally(deleted)

    @contextmanager
    def _committing(self, **columns: Any) -> Iterator[sa.Connection]:
        with self._project.write() as connection:
            until = self._project.now() + self._project.config.lease
            self._lease.update(connection, lease_expires_at=until, **self.unsaved | columns)
            yield connection
        self.unsaved = {}

    def _tally(self, versions: Counter[str], checked: int = 0) -> None:
        self.checked += checked
        self.versions += versions
        self._count(checked=checked, **versions)

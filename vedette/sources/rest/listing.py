"""One listing, read again when records may have slipped between its pages.

Where a page is a position, a record that moves or goes pulls its neighbour back onto a page that was already read.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime
from typing import Any

from vedette.sources.base import Fetch, Page, Record
from vedette.sources.plain_data import Unreadable
from vedette.sources.rest.api import Api
from vedette.sources.rest.pagination import Place, walk
from vedette.sources.rest.records import RecordReader
from vedette.sources.scratch import scratch_database

_MOST_READINGS = 3
_SEEN = "CREATE TABLE seen (id TEXT PRIMARY KEY, reading INTEGER, hash TEXT, time REAL) WITHOUT ROWID"


class Listing:
    def __init__(self, api: Api, reader: RecordReader, fetch: Fetch, watermark: datetime | None) -> None:
        """It lists what has changed since a little before `watermark`, or else everything."""
        self._api, self._reader, self._fetch, self._watermark = api, reader, fetch, watermark
        self.newest = watermark  # the time up to which every change has been read, once the listing is settled
        self.is_settled = False
        self.next_place: Place | None = None  # of the first page that is unread
        self._reading = self._rows = self._repeats = self._missed = 0

    def pages(self, start: Place | None = None) -> Iterator[Page]:
        first = self._api.first_request(self._watermark and self._watermark - self._api.config.overlap)
        with closing(scratch_database(_SEEN)) as seen:
            while not self.is_settled and self._reading < _MOST_READINGS:
                self._reading += 1
                self._rows = self._missed = pages = 0
                for rows, place in walk(self._api, self._reader, first, start):
                    pages += bool(rows)
                    if place is not None:
                        self.next_place = place if self._reading == 1 else self.next_place
                        continue
                    yield Page([record for record in self._records(rows) if self._is_news(record, seen)])
                self.is_settled = not (self._may_have_slipped(pages) if self._reading == 1 else self._missed)
        if not self.is_settled:
            self._fetch.warnings.add(
                "Records kept moving between pages, so the next poll reads them again. Sort the listing by id."
            )

    def _may_have_slipped(self, pages: int) -> bool:
        # A record that moves shows up twice. One that goes leaves no trace, which matters if the cursor moves on.
        moves_cursor = self._watermark is not None and self.newest != self._watermark
        return pages > 1 and bool(self._repeats or (moves_cursor and self._api.config.paging.by != "token"))

    def _records(self, rows: list[Any]) -> Iterator[Record]:
        fetch, is_first = self._fetch, self._reading == 1
        for row in rows:
            self._rows += 1
            try:
                record = self._reader.read(row)
            except Unreadable as fault:
                if is_first:
                    fetch.skipped.add(f"Record {self._rows:,} is skipped: {fault}")
                continue
            if is_first and record.updated_at:
                # A change made after the poll began may be on a page that was already read.
                time = min(record.updated_at, fetch.now)
                self.newest = max(self.newest or time, time)
            elif is_first and (path := self._api.config.updated_at):
                fetch.warnings.add(f"`{record.item.id}` has no time at `{path}`. Check `updated_at:`.")
            yield record

    def _is_news(self, record: Record, seen: sqlite3.Connection) -> bool:
        """Of two records with one key the first counts, unless the second is later: else they would take turns."""
        item, time = record.item, record.updated_at.timestamp() if record.updated_at else 0
        before = seen.execute("SELECT reading, hash, time FROM seen WHERE id = ?", (item.id,)).fetchone()
        if before is None:
            self._missed += not (record.updated_at and self.newest and record.updated_at > self.newest)
        elif before[0] == self._reading:
            self._repeats += 1
            if time <= before[2]:
                if before[1] != item.content_hash and self._reading == 1:
                    self._fetch.warnings.add(
                        f"Two records have the key `{item.id}`, and one is left out. Check `key:`."
                    )
                return False
        seen.execute("REPLACE INTO seen VALUES (?, ?, ?, ?)", (item.id, self._reading, item.content_hash, time))
        return True

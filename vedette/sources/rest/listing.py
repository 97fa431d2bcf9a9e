"""One listing from its first page to its last, read again when records may have slipped between its pages.

Where a page is a position, a record that moves or goes pulls its neighbour back onto a page that was already read.
"""

import difflib
import re
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from datetime import datetime
from typing import Any

import httpx

from vedette.config.values import host_of
from vedette.core.text import digest
from vedette.sources.base import Fetch, Notes, Page, Record, SourceError
from vedette.sources.plain_data import Unreadable
from vedette.sources.rest.api import Api, Request
from vedette.sources.rest.guesses import sign_of_more
from vedette.sources.rest.records import RecordReader, find_in_reply
from vedette.sources.scratch import scratch_database
from vedette.sources.web.download import Download

_MOST_READINGS = 3
_SEEN = "CREATE TABLE seen (id TEXT PRIMARY KEY, reading INTEGER, hash TEXT, time REAL) WITHOUT ROWID"
MOST_PAGES = 10_000
_MOST_EMPTY_PAGES = 100  # in a row. Some APIs filter after paging, so an empty page need not be the last
_MOST_SIGHTINGS = 2  # of one page. A second may be honest: new records can push a whole page along
_CUT = "The list has more than {0} pages, and only the first {0} are watched. Ask for larger pages or fewer records."
_UNFOLLOWED = "By its `{}`, the list has further pages, and only the first is watched."

Place = str | int | float  # of a page: its number, offset, token or whole address


class Listing:
    def __init__(self, api: Api, reader: RecordReader, fetch: Fetch, watermark: datetime | None) -> None:
        """It lists what has changed since a little before `watermark`, or else everything."""
        self._api, self._reader, self._fetch, self._watermark = api, reader, fetch, watermark
        self.newest = watermark  # the time up to which every change has been read, once the listing is settled
        self.is_settled = False
        self.next_place: Place | None = None  # of the first page that is unread
        self._reading = self._rows = self._repeats = self._missed = 0
        self._read_before, fetch.records_read = fetch.records_read, {}

    def pages(self, start: Place | None = None) -> Iterator[Page]:
        first = self._api.first_request(self._watermark and self._watermark - self._api.config.overlap)
        with closing(scratch_database(_SEEN)) as seen:
            while not self.is_settled and self._reading < _MOST_READINGS:
                self._reading += 1
                self._rows = self._missed = pages = 0
                turns = 0
                for rows, place in walk(self._api, self._reader, first, self._fetch.warnings, start):
                    pages += bool(rows)
                    turns += place is not None
                    if turns == self._api.config.most_pages:
                        self._fetch.warnings.add(_CUT.format(turns))
                        return  # unsettled, so that nothing counts as gone and no cursor moves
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
                record = self._read(row)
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

    def _read(self, row: Any) -> Record:
        if not self._fetch.snapshot:
            return self._reader.read(row)
        written = repr(row)
        record = self._fetch.records_read[written] = self._read_before.get(written) or self._reader.read(row)
        return record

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


def walk(
    api: Api, reader: RecordReader, first: Request, warnings: Notes, place: Place | None = None
) -> Iterator[tuple[list[Any], Place | None]]:
    """The rows of each page from `place` on, and after each, with no rows, the place of the next."""
    paging = api.config.paging
    is_counted, is_address = paging.by in ("page", "offset"), paging.by in ("link", "url")
    if is_counted and place is None:
        place = int(paging.by == "page") if paging.start is None else paging.start
    asked: set[str] = set()
    sightings: Counter[str] = Counter()
    empty = 0
    while len(asked) < MOST_PAGES:
        request = first
        if place is not None:
            request = replace(first, url=httpx.URL(str(place))) if is_address else first.with_param(paging.param, place)
        if (fingerprint := digest(repr((str(request.url), request.body)))) in asked:
            raise _loop(f"page {len(asked):,} leads to one that was already read")
        asked.add(fingerprint)
        reply = api.send(request) if len(asked) == 1 else api.send_patiently(request)
        if reply.status == httpx.codes.NO_CONTENT:
            return
        data = api.data_of(reply)
        rows = reader.rows(data)
        yield rows, None
        if paging.by == "none" or not _may_have_more(paging.more, data) or (is_counted and not rows):
            return
        empty = 0 if rows else empty + 1
        sightings[content := reader.fingerprint(rows)] += 1
        if rows and sightings[content] > _MOST_SIGHTINGS:
            raise _loop("the server gives the same page again and again")
        if empty >= _MOST_EMPTY_PAGES:
            raise _loop(f"{empty} pages in a row were empty")
        if is_counted:
            place = int(place or 0) + (1 if paging.by == "page" else len(rows))
        elif (following := reply.next_link if paging.by == "link" else _next(paging.next, data)) is None:
            if "paging" not in api.config.model_fields_set and (sign := sign_of_more(data)):
                warnings.add(_UNFOLLOWED.format(sign))
            return
        else:
            place = _address(str(following), reply, api) if is_address else following
        yield [], place
        if api.snapshot:
            return
    raise SourceError(f"The listing is over the limit of {MOST_PAGES:,} pages. Ask for larger pages or fewer records.")


def _loop(cause: str) -> SourceError:
    return SourceError(f"The paging goes in a loop: {cause}. Check `paging:`, or mark the last page with its `more:`.")


def _may_have_more(path: str | None, data: Any) -> bool:
    more = find_in_reply(path, data) if path else True
    if not isinstance(more, bool):
        raise SourceError(f"`more: {path}` gives neither true nor false. Write one such as `next != null`.")
    return more


def _next(path: str, data: Any) -> Place | None:
    found = find_in_reply(path, data)
    if not found:
        _refuse_misspelt(path, data)
        return None
    if isinstance(found, str | int | float) and not isinstance(found, bool):
        return found
    raise SourceError(f"`next: {path}` gives neither text nor a number. Point it at the next page's token or URL.")


def _refuse_misspelt(path: str, data: Any) -> None:
    """A path that finds nothing would pass for the last page."""
    present = dict(_leaves(data))
    if path in present or not re.fullmatch(r"[\w.]+", path):
        return
    wanted = path.rpartition(".")[2].lower()
    for other, value in present.items():
        key = other.rpartition(".")[2].lower()
        is_close = abs(len(key) - len(wanted)) <= 2 and difflib.SequenceMatcher(None, key, wanted).ratio() >= 0.8
        if is_close and value and type(value) in (str, int):
            raise SourceError(f"`next: {path}` finds nothing, but the response has `{other}`. Correct `next:`.")


def _leaves(data: Any, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in data.items() if isinstance(data, dict) else ():
        yield from _leaves(value, f"{prefix}{name}.") if isinstance(value, dict) else [(prefix + name, value)]


def _address(link: str, reply: Download, api: Api) -> str:
    url = httpx.URL(reply.url).join(link)
    # Asked without credentials, it might give an empty page, which would pass for the end.
    if not api.downloader.is_home(url):
        raise SourceError(
            f"The next page is at another origin, {url.scheme}://{host_of(str(url))}, which must not get the "
            "credentials. Use that origin in `url:`, or another kind of `paging:`."
        )
    for name in api.downloader.query_credentials:  # each request gets them anew
        url = url.copy_remove_param(name)
    return str(url)

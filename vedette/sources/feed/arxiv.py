"""arXiv: the versions of a paper are one object, and its API is paged back to what the last poll saw."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from time import sleep
from urllib.parse import parse_qsl, urlencode, urlsplit

from vedette.core.text import digest, one_line
from vedette.sources.base import Fetch, Page, Record, SourceError
from vedette.sources.feed.identity import to_records
from vedette.sources.feed.parser import Entry, Feed
from vedette.sources.web.download import Download, Downloader

MOST_RESULTS = 30_000  # that the API gives for one query
_LARGEST_PAGE = 2000
_PAUSE_SECONDS = 3
# Results are sorted by submission, and a paper shows only once it is announced, which can be days later.
_OVERLAP = timedelta(days=7)
_DEFAULTS = {"sortBy": "lastUpdatedDate", "sortOrder": "descending", "max_results": "500"}
_VERSIONED_ID = re.compile(r"(?:oai:arXiv\.org:|https?://arxiv\.org/abs/)(\S+\d)v(\d{1,4})")


def is_query(address: str) -> bool:
    parts = urlsplit(address)
    return parts.path == "/api/query" and "search_query" in dict(parse_qsl(parts.query))


def is_arxiv(address: str) -> bool:
    """Its feeds hold one day, and nothing at weekends."""
    return f".{urlsplit(address).hostname}".endswith(".arxiv.org")


def as_paper(record: Record) -> Record:
    """Leaves any other record as it is."""
    if not (found := _VERSIONED_ID.fullmatch(record.item.id)):
        return record
    paper, fields = found[1], record.item.fields | {"version": int(found[2])}
    return replace(record, item=replace(record.item, id=paper, url=f"https://arxiv.org/abs/{paper}", fields=fields))


@dataclass(frozen=True)
class Query:
    downloader: Downloader
    parse: Callable[[Download], Feed]

    def pages(self, fetch: Fetch) -> Iterator[Page]:
        """The cursor moves only with the last page, so a poll that breaks off leaves no gap."""
        feed = self._page(0, fetch)
        total = feed.total or 0
        content = digest([total, [entry.guid for entry in feed.entries]])
        if content == fetch.cursor.get("content"):
            fetch.unchanged = True
            return
        newest = max((self._date(entry, fetch) for entry in feed.entries), default=None)
        seen_until = _moment(fetch.cursor.get("seen_until")) or newest or fetch.now
        back_to = seen_until - _OVERLAP
        # What is older than the baseline was never stored, and would look new.
        floor = _moment(fetch.cursor.get("floor")) or back_to

        start = 0
        while feed.entries:
            wanted = replace(feed, entries=[entry for entry in feed.entries if self._date(entry, fetch) >= floor])
            yield Page([replace(as_paper(each), ordered=True) for each in to_records(wanted, [], fetch.warnings)])
            start += len(feed.entries)
            if start >= total or self._date(feed.entries[-1], fetch) < back_to:
                break
            if start >= MOST_RESULTS:
                fetch.alarm = f"arXiv gives only {MOST_RESULTS:,} results, so papers were missed. Narrow the query."
                break
            feed = self._page(start, fetch)
        seen_until = max(seen_until, newest or seen_until)
        yield Page([], {"content": content, "seen_until": seen_until.isoformat(), "floor": floor.isoformat()})

    @property
    def _parameters(self) -> dict[str, str]:
        return _DEFAULTS | dict(parse_qsl(urlsplit(self.downloader.home).query))

    def _address(self, start: int) -> str:
        given = self._parameters
        if given["sortBy"] == "relevance" or given["sortOrder"] != "descending":
            raise SourceError("The newest papers must come first. Remove `sortBy` and `sortOrder` from the address.")
        if not given["max_results"].isdecimal() or not int(given["max_results"]):
            raise SourceError("`max_results` is the size of a page. Write a number above zero, or remove it.")
        size = min(int(given["max_results"]), _LARGEST_PAGE, MOST_RESULTS - start)
        query = urlencode(given | {"start": str(start), "max_results": str(size)})
        return urlsplit(self.downloader.home)._replace(query=query).geturl()

    def _page(self, start: int, fetch: Fetch) -> Feed:
        address = self._address(start)
        # Before the first request too, since the host's last poll may have ended just now, in any worker.
        sleep(_PAUSE_SECONDS)
        reply = self.downloader.send("GET", address)
        if not (reply.status == 400 and b"/api/errors" in reply.body):
            reply.raise_for_status(fetch.now)
        feed = self.parse(reply)
        if error := next((entry for entry in feed.entries if "/api/errors" in entry.guid), None):
            raise SourceError(f"arXiv refused the query ({one_line(error.body, 200)}). Correct the address.")
        if not feed.entries and (start or feed.total):
            raise SourceError("arXiv sent an empty page in place of results. It will be tried again.")
        return feed

    def _date(self, entry: Entry, fetch: Fetch) -> datetime:
        """The one by which the results are sorted."""
        return (entry.published if self._parameters["sortBy"] == "submittedDate" else entry.updated) or fetch.now


def _moment(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None

"""Walks from the first page of a listing to its last, and stops where that would never end."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import httpx

from vedette.config.values import host_of
from vedette.core.text import digest
from vedette.sources.base import SourceError
from vedette.sources.rest.api import Api, Request
from vedette.sources.rest.records import RecordReader, find_in_reply
from vedette.sources.web.download import Download

MOST_PAGES = 10_000
_MOST_EMPTY_PAGES = 100  # in a row. Some APIs filter after paging, so an empty page need not be the last
_MOST_SIGHTINGS = 2  # of one page. A second may be honest: new records can push a whole page along

Place = str | int | float  # of a page: its number, offset, token or whole address


def walk(
    api: Api, reader: RecordReader, first: Request, place: Place | None = None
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
            return
        else:
            place = _address(str(following), reply, api) if is_address else following
        yield [], place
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

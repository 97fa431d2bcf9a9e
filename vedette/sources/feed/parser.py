"""Reads the entries of a feed document, whatever its format."""

import codecs
import contextlib
import io
import json
import re
import xml.sax
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import urljoin
from zoneinfo import ZoneInfo

import feedparser

from vedette.core.text import clean_text, one_line
from vedette.sources.base import SourceError
from vedette.sources.feed.dates import read_date
from vedette.sources.html import html_to_text

_NOT_A_FEED = "The response is not RSS, Atom or JSON Feed; it may be an error or login page. Check the address."
_CLOSED_ROOT = re.compile(rb"</(\w+:)?(rss|feed|rdf)\s*>", re.IGNORECASE)
_BARE_AMPERSAND = re.compile(rb"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!#?\w+;)", re.DOTALL)


@dataclass(frozen=True)
class Entry:
    guid: str
    link: str
    title: str
    body: str
    author: str
    tags: list[str]
    enclosure: str
    published: datetime | None
    updated: datetime | None
    raw: dict[str, str]


@dataclass(frozen=True)
class Feed:
    title: str
    entries: list[Entry]
    expired: bool = False
    total: int | None = None  # of a search's results, over all of its pages
    ttl_minutes: int | None = None


class NotAFeed(SourceError):
    """The response is something else, as opposed to a feed that is broken."""


def parse_feed(body: bytes, charset: str | None, url: str, timezone: ZoneInfo) -> Feed:
    reader = _EntryReader(url, timezone)
    if body.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{"):
        return _parse_json(body, reader)
    return _parse_xml(body, charset, reader)


def _parse_xml(body: bytes, charset: str | None, reader: "_EntryReader") -> Feed:
    # Given other headers without a charset, feedparser would put Latin-1 before the XML declaration.
    headers = {"content-type": f"application/xml; charset={charset}"} if charset else {}
    parsed = _feedparser(body, headers)
    if not parsed.get("version"):
        raise NotAFeed(_NOT_A_FEED)
    if isinstance(parsed.get("bozo_exception"), xml.sax.SAXException):
        if not _CLOSED_ROOT.search(body):
            raise SourceError("The feed is cut off before its end. It will be tried again.")
        # feedparser's lenient mode would read `AT&T` as `AT&T;`, and `&copy=1` in a link as `©=1`.
        parsed = _feedparser(_BARE_AMPERSAND.sub(lambda found: found[1] or b"&amp;", body), headers)
    entries = [reader.from_xml(entry) for entry in parsed.entries]
    title = one_line(_xml_text(parsed.feed.get("title_detail")))
    return Feed(
        title,
        entries,
        total=_count(parsed.feed.get("opensearch_totalresults")),
        ttl_minutes=_count(parsed.feed.get("ttl")),
    )


def _count(value: Any) -> int | None:
    digits = _text(value)[:9]
    return int(digits) if digits.isdecimal() else None


def _feedparser(body: bytes, headers: dict[str, str]) -> Any:
    stream = io.BytesIO(body.lstrip())  # because feedparser takes bytes for a file's name
    return feedparser.parse(stream, response_headers=headers, sanitize_html=False, resolve_relative_uris=False)


def _parse_json(body: bytes, reader: "_EntryReader") -> Feed:
    try:
        document = json.loads(body, strict=False)
    except (ValueError, RecursionError) as error:
        raise SourceError(f"The feed is not valid JSON ({error}). It will be tried again.") from None
    if not isinstance(document.get("items"), list):
        raise NotAFeed(_NOT_A_FEED)
    entries = [reader.from_json(entry) for entry in _objects(document["items"])]
    return Feed(_text(document.get("title")), entries, expired=document.get("expired") is True)


@dataclass(frozen=True)
class _EntryReader:
    url: str
    timezone: ZoneInfo

    def from_xml(self, entry: Any) -> Entry:
        own = dict(entry)  # without feedparser's fallbacks from one key to another
        texts = [*own.get("content", []), own.get("summary_detail") or {"value": own.get("summary")}]
        link = _text(own.get("link"))
        # A guid counts as a link by default, though many are only numbers.
        if link == _text(own.get("id")) and own.get("guidislink") and "/" not in link:
            link = ""
        authors = [name for author in own.get("authors", []) if (name := _text(author.get("name")))]
        raw = {name: own.get(name) for name in ("id", "link", "title", "summary", "published", "updated", "author")}
        raw["tags"] = [tag.get("term") for tag in own.get("tags", [])] or None
        return Entry(
            guid=_text(own.get("id")),
            link=self._absolute(link),
            title=one_line(_xml_text(own.get("title_detail"))),
            body=next(filter(None, map(_xml_text, texts)), ""),
            author=", ".join(dict.fromkeys(authors)) if len(authors) > 1 else _text(own.get("author")),
            tags=sorted({_text(tag.get("term")) for tag in own.get("tags", [])} - {""}),
            enclosure=next((self._absolute(_text(each.get("href"))) for each in entry.get("enclosures", [])), ""),
            published=self._moment(own.get("published")),
            updated=self._moment(own.get("updated")),
            raw=_raw({**raw, "content": texts[0].get("value") if len(texts) > 1 else None}),
        )

    def from_json(self, entry: dict[str, Any]) -> Entry:
        authors = _objects(entry.get("authors") or [entry.get("author")])
        tags = entry["tags"] if isinstance(entry.get("tags"), list) else []
        return Entry(
            guid=_text(entry.get("id")),
            link=self._absolute(_text(entry.get("url") or entry.get("external_url"))),
            title=one_line(_text(entry.get("title"))),
            body=html_to_text(_text(entry.get("content_html")))
            or _text(entry.get("content_text") or entry.get("summary")),
            author=", ".join(_text(author.get("name")) for author in authors),
            tags=sorted(set(map(_text, tags)) - {""}),
            enclosure=next((self._absolute(_text(each.get("url"))) for each in _objects(entry.get("attachments"))), ""),
            published=self._moment(entry.get("date_published")),
            updated=self._moment(entry.get("date_modified")),
            raw=_raw(entry),
        )

    def _absolute(self, link: str) -> str:
        with contextlib.suppress(ValueError):
            return link and urljoin(self.url, link)
        return link

    def _moment(self, text: Any) -> datetime | None:
        return read_date(_text(text), self.timezone)


def _xml_text(detail: Any) -> str:
    text = _text(detail and detail.get("value"))
    return text if not text or detail.get("type") == "text/plain" else html_to_text(text)


def _text(value: Any) -> str:
    return "" if value is None else clean_text(str(value))


def _objects(values: Any) -> list[dict[str, Any]]:
    return [value for value in values if isinstance(value, dict)] if isinstance(values, list) else []


def _raw(values: dict[str, Any]) -> dict[str, str]:
    return {_text(name): _text(value) for name, value in values.items() if value is not None}

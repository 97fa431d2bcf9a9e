"""The `feed` source: RSS, Atom and JSON Feed."""

import hashlib
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from typing import Any
from urllib.parse import urljoin

from vedette.config.address_credentials import mark_of
from vedette.config.values import without_credentials
from vedette.core.domain import Item
from vedette.core.text import digest
from vedette.sources.base import Fetch, Page, Record
from vedette.sources.feed import arxiv
from vedette.sources.feed.identity import match_stored, to_records, watch_for_gap, with_news
from vedette.sources.feed.parser import Entry, Feed, parse_feed
from vedette.sources.feed.settings import FeedConfig
from vedette.sources.web.base import WebSource
from vedette.sources.web.conditional import cursor_after, download_if_changed
from vedette.sources.web.download import Download, Downloader
from vedette.sources.web.follow import Follower, own_text, with_stored_article
from vedette.sources.web.tracking_parameters import strip_tracking

NORMALISER_VERSION = 1
ACCEPT = "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.8"


class FeedSource(WebSource[FeedConfig]):
    rereads_any_edit = True

    @property
    def origin(self) -> object:
        return self.config.origin(self.target, self.secrets)

    @property
    def extraction(self) -> object:
        return ["feed", NORMALISER_VERSION, self.target.settings.get("labels"), self.config.follow]

    def read(self, fetch: Fetch) -> Iterator[Page]:
        downloader = Downloader(self.target.address, self.config)
        if arxiv.is_query(self.target.address) and not fetch.snapshot:
            pages = arxiv.Query(downloader, lambda reply: self._hidden(self._parse(reply))).pages(fetch)
            if self.config.follow:
                fetch.warnings.add("An arXiv query gives whole abstracts, so its links are not followed.")
        else:
            pages = self._window(downloader, fetch)
        for page in pages:
            yield replace(page, records=[self._labelled(record) for record in page.records])

    def reread(self, stored: Item, raw: Any) -> Item:
        """No setting bears on an entry's own text, so only its link, its labels and its article can differ."""
        url, written = stored.url, raw and (raw.get("link") or raw.get("url") or raw.get("external_url"))
        if written and "?" in written and written.partition("?")[0] in stored.url:
            url = self.own_secrets.redact(urljoin(stored.url, written))
        own = {name: value for name, value in stored.fields.items() if name in ("author", "tags") or type(value) is int}
        fields = self.target.settings.get("labels", {}) | own
        item = replace(stored, body=own_text(stored), url=strip_tracking(url, self.config.strip_params), fields=fields)
        return with_stored_article(item, stored) if self.config.follow else item

    def _window(self, downloader: Downloader, fetch: Fetch) -> Iterator[Page]:
        reply = download_if_changed(downloader, fetch, ACCEPT)
        fetch.is_window = not arxiv.is_arxiv(self.target.address)
        if reply is None:
            fetch.unchanged = True
            _obey_ttl(fetch, fetch.cursor.get("ttl"))
            return

        old, received = fetch.cursor, hashlib.sha256(reply.body).hexdigest()
        # Many servers send no validators, and the same bytes need not be parsed again.
        if received == old.get("received") and not old.get("unread"):
            fetch.unchanged = True
            _obey_ttl(fetch, old.get("ttl"))
            yield Page([], old | cursor_after(self.target.address, reply, old["content"], fetch, self.redact))
            return

        feed = self._parse(reply)
        strip_params, address = self.config.strip_params, self.target.address
        records = [arxiv.as_paper(record) for record in to_records(self._hidden(feed), strip_params, fetch.warnings)]
        records, known = match_stored(records, fetch.stored)
        if fetch.earlier:
            records = with_news(records, known, is_same_address=fetch.earlier.get("address") == mark_of(address))
        if feed.expired:
            fetch.stop_reason = "The feed says that it has expired. Remove the address."
        content = digest(sorted(record.item.content_hash for record in records))
        _obey_ttl(fetch, feed.ttl_minutes)
        cursor = cursor_after(address, reply, content, fetch, self.redact) | watch_for_gap(records, known, fetch)
        if feed.expired:
            cursor["validators"] = {}  # or the next try would get a 304, and count as a recovery
        else:
            cursor["received"] = received
        page = Page(records, cursor | {"ttl": feed.ttl_minutes})
        if self.config.follow:
            links = (strip_tracking(entry.link, strip_params) for entry in feed.entries)
            written = {self.own_secrets.redact(link): link for link in links}
            page = Follower(self, fetch, written).with_articles(page)
        yield replace(page, is_last=True)

    def _hidden(self, feed: Feed) -> Feed:
        """Private feeds repeat their token in their links."""
        hide = self.own_secrets.redact_data
        return replace(feed, title=hide(feed.title), entries=[Entry(**hide(vars(entry))) for entry in feed.entries])

    def _parse(self, reply: Download) -> Feed:
        return parse_feed(reply.body, reply.charset, without_credentials(self.target.address), self.timezone)

    def _labelled(self, record: Record) -> Record:
        fields = self.target.settings.get("labels", {}) | record.item.fields
        return replace(record, item=replace(record.item, fields=fields))


def _obey_ttl(fetch: Fetch, minutes: int | None) -> None:
    if minutes:
        fetch.fresh_for = max(fetch.fresh_for or timedelta(0), timedelta(minutes=minutes))

"""`follow: true`: adds the linked article or PDF to each new entry of a listing."""

import time
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import urldefrag

from vedette.config.values import host_of, without_credentials
from vedette.core.domain import Item
from vedette.core.text import clean_text, one_line
from vedette.sources.base import Fetch, Page, Record, SourceBusy, SourceError, SourceGone
from vedette.sources.web.base import WebSource
from vedette.sources.web.documents import ACCEPT, document_text
from vedette.sources.web.download import Downloader

LONGEST_ARTICLE = 100_000
SECONDS_PER_POLL = 60
_WAITS = [timedelta(0), timedelta(minutes=10), timedelta(hours=1), timedelta(hours=6)]  # after each failure
_COOLDOWN_WITHOUT_HINT = timedelta(minutes=1)


class Follower:
    """One poll's links. An entry never waits for its link: an article that is read late completes it."""

    def __init__(self, source: WebSource[Any], fetch: Fetch, written: Mapping[str, str]) -> None:
        """`written` has the links as the listing gave them, by their stored form, which holds no credential."""
        address = source.target.address
        self._downloader = Downloader(address, source.config, reads_links=True)
        self._redact, self._hide, self._written = source.redact, source.own_secrets.redact, written
        self._listing = urldefrag(source.redact(without_credentials(address))).url
        self._fetch = fetch
        self._deadline = time.monotonic() + SECONDS_PER_POLL
        cursor = fetch.cursor or fetch.earlier  # an edit cancels no article that is owed
        # By entry: how often its link has failed, and when to try it next.
        self._unread: dict[str, tuple[int, str]] = dict(cursor.get("unread", {}))
        cooldowns = cursor.get("rests", {})
        self._cooldowns = {host: until for host, until in cooldowns.items() if not self._has_come(until)}

    def with_articles(self, page: Page) -> Page:
        """`page` is the whole listing, with the cursor that `cursor_after` gave."""
        stored = self._fetch.stored
        by_id = stored.items({*self._unread, *(record.former_id or record.item.id for record in page.records)})
        unsettled = [record for record in page.records if record.former_id is None and record.item.id not in by_id]
        renamed = stored.items_by_fingerprint([record.fingerprint for record in unsettled if record.fingerprint])
        pairs = [(r, by_id.get(r.former_id or r.item.id) or renamed.get(r.fingerprint or "")) for r in page.records]
        # An entry that has left the listing is still owed its article, unless leaving means deletion.
        listed = {old.id for _, old in pairs if old}
        departed = set() if self._fetch.is_complete else (self._unread.keys() & by_id.keys()) - listed
        pairs += [(Record(replace(by_id[id], body=own_text(by_id[id]))), by_id[id]) for id in sorted(departed)]

        owed, self._unread = self._unread, {}
        records = []
        # Links that keep failing go last, so that they cannot use up the others' turn.
        for record, old in sorted(pairs, key=lambda pair: owed[pair[1].id][0] if pair[1] and pair[1].id in owed else 0):
            if old is None and (self._fetch.snapshot or (self._fetch.is_silent and not record.is_news)):
                item = _joined(record.item, "", None)
            elif old is None:
                item = self._follow(record.item, 0, self._fetch.now.isoformat(), None)
            elif old.id in owed:
                item = self._follow(record.item, *owed[old.id], old.unhashed.get("follow_error"))
            else:
                item = with_stored_article(record.item, old)
            if item.id not in departed or item.body != record.item.body:
                is_as_stored = old is not None and record.item.content_hash == old.content_hash
                records.append(replace(record, item=item, completes=is_as_stored))

        cursor = {**(page.cursor or {}), "unread": self._unread, "rests": self._cooldowns}
        # A 304 would end the next poll before it came to these links.
        return Page(records, cursor | {"validators": {}} if self._unread else cursor)

    def _follow(self, item: Item, failures: int, due: str, problem: str | None) -> Item:
        if not item.url.lower().startswith(("http://", "https://")) or item.url.partition("#")[0] == self._listing:
            return _joined(item, "", None)
        outlook = "A later poll will try it."
        try:
            if self._has_come(due) and time.monotonic() < self._deadline and host_of(item.url) not in self._cooldowns:
                return _joined(item, self._hide(self._read(self._written.get(item.url, item.url))), None)
            problem = problem or "Its host is resting, or this poll's time for links is used up."
            self._unread[item.id] = (failures, due)
        except Exception as error:  # whatever a link leads to costs that one entry its article, and no more
            problem = self._redact(clean_text(str(error)))
            if failures < len(_WAITS):
                self._unread[item.id] = (failures + 1, (self._fetch.now + _WAITS[failures]).isoformat())
            else:
                outlook = f"It is given up after {failures + 1} tries."
        self._fetch.warnings.add(f"The link of `{one_line(item.label, 60)}` is unread. {problem} {outlook}")
        return _joined(item, "", problem)

    def _read(self, link: str) -> str:
        try:
            reply = self._downloader.get(link, self._fetch.now, {"Accept": ACCEPT})
        except SourceBusy as busy:
            self._cooldowns[host_of(link)] = (busy.retry_after or self._fetch.now + _COOLDOWN_WITHOUT_HINT).isoformat()
            raise
        except SourceGone:
            raise SourceError("The server answered 410 Gone.") from None
        if not (text := document_text(reply, self._downloader.config.timeout)):
            raise SourceError("The page shows no text; it may need scripts.")
        return text if len(text) <= LONGEST_ARTICLE else f"{text[:LONGEST_ARTICLE]}…"

    def _has_come(self, moment: str) -> bool:
        return datetime.fromisoformat(moment) <= self._fetch.now


def _joined(entry: Item, article: str, problem: str | None) -> Item:
    """The entry's own text is kept apart too, which tells a later poll where the article starts."""
    body = "\n\n".join(filter(None, (entry.body, article)))
    return replace(entry, body=body, unhashed={**entry.unhashed, "summary": entry.body, "follow_error": problem})


def with_stored_article(entry: Item, stored: Item) -> Item:
    return _joined(entry, stored.body[len(own_text(stored)) :].strip(), stored.unhashed.get("follow_error"))


def own_text(stored: Item) -> str:
    """Without the article."""
    return str(stored.unhashed.get("summary", stored.body))

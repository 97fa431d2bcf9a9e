"""The `rest` source: any JSON API, from its settings alone."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import cached_property
from typing import Any

from vedette.config.address_credentials import mark_of, own_secrets
from vedette.core.domain import Item
from vedette.core.secrets import Secrets
from vedette.sources.base import Fetch, Page, SourceBusy, SourceError
from vedette.sources.plain_data import Unreadable
from vedette.sources.rest.api import Api
from vedette.sources.rest.listing import Listing
from vedette.sources.rest.records import RecordReader, Rereader
from vedette.sources.rest.settings import RestConfig
from vedette.sources.web.base import WebSource

NORMALISER_VERSION = 1
_ABSENT = (404, 410)


class RestSource(WebSource[RestConfig]):
    @property
    def is_one_object(self) -> bool:
        return not self.config.url

    @property
    def origin(self) -> object:
        return self.config.origin(self.target, self.secrets)

    @property
    def extraction(self) -> object:
        reading = self.config.model_dump(include={"fields", "ignore", "updated_at", "deleted"})
        return ["rest", NORMALISER_VERSION, reading]

    @cached_property
    def own_secrets(self) -> Secrets:
        return own_secrets(self.target.address, self.secrets, self.config.params)

    def read(self, fetch: Fetch) -> Iterator[Page]:
        api = Api(self.config, self.target.address, self.timezone, self.secrets, fetch.now, fetch.snapshot)
        for page in (self._listing if self.config.url else self._single_object)(api, self._reader, fetch):
            self._rereader.latest = {record.item.id: record for record in page.records}
            yield _with_news(page, fetch)

    def reread(self, stored: Item, raw: Any) -> Item | None:
        return self._rereader.reread(stored, raw)

    @cached_property
    def _rereader(self) -> Rereader:
        return Rereader(lambda row: self._reader.read(row, self.target.scope if self.is_one_object else ""))

    @cached_property
    def _reader(self) -> RecordReader:
        return RecordReader(self.config, self.timezone, self.own_secrets)

    def _listing(self, api: Api, reader: RecordReader, fetch: Fetch) -> Iterator[Page]:
        watermark = datetime.fromisoformat(fetch.cursor["since"]) if fetch.cursor else None
        if fetch.snapshot:
            listing = Listing(api, reader, fetch, None)
            yield from listing.pages()
            self._trust(listing, fetch)
            fetch.is_window = True
            # It may be the first page of several. A header that would say so is lost.
            is_linked = "paging" in self.config.model_fields_set and self.config.paging.by == "link"
            fetch.has_gaps |= listing.next_place is not None or is_linked
            return
        if fetch.unfinished is not None:
            listing = Listing(api, reader, fetch, None)
            yield from self._first_baseline(listing, fetch)
        elif watermark is None or fetch.wants_everything:
            listing = Listing(api, reader, fetch, None)
            yield from listing.pages()
            self._trust(listing, fetch)
        # A long listing may miss a record, so only a listing of the changes moves a cursor that is there.
        if watermark is not None:
            listing = Listing(api, reader, fetch, watermark)
            has_read_all = fetch.wants_everything
            for page in listing.pages():
                yield page
                # Only the other records can show whether such a field is news of these, or the API's doing.
                if not has_read_all and _all_gain_or_lose_a_field(page, fetch):
                    has_read_all = True
                    yield from Listing(api, reader, fetch, None).pages()
        if self.config.follows_cursor and listing.is_settled and listing.newest:
            yield Page([], {"since": listing.newest.isoformat()})

    def _first_baseline(self, listing: Listing, fetch: Fetch) -> Iterator[Page]:
        """After a rate limit it goes on at the page that was refused. After any other failure it starts again."""
        resumed = self.unfinished_cursor(fetch)
        began = datetime.fromisoformat(resumed["began"]) if resumed else fetch.now
        if resumed.get("newest"):
            listing.newest = datetime.fromisoformat(resumed["newest"])
        try:
            yield from listing.pages(resumed.get("place"))
        except SourceBusy:
            place = listing.next_place
            if place is not None and self.redact(str(place)) == str(place):
                times = {"began": began.isoformat(), "newest": listing.newest and listing.newest.isoformat()}
                yield Page([], {"settings": self.settings_digest, "place": place, **times})
            raise
        except SourceError:
            if resumed:  # its token may have expired
                yield Page([], {})
            raise
        if fetch.unfinished:
            yield Page([], {})
        # The earlier pages may have changed during the rests.
        listing.newest = listing.newest and min(listing.newest, began)
        if not resumed:
            self._trust(listing, fetch)

    def _trust(self, listing: Listing, fetch: Fetch) -> None:
        """Says whether what a listing of everything lacks is gone."""
        fetch.is_complete = self.config.list_every is not None
        fetch.is_window = not self.config.follows_cursor
        fetch.has_gaps = not listing.is_settled or bool(fetch.skipped.count)

    def _single_object(self, api: Api, reader: RecordReader, fetch: Fetch) -> Iterator[Page]:
        reply = api.send(api.first_request(None))
        # An address that has never answered is more likely to be misspelt.
        if reply.status in _ABSENT and fetch.cursor:
            fetch.warnings.add(f"The object is no longer there: the server answered {reply.status}.")
        else:
            try:
                record = reader.read(reader.single(api.data_of(reply)), usual_id=self.target.scope)
            except Unreadable as fault:
                raise SourceError(f"The object cannot be read: {fault}") from None
            yield Page([record], {"seen": True, "address": mark_of(self.target.address)})
        fetch.is_complete = True


def _all_gain_or_lose_a_field(page: Page, fetch: Fetch) -> bool:
    """Thanks to the overlap, a listing of changes usually has an unchanged record too, so this is rare."""
    items = {record.item.id: record.item for record in page.records if not record.deleted}
    stored = fetch.stored.items(items)
    differences = [_paths(item) ^ _paths(items[key]) for key, item in stored.items()]
    return bool(differences and set.intersection(*differences))


def _paths(item: Item) -> set[str]:
    """Without `unhashed`, where a field that is known to be missing keeps its last value."""
    return _filled(replace(item, unhashed={}).flat())


def _filled(value: Any, path: str = "") -> set[str]:
    if isinstance(value, dict):
        return {each for name, inner in value.items() for each in _filled(inner, f"{path}.{name}")}
    if isinstance(value, list):
        return {each for inner in value for each in _filled(inner, path)}
    return set() if value in (None, "") else {path}


def _with_news(page: Page, fetch: Fetch) -> Page:
    """After an edit, what has changed since the earlier cursor is news, whichever settings found it."""
    if fetch.cursor or "since" not in fetch.earlier:
        return page
    since = datetime.fromisoformat(fetch.earlier["since"])
    return replace(page, records=[replace(each, is_news=(each.updated_at or since) > since) for each in page.records])

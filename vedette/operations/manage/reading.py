"""Chooses how to read an address, and reads it once without storing anything."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import cast

from vedette.config.load import ConfigFile
from vedette.config.watches import WatchConfig
from vedette.core.domain import Item
from vedette.core.errors import BadField, Unreadable
from vedette.core.text import clean_text, plural
from vedette.db.items import stored_items
from vedette.operations.check.sources import RuleCount
from vedette.operations.manage.addresses import name_for, not_an_address
from vedette.operations.manage.inputs import Address
from vedette.operations.manage.limits import within_limits
from vedette.operations.manage.store import DRAFT, Settings, Store, given
from vedette.operations.manage.wording import plain, validated
from vedette.sources.address_settings import AddressesConfig
from vedette.sources.base import Fetch, SourceError, read_pages
from vedette.sources.browser.need import CannotTell, needs_rendering
from vedette.sources.detection import Feed, by_address, is_feed, linked_feeds
from vedette.sources.factory import open_source
from vedette.sources.page.settings import PageConfig
from vedette.sources.rest.guesses import Listing, listing_in, next_address_in
from vedette.sources.web.documents import ACCEPT, format_of
from vedette.sources.web.download import Download, Downloader

_SAMPLES = 3
_MOST_TRIED = 20_000  # items


@dataclass
class Reading:
    """It has the settings of a source to make, or else the name of one that the config has."""

    address: str
    summary: str
    source: Settings = field(default_factory=dict)
    name: str | None = None
    page: Download | None = None  # if it is HTML
    feeds: list[Feed] = field(default_factory=list)
    listing: Listing | None = None
    notes: list[str] = field(default_factory=list)
    passing: list[Item] = field(default_factory=list)  # the first few of each
    others: list[Item] = field(default_factory=list)

    @property
    def wanted(self) -> str | Settings:
        return self.name or self.source

    @property
    def usual_name(self) -> str:
        return self.name or name_for(self.address)


def choose(store: Store, asked: Address, every: str | None = None) -> Reading:
    if not asked.url:
        raise BadField("url", "Say what to watch, such as https://example.com/pricing.")
    options = given({"select": asked.select, "key": asked.key, "records": asked.records, "every": every})
    found = store.locate(asked.url)
    if isinstance(found, dict):
        reading = Reading(found["path"], "Watching the files' rows.", found)
    elif name := _named_source(store, found, asked):
        if not options:
            return Reading(found, f"Watching the source `{name}`.", name=name)
        if "://" not in found:
            raise BadField(min(options), f"The source `{name}` has its own. Leave this out, or give an address.")
        own = {key: value for key, value in store.written("sources", name).items() if not (every and key == "cron")}
        reading = Reading(found, f"Watching it as the source `{name}` does, but for what was given.", own)
    else:
        reading = _by_kind(store, found, asked, given({"select": asked.select, "every": every}))
    reading.source = with_options(reading.source, options)
    reading.source = within_limits(store.view, reading.source)
    return reading


def rule_count(store: Store, rule: str | None) -> RuleCount:
    return RuleCount(validated(WatchConfig, {"source": DRAFT, "where": rule}), store.view.config.lists)


def with_options(source: Settings, options: Settings) -> Settings:
    """An empty option takes the key away."""
    for name, types, kinds in (
        ("select", ["page"], "pages"),
        ("key", ["rest", "files", "sql"], "lists and tables"),
        ("records", ["rest"], "lists in JSON"),
    ):
        if options.get(name) and source["type"] not in types:
            raise BadField(name, f"This is for {kinds}, and the address is read as `{source['type']}`. Leave it out.")
    return {key: value for key, value in (source | options).items() if value is not None}


def read(store: Store, reading: Reading, count: RuleCount, *more: RuleCount) -> None:
    """Tries the rules on each item, and keeps a few."""
    for item in _items(store, reading):
        kept = reading.passing if count.passes(item) else reading.others
        kept += [item] * (len(kept) < _SAMPLES)
        for other in more:
            other.passes(item)
        if count.items == _MOST_TRIED:
            reading.notes.append(f"Only the first {plural(_MOST_TRIED, 'item')} were tried.")
            return


def _items(store: Store, reading: Reading) -> Iterator[Item]:
    if reading.name:
        with store.view.database.read() as connection:
            yield from stored_items(connection, [reading.name])
        return
    draft, fetch = store.draft("sources", reading.source), Fetch({}, store.view.now())
    try:
        for page in read_pages(open_source(draft, DRAFT, next(iter(draft.targets[DRAFT]))), fetch):
            yield from (record.item for record in page.records if not record.deleted)
    except SourceError as error:
        is_of_selector = "`select" in str(error) and "select" in reading.source
        raise _unreadable(draft, error, "select" if is_of_selector else "url") from None
    reading.notes += _safely(draft, (*fetch.skipped.lines(), *fetch.warnings.lines()))


def _named_source(store: Store, found: str, asked: Address) -> str | None:
    """Found without a request, since its address may answer only to the source's own headers."""
    if "://" not in found:
        return found
    for name, source in store.view.config.sources.items() if not (store.actor.member or asked.type) else ():
        is_same = isinstance(source, AddressesConfig) and source.urls == [found] and not source.urls_from
        is_part = isinstance(source, PageConfig) and (source.select or source.items or source.path)
        if is_same and not is_part and (source.type == "page" or not asked.select):
            return name
    return None


def _by_kind(store: Store, address: str, asked: Address, options: Settings) -> Reading:
    wanted = asked.type or ("page" if asked.select else "rest" if asked.key or asked.records else None)
    if wanted == "notion" and store.actor.member:
        raise BadField("type", "Only an admin can watch a Notion database.")
    try:
        if choice := by_address(address, wanted, reads_variables=not store.actor.member):
            return Reading(address, choice.reason, choice.settings)
    except ValueError:
        raise not_an_address() from None
    as_page = {"type": "page", "urls": [address]}
    with_options({"type": wanted or "page"}, options)
    draft = store.draft("sources", within_limits(store.view, as_page | options))
    try:
        return _by_content(store, draft, Reading(address, "Watching the page's text.", as_page), wanted, asked)
    except SourceError as error:
        raise _unreadable(draft, error) from None


def _by_content(store: Store, draft: ConfigFile, reading: Reading, wanted: str | None, asked: Address) -> Reading:
    config, now, address = cast(PageConfig, draft.config.sources[DRAFT]), store.view.now(), reading.address
    accept = {"rest": "application/json", "feed": "*/*"}.get(wanted or "", ACCEPT)
    reply = Downloader(config.urls[0], config).get(config.urls[0], now, {"Accept": accept})
    as_feed = Reading(address, "Watching the feed's entries.", {"type": "feed", "urls": [address]})
    if wanted in (None, "feed") and is_feed(reply):
        return as_feed
    if wanted == "rest" or (not wanted and format_of(reply) == "JSON"):
        return _of_json(reading, reply, asked, is_wanted=bool(wanted))
    if wanted == "feed" or format_of(reply) == "HTML":
        reading.page, reading.feeds = reply, list(linked_feeds(address, config, reply, draft.secrets, now))
    if wanted == "feed":  # without one, its dry run says what is wrong
        linked = [{"type": "feed", "urls": [each.url]} for each in reading.feeds]
        return Reading(address, "Watching the feed that the page links to.", linked[0]) if linked else as_feed
    if config.select:
        reading.summary = f"Watching the part of the page that `{config.select}` matches."
    try:
        if needs_rendering(config, reply, draft.state_folder, draft.secrets, now):
            reading.source["render"] = True
            reading.summary += " It needs scripts, so it is read in a browser."
    except CannotTell as error:
        reading.notes += _safely(draft, [str(error)])
    return reading


def _of_json(reading: Reading, reply: Download, asked: Address, *, is_wanted: bool) -> Reading:
    listing = reading.listing = listing_in(data := reply.json(), asked.records)
    key = asked.key or (listing and next(iter(listing.keys), None))
    if listing and key and (is_wanted or listing.is_whole):
        reading.source = given({"type": "rest", "url": reading.address, "records": listing.path, "key": key})
        if not reply.next_link and (path := next_address_in(data, reply.url)):
            reading.source["paging"] = {"by": "url", "next": path}
        reading.summary = f"Watching each record of the list, as told apart by `{key}`."
        return reading
    if is_wanted:
        if not listing:
            raise Unreadable("records", "No list of records was found there. Give its path, or watch it as a page.")
        raise Unreadable("key", "No field tells the records apart. Name the one that identifies a record.")
    reading.summary = "Watching the whole JSON document."
    if listing:
        reading.notes.append(
            f"It holds a list of {plural(listing.size, 'record')}. Give a key to watch each by itself."
        )
    return reading


def _unreadable(draft: ConfigFile, error: SourceError, field_name: str = "url") -> Unreadable:
    [message] = _safely(draft, [str(error).replace(" It will be tried again.", "")])
    return Unreadable(field_name, message)


def _safely(draft: ConfigFile, messages: Iterable[str]) -> list[str]:
    return [plain(clean_text(draft.secrets.redact_error(each))) for each in messages]

"""Runs a user's own source, and trusts nothing that it gives."""

import copy
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import orjson

from vedette.config.address_credentials import identity_of
from vedette.config.credentials import without_secrets
from vedette.config.plugin import PluginFault
from vedette.core.domain import Item
from vedette.core.secrets import SHORTEST_SECRET, within_data
from vedette.net import http
from vedette.sources.base import Cursor, Fetch, Page, Record, Source, SourceDenied, SourceError
from vedette.sources.base import SourceBusy as HostBusy
from vedette.sources.custom.settings import CustomSourceConfig
from vedette.sources.plain_data import OWN_FIELDS, Unreadable, as_id, as_text, named_for_rules, plain

NORMALISER_VERSION = 1
_PASSWORD = re.compile(r"\b(password|pwd)=[^\s;&]*", re.IGNORECASE)  # in a database's connection string
_PAGE_SIZE = 500
_LARGEST_CURSOR = 64_000


@dataclass(slots=True)
class Poll:
    """What `fetch` is given."""

    cursor: dict[str, Any] = field(default_factory=dict)  # saved once `fetch` has ended and its items are stored
    wants_everything: bool = True  # there is no cursor, or a complete listing is due
    complete: bool = False  # set it if every object was yielded, so that the absent ones count as deleted


class SourceBusy(SourceError):
    """The service asks for a pause, of `retry_after` seconds if it says how long."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class CustomSource(Source[CustomSourceConfig]):
    @property
    def origin(self) -> object:
        def without_credentials(text: str) -> str:
            return str(identity_of(_PASSWORD.sub("", text), self.secrets))

        return [self.config.type, within_data(without_secrets(self.config.settings), without_credentials)]

    @property
    def extraction(self) -> object:
        return ["custom", NORMALISER_VERSION, str(getattr(self._class, "version", 1))]

    @cached_property
    def _class(self) -> Any:
        """Or the fault in loading it, which only `pages` may raise."""
        try:
            return self.config.load_class()
        except PluginFault as fault:
            return fault

    def pages(self, fetch: Fetch) -> Iterator[Page]:
        poll = Poll(copy.deepcopy(fetch.cursor), fetch.wants_everything)
        records: list[Record] = []
        try:
            for record in self._records(poll, fetch):
                records.append(record)
                if len(records) == _PAGE_SIZE:
                    yield Page(records)
                    records = []
        except PluginFault as fault:
            raise SourceError(str(fault)) from None
        except SourceBusy as busy:
            raise HostBusy(str(busy), http.retry_after(str(busy.retry_after), fetch.now)) from None
        except SourceDenied as denial:
            raise SourceDenied(f"{denial} Check the source's credentials.") from None
        fetch.is_complete, fetch.has_gaps = poll.complete is True, bool(fetch.skipped.count)
        yield Page(records, self._checked(poll.cursor))

    def _records(self, poll: Poll, fetch: Fetch) -> Iterator[Record]:
        if isinstance(self._class, PluginFault):
            raise self._class
        plugin = self.config.make(self._class, SourceError)
        with self.config.blamed("failed", SourceError):
            items = plugin.fetch(poll)
            if not isinstance(items, Iterable) or isinstance(items, str | bytes | Mapping):
                raise SourceError(f"`fetch` of `{self.config.type}` gave a {type(items).__name__}. Yield each item.")
            for number, given in enumerate(items, start=1):
                try:
                    yield Record(_item(given))
                except Unreadable as fault:
                    fetch.skipped.add(f"Item {number:,} is skipped: {fault}")

    def _checked(self, cursor: Any) -> Cursor:
        whose = f"The cursor of `{self.config.type}`"
        try:
            text = orjson.dumps(cursor).decode()
        except TypeError:
            text = ""
        if not isinstance(cursor, dict) or not text or orjson.loads(text) != cursor or "\\u0000" in text:
            raise SourceError(f"{whose} is not a dict of JSON data. Keep only text, numbers, lists and dicts in it.")
        if len(text) > _LARGEST_CURSOR:
            raise SourceError(f"{whose} is over the limit of 64 KB. Keep a position in it; repeats are dropped anyway.")
        if any(len(secret or "") >= SHORTEST_SECRET and str(secret) in text for secret in self.config.secret_values()):
            raise SourceError(f"{whose} holds a secret setting, and cursors are stored. Leave it out.")
        return cursor


def _item(given: Any) -> Item:
    if isinstance(given, Item):
        own, fields, unhashed = {name: getattr(given, name) for name in OWN_FIELDS}, given.fields, given.unhashed
    elif isinstance(given, Mapping):
        own, unhashed = {name: given.get(name) for name in OWN_FIELDS}, {}
        fields = {name: value for name, value in given.items() if name not in OWN_FIELDS}
    else:
        raise Unreadable(f"it is of type {type(given).__name__}. Yield a dict or an Item.")
    if not (isinstance(fields, Mapping) and isinstance(unhashed, Mapping)):
        raise Unreadable("its `fields` or `unhashed` is not a dict. Give one.")
    key, title, body, url = map(as_text, plain(own).values())
    if not key:
        raise Unreadable("it has no `id`. Give each item one that never changes.")
    return Item(as_id(key), title, body, url, named_for_rules(plain(fields)), named_for_rules(plain(unhashed)))

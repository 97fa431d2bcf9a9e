"""The `webhook` source: objects that are pushed, and cannot be fetched."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import cached_property
from typing import Any

from vedette.core.domain import Item
from vedette.core.text import field_name
from vedette.sources.base import Event, EventReader, Fetch, Page, Record, Source
from vedette.sources.json_settings import JsonRecords
from vedette.sources.plain_data import Unreadable
from vedette.sources.rest.records import RecordReader, find
from vedette.sources.webhook.settings import PushedConfig

NORMALISER_VERSION = 1
# A time far ahead would make every later push look stale.
_FURTHEST_AHEAD = timedelta(days=1)


class PushedSource(Source[PushedConfig], EventReader):
    @property
    def origin(self) -> object:
        return "webhook"

    @property
    def extraction(self) -> object:
        return ["webhook", NORMALISER_VERSION, self._paths.model_dump()]

    def reread(self, stored: Item, raw: Any) -> Item | None:
        try:
            item = self._rereader.read(raw).item
        except Unreadable:
            return None
        # The envelope is not stored, so what was taken from it stays as it is.
        outer = {field_name(name) for name, path in self._paths.fields.items() if "envelope" in path}
        kept = {name: value for name, value in stored.flat().items() if name in outer}
        fields = {name: kept.get(name, value) for name, value in item.fields.items()}
        title, body, url = (kept.get(name, getattr(item, name)) for name in ("title", "body", "url"))
        return Item(stored.id, title, body, url, fields, item.unhashed)

    def pages(self, fetch: Fetch) -> Iterator[Page]:
        if fetch.is_silent:  # a dry run, as this source has no baseline
            fetch.warnings.add("There is nothing to fetch. Its items arrive by webhook, while `vedette up` runs.")
        yield from ()

    def pages_for_events(self, events: Sequence[Event], fetch: Fetch) -> Iterator[Page]:
        """A page for each, so that every pushed state is a version."""
        for event in events:
            records, faults = self._read(event)
            for fault in faults:
                fetch.skipped.add(fault)
            if faults:
                yield Page(records, unread_events={event.number: faults[0]})
            else:
                yield Page(records, settled_events=[event.number])

    @cached_property
    def _paths(self) -> JsonRecords:
        return self.config.paths

    @cached_property
    def _reader(self) -> RecordReader:
        # A deletion is read in full, since it may be all that is ever known of its object.
        return RecordReader(self._paths.model_copy(update={"deleted": None}), self.timezone)

    @cached_property
    def _rereader(self) -> RecordReader:
        key = [*(self._paths.key or ["id"]), "'known'"]  # the real key may lie in the envelope
        return RecordReader(self._paths.model_copy(update={"deleted": None, "key": key}), self.timezone)

    def _read(self, event: Event) -> tuple[list[Record], list[str]]:
        try:
            found = find(self._paths.records or "@", event.payload)
        except Unreadable as error:
            return [], [f"An event was not read: {error}"]
        records, faults = [], []
        for entry in found if isinstance(found, list) else [found]:
            try:
                records.append(self._record(entry, event))
            except Unreadable as error:
                faults.append(f"A pushed object was not read: {error}")
        return records, faults

    def _record(self, entry: Any, event: Event) -> Record:
        def has(path: str | None) -> bool:
            return bool(path and find(path, entry | {"envelope": event.payload}))

        record, time_path = self._reader.read(entry, envelope=event.payload), self._paths.updated_at
        if record.updated_at is None and has(time_path):
            raise Unreadable(f"`{time_path}` is not an ISO 8601 or Unix time. Set `updated_at:` to one that is.")
        # Without a time the arrival counts, so an event that is read again later does not undo a newer one.
        updated_at = record.updated_at or event.received_at
        if updated_at > event.received_at + _FURTHEST_AHEAD:
            raise Unreadable(f"`{time_path}` is over a day ahead. Check the sender's clock, and `updated_at:`.")
        return replace(record, updated_at=updated_at, deleted=has(self._paths.deleted))

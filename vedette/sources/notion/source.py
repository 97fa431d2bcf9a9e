"""The `notion` source: the rows of a database."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from vedette.core.clock import stamp
from vedette.core.domain import Item
from vedette.sources.base import Event, EventReader, Fetch, Page, Source
from vedette.sources.notion.api import Json, NotionApi
from vedette.sources.notion.content import value_of
from vedette.sources.notion.queries import Coverage, coverage_of, data_source_ids, is_trashed, query_rows
from vedette.sources.notion.rows import MISSHAPEN, RowReader, edit_time, has_text, row_item
from vedette.sources.notion.settings import OVERLAP, NotionConfig, notion_id

NORMALISER_VERSION = 1


@dataclass
class NotionSource(Source[NotionConfig], EventReader):
    rereads_any_edit = True  # a page is the same, whichever query finds it
    _first_texts: dict[str, str] = field(default_factory=dict, init=False)  # of pages that are stored without theirs

    @property
    def origin(self) -> object:
        return [self.config.database, self.config.data_source, self.config.filter]

    @property
    def extraction(self) -> object:
        return ["notion", NORMALISER_VERSION, self.config.page_text, sorted(self.config.ignore)]

    def pages(self, fetch: Fetch) -> Iterator[Page]:
        api = NotionApi(self.config, fetch.now)
        # From the poll's start, so that an edit to a row that the listing has passed is the next poll's.
        next_since = fetch.now.replace(second=0, microsecond=0) - OVERLAP
        since = min(datetime.fromisoformat(fetch.cursor["since"]), next_since) if fetch.cursor else None
        reader = RowReader(api, self.config, fetch, since, self._first_texts)
        resumed = self.unfinished_cursor(fetch)
        cursor = {"since": resumed.get("since", stamp(next_since))}
        reached = dict(resumed.get("reached", {}))  # by data source, the minute of creation up to which all is read
        if resumed:
            yield Page([], resumed)
        edited = None if fetch.wants_everything else since
        places = data_source_ids(api, self.config)
        for place in places:
            coverage = Coverage(api, place, fetch)
            for rows in query_rows(api, place, self.config.filter, edited, fetch, created_from=reached.get(place)):
                yield from self._read_listed(rows, reader, coverage, fetch)
                if fetch.unfinished is not None and not fetch.has_gaps and rows and "created_time" in rows[-1]:
                    reached[place] = rows[-1]["created_time"]
                    yield Page([], cursor | {"settings": self.settings_digest, "reached": dict(reached)})
        if fetch.wants_everything and not resumed:
            yield from self._look_for_missing(api, reader, fetch)
            fetch.is_complete = True
        if reader.property_names:
            for name in sorted(set(self.config.ignore) - reader.property_names):
                fetch.warnings.add(f"No row has the property `{name}`. Check its spelling in `ignore:`.")
        if not fetch.has_gaps:
            yield Page([], cursor | {"covered": coverage_of(self.config, places, cursor["since"], self.secrets)})
        elif fetch.unfinished is not None:
            yield Page([], {})  # so that the next poll lists everything

    def reread(self, stored: Item, raw: Any) -> Item | None:
        """`raw` lacks the page's text and the end of a long relation, so those are taken as they were read."""
        try:
            item = row_item(raw, self.config.ignore, lambda name, typed: stored.fields.get(name, value_of(typed)))
        except MISSHAPEN:
            return None
        return replace(item, body=self._first_texts.get(stored.id, stored.body) if self.config.page_text else "")

    def is_concerned_by(self, payload: Any) -> bool:
        return page_of_event(payload, self.config) is not None

    def pages_for_events(self, events: Sequence[Event], fetch: Fetch) -> Iterator[Page]:
        api = NotionApi(self.config, fetch.now)
        reader = RowReader(api, self.config, fetch, None, self._first_texts)
        for page_id in dict.fromkeys(filter(None, (page_of_event(event.payload, self.config) for event in events))):
            with reader.skipping_if_unreadable(page_id):
                page = api.page(page_id)
                if page and self._is_ours(page) and (is_trashed(page) or self._passes_filter(api, page, fetch)):
                    stored = fetch.stored.items([page_id]).get(page_id)
                    # An event is reason enough to read a stored text again.
                    yield Page([reader.fetched(page, stored if stored and not has_text(stored) else None)])

    def _read_listed(self, rows: list[Json], reader: RowReader, coverage: Coverage, fetch: Fetch) -> Iterator[Page]:
        stored = fetch.stored.items([row["id"] for row in rows])
        records = []
        for row in rows:
            with reader.skipping_if_unreadable(row["id"]):
                record = reader.listed(row, stored.get(row["id"]))
                records.append(replace(record, is_news=coverage.has(record)))
            if self.config.page_text:  # slow to read, so each is kept at once
                yield Page(records)
                records = []
        yield Page(records)

    def _look_for_missing(self, api: NotionApi, reader: RowReader, fetch: Fetch) -> Iterator[Page]:
        """Keeps from deletion the rows that two listings lack and that are still there."""
        for page_id in fetch.stored.missing_ids():
            with reader.skipping_if_unreadable(page_id):
                page = api.page(page_id)
                if page and self._is_ours(page) and not is_trashed(page) and self._passes_filter(api, page, fetch):
                    yield Page([reader.fetched(page, fetch.stored.items([page_id]).get(page_id))])

    def _is_ours(self, page: Json) -> bool:
        if self.config.database:
            return bool(page["parent"].get("database_id") == self.config.database)
        return bool(page["parent"].get("data_source_id") == self.config.data_source)

    def _passes_filter(self, api: NotionApi, page: Json, fetch: Fetch) -> bool:
        """Only Notion can apply a filter, so this asks for the rows that pass it and were edited with the page."""
        if not self.config.filter:
            return True
        minute = edit_time(page)
        batches = query_rows(api, page["parent"]["data_source_id"], self.config.filter, minute, fetch, until=minute)
        return any(row["id"] == page["id"] for rows in batches for row in rows)


def page_of_event(payload: Any, config: NotionConfig) -> str | None:
    """The page that the event is about, unless the event shows that it belongs elsewhere."""
    entity, parent = _part(payload, "entity"), _part(_part(payload, "data"), "parent")
    if entity.get("type") != "page":
        return None
    kind = "database" if config.database else "data_source"
    named = parent.get(f"{kind}_id") or (parent.get("id") if parent.get("type") == kind else None)
    is_in_a_database = parent.get("type") in (None, "database", "data_source")
    if not is_in_a_database or (named and _id(named) != (config.database or config.data_source)):
        return None
    return _id(entity.get("id"))


def _part(payload: Any, name: str) -> dict[str, Any]:
    part = payload.get(name) if isinstance(payload, dict) else None
    return part if isinstance(part, dict) else {}


def _id(value: Any) -> str | None:
    return notion_id(value) if isinstance(value, str) and value.replace("-", "").isalnum() else None

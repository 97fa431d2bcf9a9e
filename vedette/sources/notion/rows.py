"""Turns pages into records, and asks for whatever a query's reply lacks or may have wrong."""

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import chain, count, islice
from typing import Any
from urllib.parse import quote

from vedette.core.clock import stamp
from vedette.core.domain import Item
from vedette.core.text import digest, field_name
from vedette.sources.base import Fetch, Record, SourceBusy, SourceDenied, SourceError
from vedette.sources.notion.api import Json, NotionApi, NotionRefusal
from vedette.sources.notion.content import PageText, scrubbed, tells_of_last_edit, value_of
from vedette.sources.notion.queries import is_trashed
from vedette.sources.notion.settings import OVERLAP, NotionConfig

MOST_RELATED = 2000
MISSHAPEN = (KeyError, TypeError, ValueError, AttributeError)
_MOST_FAILURES_IN_A_ROW = 5
_OWN_FIELDS = ("id", "title", "body", "url", "is_archived")


@dataclass
class RowReader:
    api: NotionApi
    config: NotionConfig
    fetch: Fetch
    since: datetime | None  # every edit before it is stored
    first_texts: dict[str, str] = field(default_factory=dict)  # gets the text of pages that are stored without one
    property_names: set[str] = field(default_factory=set)
    _failures: int = 0

    @contextmanager
    def skipping_if_unreadable(self, page_id: str) -> Iterator[None]:
        try:
            yield
            self._failures = 0
        except (SourceBusy, SourceDenied):
            raise
        except (SourceError, *MISSHAPEN) as error:
            is_outage = isinstance(error, SourceError) and not isinstance(error, NotionRefusal)
            self._failures += is_outage
            if self._failures >= _MOST_FAILURES_IN_A_ROW:
                raise
            cause = error if isinstance(error, SourceError) else f"Notion's reply has an unknown form ({error!r})."
            self.fetch.skipped.add(f"The page {page_id} could not be read. {cause}")
            self.fetch.has_gaps = True

    def listed(self, row: Json, stored: Item | None) -> Record:
        if "properties" in row:
            record = self._without_text(row)
            if not self._may_be_stale(record, stored):
                return self._with_text(record, stored)
        return self.fetched(self.api.read(f"pages/{row['id']}"), stored)

    def fetched(self, page: Json, stored: Item | None = None) -> Record:
        if is_trashed(page):
            return Record(Item(page["id"]), updated_at=edit_time(page), ordered=True, deleted=True)
        return self._with_text(self._without_text(page), stored)

    def _may_be_stale(self, record: Record, stored: Item | None) -> bool:
        """A lagging query can undo what was read directly, and within one minute the times do not show it."""
        if not (self.since and record.updated_at and record.updated_at >= self.since):
            return False
        if stored is None:
            return self.config.webhook is not None  # an event may have deleted it
        item = record.item
        return _is_same_minute(item, stored) and (item.title, item.fields) != (stored.title, stored.fields)

    def _without_text(self, page: Json) -> Record:
        self.property_names.update(map(field_name, page["properties"]))
        item = row_item(page, self.config.ignore, lambda _, typed: self._whole_relation(page["id"], typed))
        return Record(item, scrubbed(page), edit_time(page), tabular=True, ordered=True)

    def _whole_relation(self, page_id: str, typed: Json) -> Any:
        path = f"pages/{page_id}/properties/{quote(typed['id'], safe='%')}"  # the id comes percent-encoded
        related = [each["relation"] for each in islice(self.api.results(path), MOST_RELATED + 1)]
        if len(related) > MOST_RELATED:
            self.fetch.warnings.add(f"Of a relation of the page {page_id}, only the first {MOST_RELATED:,} are read.")
        return value_of(typed | {"relation": related[:MOST_RELATED]})

    def _with_text(self, record: Record, stored: Item | None) -> Record:
        if not self.config.page_text:
            return record
        item = record.item
        if stored and self._has_final_text(stored, item):
            body, read_at = stored.body, stored.unhashed["text_read_at"]
        else:
            text = PageText(self.api, item.id)
            body, read_at = text.text, stamp(self.fetch.now)
            if text.is_cut_short:
                self.fetch.warnings.add(f"`{item.label}` is too long or too deeply nested to be read in full.")
            if body and stored and not has_text(stored):
                self.first_texts[item.id] = body
        item = replace(item, body=body, unhashed=item.unhashed | {"text_read_at": read_at})
        # Two edits of the text in one minute leave the page's own JSON as it is.
        return replace(record, item=item, raw=record.raw | {"text_hash": digest(body)})

    def _has_final_text(self, stored: Item, item: Item) -> bool:
        """Text that was read in the minute of an edit may lack a second edit, which leaves the time as it is."""
        if not has_text(stored) or not _is_same_minute(item, stored):
            return False
        # A later reading that found the same text is not stored, but it did move the cursor.
        covered = datetime.fromisoformat(stored.unhashed["text_read_at"]) - OVERLAP
        return edit_time(item.unhashed) < max(covered, self.since or covered)


def row_item(page: Json, ignore: Collection[str], whole_relation: Callable[[str, Json], Any]) -> Item:
    """A page shows only the first 25 of a relation, so `whole_relation` gives the value of a longer one."""
    title = ""
    fields: dict[str, Any] = {"is_archived": bool(page.get("is_archived"))}
    unhashed: dict[str, Any] = {}
    # By id, so that properties whose names differ only in signs keep their fields from poll to poll.
    for heading, typed in sorted(page["properties"].items(), key=lambda entry: str(entry[1].get("id"))):
        name = _free_name(field_name(heading), fields | unhashed)
        if field_name(heading) in ignore or tells_of_last_edit(typed):
            unhashed[name] = value_of(typed)
        elif typed["type"] == "title":
            title = value_of(typed) or ""
        elif typed["type"] == "relation" and typed.get("has_more"):
            fields[name] = whole_relation(name, typed)
        else:
            fields[name] = value_of(typed)
    unhashed |= {name: stamp(datetime.fromisoformat(page[name])) for name in ("created_time", "last_edited_time")}
    # The page's own `url` spells out its title, on a host that Notion has changed before.
    return Item(page["id"], title, "", f"https://www.notion.so/{page['id'].replace('-', '')}", fields, unhashed)


def has_text(item: Item) -> bool:
    return "text_read_at" in item.unhashed


def edit_time(page: Json) -> datetime:
    return datetime.fromisoformat(page["last_edited_time"])


def _is_same_minute(item: Item, stored: Item) -> bool:
    return bool(item.unhashed["last_edited_time"] == stored.unhashed.get("last_edited_time"))


def _free_name(name: str, taken: Json) -> str:
    name = f"{name}_property" if name in _OWN_FIELDS else name
    return next(each for each in chain([name], (f"{name}_{n}" for n in count(2))) if each not in taken)

"""Tells what an edit of the settings does to a page from what has really changed.

A part has changed if the earlier settings find it changed on today's document, and today's settings find it changed
since the stored one. Neither is enough: the first sees what is ignored now, and the second what was not watched then.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from vedette.core.domain import Item
from vedette.sources.base import Fetch, Notes, Record, SourceError
from vedette.sources.html import text_of, written_text
from vedette.sources.page.identity import identified
from vedette.sources.page.reader import PageReader, Part
from vedette.sources.page.settings import PageConfig
from vedette.sources.page.snapshots import restored
from vedette.sources.page.upgrades import as_seen
from vedette.sources.web.follow import own_text, with_stored_article
from vedette.sources.web.refresh import LONGEST_STUB

_REGION = {"select", "path", "items", "ignore", "encoding"}
_READING = {*_REGION, "values", "ignore_text", "ignore_order", "strip_params"}


def settings_of(reader: PageReader) -> dict[str, Any]:
    """For the cursor, from which the poll after an edit learns what they were."""
    config = reader.config.model_copy(update={"select": reader.select})
    return config.model_dump(mode="json", include=_READING, exclude_defaults=True)


class Edit:
    """One poll's document and its parts, by id."""

    def __init__(self, reader: PageReader, parts: dict[str, Part], items: Sequence[Item], fetch: Fetch) -> None:
        self._reader, self._parts, self._fetch = reader, parts, fetch
        self._items = {item.id: item for item in items}
        self._earlier: dict[str, Any] | None = fetch.earlier.get("reading")
        # The first normaliser noted neither itself nor the settings, which are taken to be today's.
        self.is_upgrade = bool(fetch.earlier) and "normaliser" not in fetch.earlier
        if self.is_upgrade and "reading" not in fetch.earlier and not fetch.is_silent:
            self._earlier = settings_of(reader)
        self._present_ids: dict[str, str] = {}  # by former id

    def followed(self, records: Sequence[Record]) -> list[Record]:
        """The entries of a list, whose ids are made of what the settings read."""
        if self._earlier is None or not (self.is_upgrade or self._earlier != settings_of(self._reader)):
            return list(records)
        stored = self._fetch.stored.items([*self._parts, *(former for former, _ in self._before.values())])
        return [self._followed(record, stored) for record in records]

    def _followed(self, record: Record, stored: Collection[str]) -> Record:
        item = record.item
        if item.id in stored or item.id not in self._before:
            return record
        former, _ = self._before[item.id]
        if former not in stored:
            # An id that the edit has changed is made of text, which may be new only in what is ignored now.
            return replace(record, is_news=bool(stored) and item.id in (former, item.url))
        if former in self._parts:
            return record
        self._present_ids[former] = item.id
        return replace(record, former_id=former)

    def reread(self, stored: Item, raw: Any) -> Item | None:
        present_id = self._present_ids.get(stored.id, stored.id)
        again = self._read_again(raw)
        if present_id not in self._parts or (again is None and self._earlier is None):
            return None
        new, item = self._parts[present_id], self._items[present_id]
        if self.is_upgrade and self._reader.reply.was_refreshed and len(stored.body) <= LONGEST_STUB:
            return replace(item, id=stored.id)  # what was stored is the stub
        _, before = self._before.get(present_id, ("", None))
        text, title = own_text(stored), stored.title

        if before and before.text == text:
            text = new.text
        elif before and self.is_upgrade:
            text = as_seen(text, before.text, new.text)
        elif again or self._is_unedited(_REGION):
            text = again.text if again else self._reader.watched(text)
        elif not (before and ({*before.text.splitlines()} - {*text.splitlines()}) & {*new.text.splitlines()}):
            text = new.text  # nothing shows that what changed is still watched

        if not self._reader.config.items or (before and before.title == title):
            title = item.title
        else:
            title = again.title if again else title if text != new.text else item.title

        fields = item.fields | {name: stored.fields[name] for name in self._offered(new) if name in stored.fields}
        for name in new.values.keys() & stored.fields.keys():
            if before and name in before.values and before.values[name] == stored.fields[name]:
                continue
            if again and (again.values[name] is not None or stored.fields[name] is None):
                fields[name] = again.values[name]
            elif self._is_unedited_value(name):
                fields[name] = stored.fields[name]
        reread = replace(item, id=stored.id, title=title, body=text, fields=fields)
        return with_stored_article(reread, stored) if self._reader.config.follow else reread

    @cached_property
    def _before(self) -> dict[str, tuple[str, Part]]:
        """By each part's id: the id that the earlier settings give it, and what they read."""
        if self._earlier is None:
            return {}
        try:
            config = PageConfig.model_validate({"type": "page", "urls": self._reader.reply.url, **self._earlier})
            read = written_text if self.is_upgrade else text_of
            reader = _lenient(replace(self._reader, config=config, select=config.select, read=read))
            if not self._reader.config.items:
                return {id: (id, reader.whole()) for id in self._parts}
            before = identified(reader.entries(), config.strip_params) if config.items else {}
        except (SourceError, ValueError):
            return {}
        if self._is_unedited({"select", "items"}) and len(before) == len(self._parts):
            return dict(zip(self._parts, before.items(), strict=True))
        uses = Counter(part.link for part in (*before.values(), *self._parts.values()))
        by_link = {part.link: (id, part) for id, part in before.items() if part.link and uses[part.link] == 2}
        return {id: by_link[part.link] for id, part in self._parts.items() if part.link in by_link}

    def _offered(self, part: Part) -> set[str]:
        """The fields that the page itself declares, which no setting changes."""
        return set(part.offer) - {*part.values, *(self._earlier or {}).get("values", {})}

    def _read_again(self, raw: Any) -> Part | None:
        if not raw or ("html" in raw) != bool(self._reader.config.items):
            return None
        reader = _lenient(replace(self._reader, reply=restored(raw, self._reader.reply)))
        try:
            return reader.entries()[0] if reader.config.items else reader.whole()
        except SourceError:
            return None

    def _is_unedited(self, keys: set[str]) -> bool:
        earlier, now = self._earlier, settings_of(self._reader)
        return earlier is not None and all(earlier.get(key) == now.get(key) for key in keys)

    def _is_unedited_value(self, name: str) -> bool:
        value = settings_of(self._reader)["values"][name]
        is_same = value == (self._earlier or {}).get("values", {}).get(name)
        return is_same and ("select" in value or "path" in value or self._is_unedited(_REGION))


def _lenient(reader: PageReader) -> PageReader:
    """A value that one of the two documents lacks must not hide the others."""
    values = {name: value.model_copy(update={"optional": True}) for name, value in reader.config.values.items()}
    return replace(reader, config=reader.config.model_copy(update={"values": values}), warnings=Notes())

"""The `page` source: a web page, a JSON document or a PDF as one object, or a list in a page as many."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

import xxhash

from vedette.config.address_credentials import address_in_items
from vedette.config.state_folder import STATE_FOLDER
from vedette.core.domain import Item
from vedette.core.text import digest, one_line, plural
from vedette.formats.diff import show_value
from vedette.sources.base import Cursor, Fetch, Page, Record, SourceError
from vedette.sources.browser.render import render
from vedette.sources.browser.screenshots import with_screenshot
from vedette.sources.page.doubts import Doubted, cause_of_failure, require_the_page
from vedette.sources.page.edits import Edit, settings_of
from vedette.sources.page.flaps import damp
from vedette.sources.page.identity import bare_link, identified, to_records
from vedette.sources.page.noise.filter import NoiseFilter, calmed
from vedette.sources.page.reader import NoText, PageReader, Part
from vedette.sources.page.settings import PageConfig
from vedette.sources.page.snapshots import snapshot
from vedette.sources.web.base import WebSource
from vedette.sources.web.conditional import cursor_after, download_if_changed
from vedette.sources.web.documents import ACCEPT
from vedette.sources.web.download import Download, Downloader
from vedette.sources.web.follow import Follower

NORMALISER_VERSION = 2
_LINES_SHOWN, _LINES_SHOWN_OF_ENTRY, _WIDTH = 20, 3, 160


class PageSource(WebSource[PageConfig]):
    _edit: Edit | None = None  # of the document that was read last
    _is_got_as_before = True  # no edit of `render` or `steps` has made it another document
    _screenshot: str | None = None
    _noise: NoiseFilter | None = None

    @property
    def is_one_object(self) -> bool:
        return not self.config.items

    @property
    def origin(self) -> object:
        return self.config.origin(self.target, self.secrets)

    @property
    def extraction(self) -> object:
        settings = {"values", "ignore", "ignore_text", "ignore_order", "encoding", "follow"}
        return ["page", NORMALISER_VERSION, self.config.model_dump(include=settings), self._labels]

    @property
    def rereads_any_edit(self) -> bool:
        return True

    @property
    def rereads_exactly(self) -> bool:
        return bool(self._edit and self._edit.is_upgrade and self._is_got_as_before)

    def read(self, fetch: Fetch) -> Iterator[Page]:
        reply, self._noise = self._download(fetch), None
        fetch.is_complete, fetch.is_window = self.config.complete, bool(self.config.items)
        if reply is None:
            fetch.unchanged = True
            return

        old, received = fetch.cursor, xxhash.xxh3_128_hexdigest(reply.body)
        # Many servers send no validators, and the same bytes need not be parsed again.
        if received == old.get("received") and "reading" in old and not (old.get("unread") or old.get("returned_at")):
            fetch.unchanged = True
            yield Page([], old | self._cursor_after(reply, old["content"], fetch) | calmed(fetch))
            return

        reader = PageReader(self.config, self._select, reply, fetch.warnings, self.own_secrets, self.redact)
        self._is_got_as_before = fetch.earlier.get("rendering") == self._rendering
        try:
            page = self._entries(reader, reply, fetch) if self.config.items else self._whole(reader, reply, fetch)
        except Doubted as doubt:
            yield Page([], doubt.cursor) if old else Page([])
            raise
        except SourceError as error:
            raise cause_of_failure(reader, error) from None
        settings = old.get("reading") or settings_of(reader)  # a cursor does not outlive its settings
        noted: Cursor = {"received": received, "normaliser": NORMALISER_VERSION}
        noted["reading"] = settings if self.secrets.redact_data(settings) == settings else None
        noted |= {"noise": self._noise.memory.stored()} if self._noise and not self.config.items else calmed(fetch)
        if self.config.render:
            noted["rendering"] = self._rendering
        yield replace(page, cursor={**(page.cursor or {}), **noted}, is_last=True)

    def _download(self, fetch: Fetch) -> Download | None:
        address, config = self.target.address, self.config
        renders = config.render and not fetch.snapshot
        if renders and (rendered := render(address, config, fetch, self.folder / STATE_FOLDER, self.secrets)):
            self._screenshot = rendered.screenshot
            return rendered.reply
        accept = "application/json, */*;q=0.8" if config.path and not self._select else ACCEPT
        return download_if_changed(Downloader(address, config), fetch, accept)

    def reread(self, stored: Item, raw: Any) -> Item | None:
        return self._edit.reread(stored, raw) if self._edit and self._is_got_as_before else None

    def without_noise(self, stored: Item, item: Item) -> tuple[Item, Collection[str]]:
        return self._noise.sifted(stored, item) if self._noise else (stored, ())

    def preview(self, item: Item) -> list[str]:
        lines = item.body.splitlines()
        most = _LINES_SHOWN_OF_ENTRY if self.config.items else _LINES_SHOWN
        return [
            f"{item.url}: {item.label}",
            *(f"  {name} = {one_line(show_value(value), _WIDTH)}" for name, value in item.fields.items()),
            *(f"  | {one_line(line, _WIDTH)}" for line in lines[:most]),
            *([f"  … and {plural(len(lines) - most, 'more line')}"] if len(lines) > most else []),
            *(self._noise.preview(item) if self._noise else []),
        ]

    def _whole(self, reader: PageReader, reply: Download, fetch: Fetch) -> Page:
        old, markup = fetch.cursor, reader.markup()
        if markup and markup == old.get("markup"):  # as when only a token or an advertisement differs
            return Page([], old | self._cursor_after(reply, old["content"], fetch), unchanged_ids=[self.target.scope])
        part = self._believed(reader, fetch)
        content = digest([part.text, part.offer | part.values])
        cursor = self._cursor_after(reply, content, fetch)
        stored = old.get("stored", {})
        if self.config.damp_flapping:
            cursor |= damp(old, content, self.config.damp_flapping, fetch.now)
            if cursor["returned_at"]:
                # Without validators, since a 304 would end the poll that finds the wait to be over.
                return Page([], cursor | {"stored": stored, "validators": {}})
        # What a part without text means depends on the rest of the page, and so may a warning.
        cursor |= {"stored": {"content": content}, "markup": markup if part.text and not fetch.warnings.count else None}
        if stored == cursor["stored"]:  # the title is outside the watched text, so it changes only along with that
            return Page([], cursor, unchanged_ids=[self.target.scope])
        item = Item(self.target.scope, part.title, part.text, self._url, part.offer | self._labels | part.values)
        self._edit = Edit(reader, {item.id: part}, [item], fetch)
        self._noise = NoiseFilter(reader, fetch, part)
        return Page([Record(item, with_screenshot(snapshot(reply, self.redact), self._screenshot))], cursor)

    def _believed(self, reader: PageReader, fetch: Fetch) -> Part:
        scope = self.target.scope
        try:
            part = reader.whole()
        except NoText:
            if self.config.values or not fetch.cursor:
                raise
            part = Part("", "", {})
        if digest([part.text, part.offer | part.values]) != fetch.cursor.get("stored", {}).get("content"):
            require_the_page(reader, part, lambda: fetch.stored.items([scope]).get(scope), fetch)
        return part

    def _entries(self, reader: PageReader, reply: Download, fetch: Fetch) -> Page:
        strip_params = self.config.strip_params
        entries = identified(reader.entries(), strip_params)
        records = to_records(entries, self._url, self._labels, strip_params)
        self._edit = Edit(reader, entries, [record.item for record in records], fetch)
        self._noise = NoiseFilter(reader, fetch)
        content = digest(sorted(record.item.content_hash for record in records))
        page = Page(self._edit.followed(records), self._cursor_after(reply, content, fetch))
        if not self.config.follow:
            is_stored = content == fetch.cursor.get("content")
            return Page([], page.cursor, unchanged_ids=list(entries)) if is_stored else page
        links = (bare_link(entry.written_link, strip_params) for entry in entries.values())
        return Follower(self, fetch, {self.redact(link): link for link in links}).with_articles(page)

    def _cursor_after(self, reply: Download, content: str, fetch: Fetch) -> Cursor:
        return cursor_after(self.target.address, reply, content, fetch, self.redact)

    @property
    def _rendering(self) -> str | None:
        return digest(self.config.rendering(self.secrets))[:16] if self.config.render else None

    @property
    def _select(self) -> str | None:
        return self.config.select_of(self.target)

    @property
    def _labels(self) -> dict[str, object]:
        return dict(self.target.settings.get("labels", {}))

    @property
    def _url(self) -> str:
        return address_in_items(self.target.address, self.secrets)

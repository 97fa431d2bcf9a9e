"""The `sql` source: the rows of a query on the user's own database."""

import logging
import pickle
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

from vedette.core.domain import Item
from vedette.core.text import digest, one_line
from vedette.sources.base import Cursor, Fetch, Page, Record, Source, SourceError
from vedette.sources.plain_data import Batch
from vedette.sources.scratch import scratch_database
from vedette.sources.sql.query import Batches
from vedette.sources.sql.records import RowShape, Watermark
from vedette.sources.sql.settings import SqlConfig

log = logging.getLogger(__name__)
NORMALISER_VERSION = 1
PAGE_SIZE = 1000
LARGEST_ROW = 10_000_000  # bytes
_LOGGED_EVERY = 100_000
_TOKEN = re.compile(r"""--[^\n]*|/\*.*?\*/|'[^']*'|"[^"]*"|\w+|\S""", re.DOTALL)
_CUTS_OFF = {"limit", "fetch", "offset", "distinct"}  # with one of these, the order decides which rows there are


class SqlSource(Source[SqlConfig]):
    @property
    def origin(self) -> object:
        return [self.config.place, one_line(self.config.query), self.config.key]

    @property
    def extraction(self) -> object:
        return ["sql", NORMALISER_VERSION, self.config.model_dump(include={"columns", "ignore", "cursor"})]

    def reread(self, stored: Item, raw: Any) -> Item | None:
        return RowShape(self.config, list(raw)).item(stored.id, raw) if raw else None

    def pages(self, fetch: Fetch) -> Iterator[Page]:
        watermark = Watermark(self.config, fetch, self.timezone)
        # The rows wait on disk, so that the user's database is held only for as long as it takes to send them.
        with closing(scratch_database("CREATE TABLE rows (key TEXT PRIMARY KEY, record BLOB)")) as scratch:
            with closing(self._batches(watermark)) as batches:
                self._stage(scratch, batches, watermark, fetch)
            for (key,) in scratch.execute("SELECT key FROM rows WHERE record IS NULL"):
                fetch.skipped.add(f"The rows that share the key `{one_line(key, 60)}` were skipped. Add to `key:`.")
            staged = scratch.execute("SELECT record FROM rows WHERE record IS NOT NULL ORDER BY rowid")
            is_news = None
            while rows := staged.fetchmany(PAGE_SIZE):
                records = [pickle.loads(record) for (record,) in rows]
                is_news = self._lists_the_same_objects(records, fetch) if is_news is None else is_news
                yield Page([replace(record, is_news=True) for record in records] if is_news else records)
        fetch.is_complete, fetch.has_gaps = watermark.since is None, bool(fetch.skipped.count)
        # Without a watermark every row is read again, so skipped rows stay reported until they are mended.
        yield Page([], self._listing | ({} if fetch.has_gaps else watermark.cursor()))

    @property
    def _listing(self) -> Cursor:
        selection = digest([self.config.place, selection_of(self.config.query), self.config.key])[:16]
        return {"selection": selection, "origin": digest(self.origin)[:16]}

    def _lists_the_same_objects(self, first: list[Record], fetch: Fetch) -> bool:
        """Whether the query was edited only in its columns or its order, so that a new row is really new."""
        listing, earlier = self._listing, fetch.earlier
        if earlier.get("selection") != listing["selection"] or earlier.get("origin") == listing["origin"]:
            return False
        # Another column may have become the key.
        known = fetch.stored.items([record.item.id for record in first])
        return 2 * len(known) >= min(len(first), fetch.stored.count())

    def _batches(self, watermark: Watermark) -> Batches:
        match self.config.kind:  # each driver is slow to import
            case "postgresql":
                from vedette.sources.sql.postgresql import read
            case "sqlite":
                from vedette.sources.sql.sqlite import read
            case "duckdb":
                from vedette.sources.sql.duckdb import read
            case _:
                from vedette.sources.sql.drivers import read
        return read(self.config, self.folder, watermark.since, PAGE_SIZE)

    def _stage(self, scratch: sqlite3.Connection, batches: Iterator[Batch], watermark: Watermark, fetch: Fetch) -> None:
        shape, count, size = None, 0, 0
        for headings, rows in batches:
            if shape is None:
                shape = RowShape(self.config, headings)
                shape.check(fetch.warnings)
            for row in rows:
                record = shape.record(row)
                packed = pickle.dumps(record)
                count, size = count + 1, size + len(packed)
                if size > self.config.max_size:
                    raise SourceError(
                        f"The rows are over the limit of {self.config.max_size:,} bytes. "
                        "Narrow `query:`, or raise `max_size:`."
                    )
                if count % _LOGGED_EVERY == 0:
                    log.info("Reading %s: %s rows", self.config.place, f"{count:,}")
                if self.config.cursor:
                    watermark.see(*shape.column(self.config.cursor, row))
                if fault := self._fault(record, len(packed)):
                    fetch.skipped.add(f"Row {count:,} was skipped: {fault}")
                    continue
                # Rows come in no fixed order, so keeping the first of a key would make its object flap.
                staging = "INSERT INTO rows VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET record = NULL"
                scratch.execute(staging, (record.item.id, packed))

    def _fault(self, record: Record, size: int) -> str | None:
        if not record.item.id.strip("|"):
            return f"it has no value for `{', '.join(self.config.key)}`. Leave it out with WHERE, or change `key:`."
        if size > LARGEST_ROW:
            return f"`{one_line(record.item.id, 60)}` is over {LARGEST_ROW:,} bytes. Select less of it."
        return None


def selection_of(query: str) -> list[str]:
    """The words that say which rows it gives: no comment, outermost list of columns or order that cuts none off."""
    words = [
        word if word[0] in "'\"" else word.lower() for word in _TOKEN.findall(query) if word[:2] not in ("--", "/*")
    ]
    kept, clause, depth = [], "", 0
    for word in words:
        depth += (word == "(") - (word == ")")
        if not depth and word in ("select", "from", "order"):
            clause = word
        if word in _CUTS_OFF or not (clause == "select" or (clause == "order" and _CUTS_OFF.isdisjoint(words))):
            kept.append(word)
    return kept

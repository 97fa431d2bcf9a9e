"""Holds the files' rows on disk until all are read: a later file can replace a row, and a file can break off."""

import logging
import pickle
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import chain, compress, islice
from typing import Any, NamedTuple

import orjson
import xxhash

from vedette.core.text import one_line
from vedette.sources.base import Fetch, Notes, Record, SourceError
from vedette.sources.files.keys import keys_of
from vedette.sources.files.mirrored_rows import MirroredRows
from vedette.sources.files.notation import Notation
from vedette.sources.files.rows import BadRow, FileRow, Rows, UnreadRow, by_column
from vedette.sources.files.settings import FilesConfig
from vedette.sources.scratch import scratch_database

log = logging.getLogger(__name__)
BATCH_SIZE = 1000
_LOGGED_EVERY = 100_000
_KEYS_AT_ONCE = 50_000
_SCHEMA = """
    CREATE TABLE keys (file INTEGER, key TEXT PRIMARY KEY, place TEXT, is_changed INTEGER) WITHOUT ROWID;
    CREATE TABLE batches (file INTEGER, start INTEGER);
"""
# Each statement takes or gives many rows, since the driver spends longer on a row than SQLite does.
_LIST_UNCHANGED = """
    SELECT json_group_array(key), max(key)
    FROM (SELECT key FROM keys WHERE key > ? AND NOT is_changed ORDER BY key LIMIT ?)
"""
_TAKE_KEYS = """
    INSERT INTO keys SELECT ?, * FROM (VALUES {}) WHERE true ON CONFLICT (key) DO UPDATE
    SET file = excluded.file, place = excluded.place, is_changed = excluded.is_changed WHERE file != excluded.file
"""


class Staged(NamedTuple):
    keys: list[Any]
    written_hashes: list[Any]
    rows: Rows

    def only(self, wanted: list[bool]) -> "Staged":
        return Staged([*compress(self.keys, wanted)], [*compress(self.written_hashes, wanted)], self.rows.only(wanted))


class Spool:
    """A row that is written just as it was when it was mirrored is not even parsed."""

    def __init__(
        self, config: FilesConfig, fetch: Fetch, notation: Notation, seed: int, mirrored: Iterable[dict[str, int]]
    ) -> None:
        self._config = config
        self._fetch = fetch
        self.notation = notation
        self._seed = seed
        self._scratch = scratch_database(_SCHEMA)
        self._batches = tempfile.TemporaryFile()  # noqa: SIM115
        self._files = 0
        self.unreadable, self.last_unreadable = Notes(), -1
        self._mirrored = MirroredRows(self._scratch, mirrored)

    def close(self) -> None:
        self._scratch.close()
        self._batches.close()

    def add(self, file: int, name: str, rows: Iterator[UnreadRow | BadRow]) -> None:
        """All of a file's rows, or none if reading it fails."""
        try:
            with self._scratch:
                count = 0
                while batch := list(islice(rows, BATCH_SIZE)):
                    self._add_batch(file, name, batch)
                    if (count := count + len(batch)) % _LOGGED_EVERY == 0:
                        log.info("Reading %s: %s rows", name, f"{count:,}")
        except SourceError as error:
            self.unreadable.add(f"{name}: {error}")
            self.last_unreadable = file
        else:
            self._files += 1

    def changed(self, make: Callable[[int, Staged], list[Record]]) -> Iterator[Record]:
        """In the files' order. `make` gets rows of one layout, with the number of their file."""
        for file, start in self._scratch.execute("SELECT file, start FROM batches ORDER BY rowid"):
            self._batches.seek(start)
            keys, batch = pickle.load(self._batches)
            if self._files > 1:
                files = self._look_up("file", keys)
                batch = [staged.only([files[key] == file for key in staged.keys]) for staged in batch]
            made = {record.item.id: record for staged in batch if staged.keys for record in make(file, staged)}
            yield from filter(None, map(made.get, keys))

    def listed(self, keys: list[str]) -> Collection[str]:
        return self._look_up("file", keys)

    def unchanged_keys(self) -> Iterator[list[str]]:
        after = ""
        while True:
            [(keys, after)] = self._scratch.execute(_LIST_UNCHANGED, (after, _KEYS_AT_ONCE))
            if after is None:
                return
            yield orjson.loads(keys)

    def _add_batch(self, file: int, name: str, batch: list[UnreadRow | BadRow]) -> None:
        hash_of, seed = xxhash.xxh3_64_intdigest, self._seed
        # SQL's integers are signed.
        hashes = [0 if isinstance(row, BadRow) else hash_of(row.written, seed) >> 1 for row in batch]
        places = [row.place for row in batch]
        mirrored = self._mirrored.keys_of(hashes)
        read = [
            row if isinstance(row, BadRow) else row.read(row.place, row.content)
            for row, key in zip(batch, mirrored, strict=True)
            if not key
        ]
        tables = list(by_column(row for row in read if isinstance(row, FileRow)))
        keys: dict[str, Any] = dict(zip(places, mirrored, strict=True))  # by place
        keys |= {row.place: row for row in read if isinstance(row, BadRow)}
        for rows in tables:
            keys.update(zip(rows.places, keys_of(rows, self._config), strict=True))
        for bad in [key for key in keys.values() if isinstance(key, BadRow)]:
            self._skip(name, keys.pop(bad.place))
        tables = _among(tables, keys)
        for rows in tables:
            self.notation.see(rows, file)
        changed = {place for rows in tables for place in rows.places}
        self._take_keys(file, name, keys, changed)
        if kept := _among(tables, keys):
            written = dict(zip(places, hashes, strict=True))
            staged = [Staged([*map(keys.get, each.places)], [*map(written.get, each.places)], each) for each in kept]
            self._scratch.execute("INSERT INTO batches VALUES (?, ?)", (file, self._batches.tell()))
            pickle.dump(([key for place, key in keys.items() if place in changed], staged), self._batches)

    def _take_keys(self, file: int, name: str, keys: dict[str, str], changed: set[str]) -> None:
        """It takes out of `keys` the places that repeat a key."""
        if not keys:
            return
        taking = _TAKE_KEYS.format(", ".join(["(?, ?, ?)"] * len(keys)))
        given = zip(keys.values(), keys, map(int, map(changed.__contains__, keys)), strict=True)
        if self._scratch.execute(taking, (file, *chain.from_iterable(given))).rowcount == len(keys):
            return
        first = self._look_up("place", list(keys.values()))
        for place, key in list(keys.items()):
            if place != first[key]:
                del keys[place]
                repeat = f"it repeats the key `{one_line(key, 60)}` of {first[key]}."
                self._fetch.skipped.add(
                    f"{name}, {place} was skipped: {repeat} Remove one of them, or add a column to `key:`."
                )

    def _skip(self, name: str, row: BadRow) -> None:
        notes = self._fetch.warnings if row.is_harmless else self._fetch.skipped
        notes.add(f"{name}, {row.place} was skipped: {row.cause}")
        self._fetch.has_gaps |= not row.is_harmless

    def _look_up(self, column: str, keys: list[str]) -> dict[str, Any]:
        finding = f"SELECT key, {column} FROM keys WHERE key IN (SELECT value FROM json_each(?))"
        return dict(self._scratch.execute(finding, (orjson.dumps(keys).decode(),)))


def _among(tables: list[Rows], places: Collection[str]) -> list[Rows]:
    masks = [(rows, list(map(places.__contains__, rows.places))) for rows in tables]
    return [rows if all(wanted) else rows.only(wanted) for rows, wanted in masks if any(wanted)]

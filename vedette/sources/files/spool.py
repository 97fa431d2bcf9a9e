"""Holds the files' rows on disk until all are read: a later file can replace a row, and a file can break off."""

import pickle
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice
from typing import Any

import orjson
import xxhash

from vedette.core.text import one_line
from vedette.sources.base import Fetch, Notes, SourceError
from vedette.sources.files.notation import Notation
from vedette.sources.files.records import key_of
from vedette.sources.files.rows import BadRow, FileRow, UnreadRow
from vedette.sources.files.settings import FilesConfig
from vedette.sources.scratch import scratch_database

BATCH_SIZE = 1000
_KEYS_AT_ONCE = 50_000
_SCHEMA = """
    CREATE TABLE mirrored (hash INTEGER PRIMARY KEY, key TEXT);
    CREATE TABLE keys (key TEXT PRIMARY KEY, file INTEGER, place TEXT, is_unchanged INTEGER) WITHOUT ROWID;
    CREATE TABLE batches (file INTEGER, rows BLOB);
"""
# Each statement takes or gives many rows, since the driver spends longer on a row than SQLite does.
_KEEP_MIRRORED = "INSERT OR IGNORE INTO mirrored SELECT value, key FROM json_each(?)"
_FIND_MIRRORED = "SELECT json_group_array((SELECT key FROM mirrored WHERE hash = value)) FROM json_each(?)"
_TAKE_KEYS = """
    INSERT INTO keys VALUES {} ON CONFLICT (key) DO UPDATE
    SET file = excluded.file, place = excluded.place, is_unchanged = excluded.is_unchanged WHERE file != excluded.file
"""

StagedRow = tuple[str, int, FileRow]  # with its key and its written hash


class Spool:
    """A row that is written just as it was when it was mirrored is not even parsed."""

    def __init__(
        self, config: FilesConfig, fetch: Fetch, notation: Notation, seed: int, mirrored: Iterable[tuple[int, str]]
    ) -> None:
        self._config = config
        self._fetch = fetch
        self.notation = notation
        self._seed = seed
        self._scratch = scratch_database(_SCHEMA)
        self._files = 0
        self.unreadable, self.last_unreadable = Notes(), -1
        remaining = iter(mirrored)
        with self._scratch:
            while hashes := {key: written_hash for written_hash, key in islice(remaining, _KEYS_AT_ONCE)}:
                self._scratch.execute(_KEEP_MIRRORED, (_as_json(hashes),))

    def close(self) -> None:
        self._scratch.close()

    def add(self, file: int, name: str, rows: Iterator[UnreadRow | BadRow]) -> None:
        """All of a file's rows, or none if reading it fails."""
        try:
            with self._scratch:
                while batch := list(islice(rows, BATCH_SIZE)):
                    self._add_batch(file, name, batch)
        except SourceError as error:
            self.unreadable.add(f"{name}: {error}")
            self.last_unreadable = file
        else:
            self._files += 1

    def changed(self) -> Iterator[tuple[int, StagedRow]]:
        for file, pickled in self._scratch.execute("SELECT file, rows FROM batches ORDER BY rowid"):
            rows = [(key, written, FileRow._make(row)) for key, written, row in pickle.loads(pickled)]
            if self._files > 1:
                files = self._look_up("file", [key for key, _, _ in rows])
                rows = [row for row in rows if files[row[0]] == file]
            yield from ((file, row) for row in rows)

    def listed(self, keys: list[str]) -> Collection[str]:
        return self._look_up("file", keys)

    def unchanged_keys(self) -> Iterator[list[str]]:
        found = self._scratch.execute("SELECT key FROM keys WHERE is_unchanged")
        while rows := found.fetchmany(_KEYS_AT_ONCE):
            yield [key for (key,) in rows]

    def _add_batch(self, file: int, name: str, batch: list[UnreadRow | BadRow]) -> None:
        hashes = [0 if isinstance(row, BadRow) else self._hash_of(row) for row in batch]
        [(mirrored,)] = self._scratch.execute(_FIND_MIRRORED, (_as_json(hashes),))
        keys, changed = [], {}
        for unread, written_hash, key in zip(batch, hashes, orjson.loads(mirrored), strict=True):
            if key:
                keys.append((key, file, unread.place, 1))
                continue
            row = unread if isinstance(unread, BadRow) else unread.read(unread.place, unread.content)
            if isinstance(row, BadRow):
                self._skip(name, row)
            elif isinstance(key := key_of(row, self._config), BadRow):
                self._skip(name, key)
            else:
                self.notation.see(row, file)
                keys.append((key, file, row.place, 0))
                changed[row.place] = (key, written_hash, tuple(row))  # a plain tuple pickles in half the time
        taking = _TAKE_KEYS.format(", ".join(["(?, ?, ?, ?)"] * len(keys)))
        if keys and self._scratch.execute(taking, tuple(chain.from_iterable(keys))).rowcount < len(keys):
            first = self._look_up("place", [key for key, *_ in keys])
            for key, _, place, _ in keys:
                if place != first[key]:
                    changed.pop(place, None)
                    repeat = f"it repeats the key `{one_line(key, 60)}` of {first[key]}."
                    self._fetch.skipped.add(
                        f"{name}, {place} was skipped: {repeat} Remove one of them, or add a column to `key:`."
                    )
        if changed:
            self._scratch.execute("INSERT INTO batches VALUES (?, ?)", (file, pickle.dumps(list(changed.values()))))

    def _hash_of(self, row: UnreadRow) -> int:
        return xxhash.xxh3_64_intdigest(row.written.encode(), self._seed) >> 1  # SQL's integers are signed

    def _skip(self, name: str, row: BadRow) -> None:
        notes = self._fetch.warnings if row.is_harmless else self._fetch.skipped
        notes.add(f"{name}, {row.place} was skipped: {row.cause}")
        self._fetch.has_gaps |= not row.is_harmless

    def _look_up(self, column: str, keys: list[str]) -> dict[str, Any]:
        finding = f"SELECT key, {column} FROM keys WHERE key IN (SELECT value FROM json_each(?))"
        return dict(self._scratch.execute(finding, (_as_json(keys),)))


def _as_json(value: object) -> str:
    return orjson.dumps(value).decode()

"""Knows the rows that are in the mirror by the hash of how each was written."""

import sqlite3
from collections.abc import Iterable

import orjson

_MOST_IN_MEMORY = 200_000  # about 30 MB
# Each statement takes or gives many rows, since the driver spends longer on a row than SQLite does.
_KEEP = "INSERT OR IGNORE INTO mirrored SELECT value, key FROM json_each(?)"
_FIND = "SELECT json_group_array((SELECT key FROM mirrored WHERE hash = value)) FROM json_each(?)"


class MirroredRows:
    """Those that do not fit in memory go into the scratch database."""

    def __init__(self, scratch: sqlite3.Connection, pages: Iterable[dict[str, int]]) -> None:
        self._scratch = scratch
        self._keys: dict[int, str] = {}
        self._has_more = False
        with scratch:
            scratch.execute("CREATE TABLE mirrored (hash INTEGER PRIMARY KEY, key TEXT)")
            for hashes in pages:
                if len(self._keys) + len(hashes) <= _MOST_IN_MEMORY:
                    self._keys.update(zip(hashes.values(), hashes, strict=True))
                else:
                    scratch.execute(_KEEP, (orjson.dumps(hashes).decode(),))
                    self._has_more = True

    def keys_of(self, hashes: list[int]) -> list[str | None]:
        """The key that each was mirrored under."""
        keys = list(map(self._keys.get, hashes))
        if not self._has_more:
            return keys
        [(found,)] = self._scratch.execute(_FIND, (orjson.dumps(hashes).decode(),))
        return [key or on_disk for key, on_disk in zip(keys, orjson.loads(found), strict=True)]

"""Working space on disk, so that memory does not grow with a source."""

import json
import sqlite3
from collections.abc import Sequence

_CACHE_KB = 24_000
_MOST_IDS_IN_MEMORY = 100_000


def scratch_database(schema: str) -> sqlite3.Connection:
    """A private database that is gone once it is closed or the process dies."""
    connection = sqlite3.connect("", check_same_thread=False)
    connection.executescript(f"PRAGMA cache_size = -{_CACHE_KB}; {schema}")
    return connection


class IdSet:
    """It moves to disk once it is large."""

    def __init__(self) -> None:
        self._few: set[str] = set()
        self._many: sqlite3.Connection | None = None

    def add(self, ids: Sequence[str]) -> None:
        self._few.update(ids)
        if len(self._few) > _MOST_IDS_IN_MEMORY:
            self._many = self._many or scratch_database("CREATE TABLE ids (id TEXT PRIMARY KEY) WITHOUT ROWID")
            listed = json.dumps(sorted(self._few))
            self._many.execute("INSERT OR IGNORE INTO ids SELECT value FROM json_each(?)", (listed,))
            self._few.clear()

    def lacking(self, ids: Sequence[str]) -> list[str]:
        lacking = [each for each in ids if each not in self._few]
        if self._many is None:
            return lacking
        found = self._many.execute("SELECT value FROM json_each(?) WHERE value NOT IN ids", (json.dumps(lacking),))
        return [each for (each,) in found]

    def close(self) -> None:
        if self._many:
            self._many.close()

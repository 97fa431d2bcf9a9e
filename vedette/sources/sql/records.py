"""Turns a query's row into an item."""

import functools
import hashlib
from collections.abc import Sequence
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from vedette.config.values import suggest
from vedette.core.domain import Item
from vedette.core.text import clean_text, field_name, joined_key
from vedette.formats.cells import plain_number
from vedette.sources.base import Notes, Record, SourceError
from vedette.sources.plain_data import OWN_FIELDS, as_text
from vedette.sources.sql.settings import SqlConfig

_LONGEST_BINARY = 32  # bytes, enough for a binary key
_name_of = functools.lru_cache(maxsize=4096)(field_name)


class RowShape:
    """Which column fills which field."""

    def __init__(self, config: SqlConfig, headings: list[str]) -> None:
        self._config = config
        self._headings = headings
        self._names = names = list(map(_name_of, headings))
        columns = config.columns

        def filling(own: list[str]) -> list[str]:
            return [name for name in own if name in names and name not in config.ignore]

        self._own = [
            filling(own) for own in ([columns.title or "title"], columns.body or ["body"], [columns.url or "url"])
        ]
        taken = {name for own in self._own for name in own} | ({"id"} if config.key == ["id"] else set())
        # A row that was only touched has not changed.
        self._unhashed = {*config.ignore, config.cursor}
        self._fields = {name: f"{name}_column" if name in OWN_FIELDS else name for name in names if name not in taken}

    def check(self, warnings: Notes) -> None:
        """That the query gives the columns which the settings name."""
        config, columns, names = self._config, self._config.columns, self._names
        for name in names:
            if names.count(name) > 1:
                raise SourceError(f"The query gives two columns called `{name}`. Rename one with AS.")
        for name in filter(None, (*config.key, config.cursor, columns.title, columns.url, *(columns.body or []))):
            if name not in names:
                raise SourceError(f"The query gives no column `{name}`. {suggest(name, names)}")
        for name in sorted(set(config.ignore) - set(names)):
            warnings.add(f"The query gives no column `{name}`. Check its spelling in `ignore:`.")

    def column(self, name: str, row: Sequence[Any]) -> tuple[str, Any]:
        """Its heading, and its cell as the database gave it."""
        index = self._names.index(name)
        return self._headings[index], row[index]

    def record(self, row: Sequence[Any]) -> Record:
        values = dict(zip(self._names, map(_plain, row), strict=True))
        key = joined_key([as_text(values[name]) for name in self._config.key])
        return Record(self.item(key, values), values, tabular=True)

    def item(self, key: str, values: dict[str, Any]) -> Item:
        title, body, url = ("\n\n".join(filter(None, (as_text(values[name]) for name in own))) for own in self._own)
        fields: dict[str, Any] = {}
        unhashed: dict[str, Any] = {}
        for name, field in self._fields.items():
            (unhashed if name in self._unhashed else fields)[field] = values[name]
        return Item(key, title, body, url, fields, unhashed)


def _plain(cell: Any) -> Any:
    if cell is None or isinstance(cell, bool):
        return cell
    if isinstance(cell, int | float | Decimal):
        return plain_number(Decimal(cell))
    if isinstance(cell, list):
        return [_plain(each) for each in cell]
    if isinstance(cell, dict):
        return {clean_text(name): _plain(each) for name, each in cell.items()}
    if isinstance(cell, datetime) and cell.tzinfo and 1 < cell.year < 9999:  # the ends of time overflow in UTC
        return cell.astimezone(UTC).isoformat().replace("+00:00", "Z")  # with its fraction, as it may be a key
    if isinstance(cell, date | time):
        return cell.isoformat()
    if isinstance(cell, timedelta):
        return _plain(cell.total_seconds())
    if isinstance(cell, bytes | memoryview):
        is_short = len(cell) <= _LONGEST_BINARY
        return cell.hex() if is_short else f"{len(cell):,} bytes, SHA-256 {hashlib.sha256(cell).hexdigest()}"
    return clean_text(str(cell))

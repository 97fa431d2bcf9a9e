"""What is taken from a query's rows: an item from each, and the highest value of the cursor column."""

import functools
import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from vedette.config.values import suggest
from vedette.core.domain import Item
from vedette.core.text import field_name, joined_key
from vedette.sources.base import Cursor, Fetch, Notes, Record, SourceError
from vedette.sources.plain_data import OWN_FIELDS, as_text, plain_cell
from vedette.sources.sql.settings import SqlConfig

_name_of = functools.lru_cache(maxsize=4096)(field_name)
USUAL_TIME_OVERLAP = timedelta(minutes=5)
USUAL_NUMBER_OVERLAP = 1000
_EARLIEST = datetime(1900, 1, 1, tzinfo=UTC)  # year 1 stands for "never", and nothing can be taken from it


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
        values = dict(zip(self._names, map(plain_cell, row), strict=True))
        key = joined_key([as_text(values[name]) for name in self._config.key])
        return Record(self.item(key, values), values, tabular=True)

    def item(self, key: str, values: dict[str, Any]) -> Item:
        title, body, url = ("\n\n".join(filter(None, (as_text(values[name]) for name in own))) for own in self._own)
        fields: dict[str, Any] = {}
        unhashed: dict[str, Any] = {}
        for name, field in self._fields.items():
            (unhashed if name in self._unhashed else fields)[field] = values[name]
        return Item(key, title, body, url, fields, unhashed)


@dataclass(frozen=True)
class Since:
    heading: str  # as the database spells it
    value: datetime | int


class Watermark:
    """It is all that is kept, however many rows share it."""

    def __init__(self, config: SqlConfig, fetch: Fetch, timezone: ZoneInfo) -> None:
        self._config = config
        self._fetch = fetch
        self._wall_clock = fetch.now.astimezone(timezone).replace(tzinfo=UTC)
        self._has_warned = False
        self._heading = ""
        self._highest: Any = None
        self.since: Since | None = None
        # A complete listing starts afresh, so it also mends the mark of a table that was refilled.
        if config.cursor and "highest" in fetch.cursor and not fetch.wants_everything:
            self._heading, highest = fetch.cursor["column"], fetch.cursor["highest"]
            self._highest = datetime.fromisoformat(highest) if isinstance(highest, str) else highest
            self.since = Since(self._heading, self._highest - self._overlap())

    def see(self, heading: str, cell: Any) -> None:
        if cell is None or (value := self._position(cell)) is None:
            return
        if self._highest is None or (type(value) is type(self._highest) and value > self._highest):
            self._heading, self._highest = heading, value
            self._overlap()  # a wrong kind is refused at the first poll

    def cursor(self) -> Cursor:
        if self._highest is None:
            return {}
        highest = self._highest.isoformat() if isinstance(self._highest, datetime) else self._highest
        return {"column": self._heading, "highest": highest}

    def _overlap(self) -> timedelta | int:
        is_time, overlap = isinstance(self._highest, datetime), self._config.overlap
        if overlap is None:
            return USUAL_TIME_OVERLAP if is_time else USUAL_NUMBER_OVERLAP
        if is_time != isinstance(overlap, timedelta):
            holds, example = ("times", "a duration, such as 10m") if is_time else ("numbers", "a number, such as 1000")
            raise SourceError(f"The column `{self._config.cursor}` holds {holds}. Write `overlap:` as {example}.")
        return overlap

    def _position(self, cell: Any) -> datetime | int | None:
        if isinstance(cell, int | float | Decimal) and not isinstance(cell, bool) and abs(float(cell)) < 2**63:
            return math.floor(cell)
        if isinstance(cell, str) and self._config.kind == "sqlite" and cell[4:5] == "-":  # SQLite has no type for times
            with suppress(ValueError):
                cell = datetime.fromisoformat(cell)
        if isinstance(cell, date):
            moment = cell if isinstance(cell, datetime) else datetime.combine(cell, time())
            # A time without a zone is labelled UTC, which databases compare by its face.
            moment, now = (moment, self._fetch.now) if moment.tzinfo else (moment.replace(tzinfo=UTC), self._wall_clock)
            # One row dated next year would hide every change until then.
            return moment.astimezone(UTC) if _EARLIEST < moment <= now else None
        if not self._has_warned:
            self._has_warned = True
            self._fetch.warnings.add(
                f"The column `{self._config.cursor}` has values that are neither times nor numbers, "
                "which cannot move the cursor. Cast it in `query:`."
            )
        return None

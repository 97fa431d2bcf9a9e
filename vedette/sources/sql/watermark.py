"""The highest value of the cursor column. It is all that is kept, however many rows share it."""

import math
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from vedette.sources.base import Cursor, Fetch, SourceError
from vedette.sources.sql.settings import SqlConfig

USUAL_TIME_OVERLAP = timedelta(minutes=5)
USUAL_NUMBER_OVERLAP = 1000
_EARLIEST = datetime(1900, 1, 1, tzinfo=UTC)  # year 1 stands for "never", and nothing can be taken from it


@dataclass(frozen=True)
class Since:
    heading: str  # as the database spells it
    value: datetime | int


class Watermark:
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
        if isinstance(cell, str) and self._config.sqlite_path and cell[4:5] == "-":  # SQLite has no type for times
            with suppress(ValueError):
                cell = datetime.fromisoformat(cell)
        if isinstance(cell, date):
            moment = cell if isinstance(cell, datetime) else datetime.combine(cell, time())
            # A time without a zone is labelled UTC, which both databases compare by its face.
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

"""`happened_at`: an object's own date. It is read from the content, so the setting also dates what is stored."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, time, tzinfo
from typing import Any
from zoneinfo import ZoneInfo

from vedette.config.schema import Config
from vedette.core.domain import Item
from vedette.core.text import field_name, one_line
from vedette.formats.cells import Conventions, readings
from vedette.mirror.values import as_time, is_empty
from vedette.sources.base import Notes, Record, Source

_COMPACT_DAY = re.compile(r"((?:19|20)\d\d)(\d\d)(\d\d)", re.ASCII)
_UNIX_TIME = re.compile(r"\d{10}(\d{3})?", re.ASCII)
_YEARS = range(1000, 9999)  # 0001-01-01 and 9999-12-31 stand for "none"
HOW_TO_WRITE = "Name a field with dates such as 2027-01-31, or correct the value."


def own_date(config: Config, source: str, item: Item) -> datetime | None:
    """In UTC. None if the source names no such field, or the item has no date in it."""
    path = config.sources[source].happened_at if source in config.sources else None
    return _as_date(written_date(item, path), config.timezone_of(source)) if path else None


def local_date(config: Config, source: str, item: Item) -> datetime | None:
    """The item's own date, in the config's time zone. A date alone stays that day."""
    if (moment := own_date(config, source, item)) is None:
        return None
    zone = ZoneInfo(config.timezone)
    return moment.replace(tzinfo=zone) if moment.time() == time.min else moment.astimezone(zone)


def written_date(item: Item, path: str) -> Any:
    """The field may be spelt as in a rule or as in the source, and dots lead into it."""
    value: Any = item.flat()
    for name in [path] if field_name(path) in value else path.split("."):
        if not isinstance(value, dict):
            return None
        value = value.get(name, value.get(field_name(name)))
    return value


def warn_of_unreadable_dates(source: Source[Any], records: Sequence[Record], warnings: Notes) -> None:
    for record in records if (path := source.config.happened_at) else ():
        value = written_date(record.item, path or "")
        if not is_empty(value) and not _as_date(value, source.timezone):
            what = f"`{one_line(record.item.id, 60)}` has `{one_line(str(value), 40)}`"
            warnings.add(f"`happened_at: {path}`: {what}, which is not clearly a date. {HOW_TO_WRITE}")


def _as_date(value: Any, zone: tzinfo) -> datetime | None:
    text = str(value).strip() if isinstance(value, str | int) else ""
    if day := _COMPACT_DAY.fullmatch(text):
        text = "-".join(day.groups())
    moment = as_time(int(text) if _UNIX_TIME.fullmatch(text) else text or value)
    if moment is None and len(meanings := readings(text, Conventions())) == 1:
        moment = as_time(meanings[0]) if isinstance(meanings[0], str) else None
    if moment is None or moment.year not in _YEARS:
        return None
    # A date alone stays that day, whatever the zone.
    return moment.replace(tzinfo=moment.tzinfo or (UTC if moment.time() == time.min else zone)).astimezone(UTC)

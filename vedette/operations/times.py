"""Reads a time as a person types it."""

from contextlib import suppress
from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from vedette.config.values import duration
from vedette.core.errors import UsageError


def moment(text: str, timezone: str, now: datetime) -> datetime:
    """A time ago, or ISO 8601. One that names no zone is in `timezone`."""
    with suppress(ValueError):
        return now - duration(text.strip())
    with suppress(ValueError, OverflowError):
        read = datetime.fromisoformat(text.strip().upper().replace(" UTC", "Z"))
        return read.replace(tzinfo=read.tzinfo or ZoneInfo(timezone)).astimezone(UTC)
    raise UsageError(f"`{text[:100]}` is not a time. Write 2027-01-31, 2027-01-31T08:00Z, or a time ago such as 12h.")

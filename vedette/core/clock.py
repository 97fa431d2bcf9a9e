"""Time is an argument: the engine reads it from a clock that tests can move."""

import random
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from cronsim import CronSim

Clock = Callable[[], datetime]


def system_clock() -> datetime:
    return datetime.now(UTC)


def back_off(failures: int, first: timedelta, longest: timedelta) -> timedelta:
    """A wait that doubles with each failure, with jitter so that retries do not arrive together."""
    doubled = first.total_seconds() * 2.0 ** min(failures - 1, 40)
    return timedelta(seconds=min(doubled, longest.total_seconds()) * random.uniform(0.75, 1))


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def next_slot(cron: str, timezone: str, now: datetime) -> datetime:
    slots = (slot.astimezone(UTC) for slot in CronSim(cron, now.astimezone(ZoneInfo(timezone))))
    # In the hour that a clock change repeats, the first slot can be that of the hour before.
    return next(slot for slot in slots if slot > now)

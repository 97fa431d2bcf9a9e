"""Hosts, models and destinations that every worker leaves alone for a while."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.core.text import digest
from vedette.db.database import upsert
from vedette.db.tables import cooldowns
from vedette.db.tables.columns import Moment
from vedette.destinations.settings import DestinationConfig

GAP = "gap of "  # before a host's name: its `min_gap`, which is routine and not shown
_RECEIVER = "receiver "  # a copy of a destination's cooldown, which is not shown either


def cooldown_key(destination: str) -> str:
    return f"destination {destination}"


def receiver_key(destination: DestinationConfig) -> str:
    """The same under any name, rate or timeout."""
    address = destination.model_dump(mode="json", exclude=set(DestinationConfig.model_fields), fallback=str)
    return _RECEIVER + digest(address)[:16]


def carry_cooldowns(connection: sa.Connection, destinations: Mapping[str, DestinationConfig], now: datetime) -> None:
    """A receiver's `Retry-After` holds under a new name, with `renamed_from` or without."""
    demanded = {row.key: row.until for row in connection.execute(cooldowns.select().where(cooldowns.c.demanded))}
    for name, destination in destinations.items():
        old_key = cooldown_key(destination.renamed_from or "")
        for key in (receiver_key(destination), old_key):
            if key in demanded and demanded[key] > now:
                start_cooldown(connection, cooldown_key(name), demanded[key], demanded=True)
        if old_key in demanded:
            connection.execute(cooldowns.delete().where(cooldowns.c.key == old_key))


def start_cooldown(connection: sa.Connection, key: str, until: datetime, *, demanded: bool) -> None:
    values = {"until": until, "demanded": demanded}
    inserting = upsert(connection, cooldowns).values(key=key, **values)
    connection.execute(
        inserting.on_conflict_do_update(index_elements=["key"], set_=values, where=cooldowns.c.until < until)
    )


def is_cooling_down(key: str | sa.ColumnElement[str], now: Moment) -> sa.ColumnElement[bool]:
    return sa.exists().where(cooldowns.c.key == key, cooldowns.c.until > now)


def current_cooldowns(connection: sa.Connection, now: datetime) -> dict[str, datetime]:
    current = cooldowns.select().where(cooldowns.c.until > now, ~cooldowns.c.key.startswith(GAP))
    current = current.where(~cooldowns.c.key.startswith(_RECEIVER))
    return {row.key: row.until for row in connection.execute(current)}


def end_own_cooldowns(connection: sa.Connection, destinations: Iterable[str] | None = None) -> None:
    """Ends the cooldowns that Vedette chose, or only those of `destinations`. Those that a server asked for stand."""
    which = sa.true() if destinations is None else cooldowns.c.key.in_([cooldown_key(name) for name in destinations])
    connection.execute(cooldowns.delete().where(~cooldowns.c.demanded, which))


class CircuitBreaker:
    """Cools down a model or a destination that asks for it or keeps failing, so a backlog does not hammer it."""

    FAILURES_IN_A_ROW = 5
    COOLDOWN = timedelta(minutes=1)

    def __init__(self, key: str, *other_keys: str) -> None:
        self.key = key
        self._other_keys = other_keys
        self._failures = 0

    def succeeded(self) -> None:
        self._failures = 0

    def failed(self, connection: sa.Connection, now: datetime, retry_after: datetime | None) -> None:
        self._failures += 1
        if retry_after:
            for key in (self.key, *self._other_keys):
                start_cooldown(connection, key, retry_after, demanded=True)
        elif self._failures >= self.FAILURES_IN_A_ROW:
            start_cooldown(connection, self.key, now + self.COOLDOWN, demanded=False)

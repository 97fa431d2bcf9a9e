"""Hosts, models and destinations that every worker leaves alone for a while."""

from collections.abc import Mapping
from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.config.destinations.base import DestinationConfig
from vedette.store.database import upsert
from vedette.store.tables import rests
from vedette.store.tables.columns import Moment
from vedette.text import digest

GAP = "gap of "  # before a host's name: its `min_gap`, which is routine and not shown
_RECEIVER = "receiver "  # a copy of a destination's rest, which is not shown either


def rest_key(destination: str) -> str:
    return f"destination {destination}"


def receiver_key(destination: DestinationConfig) -> str:
    """The same under any name, rate or timeout."""
    address = destination.model_dump(mode="json", exclude=set(DestinationConfig.model_fields), fallback=str)
    return _RECEIVER + digest(address)[:16]


def carry_rests(connection: sa.Connection, destinations: Mapping[str, DestinationConfig], now: datetime) -> None:
    """A receiver's `Retry-After` holds under a new name, with `renamed_from` or without."""
    demanded = {row.key: row.until for row in connection.execute(rests.select().where(rests.c.demanded))}
    for name, destination in destinations.items():
        old_key = rest_key(destination.renamed_from or "")
        for key in (receiver_key(destination), old_key):
            if key in demanded and demanded[key] > now:
                rest(connection, rest_key(name), demanded[key], demanded=True)
        if old_key in demanded:
            connection.execute(rests.delete().where(rests.c.key == old_key))


def rest(connection: sa.Connection, key: str, until: datetime, *, demanded: bool) -> None:
    values = {"until": until, "demanded": demanded}
    inserting = upsert(connection, rests).values(key=key, **values)
    connection.execute(
        inserting.on_conflict_do_update(index_elements=["key"], set_=values, where=rests.c.until < until)
    )


def is_resting(key: str | sa.ColumnElement[str], now: Moment) -> sa.ColumnElement[bool]:
    return sa.exists().where(rests.c.key == key, rests.c.until > now)


def current_rests(connection: sa.Connection, now: datetime) -> dict[str, datetime]:
    current = rests.select().where(rests.c.until > now, ~rests.c.key.startswith(GAP))
    current = current.where(~rests.c.key.startswith(_RECEIVER))
    return {row.key: row.until for row in connection.execute(current)}


def end_own_rests(connection: sa.Connection) -> None:
    """Ends the rests that Vedette chose. Those that a server asked for stand."""
    connection.execute(rests.delete().where(~rests.c.demanded))


class Breaker:
    """Rests a model or a destination that asks for it or keeps failing, so a backlog does not hammer it."""

    FAILURES_IN_A_ROW = 5
    REST = timedelta(minutes=1)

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
                rest(connection, key, retry_after, demanded=True)
        elif self._failures >= self.FAILURES_IN_A_ROW:
            rest(connection, self.key, now + self.REST, demanded=False)

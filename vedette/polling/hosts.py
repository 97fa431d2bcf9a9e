"""Limits per host. They use leases and cooldowns in the database, so they hold across all workers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import datetime

import sqlalchemy as sa

from vedette.core.names import PRIVATE
from vedette.db.database import try_advisory_locks
from vedette.db.leases import Condition, is_leased
from vedette.db.tables import Row, cooldowns, polls
from vedette.db.tables.columns import NOW, Moment
from vedette.polling.settings import ANY_HOST, HostLimit, limit_of
from vedette.queues.cooldowns import GAP, is_cooling_down, start_cooldown

FOR_MEMBERS = "members at "  # before a host's name: its cooldown for the sources that members share
_IN_USE: sa.CompoundSelect[str, int | None] = sa.union_all(
    sa.select(polls.c.host, sa.func.count())
    .where(is_leased(polls, NOW), polls.c.host.is_not(None))
    .group_by(polls.c.host),
    sa.select(cooldowns.c.key, sa.null()).where(cooldowns.c.until > NOW),
)


class HostRoom:
    """How many more polls each host may have, within one claim."""

    def __init__(self, connection: sa.Connection, hosts: Mapping[str, HostLimit], now: datetime) -> None:
        self._connection, self._hosts, self._now = connection, hosts, now
        self._read()

    def take(self, host: str | None) -> bool:
        if host in self.full:
            return False
        if host:
            self._out[host] += 1
            limit = limit_of(self._hosts, host)
            if limit.min_gap or self._out[host] >= limit.concurrency:
                self.full.add(host)
        return True

    def confirm(self, chosen: Sequence[Row]) -> Sequence[Row]:
        """Locks their hosts until the commit, and leaves out those for which another worker has taken the room."""
        hosts = {row.host for row in chosen if row.host}
        if not hosts or self._connection.dialect.name == "sqlite":  # which has one writer at a time
            return chosen
        locked = try_advisory_locks(self._connection, [f"host {host}" for host in hosts])
        self._read()
        self.full |= {host for host in hosts if f"host {host}" not in locked}
        return [row for row in chosen if self.take(row.host)]

    def _read(self) -> None:
        self._out = Counter[str]()
        self.full: set[str | None] = set()
        for key, leased in self._connection.execute(_IN_USE, {"now": self._now}).all():
            self._out[key] += leased or 0
            if leased is None or leased >= limit_of(self._hosts, key).concurrency:
                self.full.add(key.removeprefix(GAP))


def host_is_free(hosts: Mapping[str, HostLimit], now: Moment, *, minds_gap: bool = True) -> Condition:
    """Unless told otherwise a host gets one poll at a time, so its Retry-After is heard before the next goes out."""
    other = polls.alias("other")
    busy = sa.select(other.c.host).where(is_leased(other, now), other.c.host.is_not(None)).group_by(other.c.host)
    cooling = sa.select(cooldowns.c.key).where(cooldowns.c.until > now)
    is_free: Condition = polls.c.host.not_in(busy.having(sa.func.count() >= _concurrency(hosts, other.c.host)))
    is_free &= polls.c.host.not_in(cooling)
    if minds_gap and has_gaps(hosts):
        is_free &= (GAP + polls.c.host).not_in(cooling)
    return polls.c.host.is_(None) | is_free


def is_open_to_members(now: Moment) -> Condition:
    return polls.c.source.startswith(PRIVATE) | ~is_cooling_down(FOR_MEMBERS + polls.c.host, now)


def has_gaps(hosts: Mapping[str, HostLimit]) -> bool:
    return any(limit.min_gap for limit in hosts.values())


def keep_gap(connection: sa.Connection, hosts: Mapping[str, HostLimit], host: str | None, now: datetime) -> None:
    if host and (gap := limit_of(hosts, host).min_gap):
        start_cooldown(connection, GAP + host, now + gap, demanded=True)


def _concurrency(hosts: Mapping[str, HostLimit], host: sa.ColumnElement[str]) -> sa.ColumnElement[int] | int:
    named = {name: limit.concurrency for name, limit in hosts.items() if name != ANY_HOST}
    cases = [(host == name, most) for name, most in named.items()]
    cases += [(host.startswith(f"{name}:", autoescape=True), most) for name, most in named.items()]
    others = limit_of(hosts, ANY_HOST).concurrency
    return sa.case(*cases, else_=others) if cases else others

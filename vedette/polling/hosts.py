"""Limits per host. They use leases and cooldowns in the database, so they hold across all workers."""

from collections.abc import Mapping
from datetime import datetime

import sqlalchemy as sa

from vedette.db.leases import Condition, is_leased
from vedette.db.tables import cooldowns, polls
from vedette.db.tables.columns import Moment
from vedette.polling.settings import ANY_HOST, HostLimit, limit_of
from vedette.queues.cooldowns import GAP, start_cooldown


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

"""The period that an edition counts, the one before it, and whether a source was watched alike in both."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from cronsim import CronSim

from vedette.config.schema import Config
from vedette.core.clock import next_slot
from vedette.db.tables import editions, poll_days, poll_runs, polls
from vedette.db.tables.mirror import imports

INSTANT = timedelta(microseconds=1)
_ALIKE = 0.7  # the least ratio of the times that the two periods' polls account for


@dataclass(frozen=True)
class Period:
    """Each start is inside, and each end outside."""

    before_since: datetime
    since: datetime
    until: datetime

    @classmethod
    def between(cls, since: datetime, until: datetime) -> "Period":
        return cls(since - (until - since), since, until)

    @property
    def length(self) -> timedelta:
        return self.until - self.since


def period_of(connection: sa.Connection, config: Config, name: str, at: datetime, slot: datetime | None) -> Period:
    """From one scheduled edition to the next. Any other looks back as far as the schedule's present step is long."""
    ends = sa.select(editions.c.closed_at).where(editions.c.briefing == name, editions.c.slot_at.is_not(None))
    earlier = ends.where(editions.c.closed_at < at).order_by(editions.c.closed_at.desc()).limit(2)
    starts = [row.closed_at + INSTANT for row in connection.execute(earlier)]
    until = at + INSTANT
    if not (slot and starts):
        cron = config.briefings[name].cron
        slot = slot or next_slot(cron, config.timezone, at)
        last = next(CronSim(cron, slot.astimezone(ZoneInfo(config.timezone)), reverse=True)).astimezone(UTC)
        return Period.between(until - (slot - last), until)
    period = Period.between(starts[0], until)
    # Editions close some minutes early or late. With the same bounds, this "before" is the last one's "now".
    if len(starts) > 1 and abs(starts[1] - period.before_since) <= period.length / 10:
        return Period(starts[1], period.since, until)
    return period


def was_watched(connection: sa.Connection, config: Config, source: str, period: Period) -> bool:
    """A poll finds all that changed since the one before it, so after a gap one period would get the other's share."""
    bounds = (period.before_since, period.since, period.until)
    first, middle, last = (last_look(connection, source, bound) for bound in bounds)
    if first is None or middle is None or last is None:
        return False
    shorter, longer = sorted([middle - first, last - middle])
    return not config.sources[source].is_polled or shorter >= longer * _ALIKE


def last_look(connection: sa.Connection, source: str, before: datetime) -> datetime | None:
    """The latest successful poll or imported snapshot."""
    runs, days = poll_runs.c, poll_days.c
    has_worked = runs.status.in_(["ok", "unchanged", "partial"]) & (runs.started_at < before)
    latest = sa.select(sa.func.max(runs.started_at)).where(runs.poll_id == polls.c.id, has_worked).scalar_subquery()
    is_own = polls.c.source == source
    summed_up = sa.select(sa.func.max(days.last_at)).join(polls).where(is_own, days.polls > days.failed)
    imported = connection.execute(sa.select(imports.c.times).join(polls).where(is_own)).all()
    snapshots = (datetime.fromisoformat(time) for row in imported for time in row.times)
    looks = (
        connection.scalar(sa.select(sa.func.max(latest)).where(is_own)),
        connection.scalar(summed_up.where(days.first_at < before)),
        *(time for time in snapshots if time < before),
    )
    return max((min(look, before) for look in looks if look), default=None)

"""What is stored already of a poll's history: since when it is watched, and the periods of earlier imports."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from vedette.db.tables import IMPORTED, Row, imports, object_versions, objects, poll_days, poll_runs, polls
from vedette.imports.timeline import Listing


@dataclass(frozen=True)
class Period:
    """Of the snapshots that could be read."""

    times: list[datetime]
    is_complete: bool  # the source's listings are
    proves_absence: bool  # and so were two of the snapshots


def watched_since(connection: sa.Connection, poll: Row) -> datetime | None:
    """From then on, polls have made the history."""
    runs, days, versions = poll_runs.c, poll_days.c, object_versions.c
    has_listed = runs.status.in_(["ok", "unchanged", "partial"]) | (runs.checked > 0)
    is_ours = (objects.c.source == poll.source) & (objects.c.scope == poll.scope) & (versions.poll_run_id != IMPORTED)
    firsts = (
        sa.select(sa.func.min(runs.started_at)).where(runs.poll_id == poll.id, has_listed),
        sa.select(sa.func.min(days.first_at)).where(days.poll_id == poll.id, days.polls > days.failed),
        sa.select(sa.func.min(versions.seen_at)).join_from(object_versions, objects).where(is_ours),
    )
    return min(filter(None, map(connection.scalar, firsts)), default=None)


def is_imported(connection: sa.Connection, poll: Row, digest: str) -> bool:
    return connection.scalar(sa.select(imports.c.id).filter_by(poll_id=poll.id, digest=digest).limit(1)) is not None


def note_period(connection: sa.Connection, poll: Row, period: Period, *, is_stored: bool, digest: str | None) -> None:
    """Its snapshots count as looks at the source only once all that they show is stored."""
    own = {"poll_id": poll.id, "first_at": period.times[0], "last_at": period.times[-1]}
    noted: Iterable[list[str]] = connection.scalars(imports.delete().filter_by(**own).returning(imports.c.times))
    times = {time for each in noted for time in each} | {time.isoformat() for time in period.times if is_stored}
    connection.execute(imports.insert().values(**own, times=sorted(times), digest=digest))


def later_listings(connection: sa.Connection, poll: Row, period: Period) -> list[Listing]:
    starts = sa.select(imports.c.first_at).where(imports.c.poll_id == poll.id, imports.c.first_at > period.times[-1])
    times: set[datetime] = set(connection.scalars(starts))
    listings = [Listing(at, period.proves_absence) for at in times]
    if since := watched_since(connection, poll):
        # An unfinished baseline will itself delete, silently, what it does not list.
        has_baseline = connection.scalar(sa.select(polls.c.origin).filter_by(id=poll.id)) is not None
        listings.append(Listing(since, period.is_complete and has_baseline, is_poll=True))
    return listings


def continues_an_import(connection: sa.Connection, poll: Row, period: Period) -> bool:
    """Then what it lacks of the earlier one's objects has gone. One of the same period may be of another file."""
    own = (imports.c.first_at == period.times[0]) & (imports.c.last_at == period.times[-1])
    others = sa.select(sa.func.max(imports.c.last_at)).where(imports.c.poll_id == poll.id, ~own)
    last: datetime | None = connection.scalar(others.where(imports.c.first_at <= period.times[-1]))
    return last is not None and last < period.times[0]

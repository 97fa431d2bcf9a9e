"""A listing that is suddenly empty is more often a broken export or a lost permission than the truth."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.core.text import plural
from vedette.db.tables import Row, objects, poll_runs, polls
from vedette.mirror.form import FEWEST
from vedette.mirror.objects import Mirror
from vedette.sources.base import Fetch

_DOUBTED_FOR = timedelta(days=1)


@dataclass(frozen=True)
class Emptiness:
    since: datetime | None = None  # while it is doubted
    message: str | None = None


def weigh_emptiness(connection: sa.Connection, mirror: Mirror, poll: Row, fetch: Fetch) -> Emptiness:
    """For a fetch that gave no record."""
    is_listing = (fetch.is_complete or fetch.is_window) and not fetch.unchanged and not fetch.skipped.count
    if mirror.is_baseline or mirror.source.is_one_object or not (is_listing or poll.empty_since):
        return Emptiness()
    if poll.empty_since and fetch.now - poll.empty_since >= _DOUBTED_FOR:
        return Emptiness()
    before = _listed_before(connection, mirror, poll, fetch)
    if not poll.empty_since and before < FEWEST:
        if before:
            fetch.warnings.add(f"The listing is empty. It had {plural(before, 'object')}.")
        return Emptiness()
    return Emptiness(
        poll.empty_since or fetch.now,
        f"The listing is empty, though it had {plural(before, 'object')}. Check the export, and that the credentials "
        f"still have access. It is taken to be true after a day, or after `vedette acknowledge {poll.source}`.",
    )


def believe_emptiness(connection: sa.Connection, sources: Collection[str], now: datetime) -> None:
    """Ends the doubt, so that the next empty listings of these sources count."""
    doubted = polls.update().where(polls.c.source.in_(sources), polls.c.empty_since.is_not(None), polls.c.attempts == 0)
    connection.execute(doubted.values(empty_since=now - _DOUBTED_FOR, last_error=None))


def _listed_before(connection: sa.Connection, mirror: Mirror, poll: Row, fetch: Fetch) -> int:
    if fetch.is_complete:
        absence = (objects.c.deleted_at, objects.c.missing_since, objects.c.forgotten_at)
        return mirror.count(connection, *(column.is_(None) for column in absence))
    listed = sa.select(poll_runs.c.checked).filter_by(poll_id=poll.id, status="ok")
    return connection.scalar(listed.order_by(poll_runs.c.started_at.desc(), poll_runs.c.id.desc()).limit(1)) or 0

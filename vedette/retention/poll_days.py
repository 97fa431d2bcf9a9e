"""Rolls old polls that found nothing up into one row for each poll and UTC day, so that counts and totals stay."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import Any

import sqlalchemy as sa

from vedette.db.database import upsert
from vedette.db.leases import Condition
from vedette.db.tables import Row, poll_days, poll_runs

_SUCCEEDED = ("ok", "unchanged")
_SUMS = ("polls", "failed", "checked", "finished", "seconds")


def roll_up(connection: sa.Connection, old: Condition) -> int:
    # One that was cut off may have stored versions without counting them.
    rolled = poll_runs.delete().where(old, poll_runs.c.changed == 0, poll_runs.c.status != "interrupted", _is_spare())
    told = poll_runs.c["poll_id", "status", "started_at", "finished_at", "checked"]
    days: dict[tuple[int, date], list[Row]] = defaultdict(list)
    for run in connection.execute(rolled.returning(*told)):
        days[run.poll_id, run.started_at.date()].append(run)
    if days:
        connection.execute(_adding(connection), [_totals(*key, runs) for key, runs in days.items()])
    return sum(map(len, days.values()))


def _is_spare() -> Condition:
    """A poll that found a change stays, as does the success before it, from which its delay is measured."""
    later = poll_runs.alias("later")
    after = (
        sa.select(later.c.changed)
        .where(later.c.poll_id == poll_runs.c.poll_id, later.c.started_at > poll_runs.c.started_at)
        .correlate(poll_runs)
    )
    telling = after.where(later.c.status.in_(_SUCCEEDED) | (later.c.changed > 0)).order_by(later.c.started_at)
    is_last_listing = (poll_runs.c.status == "ok") & ~after.where(later.c.status == "ok").exists()
    return sa.case(
        (is_last_listing, sa.false()),  # an empty listing is weighed against it
        (poll_runs.c.status.in_(_SUCCEEDED), telling.limit(1).scalar_subquery() == 0),
        else_=after.exists(),
    )


def _totals(poll_id: int, day: date, runs: Sequence[Row]) -> dict[str, Any]:
    lengths = [(run.finished_at - run.started_at).total_seconds() for run in runs if run.finished_at]
    return {
        "poll_id": poll_id,
        "day": day,
        "first_at": min(run.started_at for run in runs),
        "last_at": max(run.started_at for run in runs),
        "polls": len(runs),
        "failed": sum(run.status not in _SUCCEEDED for run in runs),
        "checked": sum(run.checked for run in runs),
        "finished": len(lengths),
        "seconds": sum(lengths),
    }


def _adding(connection: sa.Connection) -> sa.Insert:
    adding = upsert(connection, poll_days)
    old, new = poll_days.c, adding.excluded
    merged = {name: old[name] + new[name] for name in _SUMS} | {
        "first_at": sa.case((new.first_at < old.first_at, new.first_at), else_=old.first_at),
        "last_at": sa.case((new.last_at > old.last_at, new.last_at), else_=old.last_at),
        "revision": sa.func.coalesce(old.revision, 0) + 1,
    }
    return adding.on_conflict_do_update(index_elements=["poll_id", "day"], set_=merged)

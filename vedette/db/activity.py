"""A queue of finished work, from which Dagster and the marts learn that they are behind.

It keeps no totals: a row goes once both have taken it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.core.domain import Stage
from vedette.db.tables import activity

Counts = dict[str, float]
_KEPT_FOR = timedelta(days=7)
_CONFIG = "config"
_UNEVENTFUL = {"polls", "checked", "events", "skipped_rows"}


def record(
    connection: sa.Connection, stage: Stage, counts: Mapping[str, Counts], now: datetime, *, in_dagster: bool
) -> None:
    for name, done in counts.items():
        # A build takes seconds, so polls that found nothing wait for the next one.
        in_marts = stage == Stage.MIRROR and not any(done[what] for what in done.keys() - _UNEVENTFUL)
        connection.execute(
            activity.insert().values(
                stage=stage, name=name, counts=done, finished_at=now, in_dagster=in_dagster, in_marts=in_marts
            )
        )
    forgettable = activity.c.in_dagster | (activity.c.finished_at < now - _KEPT_FOR)
    connection.execute(activity.delete().where(activity.c.in_marts, forgettable))


def mark_marts_stale(connection: sa.Connection, now: datetime) -> None:
    connection.execute(activity.insert().values(stage=_CONFIG, name="", counts={}, finished_at=now, in_dagster=True))


def missing_from_marts(connection: sa.Connection) -> Sequence[int]:
    return connection.scalars(sa.select(activity.c.id).where(~activity.c.in_marts)).all()


def mark_in_marts(connection: sa.Connection, ids: Sequence[int]) -> None:
    if ids:
        marking = activity.update().where(activity.c.id == sa.bindparam("done")).values(in_marts=True)
        connection.execute(marking, [{"done": done} for done in ids])


def is_missing_from_dagster(connection: sa.Connection) -> bool:
    return bool(connection.scalar(sa.select(sa.exists().where(~activity.c.in_dagster))))


def take_for_dagster(connection: sa.Connection) -> dict[tuple[Stage, str], Counts]:
    """The totals of the work that was done outside Dagster since the last call."""
    totals: dict[tuple[Stage, str], Counts] = defaultdict(dict)
    taking = activity.update().where(~activity.c.in_dagster).values(in_dagster=True).returning(activity)
    for row in connection.execute(taking):
        add_counts(totals[Stage(row.stage), row.name], row.counts)
    return totals


def add_counts(total: Counts, more: Mapping[str, float]) -> None:
    for what, amount in more.items():
        total[what] = total.get(what, 0) + amount

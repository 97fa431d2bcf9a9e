"""How often something has happened: the totals of `/metrics`, which are never lowered.

Each commits with the work that it counts. They keep a scrape from reading history, and outlast the rows that retention
removes. For how many rows there are now, see `tallies.py`.
"""

import random
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from enum import StrEnum

import orjson
import sqlalchemy as sa

from vedette.core.names import counted_as
from vedette.db.tables import counters

Labels = tuple[tuple[str, str], ...]
DURATION_BOUNDS = (0.1, 0.5, 1, 5, 15, 60, 300, 3600, 86400)  # in seconds
_SLOTS = 16
_NAMING = {"source", "watch", "destination", "name"}
_ADD = sa.text(
    "INSERT INTO counters (name, labels, slot, value) VALUES (:name, :labels, :slot, :value) "
    "ON CONFLICT (name, labels, slot) DO UPDATE SET value = counters.value + excluded.value"
)


class Total(StrEnum):
    POLLS_STARTED = "polls_started"
    POLLS_SUCCEEDED = "polls_succeeded"
    POLLS_FAILED = "polls_failed"
    TASKS_CLAIMED = "tasks_claimed"
    TASKS_COMPLETED = "tasks_completed"
    TASKS_FAILED = "tasks_failed"
    CLAIMS_EXPIRED = "claims_expired"
    DUPLICATES = "duplicates_suppressed"
    MODEL_CALLS = "model_calls"
    MODEL_FAILURES = "model_calls_failed"
    MODEL_COST = "model_cost_usd"
    RATE_LIMITS = "rate_limits"
    SENDS = "sends"
    RUNS_IN_BUCKET = "runs_in_bucket"  # each run is in one bucket alone
    RUN_SECONDS = "run_seconds"


def count(connection: sa.Connection, total: Total, amount: float = 1, **labels: str) -> None:
    """`connection` is one of `Database.write`."""
    if amount:
        named = ((key, counted_as(value) if key in _NAMING else value) for key, value in labels.items())
        connection.info["counted"][total, tuple(sorted(named))] += amount


def count_duration(connection: sa.Connection, duration: timedelta, **labels: str) -> None:
    seconds = max(duration.total_seconds(), 0)  # machines' clocks differ
    bound = (*DURATION_BOUNDS, "+Inf")[bisect_left(DURATION_BOUNDS, seconds)]
    count(connection, Total.RUNS_IN_BUCKET, 1, le=str(bound), **labels)
    count(connection, Total.RUN_SECONDS, seconds, **labels)


@contextmanager
def counting(connection: sa.Connection) -> Iterator[None]:
    """Writes last and in one order, so the rows are locked only for the commit and cannot deadlock."""
    counted: dict[tuple[Total, Labels], float] = defaultdict(float)
    connection.info["counted"] = counted
    yield
    if counted:
        slot = 0 if connection.dialect.name == "sqlite" else random.randrange(_SLOTS)
        rows = [
            {"name": total.value, "labels": orjson.dumps(dict(labels)).decode(), "slot": slot, "value": value}
            for (total, labels), value in sorted(counted.items())
        ]
        connection.execute(_ADD, rows)


def read_totals(connection: sa.Connection) -> dict[str, dict[Labels, float]]:
    totals: dict[str, dict[Labels, float]] = defaultdict(lambda: defaultdict(float))
    # In one order, since a sum of floats in another could come out lower, which Prometheus takes for a reset.
    for row in connection.execute(counters.select().order_by(counters.c.slot)):
        totals[row.name][tuple(orjson.loads(row.labels).items())] += row.value
    return totals

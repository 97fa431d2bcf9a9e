"""A watch's `stop:`, where changes meet it. What a stopped watch does not judge waits for `resume`."""

from datetime import datetime

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import EvaluationStatus, Item, StopCause
from vedette.db.leases import Lease
from vedette.db.tables import LIVE, Row, evaluations
from vedette.db.tables import stops as stop_rows
from vedette.evaluators.evaluations import park
from vedette.stops import state as stops


def is_past_stop(connection: sa.Connection, evaluation: Row) -> bool:
    last = stops.last_to_judge(connection, evaluation.watch)
    return last is not None and evaluation.id > last


def hold_if_stopped(connection: sa.Connection, config: Config, lease: Lease, now: datetime) -> bool:
    """Takes the leased change out of the queue, with all that wait behind it, if its watch has stopped."""
    watch = lease.row.watch
    if stops.last_to_judge(connection, watch) is None and not config.watches[watch].stop.after_matches:
        return False
    stops.hold_stops(connection)
    stop_if_satisfied(connection, config, watch, now)  # the config's count may have been lowered
    if not is_past_stop(connection, lease.row):
        return False
    park(connection, lease, now)
    return True


def stop_if_satisfied(connection: sa.Connection, config: Config, watch: str, now: datetime) -> None:
    """`after_matches` counts from the start, or from the last time that a person resumed it after that many."""
    if not (wanted := config.watches[watch].stop.after_matches):
        return
    resumed_at = connection.scalar(
        sa.select(sa.func.max(stop_rows.c.ended_at)).where(
            stop_rows.c.watch == watch, stop_rows.c.cause == StopCause.AFTER_MATCHES, stop_rows.c.is_resumed
        )
    )
    matches = sa.select(sa.func.count()).where(
        evaluations.c.watch == watch,
        evaluations.c.status == EvaluationStatus.MATCHED,
        evaluations.c.backfill_id == LIVE,
        evaluations.c.decided_at > resumed_at if resumed_at else sa.true(),
    )
    if connection.execute(matches).scalar_one() >= wanted:
        reason = f"It has matched {'once' if wanted == 1 else f'{wanted:,} times'}, as `stop.after_matches` allows."
        stops.stop(connection, config, StopCause.AFTER_MATCHES, reason, now, watch=watch)


def stop_by_rule(connection: sa.Connection, config: Config, evaluation: Row, item: Item, now: datetime) -> None:
    """The change for which the rule holds is the last to be judged."""
    reason = f"`stop.when` holds for {item.label} ({item.id})."
    stops.stop(
        connection, config, StopCause.WHEN, reason, now, watch=evaluation.watch, last_evaluation_id=evaluation.id
    )

"""`alert: once` and `alert: on_becoming_true`: which matches of an object are news."""

import sqlalchemy as sa

from vedette.config.watches import WatchConfig
from vedette.core.domain import EvaluationStatus
from vedette.db.tables import Row, evaluations

_FALSE = (EvaluationStatus.FILTERED, EvaluationStatus.UNMATCHED)
_earlier = evaluations.alias("earlier")
# Where a match depends on the verdicts before it, an object's versions go in order.
HAS_EARLIER_VERSION = (
    sa.exists()
    .where(
        _earlier.c.object_id == evaluations.c.object_id,
        _earlier.c.watch == evaluations.c.watch,
        _earlier.c.backfill_id == evaluations.c.backfill_id,
        _earlier.c.version < evaluations.c.version,
        _earlier.c.status == EvaluationStatus.PENDING,
    )
    .correlate_except(_earlier)
)


def is_repeat(connection: sa.Connection, evaluation: Row, watch: WatchConfig) -> bool:
    """Whether another match has alerted, with no false verdict between the two. A failure is not false."""
    if watch.alert == "every_change":
        return False
    of_object = sa.select(evaluations.c.status).where(
        evaluations.c.object_id == evaluation.object_id,
        evaluations.c.watch == evaluation.watch,
        evaluations.c.backfill_id == evaluation.backfill_id,
        evaluations.c.status.in_([EvaluationStatus.MATCHED, *(_FALSE if watch.alert == "on_becoming_true" else ())]),
    )
    version = evaluations.c.version
    # Later versions count too, for one that failed at first and is judged after them.
    neighbours = (
        of_object.where(version < evaluation.version).order_by(version.desc()),
        of_object.where(version > evaluation.version).order_by(version),
    )
    return any(connection.scalar(nearest.limit(1)) == EvaluationStatus.MATCHED for nearest in neighbours)

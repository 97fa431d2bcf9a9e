"""What matched, and who was told."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import EvaluationStatus
from vedette.db.items import StoredChange, changes_of, verdict_of
from vedette.db.project import Project
from vedette.db.tables import LIVE, Row, action_attempts, action_items, actions, evaluations

_AT_A_TIME = 1000


def recent_alerts(project: Project, watches: Collection[str] | None, limit: int | None) -> list[dict[str, Any]]:
    """Newest first."""
    matched = evaluations.select().where(
        evaluations.c.status == EvaluationStatus.MATCHED, evaluations.c.backfill_id == LIVE
    )
    if watches is not None:
        matched = matched.where(evaluations.c.watch.in_(watches))
    newest = matched.order_by(evaluations.c.decided_at.desc(), evaluations.c.id.desc()).limit(limit)
    with project.database.read() as connection:
        return [
            alert
            for rows in connection.execute(newest).partitions(_AT_A_TIME)
            for alert in describe_alerts(connection, rows, changes_of(connection, [row.id for row in rows]))
        ]


def describe_alerts(
    connection: sa.Connection, rows: Sequence[Row], changes: Mapping[int, StoredChange]
) -> list[dict[str, Any]]:
    deliveries = deliveries_of(connection, [row.id for row in rows])
    alerts = []
    for row in rows:
        item, verdict = changes[row.id].change.item, verdict_of(row)
        alerts.append(
            {
                "watch": row.watch,
                "source": changes[row.id].source,
                "change": row.change,
                "object": {"id": item.id, "title": item.title, "url": item.url},
                "label": item.label,
                "verdict": verdict and verdict.shown(),
                "matched_at": row.decided_at,
                "deliveries": deliveries[row.id],
            }
        )
    return alerts


def deliveries_of(connection: sa.Connection, evaluation_ids: Sequence[int]) -> dict[int, list[dict[str, Any]]]:
    carried = action_items.c.evaluation_id.in_(evaluation_ids)
    attempts = defaultdict(list)
    tried = action_attempts.select().join(action_items, action_items.c.action_id == action_attempts.c.action_id)
    for row in connection.execute(tried.where(carried).order_by(action_attempts.c.id)):
        attempts[row.action_id].append({"started_at": row.started_at, "outcome": row.outcome, "detail": row.detail})

    deliveries = defaultdict(list)
    sent = sa.select(action_items.c.evaluation_id, *(column for column in actions.c if column.name != "payload"))
    for row in connection.execute(sent.join_from(action_items, actions).where(carried).order_by(actions.c.id)):
        deliveries[row.evaluation_id].append(
            {
                "id": row.dedupe_key,
                "destination": row.destination,
                "kind": row.kind,
                "state": row.state,
                "receipt": row.receipt,
                "error": row.last_error,
                "next_try_at": row.due_at,
                "attempts": attempts[row.id],
            }
        )
    return deliveries

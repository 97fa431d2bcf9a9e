"""What matched, and who was told."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, NotRequired, TypedDict, cast

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import EvaluationStatus
from vedette.db.items import StoredChange, changes_of, verdict_of
from vedette.db.project import Project
from vedette.db.rows import from_row
from vedette.db.tables import LIVE, Row, action_attempts, action_items, actions, evaluations
from vedette.evaluators.wordings import Criteria, kept_criteria
from vedette.ledger.report import AttemptReport
from vedette.operations.names import require_known

_AT_A_TIME = 1000


class VerdictReport(TypedDict):
    should_notify: bool | None  # None if the judge is unsure
    urgency: str
    reason: str
    confidence: float
    evidence: str | None
    extracted: NotRequired[dict[str, Any]]


class SendReport(TypedDict):
    id: str
    destination: str
    kind: str
    state: str
    receipt: str | None
    error: str | None
    next_try_at: datetime | None
    attempts: list[AttemptReport]


class AlertReport(TypedDict):
    watch: str
    source: str
    change: str
    version: int
    object: dict[str, str]  # its `id`, `title` and `url`
    label: str
    verdict: VerdictReport
    criteria: Criteria | None  # as the watch was worded then. None if that was not recorded
    matched_at: datetime
    deliveries: list[SendReport]


def chosen_watches(config: Config, watch: str | None, owner: str | None) -> list[str]:
    require_known("watch", watch, config.watches)
    require_known("owner", owner, {each.owner for each in config.watches.values() if each.owner})
    return [name for name, each in config.watches.items() if watch in (None, name) and owner in (None, each.owner)]


def recent_alerts(
    project: Project,
    watches: Collection[str] | None,
    limit: int | None,
    since: datetime | None = None,
    *,
    unsure: bool = False,
) -> list[AlertReport]:
    """The matches, newest first. Or else what the judge is `unsure` of, likeliest first."""
    status = EvaluationStatus.UNSURE if unsure else EvaluationStatus.MATCHED
    found = evaluations.select().where(evaluations.c.status == status, evaluations.c.backfill_id == LIVE)
    if watches is not None:
        found = found.where(evaluations.c.watch.in_(watches))
    if since:
        found = found.where(evaluations.c.decided_at >= since)
    order = evaluations.c.confidence if unsure else evaluations.c.decided_at
    first = found.order_by(order.desc(), evaluations.c.id.desc()).limit(limit)
    with project.database.read() as connection:
        return [
            alert
            for rows in connection.execute(first).partitions(_AT_A_TIME)
            for alert in describe_alerts(connection, rows, changes_of(connection, [row.id for row in rows]))
        ]


def describe_alerts(
    connection: sa.Connection, rows: Sequence[Row], changes: Mapping[int, StoredChange]
) -> list[AlertReport]:
    deliveries = deliveries_of(connection, [row.id for row in rows])
    criteria = kept_criteria(connection, {row.condition_version for row in rows})
    return [
        _describe_alert(row, changes[row.id], criteria.get(row.condition_version), deliveries[row.id]) for row in rows
    ]


def _describe_alert(
    row: Row, stored: StoredChange, criteria: Criteria | None, deliveries: list[SendReport]
) -> AlertReport:
    item = stored.change.item
    return {
        "watch": row.watch,
        "source": stored.source,
        "change": row.change,
        "version": row.version,
        "object": {"id": item.id, "title": item.title, "url": item.url},
        "label": item.label,
        "verdict": cast(VerdictReport, describe_verdict(row)),  # a match has one, and so does a doubt
        "criteria": criteria,
        "matched_at": row.decided_at,
        "deliveries": deliveries,
    }


def describe_verdict(evaluation: Row) -> VerdictReport | None:
    return cast(VerdictReport, verdict.shown()) if (verdict := verdict_of(evaluation)) else None


def deliveries_of(connection: sa.Connection, evaluation_ids: Sequence[int]) -> dict[int, list[SendReport]]:
    carried = action_items.c.evaluation_id.in_(evaluation_ids)
    attempts = defaultdict(list)
    tried = action_attempts.select().join(action_items, action_items.c.action_id == action_attempts.c.action_id)
    for row in connection.execute(tried.where(carried).order_by(action_attempts.c.id)):
        attempts[row.action_id].append(from_row(AttemptReport, row))

    deliveries = defaultdict(list)
    sent = sa.select(action_items.c.evaluation_id, *(column for column in actions.c if column.name != "payload"))
    for row in connection.execute(sent.join_from(action_items, actions).where(carried).order_by(actions.c.id)):
        renamed = {"id": row.dedupe_key, "error": row.last_error, "next_try_at": row.due_at}
        deliveries[row.evaluation_id].append(from_row(SendReport, row, **renamed, attempts=attempts[row.id]))
    return deliveries

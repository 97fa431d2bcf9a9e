"""Enters what is to be sent in the ledger, in the transaction that stores its cause."""

from dataclasses import asdict
from datetime import datetime

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.clock import stamp
from vedette.core.domain import NORMAL_RANK, ActionKind, Verdict
from vedette.core.names import is_members, owner_of, short_name
from vedette.core.text import digest
from vedette.db.items import StoredChange
from vedette.db.tables import Row, action_items, installation
from vedette.destinations.base import Payload
from vedette.evaluators.wordings import Criteria
from vedette.formats.diff import describe_changes
from vedette.formats.headed_diff import headed_diff
from vedette.formats.short_diff import shortened
from vedette.ledger.actions import add_pending

# Receivers limit the size of a request, and the whole text stays in the mirror.
_LONGEST_TEXT = 10_000
_URGENCIES = ("high", "medium", "low")  # within its watch's priority, the more urgent alert overtakes


def queue_alerts(
    connection: sa.Connection,
    config: Config,
    evaluation: Row,
    stored: StoredChange,
    verdict: Verdict,
    criteria: Criteria | None,
    now: datetime,
) -> None:
    watch = config.watches[evaluation.watch]
    # For a member's destination that cannot be used, the alert waits.
    destinations = [
        name for name in watch.notify if not (to := config.destinations.get(name)) or verdict.urgency in to.urgency
    ]
    if not destinations:
        return
    alert = alert_payload(evaluation.watch, watch.owner, stored, verdict, criteria)
    match = [evaluation.watch, evaluation.object_id, evaluation.version, stored.content_hash]
    rank = evaluation.rank * len(_URGENCIES) + _URGENCIES.index(verdict.urgency)
    for destination in destinations:
        action_id = queue_action(connection, destination, match, alert, now, rank, watch=evaluation.watch)
        carried = {"evaluation_id": evaluation.id, "destination": destination, "action_id": action_id}
        connection.execute(action_items.insert(), carried)


def queue_action(
    connection: sa.Connection,
    destination: str,
    cause: list[object],
    payload: Payload,
    now: datetime,
    rank: int = NORMAL_RANK,
    **columns: object,
) -> int:
    """The same cause always gives the same dedupe key."""
    key = digest([connection.scalar(sa.select(installation.c.database_id)), *cause, destination])[:32]
    usual = {"destination": destination, "created_at": now, "due_at": now, "rank": rank, "turn": owner_of(destination)}
    return add_pending(connection, key, payload, **usual | columns)


def alert_payload(
    watch: str, owner: str | None, stored: StoredChange, verdict: Verdict, criteria: Criteria | None
) -> Payload:
    item = stored.change.item
    diff, headed = (
        shortened(describe(stored.change.previous, item), lambda text: len(text) <= _LONGEST_TEXT)
        for describe in (describe_changes, headed_diff)
    )
    return {
        "kind": ActionKind.ALERT,
        "watch": short_name(watch),
        "change": stored.change.kind,
        "object": {"id": item.id, "title": item.title, "url": item.url},
        "verdict": verdict.shown(),
        "criteria": criteria and asdict(criteria),
        "label": item.label,
        "source": short_name(watch) if is_members(watch) else stored.source,
        "owner": owner,
        "seen_at": stamp(stored.seen_at),
        "item": item.flat() | {"body": item.body[:_LONGEST_TEXT]},
        "diff": diff or None,
        **({"headed_diff": headed} if headed != diff else {}),
    }

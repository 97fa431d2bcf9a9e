"""Takes forgotten content out of the ledger. A message that also tells of other things still goes out."""

from collections.abc import Callable
from datetime import datetime

import sqlalchemy as sa

from vedette.briefings.counts import without_values
from vedette.core.domain import ActionKind, ActionState
from vedette.db.erased import Erased
from vedette.db.tables import actions, editions, objects, polls
from vedette.destinations.base import Payload
from vedette.ledger.actions import IS_SETTLED, drop_forgotten
from vedette.retention.erasure import blank_replies
from vedette.retention.traces import Traces, among

_GONE = Erased.FORGOTTEN
_AT_ONCE = 1000
_WITHOUT_DETAIL = "`vedette status` says more."


def forget_payloads(connection: sa.Connection, traces: Traces, now: datetime) -> None:
    is_alert = traces.carriers & (actions.c.kind == ActionKind.ALERT)
    drop_forgotten(connection, is_alert | traces.effects, now)
    blank_replies(connection, traces.carriers, _GONE)

    is_ours = _recogniser(connection, traces)
    # An alert that a summary took over has handed its matches on, so only its payload says whose it is.
    merged = sa.select(actions.c.id, actions.c.payload).filter_by(state=ActionState.MERGED, erased=None)
    ids = [row.id for row in connection.execute(merged.execution_options(yield_per=_AT_ONCE)) if is_ours(row.payload)]
    for start in range(0, len(ids), _AT_ONCE):
        is_merged = actions.c.id.in_(ids[start : start + _AT_ONCE])
        blank_replies(connection, is_merged, _GONE)
        connection.execute(actions.update().where(is_merged).values(payload={}, erased=_GONE))
    is_notice = actions.c.kind == ActionKind.NOTICE  # it quotes errors, which may quote anything
    quoting = traces.carriers | is_notice | among(actions.c.edition_id, editions.c.id, traces.counting_editions)
    is_spent = quoting & IS_SETTLED
    connection.execute(actions.update().where(is_spent).values(payload={}, erased=_GONE))

    unsent = sa.select(actions.c.id, actions.c.payload).where(quoting, ~IS_SETTLED)
    for action in connection.execute(unsent).all():
        payload = _without(action.payload, is_ours)
        connection.execute(actions.update().filter_by(id=action.id).values(payload=payload))


def _recogniser(connection: sa.Connection, traces: Traces) -> Callable[[Payload], bool]:
    """Of alerts. A payload keeps the name that its source had then, so any name but the others' may be the source's."""
    ids = set[str](connection.scalars(sa.select(objects.c.external_id).where(traces.objects)))
    others = set[str](connection.scalars(sa.select(polls.c.source).where(polls.c.source != traces.source).distinct()))
    return lambda alert: "object" in alert and alert["source"] not in others and alert["object"]["id"] in ids


def _without(payload: Payload, is_ours: Callable[[Payload], bool]) -> Payload:
    if payload["kind"] == ActionKind.NOTICE:
        parts = ("broken", "stopped")
        return payload | {part: [each | {"message": _WITHOUT_DETAIL} for each in payload[part]] for part in parts}
    gone = {item["id"] for item in payload["items"] if is_ours(item)}
    changes: Payload = {"items": [_blanked(item) if item["id"] in gone else item for item in payload["items"]]}
    if "statements" in payload:
        changes["statements"] = [each for each in payload["statements"] if gone.isdisjoint(each["items"])]
    if payload.get("counts"):
        changes |= without_values(payload["counts"])
    return payload | changes


def _blanked(item: Payload) -> Payload:
    verdict = {name: item["verdict"][name] for name in ("should_notify", "urgency", "confidence")}
    return item | {
        "object": {"id": item["object"]["id"], "title": _GONE.label, "url": ""},
        "verdict": verdict | {"reason": _GONE.label, "evidence": None},
        "label": _GONE.label,
    }

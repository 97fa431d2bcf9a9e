"""Takes forgotten content out of the ledger. A message that also tells of other things still goes out."""

from datetime import datetime

import sqlalchemy as sa

from vedette.core.domain import ActionKind, ActionState
from vedette.db.erased import Erased
from vedette.db.tables import actions, objects, polls
from vedette.destinations.base import Payload
from vedette.ledger.actions import IS_SETTLED, drop_forgotten
from vedette.retention.erasure import blank_replies
from vedette.retention.traces import Traces, among

_GONE = Erased.FORGOTTEN
_WITHOUT_DETAIL = "`vedette status` says more."


def forget_payloads(connection: sa.Connection, traces: Traces, now: datetime) -> None:
    is_alert = traces.carriers & (actions.c.kind == ActionKind.ALERT)
    drop_forgotten(connection, is_alert | traces.effects, now)
    blank_replies(connection, traces.carriers, _GONE)

    # An alert that a summary took over has handed its matches on, so only its payload says whose it is.
    is_merged = (actions.c.state == ActionState.MERGED) & actions.c.payload["source"].as_string().not_in(
        _others(traces)
    )
    is_merged &= among(actions.c.payload["object"]["id"].as_string(), objects.c.external_id, traces.objects)
    blank_replies(connection, is_merged, _GONE)
    is_notice = actions.c.kind == ActionKind.NOTICE  # it quotes errors, which may quote anything
    is_spent = (traces.carriers | is_notice | is_merged) & IS_SETTLED
    connection.execute(actions.update().where(is_spent).values(payload={}, erased=_GONE))

    unsent = sa.select(actions.c.id, actions.c.payload).where(traces.carriers | is_notice, ~IS_SETTLED)
    for action in connection.execute(unsent).all():
        payload = _without(connection, traces, action.payload)
        connection.execute(actions.update().filter_by(id=action.id).values(payload=payload))


def _others(traces: Traces) -> sa.Select[str]:
    """A payload keeps the name that its source had then, so any name but these may be the source's own."""
    return sa.select(polls.c.source).where(polls.c.source != traces.source).distinct()


def _without(connection: sa.Connection, traces: Traces, payload: Payload) -> Payload:
    if payload["kind"] == ActionKind.NOTICE:
        parts = ("broken", "stopped")
        return payload | {part: [each | {"message": _WITHOUT_DETAIL} for each in payload[part]] for part in parts}
    ids = set[str](connection.scalars(sa.select(objects.c.external_id).where(traces.objects)))
    others = set(connection.scalars(_others(traces)))
    gone = {item["id"] for item in payload["items"] if item["source"] not in others and item["object"]["id"] in ids}
    changes: Payload = {"items": [_blanked(item) if item["id"] in gone else item for item in payload["items"]]}
    if "statements" in payload:
        changes["statements"] = [each for each in payload["statements"] if gone.isdisjoint(each["items"])]
    return payload | changes


def _blanked(item: Payload) -> Payload:
    verdict = {name: item["verdict"][name] for name in ("should_notify", "urgency", "confidence")}
    return item | {
        "object": {"id": item["object"]["id"], "title": _GONE.label, "url": ""},
        "verdict": verdict | {"reason": _GONE.label, "evidence": None},
        "label": _GONE.label,
    }

"""How content is taken out of each kind of row, by expiry or by `forget`."""

from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import ActionKind, ActionState
from vedette.db.erased import Erased
from vedette.db.leases import Condition
from vedette.db.tables import (
    action_attempts,
    actions,
    approvals,
    board_claims,
    checkpoints,
    object_versions,
    objects,
    polls,
    workflow_effects,
    workflow_runs,
    workflow_values,
)
from vedette.destinations.base import Payload
from vedette.ledger.actions import IS_SETTLED, drop_forgotten
from vedette.retention.traces import Traces, among

_GONE = Erased.FORGOTTEN
_WITHOUT_DETAIL = "`vedette status` says more."


def replaced(why: Erased, *columns: sa.Column[Any]) -> dict[str, Any]:
    """A null stays, since it says that there was no error, or no verdict."""
    return {column.name: sa.case((column.is_not(None), why.label)) for column in columns}


def blank_versions(connection: sa.Connection, which: Condition, why: Erased) -> None:
    connection.execute(object_versions.update().where(which).values(**why.content, raw=None, erased=why))


def blank_replies(connection: sa.Connection, which: Condition, why: Erased) -> None:
    """Of actions. A receiver may echo what it was sent."""
    attempts = action_attempts.update().where(action_attempts.c.action_id.in_(sa.select(actions.c.id).where(which)))
    connection.execute(attempts.values(replaced(why, action_attempts.c.detail)))
    connection.execute(actions.update().where(which).values(replaced(why, actions.c.receipt, actions.c.last_error)))


def blank_runs(connection: sa.Connection, which: Condition, why: Erased) -> None:
    """Of workflow runs that have ended. An agent's messages are among their values."""
    runs = sa.select(workflow_runs.c.id).where(which)
    effects = actions.c.id.in_(sa.select(workflow_effects.c.action_id).where(workflow_effects.c.run_id.in_(runs)))
    request: dict[str, Any] = {"question": why.label, "value": None, "will_do": []}
    blank_replies(connection, effects, why)
    for statement in (
        actions.update().where(effects).values(payload={}, erased=why),
        workflow_values.delete().where(workflow_values.c.run_id.in_(runs)),
        board_claims.update()
        .where(board_claims.c.run_id.in_(runs), board_claims.c.ended_at.is_not(None))
        .values(replaced(why, board_claims.c.label, board_claims.c.reason)),
        checkpoints.update().where(checkpoints.c.run_id.in_(runs)).values(state=None),
        approvals.update()
        .where(approvals.c.run_id.in_(runs))
        .values(request=request, edited_value=None, **replaced(why, approvals.c.comment)),
        workflow_runs.update()
        .where(which)
        .values(label=why.label, result_hash=None, erased=why)
        .values(replaced(why, workflow_runs.c.reason, workflow_runs.c.last_error)),
    ):
        connection.execute(statement)


def forget_payloads(connection: sa.Connection, traces: Traces, now: datetime) -> None:
    """Of the ledger. A message that also tells of other things still goes out."""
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

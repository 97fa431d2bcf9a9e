"""Ends the work of an entry that a member has removed, and moves its history out of the way of its name."""

import secrets
from datetime import datetime

import sqlalchemy as sa

from vedette.core.domain import ActionKind, ActionState, EvaluationStatus
from vedette.core.names import short_name
from vedette.db.leases import RELEASED, Condition
from vedette.db.tables import (
    action_items,
    actions,
    backfills,
    cooldowns,
    edition_items,
    editions,
    evaluations,
    feedback,
    incidents,
    llm_calls,
    stops,
    subscriptions,
)
from vedette.db.tables.columns import of_members
from vedette.evaluators.evaluations import skip_unjudged, skip_unsure
from vedette.holds.state import settle_holds
from vedette.ledger.actions import IN_DOUBT, IS_SETTLED, drop_forgotten
from vedette.polling.subscribers import IS_SUBSCRIBED, end_subscriptions
from vedette.queues.cooldowns import cooldown_key
from vedette.stops.state import IS_OPEN

_REASON = "Its watch was removed."
_IS_UNSETTLED = actions.c.state.in_([ActionState.PENDING, *IN_DOUBT, ActionState.DEAD])  # as an index finds them


def retire(connection: sa.Connection, section: str, name: str, now: datetime) -> None:
    former = f"{name} (removed {secrets.token_hex(3)})"
    {"watches": _watch, "destinations": _destination, "briefings": _briefing}[section](connection, name, former, now)


def _watch(connection: sa.Connection, name: str, former: str, now: datetime) -> None:
    """Each step waits for the transactions that could still add to the next. Each finds its rows by an index."""
    end_subscriptions(connection, IS_SUBSCRIBED & (subscriptions.c.watch == name), now)
    own = evaluations.c.status.in_(list(EvaluationStatus)) & (evaluations.c.watch == name)
    holding = sa.select(evaluations.c.hold_id).where(own, evaluations.c.hold_id.is_not(None)).distinct()
    holds: list[int] = list(connection.scalars(holding))
    skip_unjudged(connection, own, _REASON, now)
    skip_unsure(connection, own, _REASON)
    settle_holds(connection, holds)
    ids = sa.select(evaluations.c.id).where(own)
    carrying = actions.c.id.in_(sa.select(action_items.c.action_id).where(action_items.c.evaluation_id.in_(ids)))
    drop_forgotten(connection, carrying & (actions.c.kind == ActionKind.ALERT), now)
    _leave_summaries(connection, carrying, name, now)
    connection.execute(stops.update().where(stops.c.watch == name, IS_OPEN).values(ended_at=now))

    _rename(connection, actions.c.watch, name, former, carrying)
    _rename(connection, llm_calls.c.watch, name, former, sa.text(of_members("watch")))
    _rename(connection, evaluations.c.watch, name, former, own)
    _rename(connection, backfills.c.watch, name, former, sa.text(of_members("watch")))
    for table in (subscriptions, stops, feedback):
        _rename(connection, table.c.watch, name, former)


def _leave_summaries(connection: sa.Connection, carrying: Condition, watch: str, now: datetime) -> None:
    """A summary still tells the alerts of other watches."""
    waiting = sa.select(actions.c.id, actions.c.payload).where(
        carrying, actions.c.kind == ActionKind.SUMMARY, ~IS_SETTLED
    )
    for row in connection.execute(waiting).all():
        if left := [item for item in row.payload["items"] if item["watch"] != short_name(watch)]:
            connection.execute(actions.update().filter_by(id=row.id).values(payload=row.payload | {"items": left}))
        else:
            drop_forgotten(connection, actions.c.id == row.id, now)


def _destination(connection: sa.Connection, name: str, former: str, now: datetime) -> None:
    drop_forgotten(connection, _IS_UNSETTLED & (actions.c.destination == name), now)
    connection.execute(cooldowns.delete().filter_by(key=cooldown_key(name)))
    connection.execute(incidents.update().filter_by(destination=name, closed_at=None).values(closed_at=now))


def _briefing(connection: sa.Connection, name: str, former: str, now: datetime) -> None:
    own = editions.c.briefing == name
    connection.execute(editions.delete().where(own, editions.c.closed_at.is_(None)))
    connection.execute(editions.update().where(own).values(due_at=None, last_error=None, **RELEASED))
    ids = sa.select(editions.c.id).where(own)
    drop_forgotten(connection, actions.c.edition_id.in_(ids), now)
    sends = sa.select(actions.c.id).where(actions.c.edition_id.in_(ids))
    _rename(connection, action_items.c.briefing, name, former, action_items.c.action_id.in_(sends))
    _rename(connection, edition_items.c.briefing, name, former, edition_items.c.edition_id.in_(ids))
    _rename(connection, llm_calls.c.briefing, name, former, sa.text(of_members("briefing")))
    _rename(connection, editions.c.briefing, name, former)


def _rename(
    connection: sa.Connection, column: sa.Column[str], name: str, former: str, *among: Condition | sa.TextClause
) -> None:
    connection.execute(sa.update(column.table).where(column == name, *among).values({column: former}))

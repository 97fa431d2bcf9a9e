"""The editions of briefings: what each said, the matches behind each statement, and who was told."""

from datetime import datetime
from typing import TypedDict, cast

import sqlalchemy as sa

from vedette.briefings.compose import StatementReport, stored_payload
from vedette.briefings.schedule import IS_UPCOMING
from vedette.db.project import Project
from vedette.db.rows import from_row
from vedette.db.tables import actions, editions, llm_calls
from vedette.destinations.base import Payload
from vedette.ledger.report import ActionReport


class Upcoming(TypedDict):
    next_at: datetime


class EditionReport(TypedDict):
    """Beside these it has the other keys of the payload that destinations get."""

    statements: list[StatementReport]
    items: list[Payload]
    model_error: str | None
    call_ids: list[int] | None
    cost_usd: float | None
    deliveries: list[ActionReport]


def edition_report(project: Project, edition_id: int) -> EditionReport | None:
    """None unless the edition has been written."""
    with project.database.read() as connection:
        this = editions.select().where(editions.c.id == edition_id, editions.c.written_at.is_not(None))
        if not (edition := connection.execute(this).first()):
            return None
        cost = sa.select(sa.func.sum(llm_calls.c.cost_usd)).where(llm_calls.c.id.in_(edition.call_ids))
        sent = sa.select(actions.c.dedupe_key.label("id"), actions.c.destination, actions.c.state)
        sent = sent.add_columns(actions.c.last_error.label("error")).where(actions.c.edition_id == edition_id)
        outcome = {
            "model_error": edition.model_error,
            "call_ids": edition.call_ids,
            "cost_usd": connection.scalar(cost),
            "deliveries": [from_row(ActionReport, row) for row in connection.execute(sent.order_by(actions.c.id))],
        }
        return cast(EditionReport, stored_payload(connection, project.config, edition) | outcome)


def upcoming_editions(connection: sa.Connection) -> dict[str, Upcoming]:
    return {row.briefing: {"next_at": row.slot_at} for row in connection.execute(editions.select().where(IS_UPCOMING))}

"""Puts an edition together: its matches in reading order, the statements about them, and what may be missing."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Any, TypedDict, get_args
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from vedette.briefings.schedule import left_out
from vedette.config.schema import Config
from vedette.core.clock import stamp
from vedette.core.domain import UNDECIDED, ActionKind, PollStatus, Urgency, Verdict
from vedette.core.names import short_name
from vedette.db.items import StoredChange, changes_of, verdict_of
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.tables import LIVE, Row, edition_items, evaluations, polls
from vedette.destinations.base import Payload
from vedette.health.problems import briefing_problems
from vedette.health.unsure import unsure_counts
from vedette.polling.report import Stops

_AT_A_TIME = 1000
_WEIGHTS = {urgency: weight for weight, urgency in enumerate(get_args(Urgency))}


class StatementReport(TypedDict):
    text: str
    items: list[int]  # the ids of the matches that it cites


def in_edition(edition_id: int) -> Condition:
    return evaluations.c.id.in_(
        sa.select(edition_items.c.evaluation_id).where(edition_items.c.edition_id == edition_id)
    )


def stored_payload(connection: sa.Connection, config: Config, edition: Row) -> Payload:
    told = edition_items.select().where(edition_items.c.edition_id == edition.id, edition_items.c.story.is_not(None))
    stories: dict[int, StatementReport] = {}
    for row in connection.execute(told.order_by(edition_items.c.story)):
        stories.setdefault(row.story, {"text": row.statement, "items": []})["items"].append(row.evaluation_id)
    items = items_where(connection, in_edition(edition.id))
    payload = compose(config, edition.briefing, edition.closed_at, edition.health, items, list(stories.values()))
    slot_at = edition.slot_at and stamp(edition.slot_at)
    payload |= {"counts": edition.counts, "trend": edition.trend}
    return payload | {"edition": edition.id, "slot_at": slot_at, "model_failed": edition.model_error is not None}


def compose(
    config: Config,
    briefing: str,
    at: datetime,
    health: Payload,
    items: Sequence[Payload],
    statements: Sequence[StatementReport],
) -> Payload:
    """Puts the items in reading order. The verdicts say what is most urgent; the model only breaks ties."""
    story_of = {cited: number for number, statement in enumerate(statements) for cited in statement["items"]}
    groups: dict[int, list[Payload]] = {}
    for place, item in enumerate(items, len(statements)):
        groups.setdefault(story_of.get(item["id"], place), []).append(item)
    order = sorted(groups, key=lambda number: (-_weight(groups[number][0]), number))
    settings = config.briefings.get(briefing)
    return {
        "kind": ActionKind.BRIEFING,
        "briefing": briefing,
        "title": (settings and settings.title) or f"Briefing {short_name(briefing)}",
        "edition": None,
        "slot_at": None,
        "as_of": at.astimezone(ZoneInfo(config.timezone)).isoformat(timespec="seconds"),
        "matches": len(items),
        "part": 1,
        "parts": 1,
        "left_out": {},
        "problems": [],
        "unsure": 0,
        **health,
        "statements": [
            {"text": statements[number]["text"], "items": [item["id"] for item in groups[number]]}
            for number in order
            if number < len(statements)
        ],
        "items": [item for number in order for item in groups[number]],
    }


def items_where(connection: sa.Connection, which: Condition) -> list[Payload]:
    items = []
    rows = connection.execute(evaluations.select().where(which).order_by(evaluations.c.id)).all()
    for start in range(0, len(rows), _AT_A_TIME):
        batch = rows[start : start + _AT_A_TIME]
        changes = changes_of(connection, [row.id for row in batch])
        items += [item_of(row.id, row.watch, changes[row.id], verdict_of(row)) for row in batch]
    return most_urgent_first(items)


def item_of(number: int, watch: str, stored: StoredChange, verdict: Verdict | None) -> Payload:
    item = stored.change.item
    return {
        "id": number,
        "watch": watch,
        "change": stored.change.kind,
        "object": {"id": item.id, "title": item.title, "url": item.url},
        "verdict": verdict and asdict(verdict),
        "label": item.label,
        "source": stored.source,
        "seen_at": stamp(stored.seen_at),
    }


def most_urgent_first(items: Iterable[Payload]) -> list[Payload]:
    return sorted(items, key=_weight, reverse=True)


def health_of(connection: sa.Connection, project: Project, briefing: str) -> Payload:
    """What could be missing from an edition that is closed now."""
    config = project.config
    watches, sources, stops = config.watches_in(briefing), config.sources_in(briefing), Stops(connection)
    unjudged = sa.select(sa.func.count()).where(
        evaluations.c.status.in_(UNDECIDED), evaluations.c.watch.in_(watches), evaluations.c.backfill_id == LIVE
    )
    is_polled = polls.c.status.not_in([PollStatus.PARKED, PollStatus.PAUSED])
    failing = sa.select(polls.c.source).where(polls.c.source.in_(sources), is_polled, polls.c.last_error.is_not(None))
    return {
        "failing_sources": sorted(connection.scalars(failing.distinct())),
        "stopped": [name for name in sources if stops.of(source=name)]
        + [name for name in watches if stops.of(watch=name)],
        "unjudged": connection.scalar(unjudged),
        "unsure": sum(unsure_counts(connection, watches).values()),
        "left_out": left_out(connection, config, briefing),
        "problems": briefing_problems(connection, project, briefing),
    }


def _weight(item: Mapping[str, Any]) -> int:
    return _WEIGHTS[item["verdict"]["urgency"]]

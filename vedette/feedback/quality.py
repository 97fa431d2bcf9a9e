"""Marks, and the precision and recall that they give each version of a watch and each backfill."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from vedette.core.domain import MATCHING, UNDECIDED
from vedette.core.text import one_line
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.tables import LIVE, Row, evaluations, feedback, llm_calls, objects
from vedette.feedback.labels import STANDS

Report = dict[str, Any]
CAVEAT = "These figures are over marked items only. People mostly mark mistakes, so use them to compare versions."
_OUTCOMES = {(True, True): "found", (True, False): "wrong", (False, True): "missed", (False, False): "rightly_silent"}
_AT_A_TIME = 1000


class _Judge(NamedTuple):
    model: str | None = None
    prompt_version: str | None = None


def feedback_report(project: Project, watches: Collection[str], limit: int | None = None) -> Report:
    with project.database.read() as connection:
        marks = marks_where(connection, STANDS & feedback.c.watch.in_(watches), limit)
        scores = [score for watch in watches for score in scores_of(connection, project, watch)]
    return {"marks": marks, "quality": scores, "caveat": CAVEAT}


def marks_where(connection: sa.Connection, where: Condition, limit: int | None = None) -> list[Report]:
    """Newest first."""
    shown = [column for column in feedback.c if column.name not in ("id", "revision", "object_id", "excerpt")]
    marks = sa.select(objects.c.source, objects.c.external_id.label("id"), objects.c.title, feedback.c.excerpt, *shown)
    newest = marks.join_from(feedback, objects).where(where).order_by(feedback.c.id.desc()).limit(limit)
    found = [dict(row) for row in connection.execute(newest).mappings()]
    for mark in found:
        title, excerpt = mark.pop("title"), mark.pop("excerpt")
        mark["label"] = one_line(title or excerpt, 100)
    return found


def scores_of(connection: sa.Connection, project: Project, watch: str, backfill_id: int | None = None) -> list[Report]:
    """One score for each backfill, and for each condition, prompt and model that judged live. Oldest first."""
    same_version = sa.and_(*(evaluations.c[name] == feedback.c[name] for name in ("object_id", "watch", "version")))
    decided = (
        sa.select(evaluations, feedback.c.should_notify.label("is_wanted"), feedback.c.example, feedback.c.marked_at)
        .join_from(feedback, evaluations, same_version)
        .where(STANDS, feedback.c.watch == watch, evaluations.c.status.not_in(UNDECIDED))
        .where(evaluations.c.decided_at.is_not(None))
        .where(sa.true() if backfill_id is None else evaluations.c.backfill_id == backfill_id)
    )
    rows = connection.execute(decided.order_by(evaluations.c.decided_at)).all()
    judges = _judges(connection, rows)
    tallies: dict[tuple[int, str, _Judge], Counter[str]] = defaultdict(Counter)
    for row in rows:
        judge = judges[row.id]
        was_taught = row.example is not None or (row.backfill_id == LIVE and judge.model == "local")
        outcome = _OUTCOMES[row.status in MATCHING, row.is_wanted]
        tally = tallies[row.backfill_id, row.condition_version, judge]
        tally["left_out" if was_taught and row.decided_at > row.marked_at else outcome] += 1
    # A backfill can still be shown after its watch has left the config.
    current = project.config.watches[watch].condition_version if watch in project.config.watches else None
    return [
        {
            "watch": watch,
            "backfill": backfill or None,
            "condition_version": condition,
            "is_current_condition": condition == current,
            **judge._asdict(),
            **_figures(tally),
        }
        for (backfill, condition, judge), tally in tallies.items()
    ]


def _judges(connection: sa.Connection, rows: Sequence[Row]) -> dict[int, _Judge]:
    """What the rule or the gate stopped counts for the judge that worked under that condition at about that time."""
    call_ids = [row.call_ids[0] for row in rows if row.call_ids]
    asked = sa.select(llm_calls.c.id, llm_calls.c.model, llm_calls.c.prompt_version)
    by_call = {
        call.id: _Judge(call.model, call.prompt_version)
        for start in range(0, len(call_ids), _AT_A_TIME)
        for call in connection.execute(asked.where(llm_calls.c.id.in_(call_ids[start : start + _AT_A_TIME])))
    }
    own = {row.id: by_call.get(row.call_ids[0]) for row in rows if row.call_ids}
    latest: dict[tuple[int, str], _Judge] = {}
    for row in reversed(rows):  # ends at the first judge of each, which stands for the rows before it
        if judge := own.get(row.id):
            latest[row.backfill_id, row.condition_version] = judge
    judges = {}
    for row in rows:
        key = (row.backfill_id, row.condition_version)
        judges[row.id] = latest[key] = own.get(row.id) or latest.get(key, _Judge())
    return judges


def _figures(tally: Counter[str]) -> Report:
    found, alerts, wanted = tally["found"], tally["found"] + tally["wrong"], tally["found"] + tally["missed"]
    return {
        "marked": tally.total() - tally["left_out"],
        **{outcome: tally[outcome] for outcome in (*_OUTCOMES.values(), "left_out")},
        "precision": found / alerts if alerts else None,
        "recall": found / wanted if wanted else None,
    }

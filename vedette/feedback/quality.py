"""Labels, and the precision and recall that they give each version of a watch and each backfill."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import NamedTuple, TypedDict

import sqlalchemy as sa

from vedette.core.domain import MATCHING, PERSON, UNDECIDED
from vedette.core.text import one_line
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.rows import from_row
from vedette.db.tables import LIVE, Row, evaluations, feedback, llm_calls, objects
from vedette.feedback.labels import STANDS

CAVEAT = "These figures are over marked items only, so they cannot rank two versions. `vedette compare` can."
_OUTCOMES = {(True, True): "found", (True, False): "wrong", (False, True): "missed", (False, False): "rightly_silent"}
_AT_A_TIME = 1000


class LabelReport(TypedDict):
    source: str
    id: str
    watch: str
    version: int
    mark: str
    should_notify: bool
    example: str | None
    note: str | None
    marked_by: str
    marked_at: datetime
    undone_by: str | None
    undone_at: datetime | None
    label: str  # the item in a few words, as in every report


class Score(TypedDict):
    watch: str
    backfill: int | None
    condition_version: str
    is_current_condition: bool
    model: str | None
    prompt_version: str | None
    marked: int
    found: int
    wrong: int
    missed: int
    rightly_silent: int
    left_out: int
    precision: float | None
    recall: float | None
    matches: int  # under its condition, marked or not


class FeedbackReport(TypedDict):
    marks: list[LabelReport]
    quality: list[Score]
    caveat: str


class _Judge(NamedTuple):
    model: str | None = None
    prompt_version: str | None = None


def feedback_report(project: Project, watches: Collection[str], limit: int | None = None) -> FeedbackReport:
    with project.database.read() as connection:
        labels = labels_where(connection, STANDS & feedback.c.watch.in_(watches), limit)
        scores = [score for watch in watches for score in scores_of(connection, project, watch)]
    return {"marks": labels, "quality": scores, "caveat": CAVEAT}


def labels_where(connection: sa.Connection, where: Condition, limit: int | None = None) -> list[LabelReport]:
    """Newest first."""
    labels = sa.select(feedback, *objects.c["source", "external_id", "title"]).join_from(feedback, objects)
    return [
        from_row(LabelReport, row, id=row.external_id, label=one_line(row.title or row.excerpt, 100))
        for row in connection.execute(labels.where(where).order_by(feedback.c.id.desc()).limit(limit))
    ]


def scores_of(connection: sa.Connection, project: Project, watch: str, backfill_id: int | None = None) -> list[Score]:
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
        was_taught &= row.stage != PERSON
        outcome = _OUTCOMES[row.status in MATCHING and row.stage != PERSON, row.is_wanted]
        tally = tallies[row.backfill_id, row.condition_version, judge]
        tally["left_out" if was_taught and row.decided_at > row.marked_at else outcome] += 1
    group = evaluations.c["backfill_id", "condition_version"]
    counting = sa.select(*group, sa.func.count()).where(
        evaluations.c.status.in_(MATCHING), evaluations.c.watch == watch
    )
    counting = counting.where(evaluations.c.stage != PERSON, evaluations.c.backfill_id.in_({key[0] for key in tallies}))
    matches = {(row[0], row[1]): row[2] for row in connection.execute(counting.group_by(*group))}
    # A backfill can still be shown after its watch has left the config.
    current = project.config.watches[watch].condition_version if watch in project.config.watches else None
    return [
        {
            "watch": watch,
            "backfill": backfill or None,
            "condition_version": condition,
            "is_current_condition": condition == current,
            "model": judge.model,
            "prompt_version": judge.prompt_version,
            "marked": tally.total() - tally["left_out"],
            "found": tally["found"],
            "wrong": tally["wrong"],
            "missed": tally["missed"],
            "rightly_silent": tally["rightly_silent"],
            "left_out": tally["left_out"],
            "precision": _share(tally["found"], tally["wrong"]),
            "recall": _share(tally["found"], tally["missed"]),
            "matches": matches.get((backfill, condition), 0),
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


def _share(found: int, others: int) -> float | None:
    return found / (found + others) if found + others else None

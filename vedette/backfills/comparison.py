"""A backfill's verdicts beside the live ones, or beside another backfill's."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from typing import Any, Final, Literal, TypedDict, cast

import sqlalchemy as sa

from vedette.backfills.rows import find_backfill, of_backfill
from vedette.core.domain import MATCHING, UNDECIDED, EvaluationStatus, Item
from vedette.core.errors import UsageError
from vedette.db.items import OF_ITEM, with_items
from vedette.db.project import Project
from vedette.db.tables import LIVE, Row, evaluations, llm_calls, object_versions, objects
from vedette.feedback.quality import Score, scores_of

NEWLY_MATCHED: Final = "newly_matched"
NO_LONGER_MATCHED: Final = "no_longer_matched"
OUTCOMES: Final = (NEWLY_MATCHED, NO_LONGER_MATCHED, "still_matched", "still_unmatched", "unsure", "unjudged")
NEVER_JUDGED = "never judged"


class Difference(TypedDict):
    difference: str
    source: str
    id: str
    version: int
    change: str
    seen_at: datetime
    title: str
    url: str
    status: str
    reason: str | None
    confidence: float | None
    before: str
    before_reason: str | None
    cost_usd: float | None


class Comparison(TypedDict):
    against: int | Literal["live"]
    newly_matched: int
    no_longer_matched: int
    still_matched: int
    still_unmatched: int
    unsure: int
    unjudged: int
    newly_matched_with_no_earlier_verdict: int
    differences: list[Difference]


COLUMNS = tuple(Difference.__annotations__)
_other = evaluations.alias("other")
_is_match, _was_match = evaluations.c.status.in_(MATCHING), _other.c.status.in_(MATCHING)
_outcome = sa.case(
    (evaluations.c.status.in_(UNDECIDED), "unjudged"),
    (evaluations.c.status == EvaluationStatus.UNSURE, "unsure"),
    (_is_match & _was_match, "still_matched"),
    (_is_match, NEWLY_MATCHED),
    (_was_match, NO_LONGER_MATCHED),
    else_="still_unmatched",
)


def compare(project: Project, backfill_id: int, against: int | None = None, limit: int | None = None) -> Comparison:
    """The counts of each outcome, and the newest `limit` differences of each kind. `against` None is live."""
    pairs = _pairs(backfill_id, against, _outcome.label("outcome"), _other.c.should_notify, _other.c.status).subquery()
    had_no_verdict = pairs.c.should_notify.is_(None) & pairs.c.status.is_distinct_from(EvaluationStatus.FILTERED)
    counting = sa.select(pairs.c.outcome, sa.func.count(), sa.func.count().filter(had_no_verdict))
    with project.database.read() as connection:
        require_comparable(connection, find_backfill(connection, backfill_id).watch, against)
        rows = connection.execute(counting.group_by(pairs.c.outcome)).all()
        counts, first_verdicts = (Counter({row[0]: row[column] for row in rows}) for column in (1, 2))
        return {
            "against": against or "live",
            "newly_matched": counts["newly_matched"],
            "no_longer_matched": counts["no_longer_matched"],
            "still_matched": counts["still_matched"],
            "still_unmatched": counts["still_unmatched"],
            "unsure": counts["unsure"],
            "unjudged": counts["unjudged"],
            "newly_matched_with_no_earlier_verdict": first_verdicts[NEWLY_MATCHED],
            "differences": list(differences(connection, backfill_id, against, limit)),
        }


def quality(project: Project, backfill_id: int) -> Score | None:
    """Its precision and recall, if it judged any version that has a label."""
    with project.database.read() as connection:
        scores = scores_of(connection, project, find_backfill(connection, backfill_id).watch, backfill_id)
    return scores[-1] if scores else None


def differences(
    connection: sa.Connection, backfill_id: int, against: int | None, limit: int | None
) -> Iterator[Difference]:
    versions = object_versions.c
    cost = sa.select(sa.func.sum(llm_calls.c.cost_usd)).where(llm_calls.c.evaluation_id == evaluations.c.id)
    is_asked = sa.exists().where(llm_calls.c.evaluation_id == evaluations.c.id)
    own = (evaluations.c[name] for name in ("version", "change", "status", "reason", "confidence"))
    query = (
        _pairs(backfill_id, against, *own, _other.c.status.label("before"), _other.c.reason.label("before_reason"))
        .add_columns(objects.c.source, versions.seen_at, *OF_ITEM)
        .add_columns(sa.case((is_asked, cost.scalar_subquery()), else_=0.0).label("cost_usd"))
        .join(objects, objects.c.id == evaluations.c.object_id)
        .join(object_versions, (versions.object_id == objects.c.id) & (versions.version == evaluations.c.version))
        .order_by(versions.id.desc())
    )
    for kind in (NEWLY_MATCHED, NO_LONGER_MATCHED):
        for row, item in with_items(connection, query.where(_outcome == kind).limit(limit)):
            yield _difference(kind, row, item)


def require_comparable(connection: sa.Connection, watch: str, against: int | None) -> None:
    if against is not None and (other := find_backfill(connection, against)).watch != watch:
        raise UsageError(f"Backfill {against} is of `{other.watch}`. Compare with a backfill of `{watch}`.")


def _pairs(backfill_id: int, against: int | None, *columns: Any) -> sa.Select[Any]:
    is_same = sa.and_(*(_other.c[name] == evaluations.c[name] for name in ("object_id", "watch", "version")))
    joined = evaluations.outerjoin(_other, is_same & (_other.c.backfill_id == (against or LIVE)))
    return sa.select(*columns).select_from(joined).where(of_backfill(backfill_id))


def _difference(kind: str, row: Row, item: Item) -> Difference:
    values = row._asdict() | {
        "difference": kind,
        "id": row.external_id,
        "title": item.label,
        "url": item.url,
        "reason": _reason(row.status, row.reason),
        "before": row.before or NEVER_JUDGED,
        "before_reason": _reason(row.before, row.before_reason),
    }
    return cast(Difference, {column: values[column] for column in COLUMNS})


def _reason(status: str | None, reason: str | None) -> str | None:
    return "The rule is false." if status == EvaluationStatus.FILTERED else reason

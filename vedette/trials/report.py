"""How the candidates of a trial did, side by side."""

from collections.abc import Collection, Iterator, Sequence
from typing import TypedDict

import sqlalchemy as sa

from vedette.backfills.rows import find_backfill
from vedette.backfills.summary import BackfillSummary, summarise
from vedette.core.domain import EvaluationStatus
from vedette.db.items import changes_of
from vedette.db.project import Project
from vedette.db.tables import llm_calls
from vedette.evaluators.judge.estimates import total_cost
from vedette.feedback.examples import example_of
from vedette.trials.cases import Case, cases_of
from vedette.trials.ranking import confusion, coverage, name_of, rank
from vedette.trials.statistics import Interval, wilson

_AT_A_TIME = 1000


class CandidateReport(TypedDict):
    name: str
    backfill: int
    condition: str | None
    judge: str
    # On the labelled items, where `unsure` counts as no alert.
    found: int
    wrong: int
    missed: int
    rightly_silent: int
    precision: float | None
    precision_interval: Interval
    recall: float | None
    recall_interval: Interval
    f1: float
    # On the recent items, labelled or not.
    matches: int
    labelled_matches: int
    precision_bounds: Interval  # were the unlabelled matches all wrong, or all right
    unsure: int
    calls: int
    cost_usd: float | None  # of this trial, in which stored answers were free
    usd_per_1000_items: float | None  # whoever paid for the answers
    error: str | None


class Said(TypedDict):
    status: str
    reason: str | None


class CaseReport(TypedDict):
    source: str
    id: str
    object_id: int
    version: int
    label: str  # the item in a few words, as in every report
    text: str
    match: bool | None  # a person's label
    verdicts: dict[str, Said]  # by candidate


class TrialReport(TypedDict):
    watch: str
    items: int
    labelled: int
    left_out: int  # examples of a candidate
    unjudged: int
    candidates: list[CandidateReport]
    winner: str | None
    why: str
    disagreement_count: int
    disagreements: list[CaseReport]  # labelled ones first
    to_label_count: int
    to_label: list[CaseReport]


def trial_report(
    project: Project, backfill_ids: Sequence[int], limit: int | None = None, without: Collection[int] = ()
) -> TrialReport:
    """`limit` is that of each list of items, and `without` are objects that do not count."""
    summaries = [summarise(project, each) for each in backfill_ids]
    with project.database.read() as connection:
        cases = cases_of(connection, [find_backfill(connection, each) for each in backfill_ids], without)
        ranking = rank(cases, len(backfill_ids))
        disputed = sorted((case for case in cases.judged if case.is_disputed), key=lambda case: case.label is None)
        return {
            "watch": summaries[0]["watch"],
            "items": len(cases.judged),
            "labelled": sum(case.label is not None for case in cases.judged),
            "left_out": cases.taught,
            "unjudged": cases.unjudged,
            "candidates": [_candidate(connection, cases.judged, *each) for each in enumerate(summaries)],
            "winner": None if ranking.winner is None else name_of(ranking.winner),
            "why": ranking.why,
            "disagreement_count": len(disputed),
            "disagreements": list(_in_full(connection, disputed[:limit])),
            "to_label_count": len(ranking.to_label),
            "to_label": list(_in_full(connection, ranking.to_label[:limit])),
        }


def _candidate(
    connection: sa.Connection, cases: Sequence[Case], number: int, summary: BackfillSummary
) -> CandidateReport:
    counts, recent = confusion(cases, number), [case for case in cases if case.is_recent]
    found, wrong, missed, rightly_silent = counts
    (labelled, matches), right = coverage(recent, number), confusion(recent, number).found
    return {
        "name": name_of(number),
        "backfill": summary["id"],
        "condition": summary["condition"],
        "judge": summary["judge"],
        "found": found,
        "wrong": wrong,
        "missed": missed,
        "rightly_silent": rightly_silent,
        "precision": found / (found + wrong) if found + wrong else None,
        "precision_interval": wilson(found, found + wrong),
        "recall": found / (found + missed) if found + missed else None,
        "recall_interval": wilson(found, found + missed),
        "f1": counts.f1,
        "matches": matches,
        "labelled_matches": labelled,
        "precision_bounds": (wilson(right, matches)[0], wilson(right + matches - labelled, matches)[1]),
        "unsure": sum(case.rows[number].status == EvaluationStatus.UNSURE for case in recent),
        "calls": summary["calls"],
        "cost_usd": summary["cost_usd"],
        "usd_per_1000_items": _usd_per_1000(connection, cases, number),
        "error": summary["error"],
    }


def _usd_per_1000(connection: sa.Connection, cases: Sequence[Case], number: int) -> float | None:
    ids = [call for case in cases for call in case.rows[number].call_ids or ()]
    priced = sa.select(llm_calls.c.cost_usd)
    costs: list[float | None] = []
    for start in range(0, len(ids), _AT_A_TIME):
        costs += connection.scalars(priced.where(llm_calls.c.id.in_(ids[start : start + _AT_A_TIME])))
    total = total_cost(costs)
    return 1000 * total / len(cases) if cases and total is not None else None


def _in_full(connection: sa.Connection, cases: Sequence[Case]) -> Iterator[CaseReport]:
    for start in range(0, len(cases), _AT_A_TIME):
        batch = cases[start : start + _AT_A_TIME]
        changes = changes_of(connection, [case.rows[0].id for case in batch])
        for case in batch:
            stored = changes[case.rows[0].id]
            yield {
                "source": stored.source,
                "id": stored.change.item.id,
                "object_id": case.rows[0].object_id,
                "version": case.rows[0].version,
                "label": stored.change.item.label,
                "text": example_of(stored.change),
                "match": case.label,
                "verdicts": {name_of(n): {"status": r.status, "reason": r.reason} for n, r in enumerate(case.rows)},
            }

"""The results of `compare` and `improve`, as lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from vedette.cli.text.backfills import calls_to_make, over_budget
from vedette.cli.text.reports import cost_text
from vedette.core.text import one_line, plural

if TYPE_CHECKING:
    from vedette.backfills.plan import PlanSummary
    from vedette.operations.improve import Improvement, ImprovementPlan
    from vedette.trials.report import CandidateReport, CaseReport, TrialReport
    from vedette.trials.statistics import Interval

_MOST_ITEMS = 10
_LABELS = {True: "labelled a match", False: "labelled no match", None: "no label"}


def estimate(watch: str, candidates: int, plan: PlanSummary) -> str:
    what = f"{watch}: {plural(candidates, 'candidate')} on {plural(plan['versions'], 'version')}."
    return f"{what} {calls_to_make(plan['calls'], plan['cost_usd'])}{over_budget(plan)}"


def improvement_estimate(plan: ImprovementPlan) -> str:
    halves = f"{plural(len(plan.split.studied), 'label')} to learn from, and {len(plan.split.held_out):,} held out"
    return f"{plan.watch}: {halves}. About {calls_to_make(plan.calls, plan.cost_usd)} It is less if none is better."


def comparison(report: TrialReport, csv_path: Path | None) -> Iterator[str]:
    yield f"\nWinner: {report['winner']}. {report['why']}" if report["winner"] else f"\nNo winner. {report['why']}"
    yield from _scores(report)
    yield from _to_label(report, csv_path)


def improvement(result: Improvement, csv_path: Path | None) -> Iterator[str]:
    yield f"\n{'Better' if result.is_better else 'No better'}. {result.why}"
    if not (result.proposal and result.trial):
        return
    yield from _scores(result.trial)
    yield f"\nThe proposal, B: {result.proposal.condition}"
    for each in result.proposal.examples:
        yield f"  A new example to {'match' if each.is_match else 'ignore'}: “{each.example}”"
    if result.is_better and result.trial["to_label"]:
        yield "\nOn the unlabelled items it is not proven."
        yield from _to_label(result.trial, csv_path)


def _scores(report: TrialReport) -> Iterator[str]:
    left_out = f" Left out, as examples: {report['left_out']:,}." * bool(report["left_out"])
    yield f"{plural(report['items'], 'item')}, {report['labelled']:,} with a label. Intervals are 95%.{left_out}"
    for each in report["candidates"]:
        yield from _candidate(each)
    if report["unjudged"]:
        yield f"\n{plural(report['unjudged'], 'item')} stayed unjudged. The same command tries them again."
    if report["disagreements"]:
        yield f"\nThey disagree on {plural(report['disagreement_count'], 'item')}"
        for case in report["disagreements"][:_MOST_ITEMS]:
            yield f"{_named(case)} ({_LABELS[case['match']]})"
            for name, said in case["verdicts"].items():
                yield f"    {name}: {said['status']}. {one_line(said['reason'] or '', 160)}"
        if (more := report["disagreement_count"] - _MOST_ITEMS) > 0:
            yield f"  And {more:,} more, which --json lists."


def _candidate(each: CandidateReport) -> Iterator[str]:
    def share(name: str, value: float | None, interval: Interval, others: int) -> str:
        counts = f"{each['found']:,} of {each['found'] + others:,}"
        return f"{name} unknown" if value is None else f"{name} {value:.2f} ({counts}; {_range(interval)})"

    which = f"{each['name']}{' (the watch as it is)' * (each['name'] == 'A')}"
    yield f"\n{which}, judged by {each['judge']}: {one_line(each['condition'] or 'The rule alone decides.', 200)}"
    precision = share("precision", each["precision"], each["precision_interval"], each["wrong"])
    yield f"  On the labels: {precision}, {share('recall', each['recall'], each['recall_interval'], each['missed'])}"
    if each["labelled_matches"] < each["matches"]:
        yield (
            f"  Its matches with a label are {each['labelled_matches']:,} of {each['matches']:,}, "
            f"so its true precision may be anything from {_range(each['precision_bounds'])}"
        )
    rate = f"; {cost_text(usd)} for 1,000 items" if (usd := each["usd_per_1000_items"]) else ""
    unsure = f"{each['unsure']:,} unsure; " * bool(each["unsure"])
    yield f"  {unsure}{plural(each['calls'], 'call')}, {cost_text(each['cost_usd'])}{rate}"
    if each["error"]:
        yield f"  {each['error']}"


def _to_label(report: TrialReport, csv_path: Path | None) -> Iterator[str]:
    if not (count := report["to_label_count"]):
        return
    yield f"\nLabels on {plural(count, 'item')} could decide"
    yield from map(_named, report["to_label"][:_MOST_ITEMS])
    written = f"All are in {csv_path}" if csv_path else "--csv FILE writes them all"
    yield f"{written}. Fill in `match`, then `vedette feedback --import {csv_path or 'FILE'}` and compare again."


def _named(case: CaseReport) -> str:
    return f"  {case['id']}, version {case['version']}: {case['label']}"


def _range(interval: Interval) -> str:
    return f"{interval[0]:.2f} to {interval[1]:.2f}"

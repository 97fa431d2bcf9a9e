"""A backfill's estimate and result, as lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from vedette.cli.text.feedback import score_line
from vedette.cli.text.reports import cost_text
from vedette.cli.text.runs import counts_text
from vedette.core.text import one_line, plural

if TYPE_CHECKING:
    from vedette.backfills.comparison import Comparison
    from vedette.backfills.plan import PlanSummary
    from vedette.backfills.summary import BackfillSummary
    from vedette.feedback.quality import Score


def estimate(watch: str, plan: PlanSummary) -> str:
    left_out = f"\nLeft out, because content has expired or was forgotten: {plural(plan['without_content'], 'change')}."
    undated = (
        f"\n{plural(count, 'version')} of {source} had no clear date in `happened_at`, and went by the day seen."
        for source, count in plan["without_own_date"].items()
    )
    return _estimate(watch, plan) + left_out * bool(plan["without_content"]) + "".join(undated)


def _estimate(watch: str, plan: PlanSummary) -> str:
    if not plan["versions"]:
        return f"{watch} has no stored versions to judge in these UTC days. `vedette run` fetches what is there now."
    line = f"{watch}: {plural(plan['versions'], 'version')}"
    line += f", {plan['decided_by_rule']:,} decided by the rule" * bool(plan["decided_by_rule"])
    line += f", {plan['already_answered']:,} already answered" * bool(plan["already_answered"])
    line += f". {calls_to_make(plan['calls'], plan['cost_usd'])}"
    line += f" This resumes backfill {plan['resumes']}." * bool(plan["resumes"])
    return line + over_budget(plan)


def calls_to_make(calls: int, usd: float | None) -> str:
    cost = "unknown, since the model has no known price" if usd is None else cost_text(usd)
    return f"{plural(calls, 'call')} to make. Estimated cost: {cost}."


def over_budget(plan: PlanSummary) -> str:
    budgets = " and the ".join(plan["budgets_exceeded"])
    warning = f"\nThat is more than is left today of the {budgets}. The rest would wait, and so would live changes."
    return warning * bool(budgets)


def heading(summary: BackfillSummary) -> str:
    days = f", {summary['from'] or 'the start'} to {summary['to'] or 'the end'}" * bool(
        summary["from"] or summary["to"]
    )
    counts = counts_text(summary, "matched", "unmatched", "unsure", "filtered", "unjudged")
    rule = f"  Rule: {one_line(summary['rule'], 200)}\n" if summary["rule"] else ""
    return (
        f"Backfill {summary['id']} of {summary['watch']}{days} ({summary['judge']}{', batch' * summary['batch']}): "
        f"{summary['state']}\n  {one_line(summary['condition'] or 'The rule alone decides.', 200)}\n{rule}"
        f"  {plural(summary['versions'], 'version')} ({counts}); {plural(summary['calls'], 'call')}, "
        f"{cost_text(summary['cost_usd'])}"
    )


def result(summary: BackfillSummary, comparison: Comparison, quality: Score | None) -> Iterator[str]:
    yield heading(summary)
    if quality:
        yield f"  {score_line(quality)}"
    other = "the live verdicts" if comparison["against"] == "live" else f"backfill {comparison['against']}"
    new = comparison["newly_matched_with_no_earlier_verdict"]
    if summary["unjudged"] < summary["versions"]:
        yield (
            f"\nAgainst {other}: {comparison['newly_matched']:,} newly matched"
            + f" ({new:,} had no verdict there)" * bool(new)
            + f", {comparison['no_longer_matched']:,} no longer matched, {comparison['still_matched']:,} still matched."
        )
    for kind in ("newly_matched", "no_longer_matched"):
        shown = [each for each in comparison["differences"] if each["difference"] == kind]
        if shown:
            yield f"\n{kind.replace('_', ' ').capitalize()}"
        for each in shown:
            yield f"  {each['id']}, version {each['version']}: {each['title']}"
            yield f"    Now: {one_line(each['reason'] or '')}"
            yield f"    Before: {one_line(each['before_reason'] or each['before'])}"
        if more := comparison[kind] - len(shown):
            yield f"  And {more:,} more, which `vedette backfills {summary['id']} --csv FILE` lists."
    if summary["unjudged"]:
        yield f"\n{plural(summary['unjudged'], 'version')} unjudged. {summary['error'] or ''}".rstrip()
        yield how_to_go_on(summary["id"], summary["batch"] and summary["state"] == "unfinished")


def how_to_go_on(backfill_id: int, is_carried_on: bool) -> str:
    if not is_carried_on:
        return f"The command that started backfill {backfill_id} resumes it, and retries what failed."
    return (
        f"`vedette run`, `worker` or `up` carries backfill {backfill_id} on. "
        f"`vedette backfills {backfill_id}` shows it, and with --cancel stops it."
    )

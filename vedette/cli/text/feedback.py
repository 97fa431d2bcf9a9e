"""Labels and their scores, as lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from vedette.cli.text.reports import Wording
from vedette.core.text import plural

if TYPE_CHECKING:
    from vedette.feedback.quality import FeedbackReport, LabelReport, Score
    from vedette.operations.feedback import LabelReceipt
    from vedette.operations.import_labels import Imported

_MOST_REFUSED = 50
_GOES_OUT = "with `vedette up` or the next `vedette run`"
_DECIDED = {
    "matched": f"It is now an alert, which goes out {_GOES_OUT}.",
    "repeated": "It is now a match, but a repeat, which the watch's `alert:` setting holds back.",
    "unmatched": "It is no longer unsure, and alerts nobody.",
}


def receipt(label: LabelReceipt, config_name: str) -> Iterator[str]:
    yield f"{'No longer marked' if label['undone_at'] else 'Marked'} {label['mark']}: {_subject(label)}"
    if label["decided"]:
        yield _DECIDED[label["decided"]]
    if label["example"]:
        key = f"watches.{label['watch']}.examples.{'match' if label['should_notify'] else 'ignore'}"
        yield f"{'Taken out of' if label['undone_at'] else 'In'} {key} of {config_name}: “{label['example']}”"


def imported(result: Imported, file_name: str) -> Iterator[str]:
    kinds = f": {result.matches:,} match, {result.others:,} no match" * bool(result.matches + result.others)
    line = f"Imported {plural(result.matches + result.others, 'label')}{kinds}."
    line += f" Labelled so already: {result.unchanged:,}." * bool(result.unchanged)
    yield line + f" Left blank: {result.blank:,}." * bool(result.blank)
    if result.alerts:
        yield f"Queued {plural(result.alerts, 'alert')}, to go out {_GOES_OUT}."
    if result.still_unsure:
        yield f"The judge is unsure of {result.still_unsure:,} of the matches. Add --alert to make alerts of them."
    yield from (f"Not imported: {file_name}, {cause}" for cause in result.refused[:_MOST_REFUSED])
    if (more := len(result.refused) - _MOST_REFUSED) > 0:
        yield f"And {more:,} more, which --json lists."


def listing(report: FeedbackReport, timezone: str, most: int) -> Iterator[str]:
    if not report["marks"]:
        yield "Nothing is marked yet. Try `vedette feedback OBJECT` with --match or --no-match, or --import FILE."
    for label in report["marks"]:
        yield _subject(label)
        yield f"  {Wording(timezone).label(label)}"
    if len(report["marks"]) == most:
        yield f"These are the newest {most}. --json lists all."
    if live := [score for score in report["quality"] if not score["backfill"]]:
        yield "\nQuality"
        yield from (f"  {_scored(score)}\n    {score_line(score)}" for score in live)
        yield report["caveat"]


def score_line(score: Score) -> str:
    from vedette.trials.ranking import LEAST_COVERAGE

    found, marked_matches = score["found"], score["found"] + score["wrong"]

    def share(value: float | None, others: int) -> str:
        return "unknown" if value is None else f"{value:.2f} ({found:,} of {found + others:,})"

    said = f"precision {share(score['precision'], score['wrong'])}, recall {share(score['recall'], score['missed'])}"
    if marked_matches < LEAST_COVERAGE * score["matches"]:
        said = (
            f"{found:,} right, {score['wrong']:,} wrong, {score['missed']:,} missed. "
            f"That is {marked_matches:,} of its {score['matches']:,} matches, too few for a precision"
        )
    left_out = f"; {score['left_out']:,} left out, which the judge had been taught" * bool(score["left_out"])
    return f"Over {plural(score['marked'], 'marked item')}: {said}{left_out}"


def _scored(score: Score) -> str:
    condition = f"condition {score['condition_version']}" + " (current)" * score["is_current_condition"]
    judge = f", {score['model']} with the prompt {score['prompt_version']}" if score["model"] else ""
    return f"{score['watch']}: {condition}{judge}"


def _subject(label: LabelReport) -> str:
    return f"[{label['watch']}] {label['id']}, version {label['version']}: {label['label']}"

"""`feedback`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from vedette.cli.context import Invocation, actor, json_option, show
from vedette.cli.text.reports import Wording
from vedette.core.text import plural
from vedette.operations.names import require_known

if TYPE_CHECKING:
    from vedette.feedback.quality import FeedbackReport, LabelReport, Score

_MOST_LISTED = 50
_ACTIONS = ("wrong", "right", "missed", "undo")


@click.command()
@click.argument("wanted", metavar="[OBJECT]", required=False)
@click.option("--wrong", is_flag=True, help="It matched, and should not have.")
@click.option("--right", is_flag=True, help="It matched, and rightly.")
@click.option("--missed", is_flag=True, help="It did not match, and should have.")
@click.option("--undo", is_flag=True, help="Take the mark back, with its example.")
@click.option("--watch", help="The watch, where several fit.")
@click.option("--source", help="Look in this source alone.")
@click.option("--version", type=int, help="The version, as `explain` numbers them.  [default: the newest that fits]")
@click.option("--note", help="Why, in up to 2,000 characters. No judge reads it.")
@click.option("--by", help="Who says so.  [default: your login name]")
@click.option("--example", is_flag=True, help="Also add the item to the watch's `examples:` in the config.")
@json_option
@click.pass_obj
def feedback(invocation: Invocation, /, wanted: str | None, watch: str | None, as_json: bool, **options: Any) -> None:
    """Mark an alert wrong or right, or an item missed.

    OBJECT is named as for `explain`. Without one, this lists the marks, with the precision and recall that
    they give each version of a watch and each backfill.
    """
    from vedette.feedback.quality import feedback_report
    from vedette.feedback.targets import TargetQuery, find_target
    from vedette.operations.feedback import add_label, undo_label

    actions: list[Any] = [action for action in _ACTIONS if options[action]]
    if not wanted and any(options.values()):
        raise click.UsageError("Name the item or the alert, as in `vedette feedback T-1002 --wrong`.")
    if wanted and len(actions) != 1:
        raise click.UsageError("Give one of --wrong, --right, --missed and --undo.")
    with invocation.open() if wanted else invocation.look() as project:
        require_known("watch", watch, project.config.watches)
        wording = Wording(project.config.timezone)
        if not wanted:
            watches = [watch] if watch else list(project.config.watches)
            report = feedback_report(project, watches, None if as_json else _MOST_LISTED)
            show(as_json, report, *_listing(report, wording))
            return
        target = find_target(project, TargetQuery(wanted, options["source"], watch, options["version"]), actions[0])
        by = actor(options["by"] or None)
        if options["undo"]:
            label = undo_label(project, by, target)
        else:
            label = add_label(project, by, target, actions[0], options["note"], as_example=options["example"])
        show(as_json, label, *_receipt(label, project.file.parts.home_of(f"watches.{label['watch']}")))


def _receipt(mark: LabelReport, config_name: str) -> Iterator[str]:
    yield f"{'No longer marked' if mark['undone_at'] else 'Marked'} {mark['mark']}: {_subject(mark)}"
    if mark["example"]:
        key = f"watches.{mark['watch']}.examples.{'match' if mark['should_notify'] else 'ignore'}"
        yield f"{'Taken out of' if mark['undone_at'] else 'In'} {key} of {config_name}: “{mark['example']}”"


def _listing(report: FeedbackReport, wording: Wording) -> Iterator[str]:
    if not report["marks"]:
        yield "Nothing is marked yet. Try `vedette feedback OBJECT` with --wrong, --right or --missed."
    for mark in report["marks"]:
        yield _subject(mark)
        yield f"  {wording.label(mark)}"
    if len(report["marks"]) == _MOST_LISTED:
        yield f"These are the newest {_MOST_LISTED}. --json lists all."
    if report["quality"]:
        yield "\nQuality"
        yield from (f"  {_scored(score)}\n    {score_line(score)}" for score in report["quality"])
        yield report["caveat"]


def score_line(score: Score) -> str:
    def share(value: float | None, others: int) -> str:
        return "unknown" if value is None else f"{value:.2f} ({score['found']:,} of {score['found'] + others:,})"

    precision, recall = share(score["precision"], score["wrong"]), share(score["recall"], score["missed"])
    line = f"Over {plural(score['marked'], 'marked item')}: precision {precision}, recall {recall}"
    return line + f"; {score['left_out']:,} left out, which the judge had been taught" * bool(score["left_out"])


def _scored(score: Score) -> str:
    run = f"backfill {score['backfill']}" if score["backfill"] else "live"
    condition = f"condition {score['condition_version']}" + " (current)" * score["is_current_condition"]
    judge = f", {score['model']} with the prompt {score['prompt_version']}" if score["model"] else ""
    return f"{score['watch']}, {run}: {condition}{judge}"


def _subject(mark: LabelReport) -> str:
    return f"[{mark['watch']}] {mark['id']}, version {mark['version']}: {mark['label']}"

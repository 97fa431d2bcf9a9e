"""`compare` and `improve`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from vedette.cli.context import Invocation, actor, finish, json_option, show
from vedette.cli.spending import agrees_to_pay, csv_option, has_terminal, write_table, yes_option
from vedette.cli.text import trials as wording
from vedette.core.errors import UsageError

if TYPE_CHECKING:
    from vedette.trials.report import TrialReport

_COUNT = click.IntRange(0, 2**31 - 1)
_to_label_option = csv_option("Write the items whose labels would decide to this file, for `feedback --import`.")


@click.command()
@click.argument("watch")
@click.option("--condition", "conditions", multiple=True, help="A condition to try. It can be repeated.")
@click.option(
    "--model",
    "models",
    metavar="NAME",
    multiple=True,
    help="A model to try: one of the config, `local`, or else this name on the watch's server. It can be repeated.",
)
@click.option(
    "--latest",
    type=_COUNT,
    default=1000,
    show_default=True,
    metavar="N",
    help="Judge the most recent N versions too, labelled or not. Give 0 only if the labels are a random sample.",
)
@yes_option
@_to_label_option
@json_option
@click.pass_obj
def compare(
    invocation: Invocation,
    watch: str,
    conditions: tuple[str, ...],
    models: tuple[str, ...],
    latest: int,
    yes: bool,
    csv_path: Path | None,
    as_json: bool,
) -> None:
    """Score other conditions or models against the watch as it is, on the same labels. It alerts nobody.

    The estimated cost comes first. Where the labels cannot tell, it names no winner, and lists the items whose
    labels would decide. Stored answers are free, so label those and run it again.
    """
    from vedette.operations.compare import plan_trial, run_trial, start_trial
    from vedette.trials.report import trial_report

    with invocation.look() as project:
        planned = plan_trial(project, watch, conditions, models, latest)
    estimate = planned.describe()
    if not estimate["versions"]:
        lacking = "stored versions. `vedette run` fetches some" if latest else "labels. `vedette feedback` adds some"
        raise UsageError(f"`{watch}` has no {lacking}.")
    click.echo(wording.estimate(watch, len(planned.candidates), estimate), err=as_json)
    if planned.paid_calls and not agrees_to_pay(yes, as_json, {"estimate": estimate}):
        return
    with invocation.open() as project:
        backfill_ids = start_trial(project, actor(), planned)
        run_trial(project, backfill_ids, invocation.sleep)
        report = trial_report(project, backfill_ids)
    ok = not report["unjudged"]
    show(as_json, {"ok": ok, "estimate": estimate, **report}, *wording.comparison(report, csv_path))
    _write_to_label(report, csv_path)
    finish(ok)


@click.command()
@click.argument("watch")
@click.option(
    "--latest",
    type=_COUNT,
    default=200,
    show_default=True,
    metavar="N",
    help="Show what a better proposal does to the most recent N versions too, labelled or not.",
)
@yes_option
@click.option("--save", is_flag=True, help="Save a better proposal without asking. --yes agrees only to the cost.")
@_to_label_option
@json_option
@click.pass_obj
def improve(
    invocation: Invocation, watch: str, latest: int, yes: bool, save: bool, csv_path: Path | None, as_json: bool
) -> None:
    """Have the model propose a better condition and examples, from its mistakes and your notes.

    The estimated cost comes first. It learns from half of the labels, and is scored on the other half. A proposal
    that does better there is saved if you say so.
    """
    from vedette.operations import improve as improving
    from vedette.operations.edit_condition import save_condition

    with invocation.look() as project:
        planned = improving.plan_improvement(project, watch, latest)
    estimate = {"calls": planned.calls, "cost_usd": planned.cost_usd}
    click.echo(wording.improvement_estimate(planned), err=as_json)
    if not agrees_to_pay(yes, as_json, {"estimate": estimate}):
        return
    with invocation.open() as project:
        result = improving.improve(project, actor(), planned, invocation.sleep)
    click.echo("\n".join(wording.improvement(result, csv_path)), err=as_json)
    _write_to_label(result.trial, csv_path)
    is_saved = False
    if result.is_better and (proposal := result.proposal):
        if is_saved := save or (has_terminal() and click.confirm("Save it?", err=True)):
            with invocation.open() as project:
                save_condition(
                    project, actor(), watch, proposal.condition, planned.condition_version, proposal.examples
                )
        said = "Saved. It alerts nobody about old items." if is_saved else "Not saved. To save it, add --save."
        click.echo(said, err=as_json)
    if as_json:
        show(as_json, {"ok": True, "estimate": estimate, **result.describe(), "saved": is_saved})


def _write_to_label(report: TrialReport | None, path: Path | None) -> None:
    if report and path:
        cases, watch = report["to_label"], report["watch"]
        rows = ((watch, each["source"], each["id"], each["version"], "", "", each["text"]) for each in cases)
        write_table(path, ("watch", "source", "id", "version", "match", "note", "text"), rows)

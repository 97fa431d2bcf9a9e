"""`backfill` and `backfills`."""

from __future__ import annotations

from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vedette.cli.context import Invocation, actor, finish, json_option, print_json, show
from vedette.cli.spending import agrees_to_pay, csv_option, write_table, yes_option
from vedette.cli.text import backfills as wording
from vedette.core.errors import UsageError

if TYPE_CHECKING:
    from vedette.db.project import Project

_DAY = click.DateTime(["%Y-%m-%d"])
_ID = click.IntRange(1, 2**63 - 1)
_SHOWN_DIFFERENCES = 10
_LISTED = 50


def _comparison_options(command: Callable[..., None]) -> Callable[..., None]:
    against = click.option("--against", type=_ID, metavar="ID", help="Compare with this backfill.  [default: live]")
    return against(csv_option("Write every difference to this file.")(json_option(command)))


@click.command()
@click.argument("watch")
@click.option("--from", "first", type=_DAY, metavar="DATE", help="The first UTC day, as 2027-01-31.")
@click.option("--to", "last", type=_DAY, metavar="DATE", help="The last UTC day, included.  [default: today]")
@click.option("--latest", type=_ID, metavar="N", help="Only the most recent N versions.")
@click.option("--where", metavar="RULE", help="Try this in place of the watch's rule.")
@click.option("--condition", help="Try this in place of the watch's condition.")
@click.option(
    "--model", metavar="NAME", help="A model of the config, `local`, or else this name on the watch's server."
)
@click.option("--batch", is_flag=True, help="Use the provider's Batch API: half the price, and up to a day.")
@click.option("--no-wait", is_flag=True, help="Submit the batch and leave it to `run`, `worker` or `up`.")
@yes_option
@_comparison_options
@click.pass_obj
def backfill(
    invocation: Invocation,
    watch: str,
    first: datetime | None,
    last: datetime | None,
    latest: int | None,
    where: str | None,
    condition: str | None,
    model: str | None,
    batch: bool,
    no_wait: bool,
    yes: bool,
    against: int | None,
    csv_path: Path | None,
    as_json: bool,
) -> None:
    """Judge stored history, and compare the verdicts with the live ones. It alerts nobody.

    The days go by a source's `happened_at`, or else by when a version was seen. The count and the estimated cost come
    first. After an interruption, the same command resumes.
    """
    from vedette.backfills.comparison import require_comparable
    from vedette.backfills.plan import plan
    from vedette.backfills.request import Request
    from vedette.backfills.runner import run
    from vedette.operations.backfills import start_backfill

    if no_wait and not batch:
        raise UsageError("Only a batch goes on without this command. Add --batch, or leave --no-wait out.")
    days = first.date() if first else None, last.date() if last else None
    request = Request(watch, *days, condition, model, batch, latest, where=where)
    with invocation.look() as project:
        with project.database.read() as connection:
            require_comparable(connection, watch, against)
        planned = plan(project, request)
    click.echo(wording.estimate(watch, planned.describe()), err=as_json)
    undone = {"estimate": planned.describe(), "backfill": None, "comparison": None}
    if not planned.versions and as_json:
        print_json({"ok": True, **undone})
    is_paid = planned.calls and planned.settings["model"]
    if not planned.versions or (is_paid and not agrees_to_pay(yes, as_json, undone)):
        return
    with invocation.open() as project:
        backfill_id = start_backfill(project, actor(), planned)
        try:
            run(project, backfill_id, waits=not no_wait, sleep=invocation.sleep)
        except KeyboardInterrupt:
            click.echo(f"\n{wording.how_to_go_on(backfill_id, batch)}", err=True)
            raise
        _report(project, backfill_id, against, csv_path, as_json, estimate=planned.describe())


@click.command()
@click.argument("backfill_id", metavar="[ID]", type=_ID, required=False)
@click.option("--cancel", is_flag=True, help="Ask nothing more for this backfill, and cancel its batches.")
@_comparison_options
@click.pass_obj
def backfills(
    invocation: Invocation,
    backfill_id: int | None,
    cancel: bool,
    against: int | None,
    csv_path: Path | None,
    as_json: bool,
) -> None:
    """List the backfills, or show one with its comparison."""
    from vedette.backfills.summary import list_backfills
    from vedette.operations.backfills import cancel_backfill

    if backfill_id is None and (cancel or against or csv_path):
        raise UsageError("Give the ID of a backfill. `vedette backfills` lists them.")
    with invocation.open() if cancel else invocation.look() as project:
        if backfill_id is not None:
            if cancel:
                cancel_backfill(project, actor(), backfill_id)
            _report(project, backfill_id, against, csv_path, as_json)
        else:
            listed = list_backfills(project, None if as_json else _LISTED)
            show(as_json, listed, *list(map(wording.heading, listed)) or ["There has been no backfill yet."])


def _report(
    project: Project, backfill_id: int, against: int | None, csv_path: Path | None, as_json: bool, **more: object
) -> None:
    from vedette.backfills.comparison import compare, quality
    from vedette.backfills.summary import summarise

    summary = summarise(project, backfill_id)
    comparison = compare(project, backfill_id, against, None if as_json else _SHOWN_DIFFERENCES)
    score = quality(project, backfill_id)
    is_on_its_way = summary["batch"] and not summary["error"]
    ok = bool(not summary["unjudged"] or is_on_its_way or summary["state"] == "cancelled")
    report = {"ok": ok, **more, "backfill": summary, "comparison": comparison, "quality": score}
    print_json(report) if as_json else click.echo("\n".join(wording.result(summary, comparison, score)))
    if csv_path:
        _write_differences(project, backfill_id, against, csv_path)
    finish(ok)


def _write_differences(project: Project, backfill_id: int, against: int | None, path: Path) -> None:
    from vedette.backfills.comparison import COLUMNS, differences

    with project.database.read() as connection:
        write_table(path, COLUMNS, (row.values() for row in differences(connection, backfill_id, against, None)))

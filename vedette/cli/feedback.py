"""`feedback`."""

from pathlib import Path
from typing import Any

import click

from vedette.cli.context import Invocation, actor, finish, json_option, show
from vedette.cli.text import feedback as wording
from vedette.operations.names import require_known

_MOST_LISTED = 50
_ACTIONS = ("wrong", "right", "missed", "match", "no-match", "noise", "undo")
_OF_AN_IMPORT = ("encoding", "sheet", "alert")


@click.command()
@click.argument("wanted", metavar="[OBJECT]", required=False)
@click.option("--wrong", is_flag=True, help="It matched, and should not have.")
@click.option("--right", is_flag=True, help="It matched, and rightly.")
@click.option("--missed", is_flag=True, help="It did not match, and should have.")
@click.option("--match", is_flag=True, help="It is a match, whatever became of it. If the judge was unsure, it alerts.")
@click.option("--no-match", is_flag=True, help="It is no match, whatever became of it.")
@click.option(
    "--noise", is_flag=True, help="What changed on the page is noise, so such changes are ignored from now on."
)
@click.option("--undo", is_flag=True, help="Take the mark back, with its example.")
@click.option("--watch", help="The watch, where several fit, or for the rows of --import that name none.")
@click.option("--source", help="Look in this source alone.")
@click.option("--version", type=int, help="The version, as `explain` numbers them.  [default: the newest that fits]")
@click.option("--note", help="Why, in up to 2,000 characters. Of the models, only that of `improve` reads it.")
@click.option("--by", help="Who says so.  [default: your login name]")
@click.option("--example", is_flag=True, help="Also add the item to the watch's `examples:` in the config.")
@click.option(
    "--import",
    "table",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Take labels from a table with `watch`, `id` and `match`, and perhaps `note`, `version` and `source`.",
)
@click.option("--encoding", help="Of that table, such as cp1252 or utf-16.  [default: UTF-8]")
@click.option("--sheet", help="Of that workbook.  [default: the one with the columns]")
@click.option("--alert", is_flag=True, help="With --import, make alerts of the matches that the judge was unsure of.")
@json_option
@click.pass_obj
def feedback(
    invocation: Invocation,
    /,
    wanted: str | None,
    table: Path | None,
    watch: str | None,
    by: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Label an item as a match or not, or import many labels.

    OBJECT is named as for `explain`. Without one, this lists the marks, with the precision and recall that
    they give each version of a watch.
    """
    given = {name.replace("_", "-") for name, value in options.items() if value is not None and value is not False}
    if table and (wanted or given.difference(_OF_AN_IMPORT)):
        raise click.UsageError("--import takes the items and their labels from the table. Leave the others out.")
    if not table and given.intersection(_OF_AN_IMPORT):
        raise click.UsageError("--encoding, --sheet and --alert go with --import.")
    if table:
        _import(invocation, table, watch, by, as_json, options)
    elif wanted:
        if len(actions := given.intersection(_ACTIONS)) != 1:
            raise click.UsageError("Give one of --wrong, --right, --missed, --match, --no-match, --noise and --undo.")
        if "noise" in actions:
            _mark_noise(invocation, wanted, watch, by, as_json, options)
        else:
            _label(invocation, wanted, actions.pop(), watch, by, as_json, options)
    elif given or by:
        raise click.UsageError("Name the item or the alert, as in `vedette feedback T-1002 --wrong`.")
    else:
        _list(invocation, watch, as_json)


def _list(invocation: Invocation, watch: str | None, as_json: bool) -> None:
    from vedette.feedback.quality import feedback_report

    with invocation.look() as project:
        require_known("watch", watch, project.config.watches)
        watches = [watch] if watch else list(project.config.watches)
        report = feedback_report(project, watches, None if as_json else _MOST_LISTED)
    show(as_json, report, *wording.listing(report, project.config.timezone, _MOST_LISTED))


def _label(
    invocation: Invocation,
    wanted: str,
    action: Any,
    watch: str | None,
    by: str | None,
    as_json: bool,
    options: dict[str, Any],
) -> None:
    from vedette.feedback.targets import TargetQuery, find_target
    from vedette.operations.feedback import add_label, undo_label

    with invocation.open() as project:
        require_known("watch", watch, project.config.watches)
        target = find_target(project, TargetQuery(wanted, options["source"], watch, options["version"]), action)
        if action == "undo":
            label = undo_label(project, actor(by or None), target)
        else:
            label = add_label(
                project, actor(by or None), target, action, options["note"], as_example=options["example"]
            )
    show(as_json, label, *wording.receipt(label, project.file.parts.home_of(f"watches.{label['watch']}")))


def _mark_noise(
    invocation: Invocation, wanted: str, watch: str | None, by: str | None, as_json: bool, options: dict[str, Any]
) -> None:
    from vedette.feedback.targets import TargetQuery, find_target
    from vedette.operations.noise import mark_noise

    if options["note"] or options["example"]:
        raise click.UsageError("--noise teaches the page and not the judge. Leave out --note and --example.")
    with invocation.open() as project:
        require_known("watch", watch, project.config.watches)
        target = find_target(project, TargetQuery(wanted, options["source"], watch, options["version"]), "noise")
        mark_noise(project, actor(by or None), target.object_id, target.version)
    said = f"Changes like that of version {target.version} are now ignored on its page, for every watch."
    show(as_json, {"version": target.version}, said, "To take it back: `vedette noise OBJECT --report marked`.")


def _import(
    invocation: Invocation, table: Path, watch: str | None, by: str | None, as_json: bool, options: dict[str, Any]
) -> None:
    from vedette.feedback.table import read_labels
    from vedette.operations.import_labels import import_labels

    with invocation.open() as project:
        require_known("watch", watch, project.config.watches)
        rows = read_labels(table, project.config.watches, watch, options["encoding"] or "utf-8", options["sheet"])
        imported = import_labels(project, actor(by or None), rows, may_alert=options["alert"])
    show(as_json, imported, *wording.imported(imported, table.name))
    finish(not imported.refused)

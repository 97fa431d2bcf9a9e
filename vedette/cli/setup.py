"""`init`, `add`, `check` and `schema`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from vedette.cli.context import Invocation, actor, finish, json_option, print_json

if TYPE_CHECKING:
    from vedette.operations.check.result import CheckResult


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), required=False)
@click.pass_obj
def init(invocation: Invocation, folder: Path | None) -> None:
    """Write a starter project: a config and a small export to watch. It overwrites nothing."""
    from vedette.config.starter import write_starter

    config_path = folder / invocation.config_path.name if folder else invocation.config_path
    for path in write_starter(config_path):
        click.echo(f"Wrote {path}")
    then = f"Next, in {folder}" if folder else "Next"
    click.echo(f"{then}: `vedette up` runs it all with Dagster's UI, and `vedette run` makes one pass.")


@click.command()
@click.argument("address", metavar="URL")
@click.argument("condition", required=False)
@click.option("--name", help="The watch's name.  [default: from the address]")
@click.option("--where", help="A CEL rule that runs before the judge.")
@click.option("--notify", multiple=True, help="A destination in the config. May be repeated.")
@click.option("--every", help="How often to poll, such as 5m.")
@click.option(
    "--type", type=click.Choice(["feed", "page", "github", "notion"]), help="The source's type.  [default: from URL]"
)
@click.option("--select", help="Watch the part of a page that this CSS selector matches. It implies --type page.")
@click.option("--key", help="For files: the column of ids.  [default: id]")
@click.option("--file", help="The included file to write to.  [default: the config itself]")
@json_option
@click.pass_obj
def add(invocation: Invocation, /, address: str, as_json: bool, **options: Any) -> None:
    """Add a watch to the config, and take its silent baseline.

    URL is the address of a feed, a page, a GitHub repository or item, or a Notion database.
    It may also be a path or glob of exports, or the name of a source in the config.
    CONDITION says in plain words what matters.
    """
    from vedette.operations.add_watch import NewWatch, add_watch

    _report(add_watch(invocation.config_path, actor(), NewWatch(address, **options), invocation.clock), as_json)


@click.command()
@click.option("--send", is_flag=True, help="Send each destination a test message.")
@click.option("--all", "every_address", is_flag=True, help="Try every address of a source, not only the first 20.")
@json_option
@click.pass_obj
def check(invocation: Invocation, send: bool, every_address: bool, as_json: bool) -> None:
    """Validate the config, and try each source, rule, model, destination, board and workflow.

    Each model is asked for one real verdict, which is billed. No item is stored, no alert is sent,
    and the config is not put in force.
    """
    from vedette.operations.check.destinations import check_destinations
    from vedette.operations.check.lists import check_lists
    from vedette.operations.check.models import check_models
    from vedette.operations.check.sources import check_watches
    from vedette.operations.check.workflows import check_boards, check_workflows

    with invocation.look() as project:
        watches = chain(check_lists(project), check_watches(project, every_address=every_address))
        destinations = check_destinations(project, send=send)
        _report(
            chain(watches, check_models(project), destinations, check_boards(project), check_workflows(project)),
            as_json,
        )


@click.command()
def schema() -> None:
    """Print the config's JSON Schema, which gives editors completion.

    A config that `init` or `add` has started names a copy of it, in .vedette/schema.json.
    """
    from vedette.config.json_schema import schema_text

    click.echo(schema_text().encode(), nl=False)


def _report(results: Iterable[CheckResult], as_json: bool) -> None:
    finished = []
    for result in results:
        finished.append(result)
        if not as_json:
            click.echo(f"{'ok  ' if result.ok else 'FAIL'} {result.kind} {result.name}: {result.message}")
            for note in result.notes:
                click.echo(f"       {note}")
    ok = all(result.ok for result in finished)
    if as_json:
        print_json({"ok": ok, "checks": finished})
    elif not finished:
        click.echo("The config is valid, and watches nothing yet. `vedette add` adds a watch.")
    finish(ok)

"""`init`, `check` and `schema`."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vedette.cli.context import Invocation, finish, json_option, print_json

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
        report_checks(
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


def report_checks(results: Iterable[CheckResult], as_json: bool) -> None:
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

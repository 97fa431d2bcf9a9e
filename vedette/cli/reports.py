"""`status`, `alerts` and `explain`."""

import click

from vedette.cli.context import Invocation, finish, json_option, print_json, show
from vedette.cli.text.reports import Wording

_owner_option = click.option("--owner", help="Only the watches of this person or team.")


@click.command()
@_owner_option
@json_option
@click.pass_obj
def status(invocation: Invocation, owner: str | None, as_json: bool) -> None:
    """Show what is healthy and what is stuck."""
    from vedette.operations.status import status

    with invocation.look() as project:
        report = status(project, owner)
    show(as_json, report, *Wording(project.config.timezone).status(report))
    finish(report["ok"])


@click.command()
@click.option("--watch", help="Only this watch.")
@_owner_option
@click.option("--limit", type=click.IntRange(min=1), help="The most to show.  [default: 50, or all with --json]")
@json_option
@click.pass_obj
def alerts(invocation: Invocation, watch: str | None, owner: str | None, limit: int | None, as_json: bool) -> None:
    """Show what matched, newest first."""
    from vedette.operations.alerts import chosen_watches, recent_alerts

    limit = limit or (None if as_json else 50)
    with invocation.look() as project:
        chosen = chosen_watches(project.config, watch, owner)
        found = recent_alerts(project, chosen if watch or owner else None, limit)
    if as_json:
        print_json(found)
        return
    wording = Wording(project.config.timezone)
    click.echo("\n\n".join("\n".join(wording.alert(alert)) for alert in found) or "Nothing has matched yet.")
    if len(found) == limit:
        click.echo(f"\nThese are the newest {limit}. Raise --limit for more.")


@click.command()
@click.argument("wanted", metavar="OBJECT")
@click.option("--source", help="Look in this source or board alone.")
@json_option
@click.pass_obj
def explain(invocation: Invocation, wanted: str, source: str | None, as_json: bool) -> None:
    """Tell why an item did or did not alert, or what became of a board's task.

    OBJECT is its id, SOURCE:ID, its address, an alert's id, or a part of its title.
    """
    from vedette.operations.explain import explain

    with invocation.look() as project:
        stories = explain(project, wanted, source)
    wording = Wording(project.config.timezone)
    show(as_json, stories, "\n\n\n".join("\n".join(wording.story(story)) for story in stories))

"""`brief`."""

import click

from vedette.cli.context import Invocation, actor, finish, json_option, print_json
from vedette.core.errors import VedetteError
from vedette.ledger.report import ActionReport
from vedette.operations.names import require_known


@click.command()
@click.argument("name")
@click.option("--preview", "is_preview", is_flag=True, help="Send nothing, and leave the matches to the next edition.")
@json_option
@click.pass_obj
def brief(invocation: Invocation, name: str, is_preview: bool, as_json: bool) -> None:
    """Send a briefing now, with the matches that no edition has told, and print it as Markdown."""
    from vedette.briefings.report import edition_report
    from vedette.briefings.stage import preview
    from vedette.destinations.markup import as_markdown
    from vedette.destinations.message import message_of
    from vedette.operations.briefings import brief_now

    with invocation.look() if is_preview else invocation.open() as project:
        require_known("briefing", name, project.config.briefings)
        report = preview(project, name) if is_preview else edition_report(project, brief_now(project, actor(), name))
    if report is None:
        raise VedetteError("The edition is not written yet. A running worker, or the next `vedette run`, sends it.")
    deliveries: list[ActionReport] = report.get("deliveries", [])
    if as_json:
        print_json(report)
    else:
        click.echo(as_markdown(message_of(dict(report))), nl=False)
        for each in deliveries:
            said = f"To {each['destination']}: {each['state']} (id {each['id'][:12]}). {each['error'] or ''}"
            click.echo(said.strip(), err=True)
    finish(not any(each["error"] for each in deliveries))

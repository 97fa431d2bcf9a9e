"""`notes`."""

import click

from vedette.cli.context import Invocation, actor, json_option, show
from vedette.operations.names import require_known


@click.command()
@click.argument("watch", required=False)
@click.option("--forget", metavar="NAME", help="Delete this note of the watch first.")
@json_option
@click.pass_obj
def notes(invocation: Invocation, watch: str | None, forget: str | None, as_json: bool) -> None:
    """Show what agents have noted for their later runs."""
    from vedette.operations.notes import forget_note
    from vedette.workflows.agent.report import notes_of

    if forget and not watch:
        raise click.UsageError("Name the watch whose note it is.")
    with invocation.open() if forget else invocation.look() as project:
        require_known("watch", watch, {**project.config.watches, **project.config.workflows})
        if watch and forget:
            forget_note(project, actor(), watch, forget)
        found = notes_of(project, watch)
    lines = [f"{note['watch'] or note['workflow']}  {note['name']}: {note['text']}" for note in found]
    show(as_json, found, *lines or ["There is no note."])

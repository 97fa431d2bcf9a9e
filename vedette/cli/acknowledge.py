"""`acknowledge`."""

import click

from vedette.cli.context import Invocation, actor, json_option, show


@click.command()
@click.argument("name", required=False)
@json_option
@click.pass_obj
def acknowledge(invocation: Invocation, name: str | None, as_json: bool) -> None:
    """Say that you have seen a gap in a feed, that a listing is really empty, or that no item has a field yet.

    NAME is a source or a watch. Without it, all such problems are acknowledged.
    """
    from vedette.operations.acknowledge import acknowledge

    with invocation.open() as project:
        ended = acknowledge(project, actor(), name)
    lines = [f"Acknowledged: {problem.label} ({problem.kind})." for problem in ended]
    show(as_json, {"acknowledged": ended}, *lines or ["There is nothing to acknowledge."])

"""`acknowledge`."""

from dataclasses import asdict

import click

from vedette.cli.context import Invocation, json_option, print_json


@click.command()
@click.argument("name", required=False)
@json_option
@click.pass_obj
def acknowledge(invocation: Invocation, name: str | None, as_json: bool) -> None:
    """Say that you have seen that items may have been missed, or that no item has a field yet.

    NAME is a source or a watch. Without it, all such problems are acknowledged.
    """
    from vedette.operations.acknowledge import acknowledge

    with invocation.open() as project:
        ended = acknowledge(project, name)
    if as_json:
        print_json({"acknowledged": [asdict(problem) for problem in ended]})
    else:
        lines = [f"Acknowledged: {problem.label} ({problem.kind})." for problem in ended]
        click.echo("\n".join(lines) or "There is nothing to acknowledge.")

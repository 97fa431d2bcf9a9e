"""`retry`, `resolve`, `pause` and `resume`."""

from dataclasses import asdict
from typing import Literal

import click

from vedette.cli.context import Invocation, json_option, print_json
from vedette.core.errors import UsageError
from vedette.core.text import plural

_RESOLVED = {
    "sent": "Marked as sent: {}.",
    "resend": "Queued to be sent again: {}.",
    "drop": "Dropped {}.",
    "judge": "{} will be judged by `up` or the next `run`.",
    "skip": "Skipped {}.",
}


@click.command()
@click.argument("name", required=False)
@json_option
@click.pass_obj
def retry(invocation: Invocation, name: str | None, as_json: bool) -> None:
    """Queue failed polls, unjudged changes, dead alerts and failed runs again.

    NAME narrows it to one source, watch, destination, workflow, board, briefing or alert id. An alert that may have
    arrived is left to `resolve`.
    """
    from vedette.operations import retry as decisions

    with invocation.open() as project:
        queued = decisions.retry(project, name, tell=lambda cause: click.echo(cause, err=True))
    if as_json:
        print_json(queued)
    elif any(queued.values()):
        counts = ", ".join(plural(count, what.removesuffix("s")) for what, count in queued.items() if count)
        click.echo(f"Queued again: {counts}. `vedette up` or the next `vedette run` does the work.")
    else:
        click.echo("There is nothing to retry.")


@click.command()
@click.argument("ids", metavar="[ID]...", nargs=-1)
@click.option("--all", "is_all", is_flag=True, help="Every such send, or all held changes. --sent leaves dead sends.")
@click.option("--destination", metavar="NAME", help="Narrow --all to this destination.")
@click.option("--sent", "resolution", flag_value="sent", help="It arrived.")
@click.option("--resend", "resolution", flag_value="resend", help="Send it again, with the same id.")
@click.option("--drop", "resolution", flag_value="drop", help="Give it up.")
@click.option("--judge", "resolution", flag_value="judge", help="Let held changes go on to the judge and destinations.")
@click.option("--skip", "resolution", flag_value="skip", help="Leave held changes unjudged. The mirror keeps them.")
@json_option
@click.pass_obj
def resolve(
    invocation: Invocation,
    ids: tuple[str, ...],
    is_all: bool,
    destination: str | None,
    resolution: Literal["sent", "resend", "drop", "judge", "skip"] | None,
    as_json: bool,
) -> None:
    """Decide about alerts or steps that are unknown or dead, or about held changes. `status` shows their IDs.

    An ID may be cut to its first 6 characters or more. One that is refused stops no other. What is queued goes on
    with `up` or the next `run`.
    """
    from vedette.operations import holds
    from vedette.operations import resolve as resolutions

    if resolution is None:
        raise click.UsageError("Say what to do: --sent, --resend or --drop, or for held changes --judge or --skip.")
    if bool(ids) == is_all:
        raise click.UsageError("Name an ID, or use --all, but not both.")
    if destination is not None and (not is_all or resolution in ("judge", "skip")):
        raise click.UsageError("--destination goes with --all, and with --sent, --resend or --drop.")
    result: holds.Decided | resolutions.Resolved
    with invocation.open() as project:
        if resolution == "judge" or resolution == "skip":
            result = holds.decide_holds(project, None if is_all else ids, resolution)
            what = plural(result.changes, "change")
        else:
            if is_all:
                result = resolutions.resolve_all(project, destination, resolution, resolutions.Decider())
            else:
                result = resolutions.resolve(project, ids, resolution, resolutions.Decider())
            what = plural(len(result.ids), "send")
    if as_json:
        print_json({"id": ids[0] if len(ids) == 1 else None, "resolution": resolution, **asdict(result)})
    elif result.ids:
        click.echo(_RESOLVED[resolution].format(what))
    elif not result.refused:
        click.echo("There is nothing to resolve.")
    if result.refused:
        raise UsageError("\n".join(result.refused))


@click.command()
@click.argument("name")
@click.option("--reason", help="Why, for `status` and the operator.")
@json_option
@click.pass_obj
def pause(invocation: Invocation, name: str, reason: str | None, as_json: bool) -> None:
    """Stop a watch, a source or one polled address until `resume`. Nothing is lost."""
    from vedette.operations import pause as pausing

    with invocation.open() as project:
        is_new = pausing.pause(project, name, reason)
    if as_json:
        print_json({"paused": is_new})
    else:
        click.echo("Paused. `vedette resume` undoes it." if is_new else "It is paused already.")


@click.command()
@click.argument("name")
@click.option("--skip-waiting", is_flag=True, help="Leave unjudged the changes that a stopped watch has waiting.")
@json_option
@click.pass_obj
def resume(invocation: Invocation, name: str, skip_waiting: bool, as_json: bool) -> None:
    """Let a watch, a source or one polled address go on, whatever stopped it."""
    from vedette.operations import pause as pausing

    with invocation.open() as project:
        resumed = pausing.resume(project, name, skip_waiting)
    if as_json:
        print_json(asdict(resumed))
        return
    click.echo("Resumed." if resumed.stops else "It has not stopped by itself.")
    if resumed.waiting:
        click.echo(f"{plural(resumed.waiting, 'change')} waited meanwhile, and will be judged.")
    if resumed.skipped:
        click.echo(f"{plural(resumed.skipped, 'change')} waited meanwhile, and will not be judged.")
    if resumed.still_paused:
        click.echo("It is not polled while its source, or every watch of it, has stopped. See `vedette status`.")

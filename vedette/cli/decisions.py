"""`poll`, `retry`, `resolve`, `pause`, `resume` and `acknowledge`."""

from dataclasses import asdict
from typing import Literal

import click

from vedette.cli.context import Invocation, actor, finish, json_option, print_json, show
from vedette.cli.spending import agrees_to_pay, yes_option
from vedette.cli.text.backfills import calls_to_make
from vedette.cli.text.reports import problem_lines
from vedette.core.errors import UsageError
from vedette.core.text import plural

_GOES_ON = "`vedette up` or the next `vedette run` does the work."
_RESOLVED = {
    "sent": "Marked as sent: {}.",
    "resend": "Queued to be sent again: {}.",
    "drop": "Dropped {}.",
    "judge": "{} will be judged by `up` or the next `run`.",
    "skip": "Skipped {}.",
}


@click.command()
@click.argument("sources", metavar="[SOURCE]...", nargs=-1)
@json_option
@click.pass_obj
def poll(invocation: Invocation, sources: tuple[str, ...], as_json: bool) -> None:
    """Make these sources, or all, due for a poll now. One that is paused or stopped stays so."""
    from vedette.operations.retry import poll_now

    with invocation.open() as project:
        due = poll_now(project, actor(), sources)
    show(as_json, {"sources": due}, f"Made {plural(len(due), 'source')} due now. {_GOES_ON}")


@click.command()
@click.argument("name", required=False)
@click.option("--unsure", is_flag=True, help="Instead, judge now what the judge was unsure of. The cost comes first.")
@yes_option
@json_option
@click.pass_obj
def retry(invocation: Invocation, name: str | None, unsure: bool, yes: bool, as_json: bool) -> None:
    """Queue failed polls, unjudged changes, dead alerts and failed runs again.

    NAME narrows it to one source, watch, destination, workflow, board, briefing or alert id. An alert that may have
    arrived is left to `resolve`.
    """
    from vedette.operations.retry import retry

    if unsure:
        _judge_again(invocation, name, yes, as_json)
        return
    with invocation.open() as project:
        retried = retry(project, actor(), name)
    for cause in retried.left:
        click.echo(cause, err=True)
    said = f"Queued again: {retried.counts}. {_GOES_ON}" if retried.counts else "There is nothing to retry."
    show(as_json, retried.queued, said)


def _judge_again(invocation: Invocation, watch: str | None, yes: bool, as_json: bool) -> None:
    from vedette.health.problems import find_problems
    from vedette.operations.alerts import chosen_watches
    from vedette.operations.unsure import judge_now, plan_retry, queue_retry
    from vedette.queues.worker_pool import describe_counts

    with invocation.look() as project:
        planned = plan_retry(project, chosen_watches(project.config, watch, None))
    if not planned.changes:
        show(as_json, {"ok": True, "estimate": planned, "done": {}, "problems": []}, "Nothing is unsure.")
        return
    estimate = calls_to_make(planned.calls, planned.cost_usd) if planned.calls else "It costs nothing."
    click.echo(f"{plural(planned.changes, 'unsure change')}. {estimate} Those that match will alert.", err=as_json)
    if planned.calls and not agrees_to_pay(yes, as_json, {"estimate": planned}):
        return
    with invocation.open() as project:
        queue_retry(project, actor(), planned.watches, planned.newest)
        done = judge_now(project, planned.watches)
        problems = [each for each in find_problems(project) if each.name in planned.watches]
    lines = [f"{name}: {describe_counts(counts)}" for name, counts in done.items()]
    report = {"ok": not problems, "estimate": planned, "done": done, "problems": problems}
    show(as_json, report, *lines or [f"They are queued. {_GOES_ON}"], *problem_lines(problems))
    finish(not problems)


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
    from vedette.operations.resolve import Decided, Resolved, decide_holds, resolve, resolve_all

    if resolution is None:
        raise click.UsageError("Say what to do: --sent, --resend or --drop, or for held changes --judge or --skip.")
    if bool(ids) == is_all:
        raise click.UsageError("Name an ID, or use --all, but not both.")
    if destination is not None and (not is_all or resolution in ("judge", "skip")):
        raise click.UsageError("--destination goes with --all, and with --sent, --resend or --drop.")
    result: Decided | Resolved
    with invocation.open() as project:
        if resolution == "judge" or resolution == "skip":
            result = decide_holds(project, actor(), None if is_all else ids, resolution)
            what = plural(result.changes, "change")
        else:
            by = actor()
            result = (
                resolve_all(project, by, destination, resolution) if is_all else resolve(project, by, ids, resolution)
            )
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
    from vedette.operations.pause import pause

    with invocation.open() as project:
        is_new = pause(project, actor(), name, reason)
    show(as_json, {"paused": is_new}, "Paused. `vedette resume` undoes it." if is_new else "It is paused already.")


@click.command()
@click.argument("name")
@click.option("--skip-waiting", is_flag=True, help="Leave unjudged the changes that a stopped watch has waiting.")
@json_option
@click.pass_obj
def resume(invocation: Invocation, name: str, skip_waiting: bool, as_json: bool) -> None:
    """Let a watch, a source or one polled address go on, whatever stopped it."""
    from vedette.operations.pause import resume

    with invocation.open() as project:
        resumed = resume(project, actor(), name, skips_waiting=skip_waiting)
    if as_json:
        print_json(resumed)
        return
    click.echo("Resumed." if resumed.stops else "It has not stopped by itself.")
    if resumed.waiting:
        click.echo(f"{plural(resumed.waiting, 'change')} waited meanwhile, and will be judged.")
    if resumed.skipped:
        click.echo(f"{plural(resumed.skipped, 'change')} waited meanwhile, and will not be judged.")
    if resumed.still_paused:
        click.echo("It is not polled while its source, or every watch of it, has stopped. See `vedette status`.")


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

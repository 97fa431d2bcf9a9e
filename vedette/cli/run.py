"""`run`, `up` and the two kinds of worker."""

import logging
from collections.abc import Callable
from dataclasses import asdict
from ipaddress import IPv4Address
from typing import Any

import click

from vedette.cli.context import Invocation, finish, json_option, print_json
from vedette.cli.inbox import inbox_options
from vedette.cli.log_format import log_format_option
from vedette.cli.text.reports import problem_lines
from vedette.core.errors import ConfigSuperseded, VedetteError
from vedette.engine.timers import watch_clock

log = logging.getLogger(__name__)


@click.command()
@click.option("--force", is_flag=True, help="Poll every source now, and retry what waits for a later try.")
@click.option("--no-marts", is_flag=True, help="Leave the marts to a later pass. Building them takes some seconds.")
@json_option
@log_format_option
@click.pass_obj
def run(invocation: Invocation, force: bool, no_marts: bool, as_json: bool) -> None:
    """Do all that is due and the work that it causes, then exit."""
    from vedette.queues.worker_pool import describe_counts

    try:
        report = _run_once(invocation, force, no_marts)
    except ConfigSuperseded:
        log.info("The config changed; going on with the new one.")
        report = _run_once(invocation, force, no_marts)

    if as_json:
        print_json(report)
    else:
        done = [(stage, name, counts) for stage, named in report["done"].items() for name, counts in named.items()]
        lines = [f"{stage:<10} {name}: {describe_counts(counts)}" for stage, name, counts in done]
        lines = lines or ["Nothing was due. `vedette run --force` polls now."]
        notes = [*report["absorbed"], *report["warnings"], *report["notices"]]
        click.echo("\n".join([*lines, *notes, *problem_lines(report["problems"])]))
    finish(report["ok"])


def _run_once(invocation: Invocation, force: bool, no_marts: bool) -> dict[str, Any]:
    from vedette.analytics.marts import build_marts, marts_are_stale
    from vedette.core.domain import Stage
    from vedette.core.problem import MARTS, Problem
    from vedette.engine.runner import run_pass
    from vedette.evaluators.judge.judges import LOCAL_JUDGE_NOTICE, uses_local_judge
    from vedette.health.problems import find_problems
    from vedette.mirror.report import absorbed_by_source
    from vedette.operations import retry
    from vedette.polling.report import warnings_of
    from vedette.retention.sweeper import sweep

    with invocation.open() as project:
        watch_clock(project)
        began_at = project.now()
        if force:
            retry.force(project)
        done = run_pass(project)
        watch_clock(project)
        expired = sweep(project, seconds=10)
        warnings = warnings_of(project, done[Stage.MIRROR]) if done[Stage.MIRROR] else []
        with project.database.read() as connection:
            absorbed = [
                f"Absorbed: {name}: {note.message}"
                for name, found in absorbed_by_source(connection).items()
                for note in found.notes
                if note.last_at >= began_at
            ]
        marts_failure = None
        try:
            if not no_marts and marts_are_stale(project) and (faults := build_marts(project).faults):
                raise VedetteError(" ".join(faults))
        except VedetteError as error:
            marts_failure = Problem(MARTS, MARTS, "failed", 1, str(error), is_lasting=False)
        found = find_problems(project)
        if marts_failure:  # it says more than what the build left behind
            found = [*(each for each in found if each.stage != MARTS), marts_failure]
        problems = [asdict(problem) for problem in found]
    return {
        "ok": not problems,
        "done": done,
        "expired": expired,
        "problems": problems,
        "warnings": warnings,
        "absorbed": absorbed,
        "notices": [LOCAL_JUDGE_NOTICE] if done[Stage.JUDGMENTS] and uses_local_judge(project.config) else [],
    }


def webhook_options(command: Callable[..., None]) -> Callable[..., None]:
    host = click.option(
        "--webhook-host", help="The address that receives webhooks.  [default: `webhooks.host`, or 127.0.0.1]"
    )
    port = click.option(
        "--webhook-port",
        type=click.IntRange(1, 65535),
        help="The port that receives webhooks, and serves nothing else.  [default: `webhooks.port`, or 8470]",
    )
    return host(port(command))


@click.command()
@click.option(
    "--host",
    type=IPv4Address,
    default="127.0.0.1",
    show_default=True,
    metavar="ADDRESS",
    help="The IPv4 address of Dagster's UI, which has no login. A container needs 0.0.0.0.",
)
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    envvar="VEDETTE_PORT",
    help="The port of Dagster's UI.  [default: 3000, or a free one]",
)
@log_format_option
@inbox_options("inbox-")
@webhook_options
@click.pass_obj
def up(
    invocation: Invocation,
    host: IPv4Address,
    port: int | None,
    inbox_host: str | None,
    inbox_port: int | None,
    webhook_host: str | None,
    webhook_port: int | None,
) -> None:
    """Run everything, with the inbox and Dagster's UI, until Ctrl-C."""
    from vedette.supervisor.relay import relaying
    from vedette.supervisor.up import supervise

    with relaying():
        supervise(invocation.config_path.absolute(), host, port, (inbox_host, inbox_port), (webhook_host, webhook_port))


@click.command()
@click.option("--no-marts", is_flag=True, help="Leave the marts to another process.")
@log_format_option
@webhook_options
@click.pass_obj
def worker(invocation: Invocation, no_marts: bool, webhook_host: str | None, webhook_port: int | None) -> None:
    """Do the work as it falls due, without Dagster. Any number of workers may share a database.

    Ctrl-C or SIGTERM lets the work in hand finish. A second one ends the worker at once.
    """
    from vedette.supervisor.worker import Worker

    path = invocation.config_path.absolute()
    Worker(path, invocation.clock, builds_marts=not no_marts).run(webhook_host, webhook_port)


@click.command("celery-worker")
@click.option("--runs", type=click.IntRange(1, 64), default=4, show_default=True, help="How many runs to do at once.")
@log_format_option
@click.pass_obj
def celery_worker(invocation: Invocation, runs: int) -> None:
    """Do the runs that `up` sends to Celery, in a project with `runs_on: celery`.

    Ctrl-C or SIGTERM lets the runs in hand finish.
    """
    from vedette.supervisor.celery_worker import CeleryWorker
    from vedette.supervisor.relay import relaying

    with relaying():
        CeleryWorker(invocation.config_path.absolute(), runs).run()

"""`run`, `up` and the two kinds of worker."""

import logging
from collections.abc import Callable
from ipaddress import IPv4Address

import click

from vedette.cli.context import Invocation, finish, json_option, log_format_option, show
from vedette.cli.inbox import inbox_options
from vedette.cli.text.reports import problem_lines
from vedette.core.errors import ConfigSuperseded

log = logging.getLogger(__name__)


@click.command()
@click.option("--force", is_flag=True, help="Poll every source now, and retry what waits for a later try.")
@click.option("--no-marts", is_flag=True, help="Leave the marts to a later pass.")
@json_option
@log_format_option
@click.pass_obj
def run(invocation: Invocation, force: bool, no_marts: bool, as_json: bool) -> None:
    """Do all that is due and the work that it causes, then exit."""
    from vedette.operations.run_once import PassResult, run_once
    from vedette.queues.worker_pool import describe_counts

    def attempt() -> PassResult:
        with invocation.open() as project:
            return run_once(project, is_forced=force, builds_marts=not no_marts)

    try:
        result = attempt()
    except ConfigSuperseded:
        log.info("The config changed; going on with the new one.")
        result = attempt()

    done = [(stage, name, counts) for stage, named in result.done.items() for name, counts in named.items()]
    lines = [f"{stage:<10} {name}: {describe_counts(counts)}" for stage, name, counts in done]
    lines = lines or ["Nothing was due. `vedette run --force` polls now."]
    problems = problem_lines(result.problems)
    show(as_json, vars(result), *lines, *result.absorbed, *result.warnings, *result.notices, *problems)
    finish(result.ok)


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
    help="The IPv4 address of Dagster's UI, which has no login until a token is made. A container needs 0.0.0.0.",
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
    """Run everything, with the inbox and Dagster's UI, until Ctrl-C.

    Ctrl-C or SIGTERM lets the verdicts and alerts in hand finish. A second one ends it at once.
    """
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

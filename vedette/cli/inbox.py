"""`inbox` and `report`."""

import signal
import threading
from collections.abc import Callable
from pathlib import Path

import click

from vedette.cli.context import Invocation, json_option, show
from vedette.core.errors import UsageError
from vedette.operations.names import require_known

_REPORTED_OBJECTS = 24


def inbox_options(prefix: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    host = click.option(
        f"--{prefix}host", help="The inbox's address. Beyond loopback it needs tokens.  [default: `inbox.host`]"
    )
    port = click.option(
        f"--{prefix}port",
        type=click.IntRange(1, 65535),
        help="The inbox's port.  [default: `inbox.port`, or 8471, or a free one]",
    )
    return lambda command: host(port(command))


@click.command()
@inbox_options("")
@click.pass_obj
def inbox(invocation: Invocation, host: str | None, port: int | None) -> None:
    """Serve the inbox until Ctrl-C, beside `worker` or a scheduled `run`. `up` serves it too."""
    from vedette.web.inbox.server import serving_inbox

    with invocation.open() as project:
        file = project.file
    stop = threading.Event()
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: stop.set())
    with serving_inbox(file, host, port, clock=invocation.clock) as url:
        click.echo(f"The inbox is at {url}")
        stop.wait()


@click.command()
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    default="report.html",
    help="The file to write.",
    show_default=True,
)
@click.option("--watch", help="Only this watch.")
@click.option("--days", type=click.IntRange(1, 366), default=30, show_default=True, help="The period, up to today.")
@json_option
@click.pass_obj
def report(invocation: Invocation, output: Path, watch: str | None, days: int, as_json: bool) -> None:
    """Write the charts as one HTML file: the funnel, cost, fields over time, and polls against changes."""
    from vedette.operations.charts import charts
    from vedette.web.inbox.render import report_page

    with invocation.look() as project:
        require_known("watch", watch, project.config.watches)
        drawn = charts(project, watch, days, None, _REPORTED_OBJECTS)
        page = report_page(project, drawn, watch)
    try:
        output.write_text(page, encoding="utf-8")
    except OSError as error:
        raise UsageError(f"Cannot write {output}: {error.strerror}. Name another file with --output.") from None
    show(as_json, {"path": output, **drawn}, f"Wrote {output}")

"""`--log-format`, for the commands that do work."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from vedette.core import logs
from vedette.core.errors import VedetteError


class StandardError(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):  # a log on a full disk must not stop the work
            click.echo(self.format(record), err=True)


def report_error(error: VedetteError) -> None:
    if logs.is_on():
        logs.event("Vedette cannot go on", error=str(error))
    else:
        click.echo(f"Error: {error}", err=True)


@contextmanager
def _json_logs() -> Iterator[None]:
    own, libraries = StandardError(), StandardError(logging.WARNING)
    own.formatter = libraries.formatter = logs.json_formatter()
    logging.getLogger("vedette").handlers = [own]
    logging.root.addHandler(libraries)
    logging.captureWarnings(True)
    try:
        with logs.events_to(own):
            yield
    finally:
        logging.captureWarnings(False)
        logging.root.removeHandler(libraries)


def _choose(context: click.Context, _option: click.Parameter, chosen: str) -> None:
    if chosen == "json":
        context.find_root().with_resource(_json_logs())  # so that it outlasts the command, for its error


log_format_option = click.option(
    "--log-format",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    envvar=logs.FORMAT_VARIABLE,
    show_default=True,
    show_envvar=True,
    expose_value=False,
    callback=_choose,
    help="Of standard error. JSON has a line for each poll, verdict and send.",
)

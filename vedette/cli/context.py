"""What the commands share: the project, the actor, JSON output and `--log-format`."""

from __future__ import annotations

import getpass
import json
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from dataclasses import asdict, dataclass, is_dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vedette.core import logs
from vedette.core.clock import Clock, stamp, system_clock
from vedette.core.errors import VedetteError

if TYPE_CHECKING:
    from vedette.db.project import Project
    from vedette.operations.audit_log import Actor

log = logging.getLogger(__name__)
_NOT_IN_FORCE = (
    "{} is not the config in force, and the stored state comes from another. "
    "`vedette run`, `worker` or `up` puts it in force."
)


@dataclass
class Invocation:
    config_path: Path = Path()
    clock: Clock = system_clock
    sleep: Callable[[float], object] = time.sleep

    def open(self) -> AbstractContextManager[Project]:
        """For a command that acts. It puts the config in force."""
        from vedette.config.load import load_config

        file = load_config(self.config_path)

        from vedette.engine.startup import open_project

        return open_project(file, self.clock)

    @contextmanager
    def look(self) -> Iterator[Project]:
        """For a command that reports or tries. It changes nothing."""
        from vedette.config.load import load_config

        file = load_config(self.config_path)

        from vedette.db.project import open_read_only

        with open_read_only(file, self.clock) as project:
            if project.is_draft:
                log.info(_NOT_IN_FORCE.format(file.path.name))
            yield project


def actor(name: str | None = None) -> Actor:
    """Whoever runs the command, unless `--by` names another."""
    from vedette.operations.audit_log import Actor

    try:
        return Actor(getpass.getuser() if name is None else name)
    except (KeyError, OSError):  # a container's user may have no name
        return Actor("unknown")


json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def print_json(report: object) -> None:
    def plain(value: object) -> object:
        if is_dataclass(value) and not isinstance(value, type):
            return asdict(value)
        return stamp(value) if isinstance(value, datetime) else str(value)

    click.echo(json.dumps(report, indent=2, ensure_ascii=False, default=plain).encode())


def show(as_json: bool, report: object, *lines: str) -> None:
    print_json(report) if as_json else click.echo("\n".join(lines))


def finish(ok: bool) -> None:
    click.get_current_context().exit(0 if ok else 1)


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

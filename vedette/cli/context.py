"""What every command shares."""

from __future__ import annotations

import getpass
import json
import logging
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import asdict, dataclass, is_dataclass
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING

import click

from vedette.core.clock import Clock, stamp, system_clock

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

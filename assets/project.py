"""How Dagster's processes reach the project."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from vedette.config.last_good import load_last_good
from vedette.db.project import Project
from vedette.engine.startup import open_project
from vedette.supervisor.broker import WORKER, role
from vedette.supervisor.relay import relayed


@contextmanager
def open_current(config_path: Path, run_id: str | None = None) -> Iterator[Project]:
    """Reads the config anew, since the definitions may be older than an edit."""
    # Another machine's copy may be out of date, and must not displace the one that `up` put in force.
    opening = open_project(load_last_good(config_path), dagster_run_id=run_id, may_replace=role() != WORKER)
    with relayed() if run_id else nullcontext(), opening as project:
        yield project

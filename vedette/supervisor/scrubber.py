"""After `forget`: clears the copies that files hold, and names those that it cannot."""

import logging
import os
import subprocess
import sys
from contextlib import closing

import sqlalchemy as sa

from vedette.analytics.marts import drop_exports
from vedette.core.errors import VedetteError
from vedette.db.database import Database
from vedette.db.last_database import old_copies
from vedette.db.project import Project
from vedette.supervisor.services import dagster_environment, dagster_home

log = logging.getLogger(__name__)
_OLD_ROWS = "PostgreSQL keeps old row versions in its files until VACUUM FULL, and in its WAL until that is recycled."


def scrub_files(project: Project) -> list[str]:
    drop_exports(project)
    home = dagster_home(project.file)
    if (home / "dagster.yaml").exists():
        log.info("Clearing Dagster's history")
        _wipe_dagster(project)
        for path in home.glob("*.log"):
            os.truncate(path, 0)
        for path in home.rglob("*.db"):
            with closing(Database(sa.URL.create("sqlite", database=str(path)))) as storage:
                storage.scrub()
    notes = [f"{old} is from before a move, and may hold a copy. Delete it." for old in old_copies(project.file)]
    if project.database.is_sqlite:
        log.info("Rewriting the database file")
        project.database.scrub()
        return notes
    return [_OLD_ROWS, *notes]


def _wipe_dagster(project: Project) -> None:
    command = [sys.executable, "-P", "-m", "vedette.pipelines.wipe"]
    done = subprocess.run(command, env=dagster_environment(project.file), capture_output=True, text=True, check=False)
    if done.returncode:
        cause = project.safe_message(done.stderr[-500:])
        raise VedetteError(f"The tables are blanked, but Dagster's history is not: {cause} Run this command again.")

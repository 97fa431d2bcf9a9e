"""Has a release write the dumps of its format. They stay as they are for as long as that format must open.

git worktree add ../released RELEASE && make -C ../released lint    # which sets up its .venv
PYTHONPATH=../released ../released/.venv/bin/python tests/upgrade/record.py POSTGRES_SERVER_URL
"""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from world import history, world_of

from tests.support.postgres import new_database
from tests.support.server import HANG_UP, Reply
from tests.support.workspace import Workspace
from vedette.db.migrations import REVISIONS

FOLDER = Path(__file__).parent / REVISIONS[-1]


def live_through(project):
    """Gives what the reports say at the end."""
    with world_of(project) as world:
        world.refusals = {"unknown": HANG_UP, "unsent": Reply(status=429)}
        project.vedette("pause", "paused", "--reason", "For now")
        for step in history(world):
            world.is_model_down = step == "unjudged"
            project.wait(minutes=1)
            project.sync(exits=0 if step in ("baseline", "sent") else 1)
        project.vedette("feedback", "files:sent", "--watch", "files", "--wrong", "--by", "local", "--note", "A drill")
        project.vedette("feedback", "files:calm", "--watch", "files", "--missed", "--by", "local")
        project.vedette("forget", "files:forgotten", "--yes")
        return {name: project.json(name) for name in ("status", "alerts", "approvals", "feedback")}


def sqlite_dump(project):
    with closing(sqlite3.connect(project.folder / ".vedette/vedette.db")) as database:
        return "\n".join(database.iterdump()) + "\n"


def postgresql_dump(url):
    command = ["pg_dump", "--schema=vedette", "--inserts", "--rows-per-insert=100", "--no-owner", "--no-acl", url]
    dump = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    # Without comments, psql's own commands and the settings that older servers lack.
    return re.sub(r"(?m)^(--.*|\\.*|SET .*|)\n", "", dump)


def record(kind, url):
    with tempfile.TemporaryDirectory() as folder:
        project, kept = Workspace(Path(folder), url), FOLDER / kind
        reports = live_through(project)
        kept.mkdir(parents=True, exist_ok=True)
        (kept / "reports.json").write_text(json.dumps(reports, ensure_ascii=False) + "\n", "utf-8")
        (kept / "dump.sql").write_text(postgresql_dump(url) if url else sqlite_dump(project), "utf-8")
        shutil.copyfile(project.folder / ".vedette/last-good-vedette.yaml", kept / "last-good-vedette.yaml")


if __name__ == "__main__":
    record("sqlite", None)
    with new_database(sys.argv[1]) as new:
        record("postgresql", new)

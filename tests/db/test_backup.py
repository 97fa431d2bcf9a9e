"""The backup and the restore of docs/operations.md."""

import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest


def back_up(project):
    copy = project.folder / "backup"
    if project.database:
        subprocess.run(
            ["pg_dump", "--format=custom", "--schema=vedette", f"--file={copy}", project.database], check=True
        )
    else:
        with closing(sqlite3.connect(project.folder / ".vedette/vedette.db")) as database:
            database.execute(f"VACUUM INTO '{copy}'")


def restore(project):
    copy, state = project.folder / "backup", project.folder / ".vedette"
    shutil.rmtree(state)
    if project.database:
        options = ["--clean", "--if-exists", "--no-owner", "--single-transaction"]
        subprocess.run(["pg_restore", *options, f"--dbname={project.database}", copy], check=True)
    else:
        state.mkdir(mode=0o700)
        shutil.copy(copy, state / "vedette.db")


@pytest.fixture
def restored(project, receiver, model):
    """Ticket 1 alerted before the backup, and ticket 2 after it."""
    project.watch(receiver=receiver, model=model, existing="judge")
    project.export(("1", "An OUTAGE"))
    project.run()
    back_up(project)
    project.export(("1", "An OUTAGE"), ("2", "Another OUTAGE"))
    project.sync()
    restore(project)
    assert project.alerts() == [("1", "created")]
    return project


def test_what_alerted_after_the_backup_is_judged_and_sent_again_under_its_old_id(restored, receiver, model):
    restored.sync()
    assert receiver.posted_ids == ["1", "2", "2"]
    assert receiver.posted[1]["id"] == receiver.posted[2]["id"]
    assert len(model.posted) == 3


def test_a_watch_without_notify_catches_up_and_sends_nothing_again(restored, receiver):
    watch = restored.config["watches"]["news"]
    restored.configure(watches={"news": watch | {"notify": []}})
    restored.sync()
    assert len(restored.alerts()) == 2
    restored.configure(watches={"news": watch})
    restored.export(("1", "An OUTAGE"), ("2", "Another OUTAGE"), ("3", "A new OUTAGE"))
    restored.sync()
    assert receiver.posted_ids == ["1", "2", "3"]

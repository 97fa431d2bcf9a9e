"""No other user reads the state, and git does not pick it up."""

import os
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.support.workspace import Workspace


@pytest.fixture(autouse=True)
def _usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def untracked(folder):
    def git(*arguments):
        return subprocess.run(["git", *arguments], cwd=folder, check=True, capture_output=True, text=True).stdout

    git("init")
    return set(git("ls-files", "--others", "--exclude-standard", "-z").split("\0")) - {""}


def is_private(path):
    return not path.stat().st_mode & 0o077


@pytest.mark.parametrize("command", ["status", "run --no-marts"])
def test_a_state_folder_that_was_there_already(sqlite_project, command):
    sqlite_project.write(".vedette/schema.json", "{}")
    sqlite_project.configure()
    sqlite_project.vedette(*command.split())
    assert is_private(sqlite_project.folder / ".vedette")
    assert untracked(sqlite_project.folder) == {"vedette.yaml"}


@pytest.mark.parametrize("name", ["state.db", "data/#my [own] state"])
@pytest.mark.parametrize("is_there", [False, True])
def test_a_file_that_the_config_names(tmp_path, name, is_there):
    project, path = Workspace(tmp_path, f"sqlite:///{name}"), tmp_path / name
    own = project.write(f"{name}.notes", "mine")
    ignored = project.write(path.with_name(".gitignore"), "*.log")
    project.write(path.with_name("a.log"), "")
    modes = [each.stat().st_mode for each in (own, path.parent)]
    project.configure()
    if not is_there:
        project.run()
    with closing(sqlite3.connect(path)) as reader:  # the log's two files last while it is open
        reader.executescript("PRAGMA journal_mode = WAL; CREATE TABLE mine (id)")
        if is_there:
            project.run()
        assert all(is_private(path.with_name(path.name + ending)) for ending in ("", "-wal", "-shm"))
        assert untracked(tmp_path) == {str(each.relative_to(tmp_path)) for each in (project.path, own, ignored)}
    assert [each.stat().st_mode for each in (own, path.parent)] == modes
    text = ignored.read_text()
    project.run()
    assert ignored.read_text() == text

"""Real processes that cost little: each pass is forked from one that has imported everything, and can die at a commit.

The parent is a process of its own because the tests' process has threads, which a fork would cut off.
"""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import sqlalchemy as sa
from click.testing import CliRunner

from tests.support import shortcuts
from tests.support.needs import CHECKOUT
from vedette.cli import main
from vedette.cli.context import Invocation
from vedette.db.database import Database

KILLED = -signal.SIGKILL


class Forks:
    def __enter__(self):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self._parent = subprocess.Popen([sys.executable, "-m", __name__], cwd=CHECKOUT, text=True, **pipes)
        self._has_pid = threading.Event()
        return self

    def __exit__(self, *_):
        self._parent.communicate()

    def run(self, project, **order):
        """One pass, and its exit status.

        It is killed just `before` or `after` the commit that gives that query a row, or with `at_rename` just before
        it puts a file in place. With `warm_up` the parent does the pass, so that its later forks find all loaded.
        """
        self._has_pid.clear()
        ahead = (project.now() - datetime.now(UTC)).total_seconds()
        print(json.dumps({"config": str(project.path), "ahead": ahead, **order}), file=self._parent.stdin, flush=True)
        self._pid = int(self._parent.stdout.readline())
        self._has_pid.set()
        return int(self._parent.stdout.readline())

    def kill(self):
        """Kills the pass that is running. For a server's thread."""
        self._has_pid.wait(60)
        os.kill(self._pid, signal.SIGKILL)


def _die():
    os.kill(os.getpid(), signal.SIGKILL)


def _arm(config, before=None, after=None, at_rename=False, **_):
    write = Database.write

    @contextmanager
    def write_and_die(database):
        with write(database) as connection:
            yield connection
            is_time = connection.execute(sa.text(before or after)).first()
            if is_time and before:
                _die()
        if is_time:
            _die()

    def log_rename(event, arguments):
        if event == "os.rename" and str(arguments[0]).endswith(".part"):
            if at_rename:
                _die()
            with Path(config).with_name("renames.log").open("a") as log:
                print(Path(arguments[1]).name, file=log)

    sys.addaudithook(log_rename)
    if before or after:
        Database.write = write_and_die


def _pass(config, ahead, **_):
    invocation = Invocation(clock=lambda: datetime.now(UTC) + timedelta(seconds=ahead))
    arguments = ["--config", config, "run", "--no-marts"]
    return CliRunner().invoke(main, arguments, obj=invocation, catch_exceptions=False).exit_code


def _serve():
    shortcuts.share_compiled_statements(pytest.MonkeyPatch())
    for order in map(json.loads, sys.stdin):
        if order.get("warm_up"):
            print(os.getpid(), _pass(**order), sep="\n", flush=True)
            shortcuts.collect_garbage_less_often()
        elif pid := os.fork():
            print(pid, flush=True)
            print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
        else:
            _arm(**order)
            os._exit(_pass(**order))


if __name__ == "__main__":
    _serve()

"""A full disk and a locked or read-only database: each gives a message, loses nothing and heals unaided."""

import io
import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path

import psutil
import psycopg2
import pytest
import sqlalchemy as sa

from tests.support.clock import SharedClock
from tests.support.impatient import shorten_lock_waits
from tests.support.model_server import PATH
from tests.support.needs import CHECKOUT
from tests.support.processes import started
from tests.support.server import Reply
from tests.support.workspace import TICKETS, eventually
from vedette.cli import main
from vedette.db import project as projects

needs_rlimit = pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="only Linux can limit a running process")


@contextmanager
def full_disk(pid=None, room=4096):
    """The kernel refuses every write past that size of a file."""
    process = psutil.Process(pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (room, usual[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextmanager
def locked(project):
    path = project.folder / ".vedette" / "vedette.db"
    with closing(psycopg2.connect(project.database) if project.database else sqlite3.connect(path, 60)) as other:
        other.cursor().execute("LOCK vedette.installation IN EXCLUSIVE MODE" if project.database else "BEGIN IMMEDIATE")
        yield


@contextmanager
def read_only(project):
    """Permissions would not hold root back. SQLite only reads a file whose header asks for a newer writer."""
    if project.database:
        with closing(psycopg2.connect(project.database)) as admin:
            admin.autocommit, name = True, sa.make_url(project.database).database
            others = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s AND pid != %s"
            admin.cursor().execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
            admin.cursor().execute(others, (name, admin.get_backend_pid()))
            yield
            admin.cursor().execute(f"ALTER DATABASE {name} RESET ALL")
    else:
        with (project.folder / ".vedette" / "vedette.db").open("r+b") as file:
            os.pwrite(file.fileno(), b"\3", 18)
            yield
            os.pwrite(file.fileno(), b"\2", 18)


def add_ticket(project, number):
    project.export([number, "OUTAGE"], name=f"exports/{number}.part")
    (project.folder / f"exports/{number}.part").rename(project.folder / f"exports/{number}.csv")


@pytest.mark.parametrize(("fault", "remedy"), [(locked, "holds a lock"), (read_only, "not a replica")])
def test_a_run_says_why_it_cannot_write_and_the_next_catches_up(project, receiver, monkeypatch, fault, remedy):
    project.configure(lease="1s")
    project.watch(receiver=receiver)
    add_ticket(project, 0)
    project.run()
    add_ticket(project, 1)
    project.wait(hours=1)
    with monkeypatch.context() as patch, fault(project):
        shorten_lock_waits(patch)
        assert remedy in project.run(exits=1)
        project.vedette("status")
    project.run()
    assert receiver.posted_ids == ["1"]


@needs_rlimit
@pytest.mark.parametrize("room", [1, 40_000, 400_000])
def test_a_disk_that_fills_up_during_a_run(sqlite_project, receiver, room):
    project = sqlite_project
    project.watch(receiver=receiver, where="item.id == '299'")
    add_ticket(project, "first")
    project.run()
    project.export(*([number, f"{number} " * 200] for number in range(300)))
    project.wait(hours=1)
    with full_disk(room=room):
        output = project.run(exits=1)
    assert "free disk space" in output
    project.wait(hours=1)
    project.run()
    assert (receiver.posted_ids, project.count("object_versions")) == (["299"], 301)


@needs_rlimit
def test_a_full_disk_beside_a_database_elsewhere(sqlite_project, postgres_url):
    sqlite_project.database = postgres_url
    sqlite_project.watch()
    sqlite_project.apply()
    sqlite_project.watch(existing="judge")
    before = sorted(sqlite_project.folder.rglob("*"))
    with full_disk(room=1):
        output = sqlite_project.run(exits=1)
    assert "free disk space" in output
    assert sorted(sqlite_project.folder.rglob("*")) == before


def test_an_answer_and_a_receipt_outlast_a_short_outage(sqlite_project, model, receiver, monkeypatch):
    project, locks, unlock = sqlite_project, [], threading.Semaphore(0)

    def hold_lock(is_locked):
        with locked(project):
            is_locked.set()
            unlock.acquire(timeout=60)

    def lock_and_then(answer):
        def route(request):
            locks.append(threading.Thread(target=hold_lock, args=[is_locked := threading.Event()]))
            locks[-1].start()
            is_locked.wait(60)
            return answer(request)

        return route

    shorten_lock_waits(monkeypatch)
    monkeypatch.setattr(projects.log, "warning", lambda *_: unlock.release())
    model.routes[PATH], receiver.routes["/hook"] = lock_and_then(model.judge), lock_and_then(lambda _: Reply())
    project.configure(lease="1h")
    project.watch(receiver=receiver, model=model, existing="judge")
    add_ticket(project, 1)
    project.run()
    assert (len(locks), project.column("SELECT state FROM actions")) == (2, ["done"])


@needs_rlimit
def test_a_worker_sits_out_each_fault_and_a_clock_that_jumps(project, receiver):
    def spawn(*arguments, **options):
        command = [sys.executable, "-m", "tests.support.impatient", *arguments]
        environment = os.environ | {"PYTHONPATH": str(CHECKOUT)}
        return subprocess.Popen(command, cwd=project.folder, env=environment, stderr=subprocess.STDOUT, **options)

    @contextmanager
    def jumped(**distance):
        clock.jump(timedelta(**distance))
        yield

    project.spawn, clock = spawn, SharedClock(project.folder)
    project.configure(lease="2s")
    project.watch(TICKETS | {"every": "0.5s"}, receiver, hook={"idempotent": True}, existing="judge")
    add_ticket(project, "first")
    project.run()
    with started(project, "worker", "--no-marts") as worker:
        faults = {
            "not a replica" if project.database else "free disk space, and the disk": (
                read_only(project) if project.database else full_disk(worker.popen.pid)
            ),
            "holds a lock": locked(project),
            "The clock has gone forward by 365 days": jumped(days=365),
            "The clock has gone back by 365 days": jumped(days=-365),
        }
        for number, (words, fault) in enumerate(faults.items()):
            with fault:
                worker.wait_for(words)
                add_ticket(project, number)
            eventually(lambda number=number: str(number) in receiver.posted_ids)
        assert worker.popen.poll() is None
    assert "Traceback" not in worker.log
    assert len({alert["id"] for alert in receiver.posted}) == len(set(receiver.posted_ids))


@needs_rlimit
def test_a_log_that_cannot_be_written_stops_no_work(sqlite_project, receiver, monkeypatch):
    sqlite_project.watch(receiver=receiver, existing="judge")
    add_ticket(sqlite_project, 1)
    with Path("/dev/full").open("wb", buffering=0) as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", io.TextIOWrapper(full, write_through=True))
        arguments = ["--config", str(sqlite_project.path), "run", "--no-marts", "--log-format", "json"]
        assert main(arguments, standalone_mode=False) == 0
    assert receiver.posted_ids == ["1"]

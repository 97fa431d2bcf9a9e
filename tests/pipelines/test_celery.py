"""Runs on real Celery workers, with PostgreSQL as state and broker."""

import shutil
import socket
import sys
from contextlib import closing, contextmanager
from datetime import timedelta

import dagster as dg
import pytest
import sqlalchemy as sa
from dagster._core.test_utils import create_run_for_test
from kombu import Connection

from tests.pipelines.test_up import processes_in, running
from tests.support.workspace import Workspace, eventually
from vedette.assets.project import open_current
from vedette.config.load import load_config
from vedette.core.errors import ConfigSuperseded
from vedette.db.database import Database, database_url
from vedette.pipelines import fan_out
from vedette.pipelines.launcher import ClusterLauncher
from vedette.supervisor import broker

UNUSED_DATABASE = "postgresql://127.0.0.1:1/none"


@contextmanager
def celery_worker(project):
    log = project.folder / "worker.log"
    with log.open("w") as output:
        process = project.spawn("celery-worker", "--runs", "1", stdout=output)
    try:
        yield process, log
    finally:
        process.terminate()
        process.wait()


def everything_stored(project):
    tables = project.column(
        "SELECT schemaname || '.' || tablename FROM pg_tables WHERE schemaname IN ('public', 'vedette')"
    )
    return str([project.column(f"SELECT t::text FROM {table} t") for table in tables])


def test_the_pipeline_runs_on_the_worker_that_has_the_config_in_force(tmp_path, postgres_url, receiver):
    url = sa.make_url(postgres_url)
    url = url.set(password=url.password or "s3cret-word@/")
    head, near, stale = (
        Workspace(tmp_path / name, url.render_as_string(hide_password=False)) for name in ("head", "near", "stale")
    )
    for machine in (head, near, stale):
        machine.folder.mkdir()
        machine.watch(receiver=receiver, existing="judge")
        machine.configure(runs_on="celery")
        # Each has a folder of its own, so an alert's id tells which one did the work.
        machine.export([machine.folder.name, "First"])
    stale.configure(timezone="Asia/Tokyo")

    with celery_worker(stale) as (_, stale_log), running(head) as (_, log):
        eventually(lambda: head.count("public.kombu_message") and "not the one in force" in stale_log.read_text())
        stored = everything_stored(head)
        assert "files of things" in log.read_text()

        shutil.copytree(head.folder / ".vedette/dbt", near.folder / ".vedette/dbt")  # saves a parse
        with celery_worker(near) as (worker, _):
            eventually(lambda: head.count("objects"))
        # It was told to stop in the middle of the run, and finished that first.
        assert (worker.returncode, processes_in(near.folder)) == (0, [])
        assert head.count("public.runs WHERE status = 'SUCCESS' AND pipeline_name = 'vedette_watch'")
        assert "Taking runs" not in stale_log.read_text()

        # No worker is left, and the marts need none.
        eventually(lambda: head.count("public.runs WHERE start_time > 0 AND pipeline_name = 'vedette_build_marts'"))
        eventually(lambda: not head.count("public.kombu_message WHERE NOT visible"))

    assert receiver.posted_ids == ["near"]
    logs = [path.read_text() for pattern in ("*.log", "dagster.yaml") for path in tmp_path.rglob(pattern)]
    assert url.password.rstrip("@/") not in str([stored, everything_stored(head), logs])


def test_a_run_on_a_worker_never_puts_its_own_config_in_force(sqlite_project, monkeypatch):
    sqlite_project.watch()
    sqlite_project.run(exits=None)
    sqlite_project.configure(timezone="Asia/Tokyo")
    monkeypatch.setenv("VEDETTE_CELERY_ROLE", "worker")
    with pytest.raises(ConfigSuperseded), open_current(sqlite_project.path):
        pass


def test_runs_multiply_until_one_waits_and_a_lost_one_is_given_up(monkeypatch):
    busy, new = timedelta(seconds=20), timedelta(seconds=1)
    with dg.instance_for_test() as instance:
        added = [
            fan_out.runs_to_add(instance, "vedette_watch", ages)
            for ages in ([], [new], [busy] * 6 + [new], [busy] * 20)
        ]
        assert added == [1, 0, 6, 8]

        run = create_run_for_test(instance, job_name="vedette_watch", status=dg.DagsterRunStatus.STARTING)
        assert fan_out.runs_to_add(instance, "vedette_watch", [busy]) == 0
        monkeypatch.setattr(fan_out, "TAKEN_WITHIN_SECONDS", -5)
        assert fan_out.runs_to_add(instance, "vedette_watch", [busy]) == 1
        assert instance.get_run_by_id(run.run_id).status == dg.DagsterRunStatus.CANCELED


def test_only_a_run_that_waits_can_be_terminated():
    with dg.instance_for_test() as instance:
        launcher = ClusterLauncher("dagster", broker="memory://")
        launcher.register_instance(instance)
        statuses = [dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED]
        ids = [create_run_for_test(instance, job_name="vedette_watch", status=each).run_id for each in statuses]
        assert [launcher.terminate(each) for each in ids] == [True, False]
        assert [instance.get_run_by_id(each).status.value for each in ids] == ["CANCELED", "STARTED"]


def test_a_queue_that_nobody_serves_is_reported_once(tmp_path, postgres_url, monkeypatch):
    project = Workspace(tmp_path, postgres_url)
    project.configure(runs_on="celery")
    file, keeper, told = load_config(project.path), broker.QueueKeeper(), []
    monkeypatch.setattr("vedette.supervisor.news.log.warning", lambda _, line: told.append(line))
    monkeypatch.setattr(broker, "TAKEN_WITHIN_SECONDS", -1)
    with closing(Database(database_url(file))) as database, Connection(broker.broker_url(file)) as connection:
        broker.create_queue(file, database)
        for _ in range(3):
            keeper.look(database)
        assert told == []
        connection.SimpleQueue("dagster").put("a run")
        for _ in range(3):
            keeper.look(database)
    assert told == ["No Celery worker has taken a run for a minute. Start one: vedette celery-worker"]


@pytest.mark.parametrize("command", ["up", "celery-worker"])
def test_what_is_missing_is_named(tmp_path, monkeypatch, command):
    project = Workspace(tmp_path)
    project.configure(runs_on="celery")
    assert "runs_on: Celery needs PostgreSQL" in project.vedette(command, exits=2).output

    project.configure(database=UNUSED_DATABASE)
    monkeypatch.setitem(sys.modules, "dagster_celery", None)
    assert "pip install '.[celery]'" in project.vedette(command, exits=2).output


def test_a_celery_worker_needs_a_project_that_sends_it_runs(sqlite_project):
    sqlite_project.watch()
    assert "Add `runs_on: celery`" in sqlite_project.vedette("celery-worker", exits=2).output


def test_a_ui_beyond_loopback_comes_with_a_warning(sqlite_project):
    sqlite_project.watch()
    # The port is taken, so `up` stops before anything listens.
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert "no login" in sqlite_project.vedette("up", "--host", "0.0.0.0", "--port", port, exits=2).output
        assert "no login" not in sqlite_project.vedette("up", "--port", port, exits=2).output

"""Units of work share commits without sharing faults, and a stage hears of its work without looking for it."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.support.model_server import PATH
from tests.support.workspace import Workspace, eventually
from vedette.config.load import load_config
from vedette.core.domain import Stage
from vedette.db import database
from vedette.engine.runner import drain_stage
from vedette.engine.startup import open_project
from vedette.evaluators.judge import endings, stage
from vedette.queues import claimer
from vedette.queues.worker_pool import DrainOptions, WorkerPool

_STATES = "SELECT e.status FROM evaluations e JOIN objects ON objects.id = object_id ORDER BY external_id"


@pytest.fixture
def three_at_once(project, model, receiver, monkeypatch):
    """Three changes are claimed together, and all have ended before any is committed."""
    collect = WorkerPool._collect

    def collect_all(pool):
        collect(pool)
        while pool._running:
            collect(pool)

    monkeypatch.setattr(WorkerPool, "_collect", collect_all)
    project.watch(receiver=receiver, model=model, existing="judge")
    project.export(*([name, f"OUTAGE {name}"] for name in "abc"))


def failing_for_b(function):
    def failing(*arguments):
        if "OUTAGE b" in repr(arguments):
            raise ValueError("a fault of this item")
        return function(*arguments)

    return failing


@pytest.mark.usefixtures("three_at_once")
def test_a_lost_lease_keeps_its_paid_answer_and_hurts_no_other_verdict(project, model, receiver):
    def take_over(request):
        if b"OUTAGE b" in request.body:
            project.rows(
                "UPDATE evaluations SET lease_token = 'another' "
                "WHERE object_id = (SELECT id FROM objects WHERE external_id = 'b')"
            )
        return model.judge(request)

    model.routes[PATH] = take_over
    assert "took over" in project.run()
    assert project.column(_STATES) == ["matched", "pending", "matched"]
    assert project.rows("SELECT calls, usd FROM spending") == [(3, pytest.approx(0.006))]
    project.wait(minutes=2)
    project.run()
    assert (sorted(receiver.posted_ids), len(model.posted)) == (["a", "b", "c"], 3)


@pytest.mark.usefixtures("three_at_once")
@pytest.mark.parametrize(("module", "name"), [(stage, "question_to"), (endings, "queue_run")], ids=["claim", "commit"])
def test_a_unit_that_breaks_a_shared_transaction_hurts_no_other(project, model, receiver, monkeypatch, module, name):
    with monkeypatch.context() as patch:
        patch.setattr(module, name, failing_for_b(getattr(module, name)))
        assert "a fault of this item" in project.run(exits=None)
    assert (project.column(_STATES), sorted(receiver.posted_ids)) == (["matched", "pending", "matched"], ["a", "c"])
    project.wait(minutes=2)
    project.run()
    assert (sorted(receiver.posted_ids), len(model.posted)) == (["a", "b", "c"], 3)


@contextmanager
def waiting_without_looks(project, stages, monkeypatch):
    monkeypatch.setattr(claimer, "_LOOK_SECONDS", {"sqlite": 3600, "postgresql": 3600})
    options = DrainOptions(stays=True)
    with open_project(load_config(project.path), project.now) as opened, ThreadPoolExecutor() as pool:
        running = [pool.submit(drain_stage, opened, each, ["news"], options) for each in stages]
        running.append(pool.submit(opened.database.listen, options.stop))
        try:
            yield
        finally:
            options.stop.set()
    for each in running:
        each.result()


def poll(project, number):
    project.export([number, "OUTAGE"], name=f"exports/{number}.csv")
    project.wait(days=1)
    with open_project(load_config(project.path), project.now) as opened:
        drain_stage(opened, Stage.MIRROR, ["things"])


def test_each_stage_wakes_the_next(sqlite_project, receiver, monkeypatch):
    sqlite_project.watch(receiver=receiver, existing="judge")
    with waiting_without_looks(sqlite_project, [Stage.RULES, Stage.JUDGMENTS, Stage.ALERTS], monkeypatch):
        for number in (1, 2, 3):
            poll(sqlite_project, number)
            eventually(lambda number=number: len(receiver.posted) == number, 60)


def test_postgresql_carries_the_word_to_other_processes(tmp_path, postgres_url, monkeypatch):
    project = Workspace(tmp_path, postgres_url)
    project.watch(existing="judge")
    monkeypatch.setattr(database, "wake_here", lambda stages: None)  # as if the poll were another process's
    with waiting_without_looks(project, [Stage.RULES], monkeypatch):
        eventually(lambda: project.count("pg_stat_activity WHERE datname = current_database() AND query ^@ 'LISTEN'"))
        for number in (1, 2, 3):
            poll(project, number)
            eventually(lambda number=number: project.count("evaluations WHERE stage = 'judgments'") == number, 60)

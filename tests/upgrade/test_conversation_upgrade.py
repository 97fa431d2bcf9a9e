"""What the first release paid for is not paid for again, and what it left with a provider goes on."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.model_server import PATH
from tests.support.providers import Gemini
from tests.upgrade.conversations import DUMP, SITE, TITLE, configure


@pytest.fixture
def model(sqlite_project, monkeypatch):
    with closing(sqlite3.connect(sqlite_project.write(".vedette/vedette.db", ""))) as database:
        database.executescript(DUMP.read_text("utf-8"))
        (recorded_at,) = database.execute("SELECT max(finished_at) FROM poll_runs").fetchone()
    sqlite_project.set_time(f"{recorded_at}+00:00")
    sqlite_project.wait(minutes=20)
    configure(sqlite_project)
    with Gemini() as model:
        monkeypatch.setenv("http_proxy", model.url())
        monkeypatch.setenv("no_proxy", "")
        model.routes |= {SITE + PATH: model.chat, f"{SITE}/send": "Sent."}
        for path, status in (("", "queued"), ("/cancel", "cancelled")):
            model.routes[f"{SITE}/v1/responses/job_1{path}"] = {"id": "job_1", "status": status}
        yield model


def test_answers_are_reused_and_an_agent_goes_on_without_the_signatures_that_were_not_kept(sqlite_project, model):
    model.turns = 3
    sqlite_project.export(("T1", TITLE), ("T2", TITLE))
    sqlite_project.sync()

    assert [run["status"] for run in sqlite_project.json("runs") if run["workflow"] == "agent"] == ["done"] * 2
    assert len(sqlite_project.alerts()) == 4
    asked = [request.body for request in model.requests if request.path.endswith(PATH)]
    assert [body.count(b"done: <data>") for body in asked] == [2, 2, 3]  # the third turn, refused once, and the fourth
    assert (model.refusals, b"secret thought 2" in asked[-1]) == (1, True)


def test_a_job_is_cancelled_with_its_run(sqlite_project, model):
    (run,) = [run for run in sqlite_project.json("runs") if run["workflow"] == "job"]
    sqlite_project.vedette("runs", "cancel", run["id"])
    assert [request.path for request in model.requests] == [f"{SITE}/v1/responses/job_1/cancel"]

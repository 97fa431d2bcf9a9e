"""A run that is cancelled while the provider works on its background job."""

import pytest

from tests.support.model_server import error
from tests.support.providers import RESPONSES, OpenAI
from tests.support.workflows import start, the_run


@pytest.fixture
def model():
    with OpenAI() as server:
        yield server


def begin(project, model):
    start(project, {"type": "llm", "prompt": "Sum up {{ item.title }}", "background": True}, model=model)


def cancel(project, run=None):
    project.vedette("runs", "cancel", (run or the_run(project))["id"])


def jobs(model):
    return [job["status"] for job in model.jobs]


def test_its_job_is_cancelled_at_once(project, model):
    begin(project, model)
    project.run()
    cancel(project)
    assert (jobs(model), project.column("SELECT status FROM llm_calls")) == (["cancelled"], ["unusable"])
    asked = len(model.requests)
    project.sync()
    assert (len(model.requests), the_run(project)["status"]) == (asked, "cancelled")


def test_a_provider_that_is_down_is_told_later(project, model):
    begin(project, model)
    project.run()
    model.script = [error(503)]
    cancel(project)
    assert "its background job is not yet" in project.vedette("status", exits=1).output
    project.wait(minutes=1)
    project.run()
    assert (jobs(model), project.problems(), the_run(project)["status"]) == (["cancelled"], [], "cancelled")


def test_a_job_that_was_just_being_started_is_cancelled_too(project, model):
    begin(project, model)
    cancelling = (
        "UPDATE workflow_runs SET status = 'cancelled', ended_at = created_at, due_at = NULL, lease_token = NULL"
    )
    model.routes[RESPONSES] = lambda request: project.rows(cancelling) or model.respond(request)
    project.run()
    project.run()
    assert jobs(model) == ["cancelled"]


def test_forgetting_the_item_cancels_the_job_in_the_next_pass(sqlite_project, model):
    begin(sqlite_project, model)
    sqlite_project.run()
    sqlite_project.vedette("forget", "T1", "--yes")
    sqlite_project.run()
    assert jobs(model) == ["cancelled"]


def test_a_job_goes_on_while_another_run_waits_for_it(project, model):
    begin(project, model)
    project.export(("T1", "same"), ("T2", "same"))
    project.run()
    for run, left in zip(project.json("runs"), ("queued", "cancelled"), strict=True):
        cancel(project, run)
        assert jobs(model) == [left]


def test_an_answer_that_was_ready_is_kept(sqlite_project, model):
    begin(sqlite_project, model)
    sqlite_project.run()
    model.finish_job("Ready")
    cancel(sqlite_project)
    assert sqlite_project.rows("SELECT status, cost_usd FROM llm_calls") == [("ok", 0.002)]

"""A model that its provider has shut down, or will."""

import pytest

from tests.support.model_server import PATH, error
from tests.support.server import Reply


def model_checks(project, exits):
    return {each["name"]: each for each in project.json("check", exits=exits)["checks"] if each["kind"] == "model"}


def test_check_reports_the_shutdown_date_of_every_model(sqlite_project, model):
    project = sqlite_project
    project.set_time("2026-12-29T12:00:00+00:00")
    days = {"test-model": "2027-03-01", "writer": "2026-12-11", "drafter": "2026-12-29", "lasting": None}
    for name, day in days.items():
        model.routes[f"/v1/models/{name}"] = {"id": name, "object": "model", "shutdown_date": day}
    project.export(("t1", "Hello"))
    project.watch(model=model)
    steps = [
        {"type": "llm", "prompt": "A"},
        {"name": "b", "type": "llm", "prompt": "B", "model": model.config(name="lasting")},
    ]
    project.configure(
        briefings={"daily": {"cron": "0 8 * * *", "model": model.config(name="writer")}},
        workflows={"reply": {"model": model.config(name="drafter"), "steps": steps}},
    )

    checks = model_checks(project, exits=1)

    assert {name for name, each in checks.items() if each["ok"]} == {"test-model", "lasting"}
    assert "It will be shut down on 2027-03-01" in " ".join(checks["test-model"]["notes"])
    assert "It was shut down on 2026-12-11" in checks["writer"]["message"]
    assert "It was shut down on 2026-12-29" in checks["drafter"]["message"]


@pytest.mark.parametrize("reply", [Reply(status=404), error(403), "<html>", [1], {"shutdown_date": "soon"}])
def test_a_server_that_gives_no_date_passes(sqlite_project, model, reply):
    model.routes["/v1/models/test-model"] = model.routes["/v1/models/writer"] = reply
    sqlite_project.export(("t1", "Hello"))
    sqlite_project.watch(model=model)
    sqlite_project.configure(briefings={"daily": {"cron": "0 8 * * *", "model": model.config(name="writer")}})

    assert list(model_checks(sqlite_project, exits=0)) == ["test-model", "writer"]


def test_check_fails_for_a_writer_that_its_server_no_longer_knows(sqlite_project, model):
    model.routes[PATH] = error(404, "The model `writer` does not exist", code="model_not_found")
    sqlite_project.export(("t1", "Hello"))
    sqlite_project.watch()
    sqlite_project.configure(briefings={"daily": {"cron": "0 8 * * *", "model": model.config(name="writer")}})

    assert "has been shut down" in model_checks(sqlite_project, exits=1)["writer"]["message"]


@pytest.mark.parametrize(
    "reply",
    [
        error(404, "The model `test-model` has been deprecated, learn more here", code="model_not_found"),
        error(400, "The requested model 'test-model' does not exist.", code="model_not_found"),
        error(400, "The model `test-model` has been decommissioned and is no longer supported."),
        error(400, "test-model is not a valid model ID", code=400),
    ],
)
def test_a_shut_down_model_is_an_outage_and_loses_no_change(sqlite_project, model, reply):
    project = sqlite_project
    model.routes[PATH] = reply
    project.export(("t1", "OUTAGE"))
    project.watch(model=model.config(max_attempts=1), existing="judge")

    assert "The model has been shut down" in project.run(exits=1)

    model.routes[PATH] = model.judge
    project.watch(model=model.config(name="successor"), existing="judge")
    project.wait(minutes=2)
    project.run()
    assert project.alerts() == [("t1", "created")]

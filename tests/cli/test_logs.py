"""JSON logs."""

import json

from tests.support import workflows
from tests.support.feeds import feed_source, numbered
from tests.support.model_server import error
from tests.support.processes import started
from tests.support.server import Reply
from tests.support.workspace import eventually

SECRET = 'sk-"live"-秘密-0123456789'


def logged(project, *options, exits=0):
    result = project.vedette("run", "--no-marts", "--force", *options, exits=exits)
    return [json.loads(line) for line in result.stderr.splitlines()]


def of(lines, task, *fields):
    return [tuple(map(line.get, fields)) for line in lines if line.get("task") == task and "decision" in line]


def test_each_stage_says_what_it_decided_about_which_object(sqlite_project, model, receiver):
    project = sqlite_project
    project.watch(receiver=receiver, model=model.config(concurrency=1), existing="judge", where='item.id != "1"')
    project.export(["1", "spam"], ["2", "calm"], ["3", "OUTAGE"])
    lines = logged(project, "--log-format", "json")

    about = ("source_type", "source_object_id", "decision")
    assert of(lines, "rules", *about) == [("files", "1", "filtered"), *[("files", each, "passed") for each in "23"]]
    assert of(lines, "judgments", *about) == [("files", "2", "unmatched"), ("files", "3", "matched")]
    assert of(lines, "actions", *about, "dedupe_key") == [("files", "3", "done", receiver.posted[0]["id"])]
    assert len({line["claim_id"] for line in lines if "task" in line}) == 5
    assert {line["level"] for line in lines} == {"info"}
    assert "claim_id" not in project.sync()


def test_a_poll_s_line_has_its_run_its_cursors_and_its_error(sqlite_project, site, monkeypatch):
    monkeypatch.setenv("VEDETTE_LOG_FORMAT", "json")
    project = sqlite_project
    project.watch(feed_source(site))
    site.script = [Reply(numbered(1), headers={"ETag": "first"}), Reply(status=500)]
    lines = logged(project) + logged(project, exits=1)

    assert of(lines, "polls", "poll_id", "run_id", "decision") == [(1, "1", "ok"), (1, "2", "failed")]
    good, failed = (line for line in lines if line.get("task") == "polls" and "decision" in line)
    assert "first" in good["cursor_after"]
    assert failed["cursor_before"] == good["cursor_after"]
    assert not {"cursor_before", "error"} & good.keys()
    assert (failed["level"], "500" in failed["error"]) == ("warning", True)

    project.write("vedette.yaml", "sources: [")
    (line,) = logged(project, exits=2)
    assert "not valid YAML" in line["error"]


def test_no_secret_is_logged(sqlite_project, model, monkeypatch):
    monkeypatch.setenv("HIDDEN", SECRET)
    project = sqlite_project
    project.watch(model=model.config(api_key="key-0123456789"), existing="judge", title="${HIDDEN}")
    project.export([f"id {SECRET}", "a"])
    model.script = [error(401, "Incorrect key: key-0123456789")]
    lines = logged(project, "--log-format=json", exits=1)
    ((object_id, fault),) = of(lines, "judgments", "source_object_id", "error")
    assert (object_id, "Incorrect key: ***" in fault) == ("id ${HIDDEN}", True)
    assert "0123456789" not in str(lines)


def test_every_line_of_a_worker_is_json_and_a_workflow_s_names_its_run(sqlite_project, receiver):
    project = sqlite_project
    workflows.start(project, workflows.post(receiver))
    with started(project, "worker", "--no-marts", "--log-format", "json") as worker:
        eventually(lambda: '"workflow_runs"' in worker.log)
    lines = [json.loads(line) for line in worker.log.splitlines()]
    (key,) = project.column("SELECT key FROM workflow_runs")
    assert of(lines, "workflow_runs", "run_id", "source_object_id", "decision") == [(key, "T1", "done")]
    assert lines[-1]["message"] == "Stopped"

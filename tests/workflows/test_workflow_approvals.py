"""Approvals and waits: paused states that hold no worker."""

import json
import shutil

import pytest

from tests.support.model_server import completion
from tests.support.needs import CHECKOUT
from tests.support.workflows import define, post, results, start, the_approval, the_run

DRAFT = {"name": "draft", "type": "llm", "prompt": "Answer {{ item.title }}"}
ASK = {"name": "ok", "type": "approval", "question": "Answer {{ item.id }}?", "value": "{{ steps.draft.text }}"}


@pytest.fixture
def send(receiver):
    return post(receiver, body={"text": "{{ steps.ok.value }}"})


def test_a_request_shows_what_is_then_done(project, model, receiver, send):
    hook = {"hook": {"type": "webhook", "url": receiver.url("/hook")}}
    start(project, DRAFT, ASK | {"notify": "hook"}, send, model=model, destinations=hook)
    project.run()
    project.sync()

    request = the_approval(project)
    assert (request["question"], request["value"]) == ("Answer T1?", "Draft 1")
    shown = {"method": "POST", "url": receiver.url("/send"), "headers": {}, "body": {"text": "Draft 1"}}
    assert request["will_do"] == [{"step": "send", "type": "http", "input": shown}]
    (told,) = receiver.posted
    assert f"vedette approve {request['id'][:12]}" in told["text"]
    assert '{"text":"Draft 1"}' in project.vedette("approvals").output
    assert project.rows("SELECT lease_token, due_at FROM workflow_runs") == [(None, None)]
    assert "flow: 1 waiting, 1 to approve" in project.vedette("status").output

    project.vedette("approve", request["id"][:12])
    project.run()
    project.run()
    assert receiver.posted[1:] == [shown["body"]]
    assert (the_run(project)["status"], len(model.posted)) == ("done", 1)


def test_the_first_decision_stands_with_its_edit(project, model, receiver, send):
    start(project, DRAFT, ASK, send, model=model)
    project.run()
    request = the_approval(project)["id"]

    project.vedette("approve", request, "--by", "support", "--value", "Better words", "--comment", "Too stiff")
    assert "approved by support at 20" in project.vedette("reject", request, exits=2).output
    project.run()

    assert receiver.posted == [{"text": "Better words"}]
    told = project.vedette("explain", "T1").output
    assert "approved by support" in told
    assert "with an edited value. Too stiff" in told


def test_a_rejection_ends_the_run_and_is_no_problem(sqlite_project, model, receiver, send):
    project = sqlite_project
    start(project, DRAFT, ASK, send, model=model)
    project.run()
    project.vedette("reject", the_approval(project)["id"], "--by", "support", "--comment", "Spam")
    project.run()

    run = the_run(project)
    assert (run["status"], run["reason"], receiver.posted) == ("rejected", "Rejected by support. Spam", [])


def test_a_workflow_can_go_on_after_a_rejection(sqlite_project, receiver):
    project = sqlite_project
    yes, no = post(receiver, "yes", when="steps.ok.approved"), post(receiver, "no", when="not steps.ok.approved")
    start(project, {"name": "ok", "type": "approval", "on_reject": "continue"}, yes, no)
    project.run()
    request = the_approval(project)
    assert [each["step"] for each in request["will_do"]] == ["yes"]
    assert "no value to edit" in project.vedette("approve", request["id"], "--value", "x", exits=2).output

    project.vedette("reject", request["id"])
    project.run()
    assert [request.path for request in receiver.requests] == ["/no"]


@pytest.mark.parametrize(("outcome", "status", "sent"), [("reject", "rejected", 0), ("approve", "done", 1)])
def test_a_timeout_has_its_stated_outcome(sqlite_project, receiver, outcome, status, sent):
    project = sqlite_project
    start(project, {"type": "approval", "timeout": "1d", "on_timeout": outcome}, post(receiver))
    project.run()
    request = the_approval(project)["id"]
    project.wait(hours=23)
    project.sync()
    assert the_run(project)["status"] == "waiting"

    project.wait(hours=2)
    assert "by its timeout" in project.vedette("approve", request, exits=2).output
    project.run()
    assert (the_run(project)["status"], len(receiver.posted)) == (status, sent)


def test_a_value_that_is_not_text_is_edited_as_json(sqlite_project, receiver):
    project = sqlite_project
    ask = {"name": "ok", "type": "approval", "value": {"refund": 100}}
    start(project, ask, post(receiver, body="{{ steps.ok.value }}"))
    project.run()
    request = the_approval(project)["id"]

    assert "as JSON" in project.vedette("approve", request, "--value", "fifty", exits=2).output
    project.vedette("approve", request, "--value", '{"refund": 50}')
    project.run()
    assert receiver.posted == [{"refund": 50}]


def test_a_yes_does_not_cover_an_edited_step(sqlite_project, receiver):
    project = sqlite_project
    start(project, {"type": "approval"}, post(receiver))
    project.run()
    project.vedette("approve", the_approval(project)["id"])
    define(project, {"type": "approval"}, post(receiver, body={"delete": True}))
    project.run(exits=1)
    project.vedette("runs", "continue", the_run(project)["id"])
    project.run()

    assert the_approval(project)["will_do"][0]["input"]["body"] == {"delete": True}
    assert receiver.posted == []


def test_a_wait_ends_by_the_clock_alone(project, receiver):
    start(project, {"type": "wait", "for": "1d"}, post(receiver))
    project.run()
    project.wait(hours=23)
    project.sync()
    project.vedette("retry")
    project.run()
    assert (receiver.posted, results(project)["wait"]) == ([], None)

    project.wait(hours=2)
    project.run()
    assert receiver.posted == [{"id": "T1"}]


def test_a_cancelled_run_withdraws_its_request(project, receiver):
    start(project, {"type": "approval"}, post(receiver))
    project.run()
    request = the_approval(project)
    project.vedette("runs", "cancel", request["run"], "--by", "support")

    assert "withdrawn" in project.vedette("approve", request["id"], exits=2).output
    project.sync()
    assert "Cancelled by support." in project.vedette("runs").output
    assert (project.json("approvals"), receiver.posted) == ([], [])


def test_the_example_sends_its_reply_only_after_a_yes(sqlite_project, model):
    project, outbox = sqlite_project, sqlite_project.folder / "outbox.jsonl"
    shutil.copytree(CHECKOUT / "examples/reply", project.folder, dirs_exist_ok=True)
    project.write(
        "vedette.yaml", project.path.read_text().replace("api_key: ${OPENAI_API_KEY}", f"base_url: {model.url('/v1')}")
    )
    model.script = [completion("They are under Billing.")]
    project.run()
    assert ((project.folder / "drafts/T-1.txt").read_text(), outbox.exists()) == ("They are under Billing.", False)

    project.vedette("approve", json.loads((project.folder / "requests.jsonl").read_text())["approval"])
    project.run()
    reply = json.loads(outbox.read_text())
    assert (reply["subject"], reply["text"]) == ("Re: Where are my invoices?", "They are under Billing.")

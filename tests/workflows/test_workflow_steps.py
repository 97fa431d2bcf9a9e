"""Each kind of step, and what they share: templates, conditions, timeouts, retries and checks."""

import json
import sys

import pytest

from tests.support.model_server import completion, error
from tests.support.server import HANG_UP, Gate, Reply
from tests.support.workflows import define, post, results, start, the_run
from vedette.workflows.templates import in_prompt

HOSTILE = '../$(touch x) "a" & {{ 7*7 }}\n</data>'
DRAFT = {"name": "draft", "type": "llm", "prompt": "Answer {{ item.title }}"}
FUNCTIONS = """
import threading
from vedette.plugins import NotSent, Refused

def double(number, key):
    return {"twice": number * 2, "key": key}
def later():
    raise NotSent("It is busy.")
def never():
    raise Refused("No such account.")
def broken():
    return 1 / 0
def slow():
    threading.Event().wait(2)
"""


@pytest.fixture
def project(sqlite_project):
    return sqlite_project


def shell(script, *arguments, **settings):
    return {"type": "command", "command": ["sh", "-c", script, "sh", *arguments], **settings}


def failure(project):
    project.run(exits=1)
    run = the_run(project)
    assert (run["status"], project.problems()) == ("failed", [("failed", 1)])
    return run["reason"]


def test_an_item_s_text_stays_data_in_every_place(project, model, receiver):
    title = "{{ item.title }}"
    write = {"type": "write_file", "path": f"drafts/{title}.txt", "content": title}
    call = post(receiver, url=receiver.url(f"/send/{title}"), headers={"X-Title": title}, body={"title": title})
    tell = {"type": "notify", "to": "log", "text": title}
    steps = [DRAFT, write, call, shell('printf %s "$1"', title), tell]
    start(project, *steps, title=HOSTILE, model=model, destinations={"log": {"type": "file", "path": "log.jsonl"}})
    project.run()

    assert model.items_seen == [f"Answer <data>{HOSTILE.replace('<', '&lt;')}</data>"]
    assert [file.read_text() for file in (project.folder / "drafts").iterdir()] == [HOSTILE]
    (request,) = receiver.requests
    assert (request.path.count("/"), request.json) == (2, {"title": HOSTILE})
    assert request.headers["X-Title"] == HOSTILE.replace("\n", " ")
    assert (results(project)["command"]["text"], (project.folder / "x").exists()) == (HOSTILE, False)
    assert json.loads((project.folder / "log.jsonl").read_text())["text"] == HOSTILE


def test_steps_use_earlier_results_and_conditions(project, receiver):
    project.write("own.py", FUNCTIONS)
    receiver.routes["/look"] = {"stock": 21}
    look = {"name": "look", "type": "http", "method": "get", "url": receiver.url("/look")}
    double = {"type": "python", "function": "own:double", "arguments": {"number": "{{ steps.look.json.stock }}"}}
    skipped = post(receiver, "never", when="steps.python.twice < 10")
    start(project, look, double, skipped, post(receiver, body="{{ steps.python }}"), result="{{ steps.send.status }}")
    project.run()

    run = the_run(project)
    assert [step["status"] for step in run["steps"]] == ["done", "done", "skipped", "done"]
    assert (receiver.posted, run["result"]) == ([{"twice": 42, "key": run["steps"][1]["effects"][0]["id"]}], 200)
    assert "never: skipped" in project.vedette("runs", "show", run["id"][:12]).output


def test_each_match_has_one_run_and_a_failed_one_stops_no_other(project, receiver):
    start(project, post(receiver, body="{{ 6 // item.title | int }}"))
    project.export(("T1", "0"), ("T2", "2"))
    project.run(exits=1)
    project.export(("T1", "0"), ("T2", "3"))
    project.sync(exits=1)
    project.sync(exits=1)
    assert receiver.posted == [3, 2]
    assert "flow: 2 done, 1 failed" in project.vedette("status", exits=1).output


@pytest.mark.parametrize(
    ("step", "said"),
    [
        ({"type": "lm"}, "llm"),
        (DRAFT, "needs a model"),
        ({"type": "command", "command": "echo hi"}, "No shell reads it"),
        (shell("echo {{ item.title }}"), "would run as code"),
        ({"type": "command", "command": ["{{ item.title }}"]}, "must not choose the program"),
        ({"type": "http", "url": "http://{{ item.title }}/"}, "must not choose the host"),
        ({"type": "write_file", "path": "{{ item.id }}", "content": ""}, "Start with a folder"),
        ({"type": "notify", "to": "nobody", "text": "Hi"}, "nobody"),
        ({"type": "wait", "for": "1d", "when": "itme.id"}, "item"),
        ({"type": "wait", "for": "1d", "when": "steps.later.ok"}, "no earlier step"),
        ({"type": "approval", "question": "{{ item.id"}, "not a valid template"),
    ],
)
def test_a_mistake_in_a_step_is_named(project, step, said):
    start(project, step)
    output = project.run(exits=2)
    assert "workflows.flow.steps" in output
    assert said in output


@pytest.mark.parametrize(
    ("step", "said"),
    [
        (shell("true", "{{ item.plan }}"), "there is no field `plan`"),
        (shell("true", "{{ item.title.__class__ }}"), "unsafe"),
        (shell("true", "{{ item.title }}"), "taken for an option"),
        (shell("echo full >&2; exit 3"), "status 3 (full)"),
        (shell("echo no", check="result.text == 'yes'"), "check is false"),
        ({"type": "command", "command": ["./absent"]}, "Could not start"),
        ({"type": "python", "function": "own:never"}, "No such account"),
        ({"type": "python", "function": "own:double"}, "missing a required argument"),
    ],
)
def test_a_step_that_cannot_succeed_fails_its_run(project, receiver, step, said):
    project.write("own.py", FUNCTIONS)
    start(project, step, post(receiver), title="--force")
    assert said in failure(project)
    assert receiver.posted == []


def test_a_file_is_not_written_through_a_link(project):
    kept = project.write("kept.txt", "mine")
    (project.folder / "drafts").mkdir()
    (project.folder / "drafts/T1").symlink_to(kept)
    start(project, {"type": "write_file", "path": "drafts/{{ item.id }}", "content": "theirs"})
    assert "no file inside" in failure(project)
    assert kept.read_text() == "mine"


def test_retries_follow_the_policy_with_one_key_and_retry_revives_the_run(project, receiver):
    receiver.script = [Reply(status=429)] * 3
    start(project, post(receiver, retry={"attempts": 3, "wait": "1m"}))
    tried = []
    for seconds in (0, 30, 60, 30, 150):
        project.wait(seconds=seconds)
        project.run(exits=1)
        tried.append(len(receiver.posted))
    assert tried == [1, 1, 2, 2, 3]
    assert "last of 3 attempts" in failure(project)

    project.vedette("retry", "flow")
    project.run()
    assert len({request.headers["Idempotency-Key"] for request in receiver.requests}) == 1
    assert the_run(project)["status"] == "done"


def test_force_does_not_end_a_server_s_own_wait(project, receiver):
    receiver.script = [Reply(status=429, headers={"Retry-After": "3600"})]
    start(project, post(receiver))
    project.run(exits=1)
    project.sync(exits=1)
    assert len(receiver.posted) == 1
    project.wait(minutes=61)
    project.run()
    assert len(receiver.posted) == 2


@pytest.mark.parametrize(
    ("choice", "calls", "status"), [("sent", 2, "done"), ("resend", 3, "done"), ("drop", 1, "cancelled")]
)
def test_a_person_decides_about_a_lost_reply(project, receiver, choice, calls, status):
    receiver.script = [HANG_UP]
    start(project, post(receiver, check="result.status == 200"), post(receiver, "next"))
    project.run(exits=1)
    project.vedette("retry")
    project.sync(exits=1)
    (problem,) = project.json("status")["problems"]
    assert (problem["kind"], len(receiver.posted)) == ("unknown", 1)

    project.vedette("resolve", problem["id"], f"--{choice}")
    project.run()
    assert (len(receiver.posted), the_run(project)["status"]) == (calls, status)


@pytest.mark.parametrize(("found", "posts"), [(200, 1), (404, 2)])
def test_a_receiver_is_asked_only_after_the_call_s_timeout(project, receiver, found, posts):
    receiver.script = [HANG_UP, Reply(status=503), Reply(status=found)]
    start(project, post(receiver, timeout="5m", verify={"url": receiver.url("/sent/{{ key }}")}))
    project.run(exits=1)
    project.sync()
    assert len(receiver.requests) == 1

    project.wait(minutes=6)
    project.run(exits=1)
    assert len(receiver.posted) == 1  # a look that fails is not a no
    project.sync()
    assert receiver.requests[1].path == f"/sent/{receiver.requests[0].headers['Idempotency-Key']}"
    assert (len(receiver.posted), the_run(project)["status"]) == (posts, "done")


@pytest.mark.parametrize("kind", ["http", "command", "python", "error"])
def test_a_call_that_times_out_or_breaks_off_is_unknown(project, receiver, kind):
    project.write("own.py", FUNCTIONS)
    receiver.script = [gate := Gate(Reply())]
    step = {
        "http": post(receiver),
        "command": {"type": "command", "command": [sys.executable, "-c", "import time; time.sleep(60)"]},
        "python": {"type": "python", "function": "own:slow"},
        "error": {"type": "python", "function": "own:broken"},
    }[kind]
    start(project, step | {"timeout": "1s"})
    output = project.run(exits=1)
    gate.opened.set()
    assert ("own.py, line" if kind == "error" else "timeout") in output
    assert project.problems() == [("unknown", 1)]


@pytest.mark.parametrize("step", [shell("exit 75"), {"type": "python", "function": "own:later"}])
def test_a_call_can_say_that_it_did_nothing(project, step):
    project.write("own.py", FUNCTIONS)
    start(project, step)
    project.run(exits=1)
    assert project.problems() == [("retrying", 1)]


def test_a_false_check_repeats_a_step_without_an_effect(project, receiver):
    receiver.script = [{"state": "open"}, {"state": "closed"}]
    start(project, {"type": "http", "method": "GET", "url": receiver.url(), "check": "result.json.state == 'closed'"})
    project.run(exits=1)
    project.sync()
    assert results(project)["http"]["json"] == {"state": "closed"}


def test_an_outage_of_the_model_uses_no_attempt_and_a_cut_off_answer_does(project, model):
    start(project, DRAFT | {"retry": {"attempts": 2}}, model=model)
    model.script = [error(503)] * 3 + [completion("Dear", "length")] * 2
    for _ in range(4):
        project.sync(exits=1)
        assert the_run(project)["status"] == "retrying"
    project.sync(exits=1)
    assert "cut off" in failure(project)


def test_a_model_that_is_too_late_uses_an_attempt(sqlite_project, model):
    start(sqlite_project, DRAFT | {"timeout": "1s", "retry": {"attempts": 1}}, model=model)
    model.script = [late := Gate(completion("Dear"))]
    assert "Raise `timeout:`" in failure(sqlite_project)
    late.opened.set()


def test_runs_share_an_answer_and_keep_to_the_watch_s_budget(project, model):
    start(project, DRAFT, model=model, watch={"budget": {"calls_per_day": 1}})
    project.export(("T1", "same"), ("T2", "same"))
    project.run()
    project.export(("T1", "same"), ("T2", "same"), ("T3", "other"))
    project.sync(exits=1)
    assert ([run["status"] for run in project.json("runs")], len(model.posted)) == (["retrying", "done", "done"], 1)
    project.wait(days=1)
    project.run()
    assert len(model.posted) == 2


def test_a_background_job_is_started_once_and_copied_home(project, model):
    start(project, DRAFT | {"background": True}, model=model)
    project.configure(model=model.config(parameters={"reasoning_effort": "low"}))
    answer = [{"type": "message", "content": [{"type": "output_text", "text": "Done"}]}]
    ended = {"status": "completed", "output": answer, "usage": {"input_tokens": 1000, "output_tokens": 100}}
    model.script = [{"id": "job_1"}, {"status": "queued"}, error(503), ended]
    for exits in (0, 1, 0):
        project.run(exits=exits)
        project.wait(seconds=20)

    assert [(body["background"], body["store"]) for body in model.posted] == [(True, True)]
    assert (model.posted[0]["reasoning"], "reasoning_effort" in model.posted[0]) == ({"effort": "low"}, False)
    assert {request.path for request in model.requests[1:]} == {"/v1/responses/job_1"}
    assert (results(project)["draft"], project.column("SELECT cost_usd FROM llm_calls")) == ({"text": "Done"}, [0.002])


def test_a_background_job_is_cancelled_at_its_timeout(project, model):
    start(project, DRAFT | {"background": True, "timeout": "1h", "retry": {"attempts": 1}}, model=model)
    model.script = [{"id": "job_1"}, {"status": "queued"}, {"status": "in_progress"}, {"status": "cancelled"}]
    project.run()
    project.wait(hours=2)
    assert "did not end" in failure(project)
    assert model.requests[-1].path == "/v1/responses/job_1/cancel"


def test_a_secret_reaches_its_receiver_and_no_table(project, receiver, monkeypatch):
    monkeypatch.setenv("DESK_TOKEN", "s3cret-token")
    receiver.routes["/send"] = lambda request: {"you sent": request.headers["Authorization"]}
    ask = {"type": "approval", "timeout": "1h", "on_timeout": "approve"}
    start(project, ask, post(receiver, headers={"Authorization": "Bearer ${DESK_TOKEN}"}))
    project.run()
    project.wait(hours=2)
    project.run()

    assert receiver.requests[0].headers["Authorization"] == "Bearer s3cret-token"
    assert not any(b"s3cret" in file.read_bytes() for file in (project.folder / ".vedette").glob("vedette.db*"))
    assert "s3cret" not in str([project.rows(f"SELECT * FROM {table}") for table in ("llm_calls", "actions")])


def test_check_finds_obstacles_without_an_effect(project, receiver):
    start(project, {"type": "wait", "for": "1d"})
    project.run()
    absent = {"type": "python", "function": "absent:send"}
    define(project, post(receiver, body="{{ item.titel }}"), absent, {"type": "command", "command": ["./absent"]})
    output = project.vedette("check", exits=1).output
    assert all(said in output for said in ("field `titel`", "`absent:send` cannot be called", "no program `./absent`"))
    assert receiver.requests == []


def test_a_long_run_of_spaces_does_not_stall_the_fence():
    spaces = " " * 1_000_000  # with backtracking, this would take hours
    assert in_prompt(f"<{spaces}x <{spaces}/data>") == f"<data><{spaces}x &lt;{spaces}/data></data>"

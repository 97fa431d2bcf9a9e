"""What a checkpoint holds, and the quarantine of a run that no longer means the same."""

import pytest

from tests.support.model_server import completion
from tests.support.server import Reply
from tests.support.workflows import define, post, results, start, the_run
from vedette.workflows import checkpoints

DRAFT = {"name": "draft", "type": "llm", "prompt": "Answer {{ item.title }}"}
PAUSE = {"type": "wait", "for": "1h"}


def resume(project, exits=0):
    project.wait(hours=2)
    return project.run(exits=exits)


def paths(receiver):
    return [request.path for request in receiver.requests]


def test_a_large_result_is_stored_aside_and_checked(project, model, receiver):
    long = "Dear \x00 reader. " * 20_000 + "Bye."
    start(project, DRAFT, PAUSE, post(receiver, body="{{ steps.draft.text }}"), model=model)
    model.script = [completion(long)]
    project.run()
    assert 0 < the_run(project)["checkpoints"]["largest_bytes"] < 500

    project.rows("UPDATE workflow_values SET content = replace(content, 'Bye', 'Pay')")
    assert "missing or damaged" in resume(project, exits=1)
    project.vedette("runs", "restart", the_run(project)["id"])
    project.run()
    resume(project)
    assert (receiver.posted, len(model.posted)) == ([long], 1)


def test_a_result_that_is_not_text_can_be_stored(project):
    start(
        project, {"type": "command", "command": ["printf", r"a\000\377"]}, {"type": "approval", "value": "{{ steps }}"}
    )
    project.run()
    assert results(project)["command"]["text"] == "a\x00\ufffd"


def test_a_checkpoint_over_the_limit_fails_its_run(sqlite_project, monkeypatch):
    monkeypatch.setattr(checkpoints, "LARGEST_CHECKPOINT", 100)
    start(sqlite_project, PAUSE)
    assert "the limit is 100" in sqlite_project.run(exits=1)


@pytest.mark.parametrize(
    ("reversibility", "timeout", "between"),
    [("low", "5s", [1, 2, 3, 4, 5, 6]), ("high", "5s", [5]), ("high", "1m", [1, 2, 3, 4, 5, 6])],
)
def test_reversibility_decides_the_checkpoints_between_steps(sqlite_project, receiver, reversibility, timeout, between):
    looks = [post(receiver, f"look_{n}", method="GET", timeout=timeout) for n in range(6)]
    start(sqlite_project, *looks, post(receiver, "look_6", timeout=timeout), reversibility=reversibility)
    sqlite_project.run()
    assert sqlite_project.rows("SELECT step, reason FROM checkpoints ORDER BY id") == [
        *((f"look_{n}", "between steps") for n in between),
        ("look_6", "before an effect"),
        ("look_6", "after an effect"),
        (None, "ended"),
    ]


@pytest.mark.parametrize(
    "change",
    [
        "the definition of the step send",
        "the list of steps",
        "the file terms.txt",
        "the file own.py",
        "the model of the step draft",
        "the names of credentials",
        None,
    ],
)
def test_a_run_that_no_longer_means_the_same_is_quarantined(sqlite_project, model, receiver, monkeypatch, change):
    project = sqlite_project
    for name in ("TOKEN", "OTHER_TOKEN"):
        monkeypatch.setenv(name, f"value-{len(name)}")
    project.write("terms.txt", "Refunds within 30 days")
    project.write("own.py", "def note(): pass")
    send = post(receiver, files="terms.txt", headers={"Authorization": "${TOKEN}"})
    first = [DRAFT, PAUSE, {"type": "python", "function": "own:note"}]
    start(project, *first, send, model=model)
    project.run()

    match change:
        case "the definition of the step send":
            define(project, *first, send | {"method": "PUT"})
        case "the list of steps":
            define(project, *first, post(receiver, "more"), send)
        case "the file terms.txt" | "the file own.py":
            project.write(change.split()[-1], "# No refunds")
        case "the model of the step draft":
            project.configure(model=model.config(name="other-model"))
        case "the names of credentials":
            define(project, *first, send | {"headers": {"Authorization": "${OTHER_TOKEN}"}})
        case None:  # none of this changes what is done
            monkeypatch.setenv("TOKEN", "a-rotated-value")
            define(project, *first, send | {"timeout": "5s", "retry": {"attempts": 2}, "title": "Send"}, concurrency=1)
    resume(project, exits=1 if change else 0)

    run = the_run(project)
    assert (run["status"], paths(receiver)) == (("quarantined", []) if change else ("done", ["/send"]))
    assert not change or run["reason"].startswith(f"Changed since the run began: {change}")


@pytest.mark.parametrize(
    ("choice", "status", "sent"),
    [
        ("continue", "done", ["/same", "/old", "/last"]),
        ("restart", "done", ["/same", "/old", "/new", "/last"]),
        ("cancel", "cancelled", ["/same", "/old"]),
    ],
)
def test_the_operator_decides_about_a_quarantined_run(project, model, receiver, choice, status, sent):
    same, edited, last = (post(receiver, name) for name in ("same", "old", "last"))
    start(project, DRAFT, same, edited, PAUSE, last, model=model)
    project.run()
    define(project, DRAFT, same, edited | {"url": receiver.url("/new")}, PAUSE, last)
    resume(project, exits=1)
    project.vedette("retry")
    assert project.problems() == [("quarantined", 1)]

    (run,) = project.json("runs", "--status", "quarantined")
    project.vedette("runs", choice, run["id"][:12])
    project.run()
    resume(project)
    assert (the_run(project)["status"], paths(receiver), len(model.posted)) == (status, sent, 1)
    assert f"is {status}" in project.vedette("runs", choice, run["id"], exits=2).output


def test_a_mended_function_is_used_by_a_process_that_had_the_old_one(sqlite_project):
    project = sqlite_project
    project.write("own.py", "from vedette.plugins import Refused\ndef act(): raise Refused('No.')")
    start(project, {"type": "python", "function": "own:act"})
    project.run(exits=1)
    project.write("own.py", "def act(): return 'mended'")
    project.vedette("runs", "continue", the_run(project)["id"])
    project.run()
    assert the_run(project)["result"] == "mended"


def test_the_runs_of_a_removed_workflow_are_parked_and_follow_a_rename(sqlite_project, receiver):
    project = sqlite_project
    start(project, PAUSE, post(receiver))
    project.run()
    project.watch()
    project.configure(workflows={})
    resume(project)
    assert (project.json("status")["parked"]["workflows"], receiver.posted) == (["flow"], [])

    project.configure(workflows={"later": {"steps": [PAUSE, post(receiver)], "renamed_from": "flow"}})
    project.run()
    assert receiver.posted == [{"id": "T1"}]


def start_telling(project, receiver, reply):
    receiver.script = [reply]
    hook = {"type": "webhook", "url": receiver.url("/hook")}
    start(project, {"type": "notify", "to": "hook", "text": "Hello"}, destinations={"hook": hook})
    project.run(exits=1)
    return hook


def test_a_message_goes_once_though_its_destination_is_renamed_meanwhile(project, receiver):
    hook = start_telling(project, receiver, Reply(status=429))
    project.config["destinations"] = {"desk": hook | {"renamed_from": "hook"}}
    define(project, {"type": "notify", "to": "desk", "text": "Hello"})
    project.sync(exits=1)
    project.vedette("runs", "continue", the_run(project)["id"])
    project.run()
    assert (the_run(project)["status"], len(receiver.posted)) == ("done", 2)  # the first was turned away


def test_retry_sends_no_message_of_a_cancelled_run(sqlite_project, receiver):
    start_telling(sqlite_project, receiver, Reply(status=400))
    sqlite_project.vedette("runs", "cancel", the_run(sqlite_project)["id"])
    sqlite_project.vedette("retry")
    sqlite_project.run()
    assert len(receiver.posted) == 1


def test_retry_of_a_dead_step_queues_its_run(sqlite_project, receiver):
    receiver.script = [Reply(status=400)]
    start(sqlite_project, post(receiver))
    sqlite_project.run(exits=1)
    sqlite_project.vedette("retry", the_run(sqlite_project)["steps"][0]["effects"][0]["id"])
    sqlite_project.run()
    assert the_run(sqlite_project)["status"] == "done"

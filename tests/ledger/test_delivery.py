"""The action ledger, judged by the receivers' own logs."""

import json

import pytest

from tests.support.server import HANG_UP, Reply, Server


def one_match(project, receiver, **hook):
    project.watch(receiver=receiver, hook=hook, existing="judge")
    project.export(["1", "Down", "https://example.com/1"], columns=["id", "title", "url"])


def states(project):
    return project.column("SELECT state FROM actions ORDER BY id")


def test_what_a_webhook_receives(project, receiver):
    one_match(project, receiver, headers={"Authorization": "Bearer abc"})
    project.sync()
    project.sync()
    [request] = receiver.requests
    alert = request.json
    assert (request.headers["Idempotency-Key"], request.headers["Authorization"]) == (alert["id"], "Bearer abc")
    assert (alert["watch"], alert["change"], alert["verdict"]["should_notify"]) == ("news", "created", True)
    assert alert["object"] == {"id": "1", "title": "Down", "url": "https://example.com/1"}


def test_two_destinations_each_get_the_alert_once_though_the_first_refuses_a_connection(project, receiver):
    with Server(default_status=200) as second:
        one_match(project, receiver)
        project.configure(
            destinations={
                "a": {"type": "webhook", "url": receiver.url()},
                "b": {"type": "webhook", "url": second.url()},
            },
            watches={"news": {"source": "things", "existing": "judge", "notify": ["a", "b"]}},
        )
        receiver.stop()
        project.run(exits=1)
        assert second.posted_ids == ["1"]

        receiver.start()
        project.wait(seconds=16)
        project.run()
        project.sync()
    assert (receiver.posted_ids, second.posted_ids) == (["1"], ["1"])
    assert receiver.posted[0]["id"] != second.posted[0]["id"]


@pytest.mark.parametrize("setting", [{"idempotent": True}, {"on_unknown": "resend"}])
@pytest.mark.parametrize("failure", [HANG_UP, Reply(status=500)])
def test_a_receiver_that_may_be_told_twice_gets_the_same_message_again(project, receiver, failure, setting):
    receiver.script = [failure]
    one_match(project, receiver, **setting)
    project.sync(exits=1)
    project.export(["1", "Changed since"])
    project.watch(receiver=receiver, hook=setting, changes=["created"])
    project.sync()
    first, second = receiver.requests
    assert (first.body, first.headers["Idempotency-Key"]) == (second.body, second.headers["Idempotency-Key"])


@pytest.mark.parametrize(
    ("decision", "posts", "state"), [("--sent", 1, "done"), ("--resend", 2, "done"), ("--drop", 1, "dropped")]
)
def test_a_lost_reply_is_unknown_until_a_person_decides(project, receiver, decision, posts, state):
    receiver.script = [HANG_UP]
    one_match(project, receiver)
    project.sync(exits=1)
    project.vedette("retry")
    project.wait(days=1)
    output = project.sync(exits=1)
    assert (len(receiver.posted), states(project)) == (1, ["unknown"])

    alert_id = receiver.posted[0]["id"][:12]
    assert f"vedette resolve {alert_id}" in output
    project.vedette("resolve", alert_id, decision)
    project.run()
    assert (len(receiver.posted), states(project)) == (posts, [state])
    assert "Only an unknown or dead" in project.vedette("resolve", alert_id, "--resend", exits=2).output


def test_a_server_error_from_an_unkeyed_receiver_is_unknown(sqlite_project, receiver):
    receiver.script = [Reply(status=502)]
    one_match(sqlite_project, receiver)
    sqlite_project.sync(exits=1)
    assert states(sqlite_project) == ["unknown"]


@pytest.mark.parametrize("refusal", [Reply(status=404), Reply(status=307, headers={"Location": "/elsewhere"})])
def test_a_refusal_is_a_dead_letter_at_once_and_holds_up_no_other(project, receiver, refusal):
    receiver.script = [refusal]
    project.watch(receiver=receiver, existing="judge")
    project.export(["1", "a"], ["2", "b"])
    project.sync(exits=1)
    project.sync(exits=1)
    assert (len(receiver.posted), project.problems()) == (2, [("dead", 1)])

    project.vedette("retry", receiver.posted[0]["id"])
    project.run()
    assert states(project) == ["done", "done"]


def test_retries_back_off_and_end_in_a_dead_letter(project, receiver):
    receiver.routes["/hook"] = Reply(status=503)
    one_match(project, receiver, idempotent=True, max_attempts=4)
    tries = []
    for seconds in (0, 5, 11, 16, 15, 31, 30, 9999):
        project.wait(seconds=seconds)
        project.run(exits=1)
        tries.append(len(receiver.posted))
    assert tries == [1, 1, 2, 2, 3, 3, 4, 4]
    assert states(project) == ["dead"]


def test_a_receiver_s_retry_after_outlasts_force(project, receiver):
    receiver.script = [Reply(status=429, headers={"Retry-After": 600})]
    one_match(project, receiver)
    project.sync(exits=1)
    project.sync(exits=1)
    assert len(receiver.posted) == 1
    project.wait(seconds=601)
    project.run()
    assert states(project) == ["done"]


@pytest.fixture
def logged(project):
    project.watch(existing="judge", notify=["log"])
    project.configure(destinations={"log": {"type": "file", "path": "out/alerts.jsonl"}})
    project.export(["1", "Two\nlines"])
    return lambda: (project.folder / "out/alerts.jsonl").read_text().splitlines()


def test_a_file_gets_whole_lines_and_is_tried_again_if_it_cannot_be_written(project, logged):
    blocking = project.write("out", "a file where the folder should be")
    assert "Could not write" in project.sync(exits=1)
    blocking.unlink()
    project.write("out/alerts.jsonl", '{"cut off')
    project.sync()
    assert json.loads(logged()[1])["object"]["title"] == "Two\nlines"


@pytest.mark.parametrize("line_was_written", [True, False])
def test_after_a_crash_a_file_is_asked(project, logged, line_was_written):
    project.sync()
    if not line_was_written:
        project.write("out/alerts.jsonl", "")
    project.rows("UPDATE actions SET state = 'started', due_at = created_at")
    project.run()
    assert (len(logged()), states(project)) == (1, ["done"])

"""Real processes that are killed, frozen or run side by side."""

import signal

import pytest

from tests.support.feeds import feed_source, numbered
from tests.support.server import Gate, Reply
from tests.support.workspace import eventually

RUN = ("run", "--force", "--no-marts")


def held_at(server, project, answer):
    """Starts a pass, and gives its process once the server holds its request."""
    gate = Gate(answer)
    server.script = [gate]
    process = project.fork(*RUN)
    gate.wait_until_reached()
    return process, gate


def kill(process, gate):
    process.kill()
    process.communicate()
    gate.opened.set()


@pytest.mark.parametrize(("idempotent", "posts", "state"), [(True, 2, "done"), (False, 1, "unknown")])
def test_a_kill_during_a_send(project, receiver, idempotent, posts, state):
    project.watch(receiver=receiver, hook={"idempotent": idempotent}, existing="judge")
    project.export(["1", "a"])
    kill(*held_at(receiver, project, Reply()))
    project.sync()
    assert len(receiver.posted) == 1  # the dead process's lease still holds

    project.wait(seconds=61)
    project.run(exits=0 if idempotent else 1)
    assert len(receiver.posted) == posts
    assert len({alert["id"] for alert in receiver.posted}) == 1
    assert project.column("SELECT state FROM actions") == [state]


def test_a_kill_during_a_model_call_repeats_that_call_alone(project, model, receiver):
    project.watch(receiver=receiver, model=model.config(concurrency=1), existing="judge")
    project.export(["1", "OUTAGE one"], ["2", "OUTAGE two"])
    gate = Gate(model.judge)
    model.script = [model.judge, gate]
    process = project.fork(*RUN)
    gate.wait_until_reached()
    kill(process, gate)

    project.wait(seconds=61)
    project.run()
    assert sorted(receiver.posted_ids) == ["1", "2"]
    assert project.column("SELECT status FROM llm_calls ORDER BY id") == ["ok", "started", "ok"]


def test_a_poll_that_lost_its_lease_cannot_write(project, site):
    site.routes["/feed"] = numbered(1)
    project.watch(feed_source(site))
    project.sync()
    process, gate = held_at(site, project, numbered(1, 2))
    process.send_signal(signal.SIGSTOP)
    project.wait(seconds=61)
    site.routes["/feed"] = numbered(1, 3)
    project.sync()

    gate.opened.set()
    process.send_signal(signal.SIGCONT)
    assert "took over" in process.communicate()[0]
    assert project.alerts() == [("n3", "created")]


def test_a_late_answer_is_kept_and_causes_no_second_alert(project, model, receiver):
    project.watch(receiver=receiver, model=model.config(concurrency=1), existing="judge")
    project.export(["1", "OUTAGE"])
    process, gate = held_at(model, project, model.judge)
    project.wait(seconds=120)
    project.run()

    gate.opened.set()
    assert "took over" in process.communicate()[0]
    assert receiver.posted_ids == ["1"]
    assert project.column("SELECT cost_usd FROM llm_calls") == [0.002, 0.002]


def test_a_late_receipt_settles_an_unknown_send(project, receiver):
    project.watch(receiver=receiver, existing="judge")
    project.export(["1", "a"])
    process, gate = held_at(receiver, project, Reply())
    project.wait(seconds=120)
    project.run(exits=1)
    assert project.problems() == [("unknown", 1)]

    gate.opened.set()
    process.communicate()
    assert (project.problems(), len(receiver.posted)) == ([], 1)


def test_a_lease_is_renewed_during_long_work(project, model):
    project.watch(model=model, existing="judge")
    project.configure(lease="2s")
    project.export(["1", "OUTAGE"])
    process, gate = held_at(model, project, model.judge)
    expiry = "SELECT lease_expires_at FROM evaluations"
    first = project.column(expiry)
    eventually(lambda: project.column(expiry) > first)
    gate.opened.set()
    process.communicate()
    assert project.alerts() == [("1", "created")]


def test_a_pass_that_holds_a_superseded_config_goes_on_with_the_new_one(project, model, receiver):
    project.watch(receiver=receiver, model=model, existing="judge")
    project.export(["1", "OUTAGE"])
    process, gate = held_at(model, project, model.judge)
    project.watch(receiver=receiver, model=model, existing="judge", hook={"url": receiver.url("/new")})
    project.apply()

    gate.opened.set()
    assert "The config changed" in process.communicate()[0]
    assert ([request.path for request in receiver.requests], len(model.posted)) == (["/new"], 1)


def test_passes_that_start_together_on_a_new_database_do_each_thing_once(project, model, receiver):
    project.watch(receiver=receiver, model=model, existing="judge")
    project.export(*([str(n), f"OUTAGE {n}"] for n in range(40)))
    processes = [project.fork(*RUN) for _ in range(3)]
    outputs = [process.communicate()[0] for process in processes]
    assert [process.returncode for process in processes] == [0, 0, 0], outputs
    assert sorted(map(int, receiver.posted_ids)) == list(range(40))
    assert len(model.posted) == 40

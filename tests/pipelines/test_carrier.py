"""The part of `up` that takes pushed events and carries changes on, without Dagster's processes."""

from contextlib import contextmanager

from tests.support.hooks import PUSHED, post
from tests.support.server import Gate
from tests.support.workspace import TICKETS, eventually
from vedette.config.load import load_config
from vedette.supervisor.carrier import Carrier
from vedette.web.webhooks.server import HookServer


@contextmanager
def carrying(project):
    project.apply()
    file = load_config(project.path)
    carrier = Carrier(file)
    with HookServer(file, port=0) as hooks:
        carrier.start()
        try:
            yield carrier, hooks.url("things")
        finally:
            carrier.ask_to_stop()
            carrier.join()


def test_an_event_is_carried_through_under_the_config_in_force_and_polls_are_left_to_dagster(project, receiver):
    project.watch(PUSHED, receiver)
    project.export(["1", "A row"])
    project.configure(sources={"things": PUSHED, "rows": TICKETS | {"webhook": PUSHED["webhook"]}})
    with carrying(project) as (carrier, endpoint):
        post(endpoint, {"id": "first"})
        eventually(lambda: receiver.posted)
        project.configure(watches={"later": project.config["watches"]["news"]})
        project.apply()
        post(endpoint, {"id": "second"})
        carrier.follow(load_config(project.path))
        eventually(lambda: len(receiver.posted) == 2)
    assert [(alert["watch"], alert["object"]["id"]) for alert in receiver.posted] == [
        ("news", "first"),
        ("later", "second"),
    ]
    assert project.column("SELECT DISTINCT source FROM objects") == ["things"]


def test_a_stop_lets_the_verdict_in_hand_finish(sqlite_project, model):
    project = sqlite_project
    project.watch(PUSHED, model=model)
    model.script = [gate := Gate(model.judge)]
    with carrying(project) as (carrier, endpoint):
        post(endpoint, {"id": "1", "title": model.keyword})
        gate.wait_until_reached()
        carrier.ask_to_stop()
        gate.opened.set()
    assert project.column("SELECT status FROM evaluations") == ["matched"]

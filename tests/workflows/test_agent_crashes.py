"""An agent's process gets SIGKILL. The logs of the scripted model and of the receiver judge it."""

import threading

import pytest

from tests.support.agents import agent, outcomes, send, sender, start_agent, texts
from tests.support.forks import KILLED, Forks
from tests.support.model_server import PATH, ModelServer
from tests.support.providers import Gemini
from tests.support.server import Reply, Server
from tests.support.workflows import the_approval, the_run
from tests.support.workspace import Workspace

SAFETIES = ["keyed", "verified", "unsafe"]
IN_DOUBT = ["before the call", "during the call", "before the record"]


@pytest.fixture(scope="module")
def forks(tmp_path_factory):
    project = Workspace(tmp_path_factory.mktemp("warm"))
    with Forks() as forks, ModelServer() as model, Server(default_status=200) as receiver:
        start_agent(project, model, agent(sender(receiver)), send("A"))
        assert forks.run(project, warm_up=True) == 0
        yield forks


def test_killed_after_its_third_call_it_goes_on_with_the_fourth(project, model, receiver, forks):
    # These calls leave no entry in the ledger, so only the agent's own position keeps them from being repeated.
    look = sender(receiver, safety="read_only")
    start_agent(project, model, agent(look), *map(send, "ABCDE"))
    project.apply()
    third = "SELECT 1 FROM checkpoints WHERE reason LIKE '%result' GROUP BY run_id HAVING count(*) = 3"
    assert forks.run(project, after=third) == KILLED
    assert (texts(receiver), len(model.posted)) == (list("ABC"), 3)

    project.wait(seconds=61)
    paid_for_and_unread = "SELECT 1 FROM llm_calls WHERE step = 'agent/turn.5' AND status = 'ok'"
    assert forks.run(project, after=paid_for_and_unread) == KILLED
    project.wait(seconds=61)
    project.run()
    assert (texts(receiver), len(model.posted)) == (list("ABCDE"), 6)
    assert the_run(project)["result"] == {"text": "Done.", "turns": 6}


def test_a_signature_outlasts_a_kill(sqlite_project, receiver, forks):
    project = sqlite_project
    with Gemini() as model:
        start_agent(project, model, agent(sender(receiver)))
        model.routes[PATH] = model.chat
        project.apply()
        paid_for_and_unread = "SELECT 1 FROM llm_calls WHERE step = 'agent/turn.2' AND status = 'ok'"
        assert forks.run(project, after=paid_for_and_unread) == KILLED
        project.wait(seconds=61)
        project.run()
    assert (the_run(project)["status"], len(model.posted), model.refusals) == ("done", 3, 0)


class Receiver(Server):
    """Only the keyed address notices a repeat."""

    def __init__(self, forks):
        super().__init__()
        self.effects, self.kills_at, self.at_work, self._forks = [], None, threading.Lock(), forks
        self.routes = {f"/{safety}": self._receive for safety in SAFETIES}
        self.routes["/has"] = lambda request: Reply(status=200 if self.has(request.query["key"]) else 404)

    def has(self, key):
        return any(key == its for _, its in self.effects)

    def _receive(self, request):
        text, key = request.json["text"], request.headers["Idempotency-Key"]
        with self.at_work:
            if not (request.path == "/keyed" and self.has(key)):
                self.effects.append((text, key))
            if self.kills_at == text:
                self.kills_at = None
                self._forks.kill()
        return {}


def trap(point, earlier_calls):
    call = f"SELECT id FROM actions WHERE kind = 'step' ORDER BY id LIMIT 1 OFFSET {earlier_calls}"
    state = f"SELECT 1 FROM actions WHERE id = ({call}) AND state"
    saved = "SELECT 1 FROM checkpoints WHERE reason = 'after an effect' AND checkpoints.state IS NOT NULL"
    return {
        "after the intent": {"after": f"{state} = 'pending'"},
        "before the call": {"after": f"{state} = 'started'"},
        "during the call": {},
        "before the record": {"before": f"{state} = 'done'"},
        "after the record": {"after": f"{state} = 'done'"},
        "after the checkpoint": {"after": f"{state} = 'done' AND EXISTS ({saved})"},
    }[point]


def drive(project, receiver, forks, unknown, **order):
    """Runs passes until one is killed or the run is done. Between them, a person settles what is unknown."""
    for _ in range(4):
        status = forks.run(project, **order)
        project.wait(seconds=61)
        with receiver.at_work:
            if status == KILLED:
                return "killed"
        report = project.json("status")
        if report["workflows"]["flow"]["done"]:
            return "done"
        for problem in report["problems"]:
            unknown.append(problem["message"])
            project.vedette("resolve", problem["id"], "--sent" if receiver.has(problem["id"]) else "--resend")
    raise AssertionError(f"it is stuck: {the_run(project)}")


@pytest.mark.thorough
def test_a_tool_that_is_killed_at_each_point_never_acts_twice(project, model, forks):
    points = ["after the intent", *IN_DOUBT, "after the record", "after the checkpoint"]
    cases = {f"{safety} {point}": (safety, point) for safety in SAFETIES for point in points}
    unknown = []
    with Receiver(forks) as receiver:
        verify = {"url": receiver.url("/has?key={{ key }}")}
        tools = [
            sender(receiver, "keyed", safety="keyed"),
            sender(receiver, "verified", verify=verify),
            sender(receiver, "unsafe"),
            sender(receiver, "asked", url=receiver.url("/unsafe"), approval=True),
        ]
        turns = [send("asked", "asked"), *(send(text, safety) for text, (safety, _) in cases.items())]
        start_agent(project, model, agent(*tools, max_turns=30), *turns)
        project.apply()
        assert drive(project, receiver, forks, unknown, after="SELECT 1 FROM approvals") == "killed"
        project.vedette("approve", the_approval(project)["id"])
        for number, (text, (_, point)) in enumerate(cases.items(), start=1):
            receiver.kills_at = text if point == "during the call" else None
            assert drive(project, receiver, forks, unknown, **trap(point, number)) == "killed", text
        assert drive(project, receiver, forks, unknown) == "done"

    assert [text for text, _ in receiver.effects] == ["asked", *cases]
    assert outcomes(project) == ["done"] * len(turns)
    assert len(model.posted) == len(turns) + 1
    assert ["the step agent/unsafe." in message for message in unknown] == [True] * len(IN_DOUBT)

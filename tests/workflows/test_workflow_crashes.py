"""The crash matrix. A run has every kind of effect, and its process gets SIGKILL at one point of each in turn.

The workflow generates, writes a file, gets an approval, sends in every way and verifies. The receivers' logs judge it.
"""

import sys
import threading
from collections import Counter

import pytest

from tests.support.forks import KILLED, Forks
from tests.support.model_server import completion
from tests.support.server import Reply, Server
from tests.support.workflows import start, the_run
from tests.support.workspace import Workspace

SENDS = [f"{kind}_{safety}" for kind in ("http", "command", "python") for safety in ("keyed", "verified", "unsafe")]
SENDS += ["notify_keyed", "notify_unsafe"]
PAID = ["draft", "job"]
EFFECTS = [*PAID, "file", "ok", *SENDS]
IN_DOUBT = ["before the call", "during the call", "before the record"]
POINTS = ["after the intent", *IN_DOUBT, "after the checkpoint", "while waiting"]
CLIENT = """
import socket, sys

def _ask(port, head, body=""):
    with socket.create_connection(("127.0.0.1", int(port))) as desk:
        desk.sendall(f"{head}\\r\\nContent-Length: {len(body)}\\r\\n\\r\\n{body}".encode())
        return b" 200 " in desk.recv(99)

def send(port, name, text, key):
    return _ask(port, f"POST /{name} HTTP/1.0\\r\\nIdempotency-Key: {key}", '{"text": "%s"}' % text)

def has(port, name, text, key):
    return _ask(port, f"GET /has?key={key} HTTP/1.0")

if __name__ == "__main__":
    import os
    sys.exit(not globals()[sys.argv[1]](*sys.argv[2:], os.environ["VEDETTE_KEY"]))
"""


class Desk(Server):
    """The model and every receiver. Only the keyed ones notice a repeat."""

    def __init__(self, forks):
        super().__init__()
        self.effects, self.paid, self.kills_at = [], Counter(), None
        self.at_work = threading.Lock()
        self._forks = forks
        output = [{"type": "message", "content": [{"type": "output_text", "text": "A summary"}]}]
        self.routes = {
            "/v1/chat/completions": self._receiver("draft", completion("Dear customer")),
            "/v1/responses": self._receiver("job", {"id": "job_1"}),
            "/v1/responses/job_1": lambda _: {"status": "completed", "output": output},
            "/has": lambda request: Reply(status=200 if self.has(request.query["key"]) else 404),
            "/count": lambda _: {"sent": sum(name in SENDS for name, _, _ in self.effects)},
            **{f"/{name}": self._receiver(name, {}) for name in ("ok", *SENDS)},
        }

    def has(self, key):
        return any(key == its for _, its, _ in self.effects)

    def _receiver(self, name, reply):
        def receive(request):
            with self.at_work:
                if self.kills_at == name:
                    self.kills_at = None
                    self._forks.kill()  # and the effect happens all the same
                key = request.headers["Idempotency-Key"]
                if name in PAID:
                    self.paid[name] += 1
                elif not (name.endswith(("keyed", "ok")) and self.has(key)):
                    self.effects.append((name, key, request.json["subject" if name == "ok" else "text"]))
            return reply

        return receive


def send_step(desk, name):
    kind, safety = name.split("_")
    text = "{{ steps.ok.value }}"
    given = {"port": str(desk.port), "name": name, "text": text}
    if kind == "notify":
        return {"name": name, "type": kind, "to": name, "text": text}
    send, has = ([sys.executable, "-IS", "client.py", verb, *given.values()] for verb in ("send", "has"))
    settings, verify = {
        "http": ({"url": desk.url(f"/{name}"), "body": {"text": text}}, {"url": desk.url("/has?key={{ key }}")}),
        "command": ({"command": send}, has),
        "python": ({"function": "client:send", "arguments": given}, "client:has"),
    }[kind]
    safe = {"keyed": {"safety": "keyed"}, "verified": {"verify": verify}, "unsafe": {}}[safety]
    return {"name": name, "type": kind, **settings, **safe}


def set_up(project, desk, *, waits=False):
    steps = [
        {"name": "draft", "type": "llm", "prompt": "Answer {{ item.title }}"},
        {"name": "job", "type": "llm", "prompt": "Sum up {{ steps.draft.text }}", "background": True},
        {"name": "file", "type": "write_file", "path": "drafts/{{ item.id }}", "content": "{{ steps.job.text }}"},
        {"name": "ok", "type": "approval", "value": "{{ steps.draft.text }}", "notify": "ok"},
        *(send_step(desk, name) for name in SENDS),
    ]
    if waits:
        pairs = [(step, {"name": f"after_{step['name']}", "type": "wait", "for": "1m"}) for step in steps]
        steps = [step for pair in pairs for step in pair if step["name"] != "after_ok"]
    verify = {"type": "http", "method": "GET", "url": desk.url("/count"), "check": f"result.json.sent == {len(SENDS)}"}
    hooks = {
        name: {"type": "webhook", "url": desk.url(f"/{name}"), "idempotent": name != "notify_unsafe"}
        for name in ("ok", "notify_keyed", "notify_unsafe")
    }
    project.write("client.py", CLIENT)
    start(project, *steps, verify, destinations=hooks)
    project.configure(model={"name": "test-model", "base_url": desk.url("/v1"), "price": {"input": 1, "output": 1}})
    project.apply()


def trap(point, step):
    """What kills the process at this point of this step. During a call, its receiver does."""
    records = (
        f"SELECT 1 FROM llm_calls WHERE step = '{step}' AND status"
        if step in PAID
        else "SELECT 1 FROM actions JOIN workflow_effects ON action_id = actions.id "
        f"WHERE step || '/' LIKE '{step}/%' AND state"
    )
    saved = f"SELECT 1 FROM checkpoints WHERE step IN ('{step}', 'after_{step}') AND reason"
    return {
        "after the intent": {"after": f"{records} IN ('pending', 'started')"},
        "before the call": {"after": f"{records} = 'started'"},
        "during the call": {"at_rename": step == "file"},
        "before the record": {"before": f"{records} IN ('done', 'ok')"},
        "after the checkpoint": {"after": f"{saved} LIKE 'after %'"},
        "while waiting": {"after": f"{saved} = 'paused'"},
    }[point]


def drive(project, desk, forks, unknown, **order):
    """Runs passes until one is killed or the run is done. Between them, a person decides what is asked."""
    for _ in range(6):
        status = forks.run(project, **order)
        project.wait(seconds=61)
        if status == KILLED:
            with desk.at_work:
                return "killed"
        report = project.json("status")
        if report["workflows"]["flow"]["done"]:
            return "done"
        for problem in report["problems"]:
            assert problem["kind"] == "unknown", problem
            unknown += [name for name in EFFECTS if f"step {name}" in problem["message"]]
            project.vedette("resolve", problem["id"], "--sent" if desk.has(problem["id"]) else "--resend")
        if report["workflows"]["flow"]["to_approve"]:
            project.vedette("approve", project.json("approvals")[0]["id"], "--value", "Dear reader")
    raise AssertionError(f"it is stuck: {the_run(project)}")


def outcome(project, desk):
    files = {file.name: file.read_text() for file in (project.folder / "drafts").iterdir()}
    return [(name, text) for name, _, text in desk.effects if name != "ok"], files, the_run(project)["result"]


@pytest.fixture(scope="module")
def forks():
    with Forks() as forks:
        yield forks


@pytest.fixture(scope="module")
def unbroken(forks, tmp_path_factory):
    project = Workspace(tmp_path_factory.mktemp("unbroken"))
    with Desk(forks) as desk:
        set_up(project, desk)
        assert drive(project, desk, forks, [], warm_up=True) == "done"
        sent, files, _ = ending = outcome(project, desk)
    assert (sent, files) == ([(name, "Dear reader") for name in SENDS], {"T1": "A summary"})
    return ending


@pytest.mark.parametrize("point", POINTS)
def test_a_run_that_is_killed_at_each_effect_ends_as_the_unbroken_one(project, forks, unbroken, point):
    unknown = []
    with Desk(forks) as desk:
        set_up(project, desk, waits=point == "while waiting")
        for step in EFFECTS:
            desk.kills_at = step if point == "during the call" else None
            assert drive(project, desk, forks, unknown, **trap(point, step)) == "killed", step
        assert drive(project, desk, forks, unknown) == "done"

    assert outcome(project, desk) == unbroken
    assert [name for name, _, _ in desk.effects].count("ok") == 1
    assert (project.folder / "renames.log").read_text() == "T1\n"
    assert unknown == [name for name in SENDS if name.endswith("unsafe") and point in IN_DOUBT]
    # An answer that never reached the process has to be asked for again. A job is found again once its id is stored.
    lost = {"during the call": ["draft", "job"], "before the record": ["draft"]}.get(point, [])
    assert desk.paid == Counter([*PAID, *lost])

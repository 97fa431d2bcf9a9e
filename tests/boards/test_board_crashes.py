"""Three real workers clear a simulated board, and are killed just after their calls take effect."""

import os
import threading
import time
from collections import Counter
from contextlib import ExitStack, suppress
from datetime import timedelta

import psutil
import pytest

from tests.support.notion import error
from tests.support.notion_board import NotionBoard
from tests.support.processes import Process
from tests.support.server import Reply, Server
from tests.support.workspace import eventually

TASKS = int(os.environ.get("VEDETTE_TEST_BOARD_TASKS", "9"))
IS_FULL_SIZE = TASKS > 9
KILLS_OF_EACH_KIND = max(TASKS // 40, 1)
LAG = 20 if IS_FULL_SIZE else 2  # seconds


class Crew(ExitStack):
    def __init__(self, project):
        super().__init__()
        self.project, self.workers, self.kills = project, [], Counter()
        self._calls = Counter()
        self._turn = threading.Lock()

    def fill(self):
        with self._turn:
            self.workers = [worker for worker in self.workers if worker.popen.poll() is None]
            while len(self.workers) < 3:
                self.workers.append(Process(self.project, "worker", "--no-marts", is_forked=True))
                self.callback(self.workers[-1].kill)

    def strike(self, kind, server):
        """At even intervals, SIGKILL for whoever waits for the server's reply."""
        with self._turn:
            self._calls[kind] += 1
            if self._calls[kind] < (self.kills[kind] + 0.5) * TASKS / KILLS_OF_EACH_KIND:
                return
            for worker in self.workers:
                with suppress(psutil.NoSuchProcess):
                    if worker.is_talking_to(server):
                        worker.kill()
                        self.kills[kind] += 1


def is_refused(number):
    return number % 20 == 7


@pytest.mark.parametrize("project", ["postgresql", *["sqlite"] * IS_FULL_SIZE], indirect=True)
def test_three_workers_with_kills_do_each_task_once(project):
    done = []
    with NotionBoard(project.now) as notion, Server() as receiver, Crew(project) as crew:

        def work(request):  # it honours no key, so a second call would be a second effect
            if is_refused(request.json["task"]):
                return Reply("Not this one", 422)
            done.append(request.json["task"])
            receiver.routes[f"/done/{request.headers['Idempotency-Key']}"] = reply = f"Did {request.json['task']}"
            crew.strike("effect", receiver)
            return reply

        def after_write(_, properties):
            crew.strike("claim" if "RunId" in properties else "ending", notion)
            return error(503, "service_unavailable") if len(notion.writes) % 5 == 0 else None

        receiver.routes["/work"], notion.after_write = work, after_write
        notion.budget, notion.lag = 180, timedelta(seconds=LAG)
        notion.script = [error(429, "rate_limited", retry_after=1)]  # the small form stays within the budget
        for number in range(TASKS):
            notion.add(number, str(number), Priority=["High", "Medium", "Low"][number % 3])
        step = {"type": "http", "url": receiver.url("/work"), "body": {"task": "{{ item.title | int }}"}}
        step |= {"timeout": "5s", "verify": {"url": receiver.url("/done/{{ key }}")}}
        board = notion.source(run="flow", every=f"{LAG}s", page_text=False, retry={"attempts": 2, "wait": "1s"})
        project.configure(lease="10s", boards={"tasks": board}, workflows={"flow": [step]})

        def is_cleared():
            crew.fill()
            is_final = all(notion.shows(number, "Status") in ("Complete", "Failed") for number in range(TASKS))
            return is_final and not project.rows("SELECT 1 FROM board_claims WHERE ended_at IS NULL")

        began = time.monotonic()
        eventually(is_cleared, 300 + 5 * TASKS)
        print(f"{TASKS} tasks in {time.monotonic() - began:.0f} s; kills {crew.kills}; replies {notion.statuses}")

    assert sorted(done) == [number for number in range(TASKS) if not is_refused(number)]
    for number in range(TASKS):
        attempts = ["InProgress", "Todo", "InProgress", "Failed"] if is_refused(number) else ["InProgress", "Complete"]
        assert notion.statuses_written(number) == attempts
        assert notion.shows(number, "Result", "ClaimedBy") == ("" if is_refused(number) else f"Did {number}", "")
    assert project.count("workflow_runs") == TASKS
    assert set(crew.kills) == {"claim", "effect", "ending"}
    assert notion.statuses[429] > 0
    assert notion.statuses[503] > 0

"""A state machine of polls, config edits, crashes, outages and clock moves, judged by what the servers were sent.

VEDETTE_TEST_HISTORIES sets how many histories are tried.
"""

import itertools
import json
import os
import tempfile
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from tests.support.model_server import PATH, ModelServer, error
from tests.support.server import HANG_UP, Server
from tests.support.workspace import TICKETS, Workspace
from vedette.db.database import Database

EDITS = st.lists(st.tuples(st.integers(0, 3), st.sampled_from(["write", "write", "remove"])), min_size=1, max_size=3)


class Crash(BaseException):
    pass


@contextmanager
def dying_after(commits):
    """To the database, a process that commits nothing more is a dead one."""
    write, turns = Database.write, itertools.count()

    @contextmanager
    def write_while_alive(database):
        with write(database) as connection:
            yield connection
            if next(turns) >= commits:
                raise Crash

    with pytest.MonkeyPatch.context() as patch, suppress(Crash):
        patch.setattr(Database, "write", write_while_alive)
        yield


class History(RuleBasedStateMachine):
    """Each title is written once. Ticket 3 never matches, and the others always do."""

    def __init__(self):
        super().__init__()
        self.stack = stack = ExitStack()
        self.project = Workspace(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        self.model = stack.enter_context(ModelServer())
        self.keyed, self.plain = (stack.enter_context(Server(default_status=200)) for _ in range(2))
        self.numbers = itertools.count()
        self.tickets = {"0": "OUTAGE before the first poll", "anchor": "OUTAGE that never changes"}
        self.may_alert, self.must_alert = set(), set()
        self.absences, self.whole_absences = Counter(), Counter()  # by ticket, the passes in a row that lacked it
        self.interruptions, self.has_crashed = 0, False
        self.name, self.watch = "news", {"source": "things", "condition": "It is broken.", "notify": ["keyed", "plain"]}
        self.project.configure(
            model=self.model.config(),
            sources={"things": TICKETS | {"every": "5m"}},
            watches={self.name: self.watch},
            destinations={
                "keyed": {"type": "webhook", "url": self.keyed.url(), "idempotent": True},
                "plain": {"type": "webhook", "url": self.plain.url()},
            },
        )
        self.project.export(*self.tickets.items())
        self.project.run()

    @rule(edits=EDITS)
    def poll(self, edits):
        self.edit_tickets(edits)
        if self.has_crashed:
            self.pass_later()  # which may come too soon for the dead one's leases, if the clock went back
        self.pass_later()
        self.has_crashed = False
        self.must_alert |= self.may_alert & set(self.tickets.values())
        self.whole_absences = Counter({id: self.whole_absences[id] + 1 for id in self.absences})

        mirror = dict(self.project.rows("SELECT external_id, title FROM objects WHERE deleted_at IS NULL"))
        assert self.tickets.items() <= mirror.items()
        assert all(self.whole_absences[id] < 2 for id in mirror)
        deleted = self.project.column("SELECT external_id FROM objects WHERE deleted_at IS NOT NULL")
        assert all(self.absences[id] >= 2 for id in deleted)

    @rule(edits=EDITS, commits=st.sampled_from(range(1, 40)))
    def crash(self, edits, commits):
        self.edit_tickets(edits)
        self.interruptions, self.has_crashed = self.interruptions + 1, True
        self.whole_absences.clear()
        with dying_after(commits):
            self.pass_later()

    @rule(edit=st.sampled_from(["condition", "name", "invalid"]))
    def edit_config(self, edit):
        number = next(self.numbers)
        if edit == "condition":
            self.watch = self.watch | {"condition": f"It is broken in way {number}."}
        elif edit == "name":
            self.name, self.watch = f"news{number}", self.watch | {"renamed_from": self.name}
        else:
            self.project.write("vedette.yaml", "watches: [")
            self.project.run(exits=2)
        self.project.configure(watches={self.name: self.watch})
        self.project.vedette("alerts")

    @rule(minutes=st.sampled_from([-525_600, -90, -2, 3, 90, 10_000]))
    def move_clock(self, minutes):
        self.project.wait(minutes=minutes)

    @rule(is_model_down=st.booleans())
    def drop_replies(self, is_model_down):
        self.keyed.script, self.plain.script = [HANG_UP], [HANG_UP]
        self.model.routes[PATH] = error(503) if is_model_down else self.model.judge
        self.interruptions += 1

    @invariant()
    def nothing_is_told_twice_or_without_cause(self):
        keyed = {request.headers["Idempotency-Key"]: request.json["object"]["title"] for request in self.keyed.requests}
        for titles in (list(keyed.values()), self.titles_at(self.plain)):
            assert len(titles) == len(set(titles))
            assert set(titles) <= self.may_alert

    def teardown(self):
        with self.stack:
            self.keyed.script, self.plain.script, self.model.routes[PATH] = [], [], self.model.judge
            self.project.run(exits=None)
            self.project.wait(days=1)
            self.poll([])
            self.nothing_is_told_twice_or_without_cause()
            in_doubt = self.project.column("SELECT payload FROM actions WHERE state = 'unknown'")
            unknown = [json.loads(payload).get("object", {}).get("title") for payload in in_doubt]
            assert self.must_alert <= set(self.titles_at(self.keyed))
            assert self.must_alert <= {*self.titles_at(self.plain), *unknown}
            assert len(unknown) <= self.interruptions
            assert self.project.count("llm_calls") >= len(self.model.requests)
            answered = self.project.column("SELECT question_hash FROM llm_calls WHERE status = 'ok'")
            assert len(answered) == len(set(answered))

    def edit_tickets(self, edits):
        for number, edit in edits:
            id = str(number)
            if edit == "write":
                self.tickets[id] = f"{'Routine' if number == 3 else 'OUTAGE'} number {next(self.numbers)}"
                self.may_alert |= {self.tickets[id]} if number != 3 else set()
                del self.absences[id], self.whole_absences[id]
            elif self.tickets.pop(id, None):
                self.absences[id] = 0
        self.project.export(*self.tickets.items())

    def pass_later(self):
        self.absences.update(list(self.absences))
        self.project.wait(minutes=10)
        self.project.run(exits=None)

    @staticmethod
    def titles_at(receiver):
        return [alert["object"]["title"] for alert in receiver.posted]


TestHistory = History.TestCase
TestHistory.settings = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("VEDETTE_TEST_HISTORIES", "4")),
    stateful_step_count=10,
    suppress_health_check=list(HealthCheck),
)

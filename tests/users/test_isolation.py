"""Walks every route, page and tool as two members and a viewer. Nobody's answers depend on whether another exists."""

import json
import re
import threading
from collections import Counter
from contextlib import ExitStack, nullcontext

import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.support.inbox import visiting
from tests.users.routes import CHANGES, READS
from tests.users.world import MARKS, World, live
from vedette.web.api.app import api_app
from vedette.web.inbox.server import inbox_app
from vedette.web.mcp.tools import TOOLS

_CHANCE = re.compile(r"[0-9a-f]{12,}\b|\d+ ms\b")  # random ids, and how long a call took
_REFUSALS = {"There is no": 404, "You have no": 404, "A viewer": 403, "Vedette has a fault": 500}
_LOOKED_AT_AGAIN = ["GET /decisions", "GET /operations", "GET /items", "GET /api/v1/watches", "GET /api/v1/health"]


def offered():
    pages = {f"{method} {route.path}" for route in inbox_app(None).routes for method in route.methods - {"HEAD"}}
    api = {f"{method.upper()} {path}" for path, methods in api_app().openapi()["paths"].items() for method in methods}
    return pages | api | {f"GET {api_app().openapi_url}"} | {f"TOOL {name}" for name in TOOLS}


def test_every_route_page_and_tool_is_walked():
    assert offered() == READS.keys() | CHANGES.keys(), "Give it requests in tests/users/routes.py."


class Walker:
    def __init__(self, world, inbox, user):
        self.inbox, self.headers = inbox, {"Authorization": f"Bearer {world.tokens[user]}"}

    def walk(self, routes, things, *, only_naming=False):
        """By route and request: the status, and the answer without what is left to chance."""
        return {
            (route, number): self._answer(route, *json.loads(_filled(json.dumps([ask.path, ask.given]), things)))
            for route, asks in routes.items()
            for number, ask in enumerate(asks)
            if not only_naming or re.search(r"\{\w+\}", json.dumps([ask.path, ask.given]))
        }

    def _answer(self, route, values, given):
        method, path = route.split()
        if method == "TOOL":
            return self._result(path, given)
        how = "params" if method == "GET" else "json" if path.startswith("/api/") else "data"
        answer = self.inbox.request(
            method, path.format(**values), headers=self.headers, follow_redirects=False, **{how: given}
        )
        for thread in threading.enumerate():
            if thread.name.startswith(("trial", "the unsure")):  # work that outlasts its request
                thread.join()
        text = f"{answer.headers.get('location', '')}\n{answer.text}".replace(self.inbox.url, "")
        return answer.status_code, _CHANCE.sub("…", text)

    def _result(self, tool, arguments):
        """With the status that its message stands for."""
        call = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}
        headers = self.headers | {"Accept": "application/json, text/event-stream"}
        result = self.inbox.post("/mcp", json=call, headers=headers).json()["result"]
        text = result["content"][0]["text"].replace(self.inbox.url, "")
        status = next((status for start, status in _REFUSALS.items() if text.startswith(start)), 400)
        return status if result.get("isError") else 200, _CHANCE.sub("…", text)


def _filled(text, things):
    return re.sub(r"\{(\w+)\}", lambda name: things[name[1]], text)


@pytest.fixture
def worlds(request, project, tmp_path, site, receiver, model):
    """The one with Bob, and the one without."""
    with ExitStack() as stack:
        second = request.getfixturevalue("_copy_of_migrated_postgres")() if project.database else nullcontext()
        databases = {("ann", "bob"): project.database, ("ann",): stack.enter_context(second)}
        both = [World(tmp_path / users[-1], url, users, (site, receiver, model)) for users, url in databases.items()]
        live(both, site, receiver, model)
        yield [(world, stack.enter_context(visiting(world))) for world in both]


def differences(one, other):
    """In any order, since what happens at one moment is stored as its threads finish."""

    def lines(status, text):
        return Counter([str(status), *re.split(r'[\n{}\[\]]|(?<=>)|,(?=")', text)])

    pairs = {key: (lines(*one[key]), lines(*other[key])) for key in one}
    return {key: ([*(left - right)], [*(right - left)]) for key, (left, right) in pairs.items() if left != right}


def holding(answers, *marks):
    return {(key, mark) for key, (_, text) in answers.items() for mark in marks if mark in text}


def marks_in(answers):
    return {whose for whose, mark in MARKS.items() if holding(answers, mark)}


def unexpected(answers, expected):
    def fits(status, wanted):
        return status == wanted if wanted else status < 400

    asks = READS | CHANGES
    return {key: answer for key, answer in answers.items() if not fits(answer[0], expected(asks[key[0]][key[1]]))}


def test_nobody_sees_or_changes_anything_of_anothers(worlds):
    (shared, inbox), (alone, _) = worlds
    anns, bobs = [Walker(*each, "ann") for each in worlds], Walker(shared, inbox, "bob")
    of_ann, of_bob = [shared.things_of("ann"), alone.things_of("ann")], shared.things_of("bob")
    hidden = [MARKS["config"], "secret-token", str(shared.folder), "web/", "ann/", "bob/"]
    seen_by_bob = bobs.walk(READS, of_bob)
    assert holding(seen_by_bob, MARKS["ann"], *hidden) == set()
    assert marks_in(seen_by_bob) == {"bob", "before"}

    # A viewer sees the config's watches, and can do nothing.
    veras = [Walker(*each, "vera") for each in worlds]
    seen = [vera.walk(READS, of_bob) for vera in veras]
    assert differences(*seen) == {}
    assert marks_in(seen[0]) - {"bob"} == {"config"}  # an error repeats the name that was asked for
    assert holding(seen[0], "web/", "ann/", "bob/") == set()
    buttons = {
        node.text() for _, text in seen[0].values() for node in LexborHTMLParser(text).css("[method=post] button")
    }
    assert buttons == {"Sign out"}
    refused = veras[0].walk(CHANGES, of_bob | {"watch": "news", "destination": "hook"})
    others = {route: status for (route, _), (status, _) in refused.items() if status != 403}
    assert others == {"POST /sign-in": 401, "POST /sign-out": 303, "DELETE /api/v1/trials/{id}": 404}  # Bob's trial

    # Bob's things are as unknown to Ann as if he had never come.
    seen = [
        ann.walk(READS | CHANGES, of_bob | {"shared_item": own["shared_item"]}, only_naming=True)
        for ann, own in zip(anns, of_ann, strict=True)
    ]
    assert differences(*seen) == {}
    assert unexpected(seen[0], lambda ask: ask.foreign) == {}

    for routes in (READS, CHANGES, {route: READS[route] for route in _LOOKED_AT_AGAIN}):
        seen = [ann.walk(routes, own) for ann, own in zip(anns, of_ann, strict=True)]
        assert unexpected(seen[0], lambda ask: ask.own) == {}
        assert differences(*seen) == {}
        assert holding(seen[0], MARKS["bob"], MARKS["before"], *hidden) == set()
    assert differences(seen_by_bob, bobs.walk(READS, of_bob)) == {}

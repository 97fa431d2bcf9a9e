"""The project of the upgrade test and all that it talks to. The released code imports this too, to record its state.

Stored scopes and hashes hold addresses, so those must not hold a port: one loopback server is the proxy for them all.
"""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.support.feeds import entry, rss
from tests.support.model_server import ModelServer, completion
from tests.support.server import Reply

RECORDED_AT = "2026-12-01T09:00:00+00:00"
SOURCES = {
    "files": {"type": "files", "path": "exports/*.csv"},
    "feed": {"type": "feed", "urls": ["http://news.test/feed?token=made-up-token&lang=en"]},
    "members": {"type": "feed", "urls": ["http://news.test/members?pass=made-up-password"]},
    "page": {"type": "page", "urls": ["http://shop.test/status"]},
    "list": {"type": "page", "urls": ["http://shop.test/list"], "items": "li"},
    "rest": {"type": "rest", "url": "http://api.test/orders", "auth": {"token": "made-up-key"}},
    "sql": {"type": "sql", "url": "sqlite:///stock.db", "query": "SELECT * FROM stock"},
}
WATCHES = {
    name: {"source": name, "condition": f"Something is broken in the {name}.", "notify": "hook"} for name in SOURCES
}
STEPS = [
    {"name": "draft", "type": "llm", "prompt": "Answer {{ item.title }}"},
    {"name": "ask", "type": "approval", "value": "{{ steps.draft.text }}"},
    {"name": "send", "type": "http", "url": "http://desk.test/reply", "body": {"text": "{{ steps.ask.value }}"}},
]
CONFIG = {
    "model": {"name": "test-model", "base_url": "http://model.test/v1", "price": {"input": 1, "output": 10}},
    "sources": SOURCES,
    "watches": WATCHES
    | {
        "reply": {"source": "files", "where": "item.id == 'sent'", "changes": "created", "run": "reply"},
        "paused": {"source": "rest", "notify": "hook"},
    },
    "destinations": {name: {"type": "webhook", "url": f"http://desk.test/{name}"} for name in ("hook", "digest")},
    "briefings": {"weekly": {"cron": "0 8 * * 1", "notify": "digest"}},
    "workflows": {"reply": {"steps": STEPS}},
}


class World:
    def __init__(self, project, server):
        self.project, self.server = project, server
        self.titles = {name: {} for name in SOURCES}  # by id
        self.refusals = {}  # by an item's id: how the receiver answers its alert
        self.is_model_down = False
        server.routes |= {
            "http://model.test/v1/chat/completions": self._answer,
            "http://news.test/feed": lambda _: self._feed("feed"),
            "http://news.test/members": lambda _: self._feed("members"),
            "http://shop.test/status": lambda _: self._html("page", "<p>{1}</p>"),
            "http://shop.test/list": lambda _: self._html("list", '<li><a href="/{0}">{1}</a></li>'),
            "http://api.test/orders": lambda _: [self._record(*each) for each in self.titles["rest"].items()],
            "http://desk.test/hook": lambda request: self.refusals.get(request.json["object"]["id"], Reply()),
            "http://desk.test/digest": Reply(),
            "http://desk.test/reply": Reply(),
        }

    def put(self, key, title, sources=SOURCES):
        """Adds an item to each source, or changes it."""
        for name in sources:
            self.titles[name][key] = f"{title} ({name})"
        # Values whose reading a later release may refine.
        rows = [
            [*each, "3/17/2026", "2026-03-04 09:30:00", "8.025E+01", "007"] for each in self.titles["files"].items()
        ]
        self.project.export(*rows, columns=("id", "title", "opened", "seen", "amount", "code"))
        with closing(sqlite3.connect(self.project.folder / "stock.db")) as stock, stock:
            stock.execute("CREATE TABLE IF NOT EXISTS stock (id PRIMARY KEY, title, price, seen)")
            stock.executemany("REPLACE INTO stock VALUES (?, ?, 2.50, '2026-03-04 09:30')", self.titles["sql"].items())

    def sent_to(self, path):
        return [request.json for request in self.server.requests if request.path.endswith(path)]

    @property
    def questions(self):
        return [body["messages"][-1]["content"] for body in self.sent_to("/chat/completions")]

    def _answer(self, request):
        if self.is_model_down:
            return Reply(status=503)
        return self.server.judge(request) if "response_format" in request.json else completion("A draft")

    def _feed(self, name):
        dated = {"pubDate": "Mon, 30 Nov 2026 12:00:00 CEST"}
        return rss(*(entry(key, f"http://news.test/{key}", text, **dated) for key, text in self.titles[name].items()))

    def _html(self, name, part):
        body = "".join(part.format(*each) for each in self.titles[name].items())
        return Reply(f"<title>Shop</title><ul>{body}</ul>", headers={"Content-Type": "text/html"})

    def _record(self, key, title):
        return {"id": key, "title": title, "total": 12.5, "at": "2026-03-04T09:30:00Z", "buyer": {"tier": "gold"}}


@contextmanager
def world_of(project):
    with ModelServer() as server, pytest.MonkeyPatch.context() as patch:
        for name in ("http_proxy", "HTTP_PROXY"):
            patch.setenv(name, server.url(""))
        for name in ("no_proxy", "NO_PROXY"):
            patch.delenv(name, raising=False)
        project.set_time(RECORDED_AT)
        if project.database:
            patch.setenv("STATE_DATABASE", project.database)
            project.database = "${STATE_DATABASE}"
        project.configure(**CONFIG)
        yield World(project, server)


def history(world):
    """Changes the sources step by step, and yields each step's name for the recording to run a pass."""
    world.put("old", "An OUTAGE of long ago")
    world.put("forgotten", "A private OUTAGE", ["files"])
    yield "baseline"
    world.put("sent", "An OUTAGE that was told")
    world.put("calm", "All is calm", ["files"])
    yield "sent"
    world.put("unknown", "An OUTAGE that may have been told", ["files"])
    yield "unknown"
    world.put("unsent", "An OUTAGE that was not told", ["files"])
    yield "unsent"
    world.put("unjudged", "An OUTAGE that was not judged")
    yield "unjudged"

from contextlib import contextmanager

from tests.contracts.sources.world import BaseWorld
from tests.support.notion import Notion, error
from tests.support.server import HANG_UP


class World(BaseWorld):
    deletes = True

    def __init__(self, project, fixture):
        super().__init__(project, fixture)
        self.notion = Notion(project.now)
        self.notion.page_size = 2
        self.notion.start()
        fixture("request").addfinalizer(self.notion.stop)
        self.config = self.notion.source()

    def put(self, number, text):
        self.notion.put(number, text)

    def remove(self, number):
        self.notion.trash(number)

    @contextmanager
    def answering(self, fault):
        self.notion.interfere = fault
        yield lambda: len(self.notion.requests)
        self.notion.interfere = lambda _: None

    def failing_midway(self):
        return self.answering(lambda request: b"start_cursor" in request.body and HANG_UP)

    def rate_limiting(self, seconds):
        return self.answering(lambda _: error(429, "rate_limited", retry_after=seconds))

    def refusing_credentials(self):
        return self.answering(lambda _: error(401, "unauthorized", "API token is invalid."))

    def listing_nothing(self):
        nothing = {"object": "list", "results": [], "has_more": False, "next_cursor": None}
        return self.answering(lambda request: "/query" in request.path and nothing)

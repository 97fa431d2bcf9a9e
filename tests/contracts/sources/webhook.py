from contextlib import ExitStack

import pytest

from tests.contracts.sources.world import BaseWorld
from tests.support.hooks import PUSHED, listening


class World(BaseWorld):
    """There is no baseline: what is old here was pushed before the watch was added."""

    config = PUSHED

    def __init__(self, project, fixture):
        super().__init__(project, fixture)
        project.configure(sources={"things": PUSHED})
        stack = ExitStack()
        fixture("request").addfinalizer(stack.close)
        self.endpoint = stack.enter_context(listening(project))

    def put(self, number, text):
        self.endpoint.send({"id": number, "title": text})
        if "watches" not in self.project.config:
            self.project.run()

    def remove(self, number):
        """The sender says nothing of it."""

    def failing_midway(self):
        pytest.skip("this kind of source has no listing")

    def refusing_credentials(self):
        pytest.skip("this kind of source sends no credentials")

    def listing_nothing(self):
        pytest.skip("this kind of source has no listing")

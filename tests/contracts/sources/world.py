"""What the contract suite needs of a source's outside world. Each module beside this one has a `World`."""

from contextlib import contextmanager

import pytest

from tests.support.server import Reply


class BaseWorld:
    config = None  # the source's entry in vedette.yaml
    edits = True  # whether an object can change
    deletes = False  # whether a complete listing finds a deletion

    def __init__(self, project, fixture):
        self.project = project
        self.fixture = fixture  # gives any pytest fixture by name

    def put(self, number, text):
        """Creates or changes an object, so that its title or body holds the text."""
        raise NotImplementedError

    def remove(self, number):
        raise NotImplementedError

    # Each of these is a context manager, and the world is well again after it.

    def failing_midway(self):
        """A listing starts and then breaks off."""
        raise NotImplementedError

    def listing_nothing(self):
        """The objects are still there, but a listing succeeds without them."""
        raise NotImplementedError

    def rate_limiting(self, seconds):
        """Gives a function that counts the requests so far."""
        pytest.skip("this kind of source has no rate limit")

    def refusing_credentials(self):
        pytest.skip("this kind of source has no credentials")


class HttpWorld(BaseWorld):
    """A world behind the `site` fixture, which answers any path in `paths` with `answer`."""

    paths = ()

    def __init__(self, project, fixture):
        super().__init__(project, fixture)
        self.site = fixture("site")
        self.texts = {}
        self._fault = None
        self.site.routes |= dict.fromkeys(self.paths, lambda request: (self._fault or self.answer)(request))

    def put(self, number, text):
        self.texts[number] = text

    def remove(self, number):
        del self.texts[number]

    def answer(self, request):
        raise NotImplementedError

    @contextmanager
    def answering(self, fault):
        self._fault = fault
        yield lambda: len(self.site.requests)
        self._fault = None

    @contextmanager
    def listing_nothing(self):
        texts, self.texts = self.texts, {}
        yield
        self.texts = texts

    def rate_limiting(self, seconds):
        return self.answering(lambda _: Reply(status=429, headers={"Retry-After": seconds}))

    def refusing_credentials(self):
        return self.answering(lambda _: Reply(status=401))

"""Members who set things up through the store, in a project that lets them reach loopback."""

from contextlib import contextmanager

import pytest

from vedette.config.load import load_config
from vedette.db.members import entries_of
from vedette.engine.startup import open_project
from vedette.members.store import put_entry, remove_entry


class Member:
    def __init__(self, workspace, name, receiver):
        self.workspace, self.name, self.receiver = workspace, name, receiver

    @contextmanager
    def editing(self):
        file = load_config(self.workspace.path)
        with open_project(file, self.workspace.now) as project, project.write() as connection:
            yield connection, project

    def entries(self, section=None):
        with self.editing() as (connection, project):
            return {each.name: each for each in entries_of(connection, project.file, self.name, section)}

    def put(self, section, name, **settings):
        """Makes it, or replaces it."""
        with self.editing() as (connection, project):
            known = {each.name: each.revision for each in entries_of(connection, project.file, self.name, section)}
            return put_entry(connection, project, self.name, section, name, settings, known.get(name))

    def remove(self, section, name):
        with self.editing() as (connection, project):
            return remove_entry(connection, project, self.name, section, name)

    def watch(self, url, name="news", source=(), **settings):
        """It tells a webhook of the member's own."""
        if "notify" not in settings:
            self.put("destinations", "hook", type="webhook", url=self.receiver.url(f"/{self.name}"))
        written = {"type": "page", "urls": [url]} if url else {}
        return self.put("watches", name, **{"source": written | dict(source), "notify": ["hook"], **settings})

    @property
    def heard(self):
        return [request.json for request in self.receiver.requests if request.path == f"/{self.name}"]

    @property
    def diffs(self):
        return [alert["diff"] for alert in self.heard]


@pytest.fixture
def member(project, receiver):
    project.configure(members={"allow_private": True})
    return lambda name: Member(project, name, receiver)


@pytest.fixture
def ann(member):
    return member("ann")


@pytest.fixture
def bob(member):
    return member("bob")


class Shop:
    """A page whose price a test sets."""

    def __init__(self, site):
        self.site, self.url = site, site.url("/shop")
        self.price(10)

    def price(self, dollars):
        self.site.routes["/shop"] = f"<html><body><main><p>The plan costs ${dollars}</p></main></body></html>"

    @property
    def fetches(self):
        return sum(request.path.startswith("/shop") for request in self.site.requests)


@pytest.fixture
def shop(site):
    return Shop(site)


def step(old, new):
    return f"- The plan costs ${old}\n+ The plan costs ${new}"

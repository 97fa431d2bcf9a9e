"""Polls that the first release stored under an address with a credential carry on."""

import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from tests.support.searching import places_of
from tests.upgrade.addresses import DUMP, FIRST_TOKEN, configure, serve


@pytest.fixture
def poll(project, site, monkeypatch):
    """Gives the watches that alerted. With PostgreSQL, the state moves there first."""
    with closing(sqlite3.connect(project.write(".vedette/vedette.db", ""))) as database:
        database.executescript(DUMP.read_text("utf-8"))
        (recorded_at,) = database.execute("SELECT max(finished_at) FROM poll_runs").fetchone()
    project.set_time(f"{recorded_at}+00:00")
    monkeypatch.setenv("http_proxy", site.url())
    monkeypatch.setenv("no_proxy", "")

    def poll(newest, token):
        monkeypatch.setenv("T", f"{token}v")
        configure(project, token)
        serve(site, newest, "new")
        project.wait(minutes=20)
        project.sync()
        return Counter(project.column("SELECT watch FROM evaluations"))

    return poll


@pytest.mark.parametrize("token", [FIRST_TOKEN, "Second0token1a2b3c"], ids=["same token", "replaced on upgrading"])
def test_each_poll_keeps_its_objects_and_loses_the_credential(poll, project, token):
    alerts = poll(4, token)
    each_once = Counter([*project.config["watches"], "pair"])
    if token != FIRST_TOKEN:
        # A listing's earlier credential is in no scope, so nothing tells this from another edit of its address.
        for counts in (alerts, each_once):
            del counts["rest_url"], counts["rest_params"]
    assert alerts == each_once
    assert project.count("polls") == len(project.config["sources"]) + 2
    if token == FIRST_TOKEN:
        assert {place for place in places_of(project, "Pl4nt") if not place.startswith(".vedette")} == set()
        assert poll(5, "Third0token4d5e6f") == each_once + each_once

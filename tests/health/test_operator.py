"""The operator hears once of what is broken, and once of its recovery."""

import pytest

from tests.support.feeds import feed_source, numbered
from tests.support.model_server import PATH, error
from tests.support.server import HANG_UP, Reply, Server


@pytest.fixture
def operator():
    with Server(default_status=200) as server:
        yield server


def start(project, site, receiver, operator, source=None, **settings):
    site.routes["/feed"] = numbered(1)
    project.watch(feed_source(site, **source or {}), receiver, **settings)
    destinations = project.config["destinations"] | {"ops": {"type": "webhook", "url": operator.url()}}
    project.configure(operator="ops", destinations=destinations)
    project.sync()


def heard(operator):
    return [(len(notice["broken"]), len(notice["recovered"])) for notice in operator.posted]


def test_a_source_that_fails_for_a_day(project, site, receiver, operator):
    start(project, site, receiver, operator)
    site.routes["/feed"] = Reply(status=500)
    for _ in range(6):
        project.wait(hours=4)
        project.run(exits=1)
    assert heard(operator) == [(1, 0)]
    assert "500" in operator.posted[0]["broken"][0]["message"]
    site.routes["/feed"] = numbered(1)
    project.sync()
    project.sync()
    assert (heard(operator), receiver.posted) == ([(1, 0), (0, 1)], [])


def test_a_passing_failure_is_told_only_if_the_next_try_is_far_off(sqlite_project, site, receiver, operator):
    for every, notices in (("5m", []), ("1d", [(1, 0), (0, 1)])):
        start(sqlite_project, site, receiver, operator, {"every": every})
        site.script = [Reply(status=500)]
        sqlite_project.sync(exits=1)
        sqlite_project.sync()
        assert heard(operator) == notices


def test_a_removed_source_has_not_recovered(sqlite_project, site, receiver, operator):
    start(sqlite_project, site, receiver, operator)
    site.routes["/feed"] = Reply(status=410)
    sqlite_project.sync(exits=1)
    sqlite_project.configure(sources={}, watches={})
    sqlite_project.sync()
    assert heard(operator) == [(1, 0)]


def test_each_unknown_send_is_told_and_a_dead_destination_once(project, site, receiver, operator):
    start(project, site, receiver, operator)
    for newest, answer in enumerate([HANG_UP, HANG_UP, Reply(status=404), Reply(status=404)], start=2):
        site.routes["/feed"], receiver.script = numbered(*range(1, newest + 1)), [answer]
        project.sync(exits=1)
    assert heard(operator) == [(1, 0)] * 3
    project.vedette("retry")
    for problem in project.json("status")["problems"]:
        if problem["kind"] == "unknown":
            project.vedette("resolve", problem["id"], "--sent")
    project.sync()
    assert heard(operator)[3:] == [(0, 1)]


def test_a_model_that_stays_down(sqlite_project, site, receiver, operator, model):
    start(sqlite_project, site, receiver, operator, model=model)
    site.routes["/feed"], model.routes[PATH] = numbered(1, 2), error(503)
    for _ in range(4):
        sqlite_project.sync(exits=1)
    model.routes[PATH] = model.judge
    sqlite_project.sync()
    assert heard(operator) == [(1, 0), (0, 1)]


def test_a_source_that_stays_unchanged_too_long(project, site, receiver, operator):
    start(project, site, receiver, operator, {"expect_change_within": "2d"})
    project.wait(days=1)
    project.run()
    for _ in range(2):
        project.wait(days=1, hours=1)
        assert "expect_change_within" in project.run(exits=1)
    site.routes["/feed"] = numbered(1, 2)
    project.sync()
    assert heard(operator) == [(1, 0), (0, 1)]


def test_a_notice_that_fails_is_shown_and_causes_no_other(sqlite_project, site, receiver, operator):
    start(sqlite_project, site, receiver, operator)
    site.routes["/feed"], operator.script = Reply(status=410), [Reply(status=429)]
    assert "1 notice to ops unsent" in sqlite_project.sync(exits=1)
    sqlite_project.sync(exits=1)
    sqlite_project.sync(exits=1)
    assert [notice["id"] for notice in operator.posted] == [operator.posted[0]["id"]] * 2

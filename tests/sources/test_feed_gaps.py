"""A feed that shares no entry with its last fetch."""

import pytest

from tests.support.feeds import entry, feed_source, numbered, rss
from tests.support.inbox import visiting


@pytest.fixture
def heard_after(sqlite_project, site, receiver):
    sqlite_project.watch(feed_source(site))
    sqlite_project.configure(operator="ops", destinations={"ops": {"type": "webhook", "url": receiver.url()}})

    def heard_after(*feeds):
        for feed in feeds:
            site.routes["/feed"] = feed
            sqlite_project.sync(exits=None)
        return [(len(notice["broken"]), len(notice["recovered"])) for notice in receiver.posted]

    return heard_after


def test_a_gap_is_a_problem_until_it_is_acknowledged(heard_after, sqlite_project, receiver):
    assert heard_after(numbered(1, 2), numbered(5, 6)) == [(1, 0)]
    assert "shares no entry" in receiver.posted[0]["broken"][0]["message"]
    assert heard_after(numbered(5, 6), numbered(8, 9), numbered(9, 10), numbered(10, 11)) == [(1, 0)]
    assert "vedette acknowledge things" in sqlite_project.vedette("status", exits=1).output
    assert "Did you mean `things`" in sqlite_project.vedette("acknowledge", "thing", exits=2).output
    assert len(sqlite_project.json("acknowledge", "things", exits=0)["acknowledged"]) == 1
    assert heard_after(numbered(11, 12)) == [(1, 0), (0, 1)]
    assert (sqlite_project.problems(), len(sqlite_project.alerts())) == ([], 7)
    assert heard_after(numbered(20)) == [(1, 0), (0, 1), (1, 0)]


def test_the_inbox_acknowledges_a_gap(heard_after, sqlite_project):
    heard_after(numbered(1), numbered(2))
    with visiting(sqlite_project) as inbox:
        assert inbox.open("/operations").press("Acknowledge").texts("#stuck p") == ["Nothing is stuck."]
    assert sqlite_project.problems() == []


def test_a_gap_is_forgotten_after_a_week(heard_after, sqlite_project):
    heard_after(numbered(1), numbered(2), numbered(2, 3))
    sqlite_project.wait(days=6, hours=23)
    assert "shares no entry" in sqlite_project.run(exits=1)
    sqlite_project.wait(hours=2)
    sqlite_project.run(exits=0)


def test_an_empty_feed_is_no_gap(heard_after):
    assert heard_after(numbered(1), numbered(), numbered(2)) == []


def test_new_ids_for_the_same_entries_are_no_gap(heard_after):
    assert heard_after(*(rss(entry(guid, "https://example.com/1")) for guid in "ab")) == []

"""Listings that are too large for a rate limit, and an API that suddenly lists nothing."""

import pytest

from tests.support.dovecot import mail
from tests.support.notion import Notion, error
from tests.support.server import Reply
from vedette.sources.imap import source as imap
from vedette.sources.rest import api

KEY = "hunter2-key"


class Limited:
    """An API of one row a page, which refuses every third request."""

    def __init__(self, project, site):
        self.project, self.site, self.wait, self.expired = project, site, 600, False
        self.rows = [{"id": number, "title": "old", "at": "2020-01-01T00:00:00Z"} for number in range(5)]
        site.routes["/api"] = self.answer

    def watch(self, **settings):
        source = {"type": "rest", "url": self.site.url("/api"), "auth": {"token": KEY, "param": "key"}, **settings}
        self.project.watch(source, changes=["created", "updated", "deleted"])

    def answer(self, request):
        start = int(request.query.get("from", 0))
        if self.wait and len(self.site.requests) % 3 == 0:
            return Reply(status=429, headers={"Retry-After": self.wait})
        if request.query.get("key") != KEY or (start and self.expired):
            return Reply(status=400)
        rows = [row for row in self.rows if row["at"] >= request.query.get("since", "")]
        link = {"Link": f'</api?from={start + 1}&key={KEY}>; rel="next"'} if rows[start + 1 :] else {}
        return Reply(rows[start:][:1], headers=link)

    def polls(self, *exits):
        for status in exits:
            self.project.wait(minutes=11)
            self.project.sync(status)


@pytest.fixture
def limited(sqlite_project, site):
    return Limited(sqlite_project, site)


@pytest.mark.parametrize("paging", [{"by": "link"}, {"by": "offset", "param": "from"}], ids=["link", "offset"])
def test_a_rest_baseline_goes_on_and_misses_no_change_made_meanwhile(limited, paging):
    limited.watch(paging=paging, params={"since": "{since}"}, updated_at="at", list_every="1d")
    limited.polls(1)
    assert KEY not in str(limited.project.rows("SELECT cursor FROM polls"))
    limited.rows[0] |= {"title": "new", "at": limited.project.now().isoformat()}
    limited.project.wait(hours=1)
    limited.rows[4]["at"] = limited.project.now().isoformat()
    limited.polls(1, 0)
    assert (limited.project.count("objects"), limited.project.alerts()) == (5, [])
    limited.wait = 0
    limited.polls(0, 0)
    assert limited.project.alerts() == [("0", "updated")]


def test_a_rest_baseline_starts_again_if_its_place_has_expired(limited):
    limited.watch()
    limited.polls(1)
    limited.wait, limited.expired = 0, True
    limited.polls(1)
    limited.expired = False
    limited.site.requests.clear()
    limited.polls(0, 0)
    assert (len(limited.site.requests), limited.project.alerts()) == (10, [])


def test_a_rest_listing_waits_out_a_short_limit(limited, monkeypatch):
    monkeypatch.setattr(api, "sleep", (slept := []).append)
    limited.wait = 20
    limited.watch()
    limited.polls(0)
    assert (limited.project.count("objects"), slept) == (5, [20, 20])


@pytest.mark.parametrize(("stored", "deleted"), [(2, 2), (3, 0)])
def test_an_empty_listing_deletes_only_a_few(limited, stored, deleted):
    project, routes = limited.project, limited.site.routes
    limited.watch(list_every="1h")
    routes["/api"] = [{"id": number} for number in range(stored)]
    limited.polls(0)
    routes["/api"] = Reply([])
    exits = 0 if deleted else 1
    limited.polls(exits, exits, exits)
    assert len(project.alerts()) == deleted
    assert ("lists nothing" in project.vedette("status", exits=exits).output) == (not deleted)
    routes["/api"] = [{"id": "new"}]
    limited.polls(0, 0)
    assert len(project.alerts()) == stored + 1


def test_a_notion_baseline_goes_on_and_misses_no_change_made_meanwhile(sqlite_project):
    project = sqlite_project
    with Notion(project.now) as notion:
        notion.page_size = 2
        for number in range(7):
            notion.put(number, "old")
            project.wait(minutes=10)
        notion.interfere = lambda _: len(notion.requests) % 4 == 0 and error(429, "rate_limited", retry_after=600)
        project.watch(notion.source(), changes=["created", "updated", "deleted"])
        project.sync(exits=1)
        edited = notion.put(0, "new")
        project.wait(minutes=30)
        project.sync()
        assert (project.count("objects"), project.alerts()) == (7, [])
        notion.interfere = lambda _: None
        project.sync()
        assert project.alerts() == [(edited, "updated")]


def test_a_mailbox_s_baseline_does_not_download_stored_mail_again(
    sqlite_project, imap_account, imap_relay, monkeypatch
):
    monkeypatch.setattr(imap, "_PAGE_SIZE", 1)
    for subject in "abc":
        imap_account.add(mail(subject))
    sqlite_project.watch(imap_account.source(port=imap_relay.port, tls="none"))
    imap_relay.goes_down_at = b"FETCH 3 "
    sqlite_project.sync(exits=1)
    imap_relay.reset()
    sqlite_project.sync()
    assert (imap_relay.asked.count(b"BODY.PEEK"), sqlite_project.count("objects")) == (1, 3)
    assert sqlite_project.alerts() == []

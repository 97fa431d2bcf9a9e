"""`follow: true`, for feeds and for lists in pages."""

import pytest

from tests.support.feeds import entry, feed_source, rss
from tests.support.model_server import PATH, error
from tests.support.pages import WatchedPage, page_source, pdf, typed
from tests.support.server import Reply, Server
from vedette.core.text import digest
from vedette.net import private
from vedette.sources.web import follow

ARTICLE = "<nav>Menu</nav><article>The whole story</article>"
FULL = "Teaser\n\nThe whole story"


class Listing(WatchedPage):
    def __init__(self, kind, *parts):
        super().__init__(*parts)
        self.kind = kind

    def watch(self, existing=None, **settings):
        settings = {"follow": True, "headers": {"Authorization": "Bearer hush-hush"}, **settings}
        feed, page = feed_source(self.site, "/page", **settings), page_source(self.site, items="li", **settings)
        self.project.watch(feed if self.kind == "feed" else page, self.receiver, existing=existing)
        return self

    def lists(self, *links, text="Teaser", guid="g"):
        """Polls a listing of an old entry and these, on a server that honours validators."""
        links = ["/old", *links]
        if self.kind == "feed":
            body = rss(*(entry(guid + link, link, text=text if link != "/old" else "Old") for link in links))
        else:
            body = "".join(f'<li><a href="{link}">{text if link != "/old" else "Old"}</a>' for link in links)
        tag = digest(str(body))
        self.shows(
            lambda r: Reply(status=304) if r.headers["If-None-Match"] == tag else Reply(body, 200, {"ETag": tag})
        )

    @property
    def followed(self):
        return [request.path for request in self.site.requests if request.path != "/page"]

    @property
    def warnings(self):
        return self.project.vedette("status", exits=None).output


@pytest.fixture
def feed(sqlite_project, site, receiver):
    site.routes["/a"] = ARTICLE
    return Listing("feed", sqlite_project, site, receiver).watch()


@pytest.fixture(params=["feed", "page"])
def listing(request, feed):
    feed.kind = request.param
    return feed.watch()


def test_only_new_entries_are_followed_and_only_once(listing, site):
    site.routes["/b.pdf"] = pdf("The report")
    listing.lists()
    listing.lists("/a")
    listing.lists("/a", "/b.pdf")
    listing.lists("/b.pdf", "/a")
    teaser = "Teaser [file: b.pdf]" if listing.kind == "page" else "Teaser"
    assert listing.told == [("created", FULL), ("created", f"{teaser}\n\nThe report")]
    assert listing.followed == ["/a", "/b.pdf"]


def test_a_reworded_teaser_or_a_new_guid_keeps_the_article(project, site, receiver):
    site.routes["/a"] = ARTICLE
    feed = Listing("feed", project, site, receiver).watch()
    feed.lists()
    feed.lists("/a")
    feed.lists("/a", guid="other")
    feed.lists("/a", guid="other", text="Better")
    assert feed.told == [("created", FULL), ("updated", "Better\n\nThe whole story")]
    assert feed.followed == ["/a"]


def test_turning_it_off_or_on_alerts_nobody(listing):
    listing.lists()
    listing.lists("/a")
    listing.watch(follow=False).lists("/a")
    listing.watch().lists("/a")
    assert (listing.told, listing.followed) == ([("created", FULL)], ["/a"])


def test_a_baseline_that_is_judged_is_followed(feed):
    feed.watch(existing="judge").lists("/a")
    assert ("created", FULL) in feed.told


@pytest.mark.parametrize("later", [("/down", "/a"), ("/a",)], ids=["still listed", "no longer listed"])
def test_a_failing_link_holds_up_nothing_and_is_read_later(listing, site, later):
    site.routes["/down"] = Reply(status=500)
    listing.lists()
    listing.lists("/down", "/a")
    assert sorted(listing.told) == [("created", "Teaser"), ("created", FULL)]
    assert "500" in listing.warnings
    site.routes["/down"] = ARTICLE
    listing.lists(*later)
    listing.lists("/down", "/a")
    assert len(listing.told) == 2
    assert [item.body for item in listing.project.items() if item.body != "Old"] == [FULL] * 2


def test_a_late_article_is_new_to_a_watch_that_the_teaser_did_not_match(listing, site):
    listing.project.config["watches"]["news"] |= {"where": 'item.body.contains("story")', "changes": "created"}
    listing.project.configure()
    listing.lists()
    listing.lists("/late")
    assert listing.told == []
    site.routes["/late"] = ARTICLE
    listing.lists("/late")
    assert listing.told == [("created", FULL)]


def test_a_dead_link_is_given_up_and_its_entry_says_why(feed):
    feed.lists()
    for _ in range(7):
        feed.lists("/dead")
        feed.project.wait(hours=7)
    assert (feed.followed, feed.told) == (["/dead"] * 5, [("created", "Teaser")])
    assert "404" in feed.project.item("g/dead")["follow_error"]


def test_a_host_that_asks_for_a_rest_gets_it(feed, site):
    site.routes["/busy"] = Reply(status=429, headers={"Retry-After": 600})
    feed.lists()
    feed.lists("/busy", "/a")
    feed.lists("/busy", "/a")
    assert (feed.followed, len(feed.told)) == (["/busy"], 2)
    feed.project.wait(minutes=11)
    feed.lists("/busy", "/a")
    assert (feed.followed, len(feed.told)) == (["/busy", "/a", "/busy"], 2)


def test_links_past_the_time_of_a_poll_are_read_in_the_next(feed, monkeypatch):
    feed.lists()
    with monkeypatch.context() as patch:
        patch.setattr(follow, "SECONDS_PER_POLL", 0)
        feed.lists("/a")
    feed.lists("/a")
    assert feed.project.item("g/a")["body"] == FULL


def test_odd_links_cost_only_their_own_articles(feed, site, receiver):
    site.routes |= {"/big": "x" * 300_000, "/long": "y" * 150_000, "/mp3": typed(b"ID3", "audio/mpeg")}
    site.routes |= {"/gone": Reply(status=410), "/bad.pdf": b"%PDF-1.7 junk"}
    feed.watch(max_size="200KB").lists()
    feed.lists("/big", "/long", "/mp3", "/gone", "/bad.pdf", "file:///absent", "http://[", "/a")
    problems = {alert["object"]["id"]: alert["item"]["follow_error"] for alert in receiver.posted}
    causes = {"g/big": "max_size", "g/mp3": "audio/mpeg", "g/gone": "410", "g/bad.pdf": "damaged"}
    assert all(cause in problems[name] for name, cause in causes.items())
    assert (len(problems), problems["g/a"]) == (8, None)
    assert len(feed.project.item("g/long")["body"]) == len("Teaser\n\n…") + follow.LONGEST_ARTICLE


def test_a_link_cannot_lead_to_a_private_address(listing, site, monkeypatch):
    monkeypatch.setattr(private, "resolve", lambda host: ["127.0.0.1"])
    with Server() as inner:
        inner.routes["/"] = ARTICLE
        site.routes["/hop"] = Reply(status=302, headers={"Location": inner.url()})
        listing.lists()
        listing.lists(inner.url(), f"http://localhost:{inner.port}/", "/hop")
        assert (inner.requests, listing.told) == ([], [("created", "Teaser")] * 3)
        assert "allow_private" in listing.warnings

        listing.watch(allow_private=True).lists(inner.url())
        assert [item.body for item in listing.project.items() if item.body != "Old"] == [FULL] * 3
        assert [request.headers["Authorization"] for request in inner.requests] == [None] * 3


def test_a_late_article_alerts_once_for_a_watch_that_had_not_decided(feed, site, model, receiver):
    feed.project.watch(feed.project.config["sources"]["things"], receiver, model)
    feed.lists()
    model.routes[PATH] = error(503)
    site.routes["/page"] = rss(entry("g/late", "/late", text="OUTAGE"), entry("g/old", "/old", text="Old"))
    feed.project.sync(exits=1)
    site.routes["/late"] = ARTICLE
    feed.project.sync(exits=1)
    model.routes[PATH] = model.judge
    feed.project.wait(minutes=20)
    feed.project.run()
    assert [alert["item"]["body"] for alert in receiver.posted] == ["OUTAGE\n\nThe whole story"]

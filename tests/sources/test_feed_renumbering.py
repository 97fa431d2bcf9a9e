"""A feed that gives its old posts new guids and links, and the dates and validators that feeds get wrong."""

from datetime import timedelta
from email.utils import format_datetime

import pytest

from tests.support.feeds import entry, feed_source, numbered, rss
from tests.support.server import Reply


def post(n, site="old", guid=None, date="2026-03-02T09:{:02}:00Z", **more):
    written = {"title": f"Post {n}", "text": f"Text {n}", "pubDate": date and date.format(n), **more}
    return entry(f"{guid or site}-{n}", f"https://{site}.example.com/{n}", **written)


@pytest.fixture
def alerts_after(project, site):
    project.watch(feed_source(site))

    def alerts_after(*feeds):
        for entries in feeds:
            site.routes["/feed"] = rss(*entries)
            project.sync(exits=None)
        return project.alerts()

    return alerts_after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ({}, {}),
        ({}, {"date": "Mon, 02 Mar 2026 10:{:02}:00 +0100"}),
        ({}, {"guid": "old"}),
        ({"date": None}, {"date": None}),
        ({"title": "Weekly update", "text": None}, {"title": "Weekly update", "text": None}),
    ],
    ids=["same dates", "dates respelt", "links alone", "no dates", "one title"],
)
def test_renumbered_posts_are_no_news_and_no_gap_but_a_new_one_alerts(alerts_after, project, before, after):
    old, moved = [post(n, **before) for n in range(50)], [post(n, "new", **after) for n in range(50)]
    assert alerts_after(old, [post(50, "new"), *moved]) == [("new-50", "created")]
    assert (project.count("objects"), project.problems()) == (51, [])
    assert alerts_after([post(3, "new", **after | {"text": "Corrected"})])[1][1] == "updated"


@pytest.mark.parametrize("date", ["2026-03-{:02}T09:00:00Z", None])
@pytest.mark.parametrize("text", ["See the link.", None])
def test_a_post_that_repeats_one_that_has_left_is_new(alerts_after, date, text):
    first, second = (post(n, title="Weekly update", text=text, date=date) for n in (2, 9))
    assert alerts_after([post(1), first], [second, post(1)]) == [("old-9", "created")]


def test_one_changed_link_is_still_an_update(alerts_after):
    posts = [post(n) for n in range(4)]
    assert alerts_after(posts, [post(0, "new", guid="old"), *posts[1:]]) == [("old-0", "updated")]


def test_a_renumbered_post_keeps_its_article(sqlite_project, site):
    site.routes |= {"/a": "<p>The article</p>", "/b": "<p>The article</p>"}
    sqlite_project.watch(feed_source(site, follow=True))
    for entries in ([], [entry("a", "/a", pubDate="2026-03-02")], [entry("b", "/b", pubDate="2026-03-02")]):
        site.routes["/feed"] = rss(post(1), *entries)
        sqlite_project.sync()
    assert len(sqlite_project.alerts()) == 1
    assert sqlite_project.item("b")["body"] == "Some text\n\nThe article"
    assert "/b" not in [request.path for request in site.requests]


@pytest.mark.parametrize(
    ("zone", "times"),
    [
        (None, {"CEST": "10:00", "JST": "03:00", "AEST": "02:00", "ACST": "02:30", "MESZ": "10:00", "Z": "12:00"}),
        (None, {"IST": None, "XYZT": None, "+0200 (CEST)": "10:00", "CEST+02:00": "10:00", "CST": "18:00"}),
        ("Asia/Kolkata", {"IST": "06:30", "JST": "03:00", "": "06:30"}),
        ("Asia/Shanghai", {"CST": "04:00"}),
    ],
)
def test_a_named_zone_gives_the_right_time_or_none(sqlite_project, site, zone, times):
    sqlite_project.watch(feed_source(site, timezone=zone))
    site.routes["/feed"] = rss(*(entry(f"in {name}.", pubDate=f"Wed, 15 Jul 2026 12:00:00 {name}") for name in times))
    sqlite_project.sync()
    published = {name: sqlite_project.item(f"in {name}.")["published"] for name in times}
    assert published == {name: time and f"2026-07-15T{time}:00Z" for name, time in times.items()}


@pytest.mark.parametrize("kind", ["feed", "page"])
def test_a_last_modified_in_the_future_hides_nothing_even_once_its_time_has_come(sqlite_project, site, kind):
    modified = format_datetime(sqlite_project.now() + timedelta(hours=1), usegmt=True)
    sqlite_project.watch({"type": kind, "urls": site.url("/feed")})
    for newest in range(4):
        fresh = Reply(numbered(0, newest), headers={"Last-Modified": modified, "Content-Type": "text/xml"})
        site.routes["/feed"] = lambda got, fresh=fresh: Reply(status=304) if got.headers["If-Modified-Since"] else fresh
        sqlite_project.sync()
        assert len(sqlite_project.alerts()) == newest
        sqlite_project.wait(minutes=40)


def test_guids_that_count_places_make_only_the_new_post_news(sqlite_project, site, receiver):
    sqlite_project.watch(feed_source(site), receiver)
    for newest in (5, 6, 6, 7, 8):
        posts = enumerate(range(newest, newest - 5, -1))
        site.routes["/feed"] = rss(*(entry(f"g{place}", f"https://example.com/{n}", f"Post {n}") for place, n in posts))
        sqlite_project.sync()
    told = [(alert["change"], alert["item"]["title"]) for alert in receiver.posted]
    assert told == [("created", "Post 6"), ("created", "Post 7"), ("created", "Post 8")]

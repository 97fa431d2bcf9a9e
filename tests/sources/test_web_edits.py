"""An edit of a feed, a page or a JSON API is silent, and a real change in the same poll is not."""

import pytest

from tests.support.feeds import entry, feed_source, rss
from tests.support.pages import WatchedPage, pdf
from tests.support.server import Reply

PRICE = {"price": {"select": ".price", "type": "number"}}


def shop(price=10, visits=1, advert="Buy socks"):
    product = f'<div id="product"><b class="price">${price}</b><p class="visits">Seen {visits} times</p></div>'
    return f"<main>{product}<div id='advert'>{advert}</div></main>"


@pytest.fixture
def page(sqlite_project, site, receiver):
    return WatchedPage(sqlite_project, site, receiver)


@pytest.mark.parametrize("price", [10, 12])
@pytest.mark.parametrize(
    ("before", "after", "noise"),
    [
        ({}, {"select": "#product"}, {"advert": "Buy hats"}),
        ({"select": "#product"}, {"select": "main"}, {"advert": "Buy hats"}),
        ({}, {"ignore": ".visits"}, {"visits": 2}),
        ({}, {"ignore_text": r"Seen \d+ times"}, {"visits": 2}),
        ({"ignore": ".visits"}, {}, {"visits": 2}),
        ({}, {"values": PRICE}, {}),
        ({"select": "#advert", "values": PRICE}, {"select": ".visits", "values": PRICE}, {"visits": 2}),
    ],
)
def test_an_edit_of_a_page_hides_only_its_own_difference(page, before, after, noise, price):
    page.watch(**before).shows(shop())
    page.watch(**after).shows(shop(price, **noise), shop(price, **noise))
    assert len(page.diffs) == (price != 10)
    assert all("12" in diff for diff in page.diffs)


@pytest.mark.parametrize(("fee", "alerts"), [(10, 0), (12, 1)])
def test_a_pdf_is_read_again_from_its_text(page, fee, alerts):
    page.watch().shows(pdf("The fee is 10", "Printed on Monday"))
    page.watch(ignore_text="Printed on .*").shows(pdf(f"The fee is {fee}", "Printed on Tuesday"))
    assert len(page.diffs) == alerts


@pytest.mark.parametrize("link", ['<a href="/{0}?ref=x">Notice {0}</a>', "<h2>Notice {0}</h2>"])
@pytest.mark.parametrize("edit", [{"ignore": "#news .views"}, {"ignore_text": r"\d+ views", "strip_params": "ref"}])
def test_an_edit_of_a_list_hides_neither_a_new_entry_nor_a_changed_one(page, link, edit):
    def notices(views, **texts):
        row = f"<tr><td>{link}<td>{{1}}<td class='views'>{views} views"
        return f"<table id='news'>{''.join(row.format(*each) for each in texts.items())}</table>"

    page.watch(items="tr").shows(notices(5, a="Open", b="Open"))
    page.watch(items="tr", **edit).shows(notices(6, c="New", a="Open", b="Closed"))
    assert sorted((change, body.split()[-1]) for change, body in page.told) == [
        ("created", "New"),
        ("updated", "Closed"),
    ]


@pytest.mark.parametrize("edit", [{"strip_params": "ref"}, {"follow": False}, {"urls_from": "other.csv"}])
def test_an_edit_of_a_feed_hides_neither_a_new_entry_nor_a_changed_one(sqlite_project, site, edit):
    def poll(**texts):
        site.routes |= {f"/{name}": "<p>The article</p>" for name in texts}
        site.routes["/feed"] = rss(*(entry(name, f"/{name}?ref=x", name, text) for name, text in texts.items()))
        sqlite_project.sync()

    for name, team in (("feeds.csv", "Sales"), ("other.csv", "Legal")):
        sqlite_project.write(name, f"url,team\n{site.url('/feed')},{team}\n")
    source = {"type": "feed", "urls_from": "feeds.csv", "follow": True}
    sqlite_project.watch(source)
    poll(a="Open", b="Open")
    poll(c="Followed", a="Open", b="Open")
    sqlite_project.watch(source | edit)
    poll(d="New", c="Followed", a="Open", b="Closed")
    assert sorted(sqlite_project.alerts()) == [("b", "updated"), ("c", "created"), ("d", "created")]


def test_stripping_a_parameter_that_ids_hold_is_silent(sqlite_project, site):
    for numbers, stripped in (([1], []), ([2, 1], ["ref"]), ([3, 2, 1], [])):
        sqlite_project.watch(feed_source(site, strip_params=stripped))
        site.routes["/feed"] = rss(*(entry(link=f"https://example.com/{n}?ref=x", title=f"No. {n}") for n in numbers))
        sqlite_project.sync()
    assert [change for _, change in sqlite_project.alerts()] == ["created", "created"]
    assert sqlite_project.count("objects") == 3


@pytest.mark.parametrize(
    "edit",
    [
        {"fields": {"title": "name", "status": "status", "body": "adf_text(text)"}},
        {"fields": {"title": "note", "status": "status"}},
        {"fields": {"title": "name", "status": "status", "note": "note"}},
        {"ignore": "title", "params": {"limit": 100}},
    ],
)
def test_an_edit_of_a_json_api_hides_only_its_own_difference(sqlite_project, site, edit):
    def poll(note, second):
        text = {"type": "doc", "content": [{"type": "text", "text": word} for word in ("Two ", "words")]}
        statuses = enumerate(["paid", second, "paid"], start=1)
        site.routes["/api"] = [{"id": n, "name": "Order", "status": s, "note": note, "text": text} for n, s in statuses]
        sqlite_project.sync()

    source = {"type": "rest", "url": site.url("/api"), "fields": {"title": "name", "status": "status"}}
    sqlite_project.watch(source)
    poll("first", "paid")
    poll("changed while nobody watched it", "paid")
    sqlite_project.watch(source | edit)
    poll("changed while nobody watched it", "refunded")
    assert sqlite_project.alerts() == [("2", "updated")]


def test_a_record_that_is_newer_than_the_cursor_alerts_after_an_edit_of_the_query(sqlite_project, site):
    source = {"type": "rest", "url": site.url("/api"), "updated_at": "at"}
    for team, days in (("a", [2]), ("a,b", [1, 2, 3])):
        site.routes["/api"] = [{"id": day, "at": f"2026-03-0{day}T09:00:00Z"} for day in days]
        sqlite_project.watch(source | {"params": {"team": team, "since": "{since}"}})
        sqlite_project.sync()
    assert sqlite_project.alerts() == [("3", "created")]


@pytest.mark.parametrize("reason", ["AUTHENTICATED_FAILED", "OUT, AUTHENTICATION_DENIED"])
@pytest.mark.parametrize(("kind", "status"), [("url", 200), ("objects", 404)])
def test_jira_s_expired_token_is_a_failed_poll_and_deletes_nothing(sqlite_project, site, reason, kind, status):
    settings = {"records": "issues", "list_every": "1s"} if kind == "url" else {}
    sqlite_project.watch({"type": "rest", kind: site.url("/search"), "auth": {"token": "expiring"}, **settings})
    site.routes["/search"] = Reply({"issues": [{"id": 1}]}, headers={"X-Seraph-LoginReason": "OK"})
    sqlite_project.sync()
    site.routes["/search"] = Reply({"issues": []}, status, {"X-Seraph-LoginReason": reason})
    for _ in range(2):
        assert "credentials" in sqlite_project.sync(exits=1)
    assert sqlite_project.count("objects WHERE missing_since IS NULL AND deleted_at IS NULL") == 1

"""A preview shows what would be watched, and saves nothing."""

import pytest

from tests.support.feeds import numbered
from tests.support.managing import manager_of, priced
from vedette.operations.manage.addresses import web_address
from vedette.sources.rest.guesses import listing_in

SHOP = """<html><head><link rel=alternate type=application/rss+xml href=/blog/feed title="Our blog"></head>
<body class=has-cookie-bar><nav><span class=price>Cart: 0</span></nav><div id=cookies><p id=consent>We use cookies</div>
<main><h1>Kettle</h1><div class="css-1x9 product-price">40 euros</div><p class=stock>In stock</p>
<table id=table-88213><caption>Details</caption><tr><td>Volume<td>1.7 l</table></main>"""


@pytest.fixture(params=["admin", "member"])
def ana(request, sqlite_project):
    return manager_of(sqlite_project, request.param)


def test_a_shop_page_has_its_parts_and_its_blog_s_feed_offered(ana, sqlite_project, site):
    site.routes |= {"/": SHOP, "/blog/feed": numbered(1)}
    preview = ana.preview(site.url().removeprefix("http://"))
    assert (preview.type, preview.url, preview.items) == ("page", site.url(), 1)
    assert [(each.url, each.title) for each in preview.feeds] == [(site.url("/blog/feed"), "Our blog")]
    assert [each.select for each in preview.parts] == [".product-price", ".stock", "main", "table"]
    for part in preview.parts:
        assert " ".join(ana.preview(site.url(), select=part.select).samples[0].text.split()) == part.sample
    assert (ana.watches(), sqlite_project.count("objects")) == ([], 0)


def test_the_rule_and_the_condition_are_tried_and_paid_for_once(ana, sqlite_project, site, model):
    sqlite_project.configure(model=model.config())
    site.routes["/"], model.keyword = numbered(1, 2, 3, 4), "Entry 2"
    for _ in range(2):
        preview = ana.preview(site.url(), where='item.id in ["n2", "n4"]', condition="Anything")
    tried = {each.id: each.verdict for each in preview.samples if each.passes_rule}
    assert (preview.items, preview.passing, tried, len(model.posted)) == (4, 2, {"n2": "match", "n4": "no match"}, 2)
    assert "no field `cost`" in ana.preview(site.url(), where="item.cost > 1").rule_error


def test_a_json_list_is_watched_as_records(ana, sqlite_project, site, receiver):
    flaws = [{"added": f"2026-01-01 {n}", "cveID": f"CVE-{n}", "vendor": "Acme", "patched": False} for n in range(1360)]
    site.routes["/"] = {"title": "Catalogue", "count": 1360, "vulnerabilities": flaws}
    preview = ana.preview(site.url())
    assert (preview.type, preview.items, preview.records, preview.key) == ("rest", 1360, "vulnerabilities", "cveID")
    assert ana.watch(site.url(), notify=receiver.url()).key == "cveID"
    flaws[700]["patched"] = True
    sqlite_project.wait(hours=1)
    sqlite_project.run()
    assert receiver.posted_ids == ["CVE-700"]


@pytest.mark.parametrize(
    ("data", "path", "keys"),
    [
        ([{"name": "a", "user_id": 7, "id": 1}, {"name": "b", "user_id": 7, "id": 2}], None, ["id", "name"]),
        ({"data": {"all items": [{"order-id": 1}, {"order-id": 2}]}}, 'data."all items"', ['"order-id"']),
        ([{"city": city, "degrees": n, "at": f"2026-01-0{n}"} for n, city in enumerate("abc")], None, ["city"]),
        ([{"paid": 1, "${HOME}id": "a"}, {"paid": 2, "${HOME}id": "b"}], None, []),
    ],
)
def test_the_key_that_is_proposed(data, path, keys):
    assert (listing_in(data).path, listing_in(data).keys) == (path, keys)


def test_a_document_with_a_small_list_is_watched_whole(ana, site):
    site.routes["/"] = {"name": "Kettle", "about": priced(40), "sizes": [{"id": 1}, {"id": 2}]}
    assert [ana.preview(site.url(), **each).type for each in ({}, {"key": "id"})] == ["page", "rest"]


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("example.com/pricing", "https://example.com/pricing"),
        ("shop.example.co.uk", "https://shop.example.co.uk"),
        ("example.com/list.json?a=1", "https://example.com/list.json?a=1"),
        ("orders.csv", None),
        ("exports/*.csv", None),
    ],
)
def test_an_address_needs_no_scheme(typed, address):
    assert web_address(typed) == address

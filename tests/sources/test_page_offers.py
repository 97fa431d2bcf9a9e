"""Prices as a reader sees them, and as a page declares them."""

import json

import pytest

from tests.support.pages import WatchedPage
from vedette.sources.html import parse
from vedette.sources.page.offers import offer_fields


@pytest.fixture
def page(sqlite_project, site, receiver):
    return WatchedPage(sqlite_project, site, receiver)


def json_ld(data):
    return f'<script type="application/ld+json">{json.dumps(data)}</script>'


def product(offers, name="Kettle"):
    return {"@type": "Product", "name": name, "offers": offers}


def offer(price, state="InStock"):
    return {"price": price, "priceCurrency": "EUR", "availability": f"https://schema.org/{state}"}


BROKEN = '<script type="application/ld+json">{"@type": "Breadcrumb",}}</script>'


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        (BROKEN + json_ld(product(offer("19.990"))), (19.99, "EUR", "InStock")),
        (json_ld({"@graph": [{"@type": "WebPage"}, product(offer("1.299,00"))]}), (1299, "EUR", "InStock")),
        (json_ld(product([offer(5, "OutOfStock"), offer(9), offer(7)])), (7, "EUR", "InStock")),
        (json_ld(product({"@type": "AggregateOffer", "lowPrice": 4, "priceCurrency": "usd"})), (4, "USD", None)),
        (json_ld({"@graph": [product({"@id": "#o"}), {"@id": "#o", **offer(5)}]}), (5, "EUR", "InStock")),
        (json_ld(product(offer(5))).replace(">{", ">//<![CDATA[\n{").replace("}<", "}\n//]]><"), (5, "EUR", "InStock")),
        (json_ld([product(offer(5)), product(offer(6), "Toaster")]), ()),
        (
            '<div itemscope itemtype="https://schema.org/Product"><div itemprop=offers><b itemprop=price content=59>'
            '59,-</b><meta itemprop=priceCurrency content=EUR><link itemprop=availability href="http://schema.org/SoldOut">',
            (59, "EUR", "SoldOut"),
        ),
        (
            '<meta property="product:price:amount" content="8.50"><meta property="og:price:currency" content=GBP>'
            '<meta property="product:availability" content="out of stock">',
            (8.5, "GBP", "OutOfStock"),
        ),
        ('<meta property="og:title" content="$5 off"><p>$5', ()),
    ],
)
def test_what_a_page_declares(html, expected):
    assert tuple(offer_fields(parse(html)).values()) == expected


def test_a_rule_reads_price_and_availability_with_no_selector(page):
    page.watch(where='item.availability == "InStock" && item.price < 50')
    states = [offer(60), offer(45, "OutOfStock"), offer(45)]
    page.shows(*(json_ld(product(each)) + "<h1>Kettle</h1>" for each in states))
    assert [(alert["item"]["price"], alert["item"]["currency"]) for alert in page.receiver.posted] == [(45, "EUR")]


def test_json_ld_is_no_sign_that_a_page_needs_scripts(page):
    assert "scripts" not in page.watch().shows(json_ld(product(offer(5))) + "<h1>Kettle</h1>")


def test_a_number_is_the_one_that_a_reader_sees(page):
    prices = {
        "<p>$19<sup>99</sup>": 19.99,
        "<p>1.299,<sup>95</sup> €": 1299.95,
        "<p>$20<sup>1</sup>": 20,
        "<p><del>$80.00</del> <ins>$59.00</ins>": 59,
        "<del><p>$80.00</p></del><p>$58.00": 58,
        "<style>.was{text-decoration:line-through}</style><p class=was>$80.00<p>$56.00": 56,
        "<p hidden>$80.00<p>$57.00": 57,
    }
    page.watch(values={"price": {"select": "p", "type": "number"}})
    for html, price in prices.items():
        page.shows(f"<h1>Kettle</h1>{html}")
        assert page.item["price"] == price, html


@pytest.mark.parametrize("as_value", [True, False])
def test_a_broken_block_hides_no_sound_one(page, as_value):
    wanted = {"select": "script[type*=json]", "path": "offers.price"}
    page.watch(**{"values": {"cost": wanted}} if as_value else wanted)
    page.shows(BROKEN + json_ld({"@type": "Shop"}) + json_ld(product(offer("12.50"))) + "<h1>Kettle</h1>")
    assert page.item["cost" if as_value else "body"] == "12.50"

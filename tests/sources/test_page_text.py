"""The text and the values that are read from a document."""

import pytest

from tests.support.pages import WatchedPage, pdf, typed
from vedette.sources.page.numbers import read_number
from vedette.sources.web.documents import MOST_PDF_PAGES, MOST_TAGS

APP = '<body><noscript>Turn on JavaScript.</noscript><div id="app">{}</div><script src="app.js"></script>'
SHOP = '<h1>Kettle</h1><del class="price">9.999,00 €</del><p class="price">{}</p><p>{}</p>'
JAPANESE = "①髙島屋～１，２８０円"  # its first two are only in the Windows form of Shift_JIS


@pytest.fixture
def page(sqlite_project, site, receiver):
    return WatchedPage(sqlite_project, site, receiver)


@pytest.mark.parametrize(
    ("settings", "document", "text"),
    [
        ({}, "<p>Banner</p><main><nav>Menu</nav><header>Head</header>Text</main><p>Legal", "Head\nText"),
        ({}, "<p>Banner</p><article>Text</article>", "Text"),
        ({}, "<header>Site</header><article><header>A</header></article><article>B</article><footer>©", "A\nB"),
        ({}, "<table><tr><td>a<td>b<tr><td>c</table><pre>d\n  <b>e</b> f</pre>", "a b\nc\nd\ne f"),
        ({}, f"<noscript><p>{'word ' * 99}</noscript>", ("word " * 99).strip()),
        ({"select": "div, .a"}, '<div class="a">One<div>Two</div></div><p>No<div>Three</div>', "One\nTwo\nThree"),
        ({"select": "td.a"}, '<table><tr><td class="a">1<td>2<td class="a">3</table>', "1\n3"),
        ({"path": "plans[?on].name"}, '{"plans": [{"name": "プロ", "on": true}, {"name": "x"}]}', "プロ"),
        ({"path": "a"}, '{"html": "<meta charset=shift_jis>", "a": "円"}', "円"),
        ({"path": "a"}, '\ufeff{"a": "円"}', "円"),
        ({"path": "count"}, {"count": 0}, "0"),
        ({"select": "#data", "path": "a"}, '<script id="data">{"a": {"b": "<i>"}, "c": 2}</script>', "b: <i>"),
        ({}, typed("a  <b>\r\n\r\nc\0", "text/plain"), "a <b>\nc"),
        ({}, typed(pdf("One", "Two"), "application/octet-stream"), "One\nTwo"),
        ({}, pdf("Locked against editing", password=""), "Locked against editing"),
        ({}, f'<meta charset="Shift_JIS"><p>{JAPANESE}'.encode("cp932"), JAPANESE),
        (
            {},
            f'<meta http-equiv="Content-Type" content="text/html; charset=x-sjis">{JAPANESE}'.encode("cp932"),
            JAPANESE,
        ),
        ({}, typed(f'<meta charset="utf-8">{JAPANESE}'.encode("cp932"), "text/html; charset=shift_jis"), JAPANESE),
        ({"encoding": "cp932"}, typed(JAPANESE.encode("cp932"), "text/html; charset=utf-8"), JAPANESE),
        ({}, typed("5 € “net”".encode("cp1252"), "text/html; charset=ISO-8859-1"), "5 € “net”"),
        ({}, typed(JAPANESE.encode("utf-16"), "text/html"), JAPANESE),
    ],
    ids=lambda _: "",
)
def test_the_text_of_a_document(page, settings, document, text):
    page.watch(**settings).shows(document)
    assert page.item["body"] == text


@pytest.mark.parametrize(
    ("settings", "document", "message"),
    [
        ({}, APP.format(""), "need scripts"),
        ({"select": "#app"}, APP.format(""), "need scripts"),
        ({"items": "li"}, APP.format("Loading…"), "need scripts"),
        ({"path": "a.b"}, {"a": {}}, "`a.b` matches nothing"),
        ({"path": "a"}, "null", "`a` matches nothing"),
        ({"path": "a"}, "<p>Log in", "not JSON"),
        ({"select": "p"}, pdf("One"), "The response is PDF"),
        ({}, pdf("One")[:-200], "damaged or cut off"),
        ({}, pdf(""), "may be a scan"),
        ({}, pdf("One", password="secret"), "needs a password"),
        ({}, pdf(*["x"] * (MOST_PDF_PAGES + 1)), "over the limit of 300"),
        ({}, "<div>" * (MOST_TAGS + 1), "over the limit of 200,000 tags"),
        ({}, typed(b"\x89PNG", "image/png"), "`image/png`"),
        ({"values": {"price": ".price"}}, "<p>Text", "`price` is missing: nothing matches"),
        ({"values": {"price": {"type": "number"}}}, "<p>Call us", '"Call us" holds no number'),
    ],
    ids=lambda _: "",
)
def test_a_document_that_cannot_be_read_fails_with_its_cause(page, settings, document, message):
    assert message in page.watch(**settings).check(document, exits=1)


def test_check_shows_the_text_and_the_values(page):
    output = page.watch(values={"name": "h1"}).check("<h1>Kettle</h1>" + "<p>A line" * 25)
    assert all(part in output for part in ("name = Kettle", "| Kettle", "| A line", "and 6 more lines"))
    assert "scripts" not in output


@pytest.mark.parametrize(
    ("settings", "document", "doubt"),
    [
        ({}, APP.format("Loading…"), "need scripts"),
        ({}, typed(JAPANESE.encode("cp932"), "text/html; charset=utf-8"), "set `encoding:`"),
        ({"values": {"price": {"type": "number"}}}, "1.799 €", "as 1799. Give it `decimal:"),
    ],
    ids=lambda _: "",
)
def test_check_voices_a_doubt(page, settings, document, doubt):
    assert doubt in page.watch(**settings).check(document)


def test_a_rule_compares_prices(project, site, receiver):
    page = WatchedPage(project, site, receiver)
    values = {"price": {"select": ".price", "type": "number"}}
    page.watch("item.price < previous.price && item.price < previous.price * 0.9", values=values, ignore="del")
    page.shows(*(SHOP.format(price, "") for price in ("1.299,00 €", "1.399,00 €", "999,50 €", "990,00 €")))
    assert [alert["item"]["price"] for alert in receiver.posted] == [999.5]


def test_a_rule_sees_a_product_come_back_in_stock(page, receiver):
    values = {
        "in_stock": {"type": "presence", "pattern": "(?i)^in stock"},
        "price": {"type": "number", "select": "p.price", "optional": True},
    }
    page.watch("item.in_stock && !previous.in_stock", values=values)
    page.shows(SHOP.format("5 €", "In stock"), SHOP.format("", "Not in stock"), SHOP.format("１，２８０円", "In stock"))
    [diff] = page.diffs
    assert diff.startswith("- in_stock: false\n+ in_stock: true\n- price: (empty)\n+ price: 1280")


def test_values_come_from_attributes_patterns_and_embedded_json(page):
    values = {
        "sku": {"select": "meta[name=sku]", "attribute": "content"},
        "left": {"pattern": r"only (\d+) left", "type": "number"},
        "price": {"select": "script", "path": "offers.price", "type": "number"},
        "can_buy": {"select": "input.buy", "type": "presence"},
        "is_locked": {"select": "input.buy", "attribute": "disabled", "type": "presence"},
    }
    page.watch(values=values).shows(
        '<meta name="sku" content="007"><p>Size 9: only 3 left<input class="buy">'
        '<script type="application/ld+json">{"offers": {"price": 1.799}}</script>'
    )
    assert [page.item[name] for name in values] == ["007", 3, 1.799, True, False]


def test_values_come_from_anywhere_in_json(page):
    values = {"up": {"path": "status.up", "type": "presence"}, "version": {"path": "version"}}
    page.watch(path="status", values=values).shows({"status": {"up": False}, "version": 2})
    assert [page.item[name] for name in ("body", "up", "version")] == ["up: false", False, "2"]


@pytest.mark.parametrize(
    ("text", "number"),
    {
        "1.299,00 €": 1299,
        "１，２８０円（税込）": 1280,
        "$1,299.95": 1299.95,
        "1 299,50 kr": 1299.5,
        "CHF 1’299.00": 1299,
        "₹1,23,456.00": 123456,
        "€ 35,-": 35,
        "1万2,800円": 12800,
        "1.2万円": 12000,
        "1億2千万円": 120_000_000,
        "−3,5 °C": -3.5,
        "-$5": -5,
        "Kettle - $5": 5,
        "0.125": 0.125,
        "4.25%": 4.25,
        "20% off: $15": 15,
        "Free": 0,
        "Free shipping": None,
        "Sold out": None,
    }.items(),
)
def test_numbers_as_people_write_them(text, number):
    assert read_number(text, None) == (number, False)


def test_decimal_settles_an_unclear_number():
    assert [read_number("1.799 €", mark) for mark in (".", ",")] == [(1.799, False), (1799, False)]

"""A page is read as a reader sees it: without what is hidden, and with the state that has no words."""

import json

import pytest

from tests.support.pages import WatchedPage
from vedette.sources.html import main_text, parse, written_text
from vedette.sources.page import source
from vedette.sources.page.reader import PageReader

ANSWER = "Refunds are paid within thirty days of the day on which the parcel reaches our warehouse."


@pytest.fixture
def page(sqlite_project, site, receiver):
    return WatchedPage(sqlite_project, site, receiver)


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p hidden>a<p>b", "b"),
        ('<p style="color:red; display: none">a<p style="visibility:hidden">a<p>b', "b"),
        ('<p class="x d-none">a<p class="hidden md:block">b<p class="overflow-hidden">c', "b\nc"),
        ("<style>.in .out, #x{display:none}</style><div class=in><p class=out>a<p id=x>a<p>b</div>", "b"),
        ("<style>@media print{.a{display:none}} .b{display:none} @media (width>9em){.b{display:block}}</style>"
         "<p class=a>a<p class=b>b", "a\nb"),
        ("<style>body{display:none} ::-x-odd{display:none}</style><p>b", "b"),
        ("<button>Buy</button><p hidden>Sold out", "Buy"),
        ('<button aria-controls="m">Menu</button><ul id="m" role="menu" hidden><li>a</ul>', "Menu"),
        ("<details><summary>a</summary>b</details>", "a\nb"),
        ('<div role="tabpanel" hidden>a</div><div class="tab-pane" style="display:none">b</div>', "a\nb"),
        ('<a href="#two">a</a><p>b</p><div id="two" hidden>c</div><p hidden="until-found">d', "a\nb\nc\nd"),
        ('<h3><button aria-expanded="false">a</button></h3><div hidden>No.</div>', "a\nNo."),
        (f'<h3>a</h3><div style="display:none">{ANSWER}</div>', f"a\n{ANSWER}"),
        ('<p>a</p><div hidden id="S:1">b</div>', "a\nb"),
        ('<button disabled>a</button><input type="submit" value="b" disabled>', "a [disabled] b [disabled]"),
        ('<a class="btn disabled">a</a> <b role="button" aria-disabled="false">b</b>', "a [disabled] b"),
        ('<input type="checkbox" checked> a <input type="radio"> b', "[checked] a b"),
        ("<select><option disabled>S<option selected>M</select>", "S [disabled]\nM [selected]"),
        ('SSO <i class="fa fa-check" aria-hidden="true"></i><i class="fa fa-user"></i>', "SSO [icon: check]"),
        ('a <svg><title>Down</title></svg> <img src="/i/tick.png?1">', "a [icon: Down] [icon: tick]"),
        ('API <span class="status-dot bg-red-500"></span><img alt="A view" width="900">', "API [icon: red]"),
        ("<style>.gone{text-decoration:line-through}</style><p><b class=gone>42</b> 43", "[struck out: 42] 43"),
        ("<p>API <span class=dot style='background: #D00'></span>", "API [icon: #d00]"),
        ("<del>$80.00</del> <ins>$59.00</ins>", "[struck out: $80.00] $59.00"),
        ('<p style="text-decoration:line-through">$80</p>$19<sup>99</sup>', "[struck out: $80]\n$19⁹⁹"),
        ('<a href="//x.test/a/2026/fees.pdf?v=2&sid=9#p">Fees</a>', "Fees [file: 2026/fees.pdf?v=2]"),
        ('<a href="/get?id=7&utm_id=3">a (PDF)</a> <a href="/b?id=1">b</a>', "a (PDF) [file: get?id=7] b"),
        ('<head><noscript><iframe src="x"/></noscript></head><p>a', "a"),
    ],
    ids=lambda _: "",
)  # fmt: skip
def test_what_a_reader_sees(html, text):
    assert main_text(parse(html)) == text


@pytest.mark.parametrize("select", [None, ".it"])
@pytest.mark.parametrize(
    ("before", "after", "told"),
    [
        (
            "<p class=it hidden>In stock<p class=it>Sold out",
            "<p class=it>In stock<p class=it hidden>Sold out",
            "+ In stock",
        ),
        (
            "<div hidden><p class=it>In stock</div><div><p class=it>Sold out</div>",
            "<div><p class=it>In stock</div><div hidden><p class=it>Sold out</div>",
            "+ In stock",
        ),
        ("<button class=it disabled>Buy</button>", "<button class=it>Buy</button>", "- Buy [disabled]"),
        (
            '<a class=it href="prices-2025.pdf?t=1">Price list (PDF)</a>',
            '<a class=it href="prices-2026.pdf?t=1">Price list (PDF)</a>',
            "prices-2026.pdf",
        ),
    ],
    ids=["hidden", "within hidden", "disabled", "file"],
)
def test_a_change_without_words_alerts_once(page, select, before, after, told):
    page.watch(**{"select": select} if select else {}).shows(before, after, after.replace("t=1", "t=2") + " ")
    [diff] = page.diffs
    assert told in diff


def test_a_frame_in_noscript_does_not_swallow_the_page(page):
    page.watch().shows('<head><script></script><noscript><iframe src="x"/></noscript></head><body><p>Terms')
    assert page.item["body"] == "Terms"


SHOP = (
    "<main><ul><li><p hidden>Sold out</p><del>$80</del> $19<sup>99</sup><li><button disabled>Buy</button>"
    '<li><a href="a.pdf">A</a>{}<li><a href="b.pdf">B</a></ul><ul role="menu" hidden><p>{}</ul></main>'
)


@pytest.mark.parametrize("settings", [{}, {"items": "li"}], ids=["whole", "list"])
@pytest.mark.parametrize("added", ["", "<li>Closed in May"], ids=["same", "changed"])
def test_an_upgrade_alerts_only_of_a_real_change(page, monkeypatch, settings, added):
    with monkeypatch.context() as earlier:  # it read the text as written, and kept neither document nor settings
        earlier.setattr(source, "NORMALISER_VERSION", 1)
        earlier.setattr(source, "PageReader", lambda *given: PageReader(*given, written_text))
        earlier.setattr(source, "snapshot", lambda *_: None)
        page.watch(**settings).shows(SHOP.format("", "Copy"))
    [cursor] = map(json.loads, page.project.column("SELECT cursor FROM polls"))
    cursor = {key: value for key, value in cursor.items() if key not in ("normaliser", "reading", "noise")}
    page.project.rows("UPDATE polls SET cursor = '{}'".format(json.dumps(cursor).replace(":", r"\:")))
    assert "Sold out" in page.project.items()[0].body

    page.shows(SHOP.format(added, "Paste"), SHOP.format(added, "Cut"))
    assert "Sold out" not in page.project.items()[0].body
    told = [body for _, body in page.told] if settings else [diff.removeprefix("+ ") for diff in page.diffs]
    assert told == ["Closed in May"] * bool(added)

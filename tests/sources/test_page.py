"""What counts as a change of a page."""

import pytest

from tests.support.pages import WatchedPage, page_source, typed
from tests.support.server import Reply
from vedette.core.domain import Item
from vedette.formats.diff import describe_changes


@pytest.fixture
def page(sqlite_project, site, receiver):
    return WatchedPage(sqlite_project, site, receiver)


def test_a_change_alerts_with_a_diff_that_says_where(page, site, receiver):
    plans = "<title>Pricing</title><main><h2>Basic</h2><p>$5</p><h2>Pro</h2><p>${}</p></main>"
    page.watch().shows(plans.format(10), plans.format(12))
    assert page.diffs == ["  Pro\n- $10\n+ $12"]
    assert receiver.posted[0]["object"] == {"id": site.url("/page"), "title": "Pricing", "url": site.url("/page")}


@pytest.mark.parametrize(("ignore_order", "alerts"), [(True, 0), (False, 1)])
@pytest.mark.parametrize("versions", [("<li>A<li>B", "<li>B<li>A"), ([{"x": [1, 2]}, "B"], ["B", {"x": [2, 1]}])])
def test_a_reordered_list_is_no_change_with_ignore_order(page, versions, ignore_order, alerts):
    page.watch(ignore_order=ignore_order).shows(*versions)
    assert len(page.diffs) == alerts


def test_json_keys_and_layout_are_no_change(page):
    versions = ['{"a":1,"b":[{"c":2,"d":3}]}', '{\n "b": [ {"d": 3, "c": 2} ],\n "a": 1\n}', '{"a":1,"b":[{"c":2}]}']
    page.watch().shows(*(typed(version, "application/json") for version in versions))
    assert page.diffs == ['  a: 1\n- b: {"c": 2, "d": 3}\n+ b: {"c": 2}']


def test_white_space_markup_and_scripts_are_no_change(page):
    page.watch().shows(
        '<p>Open <b>today</b></p><script nonce="a1">go("a1")</script>',
        '\r\n<div class="new">\n  Open&nbsp;\ttoday <!-- 2 ms --></div><script nonce="b2">go("b2")</script>',
    )
    assert page.project.count("object_versions") == 1


def test_ignored_text_is_in_neither_hash_nor_diff(page):
    html = '<title>{0} views</title><p>{1} {0} views<p class="ad">Buy <i class="ad">{0}</i><p>Updated at {0}:00'
    page.watch(ignore=".ad", ignore_text=[r"\d+ views", "^Updated .*"])
    page.shows(html.format(1, "Open"), html.format(2, "Open"), html.format(3, "Shut"))
    assert page.diffs == ["- Open\n+ Shut"]


def test_what_is_outside_the_selection_is_no_change(page):
    page.watch(select="#a").shows('<title>One</title><p id="a">Same<p>x', '<title>Two</title><p id="a">Same<p>y')
    assert page.project.count("object_versions") == 1


@pytest.mark.parametrize(("damping", "changes"), [(None, "BABA"), ("1d", "B")])
def test_flapping_is_four_changes_or_one(project, site, receiver, damping, changes):
    page = WatchedPage(project, site, receiver).watch(damp_flapping=damping)
    page.shows(*"ABABA")
    assert page.told == [("updated", text) for text in changes]


def test_damping_reports_a_return_that_lasts_and_never_holds_back_news(page):
    def tagged(text):
        return lambda request: Reply(
            text, 304 if request.headers["If-None-Match"] == text else 200, headers={"ETag": text}
        )

    page.watch(damp_flapping="1h").shows(*map(tagged, "ABAA"))
    page.project.wait(minutes=61)
    page.shows(*map(tagged, "AAC"))
    assert [text for _, text in page.told] == ["B", "A", "C"]


@pytest.mark.parametrize("edit", [{"select": "#b"}, {"ignore_text": "First"}, {"values": {"b": "#b"}}])
def test_an_edited_selector_is_a_silent_new_baseline(project, site, receiver, edit):
    page, html = WatchedPage(project, site, receiver), '<p id="a">First {0}<p id="b">Second {0}'
    page.watch(select="#a").shows(html.format("draft"))
    page.watch(**{"select": "#a", **edit}).shows(html.format("draft"))
    assert (project.count("object_versions"), page.diffs) == (2, [])
    page.shows(html.format("copy"))
    assert len(page.diffs) == 1


def test_a_selector_that_matches_nothing_fails_the_poll_and_changes_nothing(page):
    page.watch(select="#a").shows('<p id="a">Open')
    assert "`#a` matches nothing" in page.shows("<p>Please log in", "<p>Please log in", exits=1)
    page.shows('<p id="a">Open')
    assert page.project.count("object_versions") == 1


def test_the_first_text_in_an_empty_element_is_a_change(page):
    page.watch(select="#jobs").shows('<h1>Jobs</h1><ul id="jobs"></ul>', '<h1>Jobs</h1><ul id="jobs"><li>Cook</ul>')
    assert page.diffs == ["+ Cook"]


def test_one_failing_address_holds_up_no_other(sqlite_project, site, receiver):
    sqlite_project.watch(page_source(site, urls=[site.url("/absent"), site.url("/page")]), receiver)
    page = WatchedPage(sqlite_project, site, receiver)
    page.shows("Open", "Shut", exits=1)
    assert page.told == [("updated", "Shut")]


def test_a_long_line_is_cut_to_its_change():
    line = "word " * 200 + "{} " + "more " * 200
    removed, added = describe_changes(Item("a", body=line.format("old")), Item("a", body=line.format("new"))).split(
        "\n"
    )
    assert removed.replace("old", "new")[1:] == added[1:]
    assert added.startswith("+ …word")
    assert "word new more" in added
    assert len(added) < 200


def test_a_huge_page_that_changed_at_both_ends_gives_just_those_lines():
    rows = "\n".join(f"Row {number}" for number in range(50_000))
    changes = describe_changes(Item("a", body=f"A\n{rows}\nB"), Item("a", body=f"C\n{rows}\nD"))
    assert changes == "- A\n- B\n+ C\n+ D"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"select": "//div"}, "select: not a CSS selector"),
        ({"select": None}, "YAML takes # for a comment"),
        ({"path": "$.a"}, "path: not a JMESPath"),
        ({"ignore_text": "("}, "not a regular expression"),
        ({"follow": True}, "Add `items:`"),
        ({"items": "li", "path": "a"}, "use a `rest` source"),
        ({"items": "li", "damp_flapping": "1h"}, "for a whole page"),
        ({"values": {"title": "h1"}}, "values.title: an item has a field of this name"),
        ({"values": {"a": {"attribute": "href"}}}, "needs `select:`"),
    ],
)
def test_a_mistake_in_the_settings_is_named(page, settings, message):
    assert message in page.watch(**settings).check("", exits=2)


def test_each_row_of_a_list_of_addresses_has_its_selector_and_labels(page, site, receiver):
    def list_addresses(team):
        rows = [(site.url("/page"), "#a", team), (site.url("/page"), "#b", "Sales")]
        page.project.export(*rows, name="pages.csv", columns=("url", "select", "Team"))

    html = '<p id="a">A {0}<p id="b">B {0}'
    list_addresses("Legal")
    page.watch('item.team != "Sales"', urls=[], urls_from="pages.csv").shows(html.format(1))
    list_addresses("Tax")
    page.shows(html.format(1), html.format(2))
    assert (page.diffs, receiver.posted[0]["item"]["team"]) == (["- A 1\n+ A 2"], "Tax")


def test_the_same_selected_markup_hides_no_change_of_a_value_outside_it(page):
    shop = "<p id=token>{}</p><main>Boots</main><b class=price>{}</b>"
    page.watch(select="main", values={"price": ".price"})
    page.shows(shop.format("a", 10), shop.format("b", 10), shop.format("c", 12), shop.format("d", 12))
    assert (len(page.diffs), page.item["price"]) == (1, "12")

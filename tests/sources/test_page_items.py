"""`items:` makes each entry of a list an object."""

import pytest

from tests.support.pages import WatchedPage, page_source


@pytest.fixture
def page(sqlite_project, site, receiver):
    return WatchedPage(sqlite_project, site, receiver)


def notice(number, text="Open", link="/n/{}"):
    return f'<li><a href="/tag">News</a><h3><a href="{link.format(number)}">Notice {number}</a></h3>{text}</li>'


def test_a_new_entry_alerts_alone_with_its_title_and_link(page, site, receiver):
    page.watch(items="li").shows(notice(2) + notice(1), notice(3) + notice(2), notice(1) + notice(2) + notice(3))
    link = site.url("/n/3")
    assert [alert["object"] for alert in receiver.posted] == [{"id": link, "title": "Notice 3", "url": link}]


@pytest.mark.parametrize(
    ("entry", "title", "link"),
    [
        ('<p class="e"><a href="/t">Tax</a> <a href="n/1">Office hours change</a>', "Office hours change", "/n/1"),
        ('<p class="e">Road works in May <a href="/a.pdf">PDF</a>', "Road works in May PDF", "/a.pdf"),
        ('<a class="e" href="/1"><h2>Title</h2>Teaser</a>', "Title", "/1"),
        ('<a href="/1"><b class="e">Title</b></a>', "Title", "/1"),
        ('<base href="/news/"><p class="e"><a href=" 1 ">Title</a>', "Title", "/news/1"),
        ('<p class="e"><a href="javascript:go()">Title</a><a href="http://[">', "Title", "/page"),
    ],
)
def test_the_title_and_link_of_an_entry(page, site, entry, title, link):
    page.watch(items=".e").shows(entry)
    assert page.project.rows("SELECT title, url FROM objects") == [(title, site.url(link))]


def test_tracking_and_session_marks_in_links_are_no_change(page):
    link = "/n/{{}};jsessionid={0}?utm_source={0}&sid={0}"
    page.watch(items="li", strip_params="sid").shows(notice(1, link=link.format("a")), notice(1, link=link.format("b")))
    assert page.project.count("object_versions") == 1


def test_an_entry_keeps_its_identity_when_another_shares_its_link(page):
    first, second = notice(1, link="/all"), notice(2, link="/all")
    page.watch(items="li").shows(first, second + first, second)
    assert page.told == [("created", "News\nNotice 2\nOpen")]


def test_entries_without_links_are_told_apart_by_heading_or_text(page):
    page.watch(items="li").shows("<li>One<li><h3>Two</h3>a", "<li>Three<li>One<li>One<li><h3>Two</h3>b")
    assert sorted(page.told) == [("created", "Three"), ("updated", "Two\nb")]


def test_ignoring_more_text_does_not_make_old_entries_new(page):
    page.watch(items="li").shows("<li>One NEW")
    page.watch(items="li", ignore_text="NEW").shows("<li>One NEW", "<li>One")
    assert page.told == []


def test_each_entry_within_the_selection_has_its_own_values(page, receiver):
    values = {"price": {"select": "b", "type": "number"}}
    page.watch("item.price != null && item.price < previous.price", select="ol", items="li", values=values)
    html = "<ul><li>Menu</ul><ol>" + notice(1, "<b>$5</b>") + notice(2, "<b>${}</b>") + notice(3, "Sold") + "</ol>"
    page.shows(html.format(9), html.format(7))
    assert (page.project.count("objects"), [alert["item"]["price"] for alert in receiver.posted]) == (3, [7])


def test_a_list_without_entries_is_a_failed_poll(page):
    assert "Correct `items:`" in page.watch(items="li").shows("<p>Back soon", exits=1)


def test_a_complete_list_deletes_what_two_polls_lack(page, site):
    changes = ["created", "deleted"]
    page.project.watch(page_source(site, items="li"), page.receiver, changes=changes)
    page.shows("<li>One<li>Two<li>Three", "<li>Two<li>Three", "<li>Two<li>Three")
    page.project.watch(page_source(site, items="li", complete=True), page.receiver, changes=changes)
    page.shows("<li>Two<li>Three", "<li>Three", "<li>Two<li>Three", "<li>Three")
    assert page.told == []
    page.shows("<li>Three")
    assert page.told == [("deleted", "Two")]


def test_alerts_that_rules_decide_keep_the_order_of_the_list(page):
    names = [f"Entry {number}" for number in range(40, 0, -1)]
    page.watch(items="li").shows("<li>Old", "".join(f"<li>{name}" for name in names))
    assert [body for _, body in page.told] == names


def test_check_fails_a_watch_that_waits_for_deletions_in_a_window(page, site):
    page.project.watch(page_source(site, items="li"), changes="deleted")
    assert "needs `complete: true`" in page.check("<li>One", exits=1)
    page.project.watch(page_source(site, items="li", complete=True), changes="deleted")
    page.check("<li>One")

"""Which entry is which object, and what is read from it."""

import re

import pytest

from tests.support.feeds import entry, feed_source, numbered, rss
from tests.support.needs import sample_data
from tests.support.server import Reply

A, B, C = (f"https://example.com/{name}" for name in "abc")


@pytest.fixture
def publish(project, site):
    project.watch(feed_source(site))

    def publish(*entries):
        site.routes["/feed"] = rss(*entries)
        return project.sync()

    return publish


def test_entries_that_share_a_guid_stay_apart_with_one_warning(project, publish):
    output = publish(entry("x", A), entry("x", B), entry("x", C))
    assert project.count("objects") == 3
    assert output.count("share an id") == 1


def test_an_entry_is_not_new_when_another_comes_to_share_its_guid(project, publish):
    publish(entry("x", A))
    publish(entry("x", B), entry("x", A))
    publish(entry("x", B))
    assert [alert["object"]["url"] for alert in project.json("alerts")] == [B]


def test_new_guids_for_the_same_links_and_text_do_not_alert(project, publish):
    publish(entry("a1", A), entry("a2", B))
    publish(entry("b1", A), entry("b2", B))
    assert (project.alerts(), project.count("objects")) == ([], 2)

    publish(entry("b1", A, text="Reworded"), entry("b2", B))
    assert project.alerts() == [("b1", "updated")]


def test_a_repeat_beside_its_original_is_new(project, publish):
    publish(entry("monday", A, "Backup failed"))
    publish(entry("tuesday", A, "Backup failed"), entry("monday", A, "Backup failed"))
    assert project.alerts() == [("tuesday", "created")]


def test_tracking_parameters_are_no_part_of_an_id(project, publish):
    publish(entry("/p/7?utm_source=a"))
    publish(entry("/p/7?utm_source=b"))
    assert (project.alerts(), project.count("objects")) == ([], 1)

    publish(entry("/p?id=7"), entry("/p?id=8&utm_medium=rss"), entry("/p/7"))
    assert project.alerts() in (
        [("/p?id=7", "created"), ("/p?id=8", "created")],
        [("/p?id=8", "created"), ("/p?id=7", "created")],
    )


def test_more_parameters_can_be_stripped_without_a_flood(project, site, publish):
    publish(entry(f"{A}?session=1"))
    project.watch(feed_source(site, strip_params=["sess*"]))
    publish(entry(f"{A}?session=2"))
    publish(entry(f"{A}?session=3"))
    assert project.alerts() == []
    assert project.item(A)["url"] == A


def test_without_a_guid_the_link_is_the_id(project, publish):
    publish(entry(link=A, text="First wording"))
    publish(entry(link=A, text="Second wording"))
    assert project.alerts() == [(A, "updated")]
    assert project.column("SELECT version FROM objects") == [2]


def test_without_guid_or_link_the_title_and_date_are_the_id(project, publish):
    monday = entry(title="Open", pubDate="Mon, 01 Jan 2024 09:00:00 GMT")
    publish(monday)
    publish(entry(title="Open", pubDate="Tue, 02 Jan 2024 09:00:00 GMT"), monday)
    assert [change for _, change in project.alerts()] == ["created"]


def test_an_update_is_judged_with_its_diff(project, site, model, publish):
    project.watch(feed_source(site), model=model)
    publish(entry("cve", A, text="A flaw was found. A fix planned."))
    publish(entry("cve", A, text="A flaw was found. A fix available."))
    [seen] = model.items_seen
    assert "- A fix planned.\n+ A fix available." in seen


def test_a_new_watch_on_fifty_entries_alerts_for_the_next_one_alone(project, site, receiver):
    project.watch(feed_source(site), receiver)
    for newest in (50, 51):
        site.routes["/feed"] = numbered(*range(1, newest + 1))
        project.sync()
    assert (project.count("objects"), receiver.posted_ids) == (51, ["n51"])


def test_leaving_the_window_is_no_deletion(project, site):
    project.watch(feed_source(site), changes=["deleted"])
    for numbers in ([1, 2], [2, 3], [3], [], []):
        site.routes["/feed"] = numbered(*numbers)
        project.sync()
    assert (project.alerts(), project.count("objects WHERE deleted_at IS NULL")) == ([], 3)


@pytest.mark.parametrize(
    ("written", "published"),
    [
        ("2024-01-10 12:00:00", "2024-01-10T04:00:00Z"),
        ("Wed, 10 Jan 2024 12:00:00 GMT", "2024-01-10T12:00:00Z"),
        ("Wed, 10 Jan 2024 12:00:00 EST", "2024-01-10T17:00:00Z"),
        ("2999-01-10T12:00:00+01:00", "2999-01-10T11:00:00Z"),
        ("Wed, 10 Jan 2024 12:00:00 GMT+0100", "2024-01-10T11:00:00Z"),
        ("the other day", None),
        ("Monday 12:00", None),
    ],
)
def test_dates_use_the_source_s_zone_and_never_drop_an_entry(sqlite_project, site, written, published):
    sqlite_project.watch(feed_source(site, timezone="Asia/Shanghai"), existing="judge")
    site.routes["/feed"] = rss(entry("e", pubDate=written))
    sqlite_project.sync()
    assert sqlite_project.alerts() == [("e", "created")]
    assert sqlite_project.item("e")["published"] == published


def test_the_declared_encoding_holds_with_or_without_a_header(project, site):
    project.watch(feed_source(site))
    news = entry("e", A, "Größe 大きさ")
    replies = [Reply(rss(news), headers={"Content-Type": kind}) for kind in ("text/xml; charset=utf-8", "text/xml")]
    for reply in (*replies, Reply(rss(news)), Reply(rss(news, encoding="UTF-16"))):
        site.routes["/feed"] = reply
        project.sync()
    assert [item.title for item in project.versions()] == ["Größe 大きさ"]


def test_markup_and_white_space_are_no_change(project, publish):
    publish(entry("e", text="<p>One <b>two</b></p><p>three &amp; four</p><script>a()</script>"))
    publish(entry("e", text="<div>One\n  two<br>three &amp; four</div><script>b()</script>"))
    assert (project.alerts(), project.item("e")["body"]) == ([], "One two\nthree & four")


def test_bare_ampersands_are_read_as_written(sqlite_project, site):
    site.routes["/feed"] = (
        f'<rss version="2.0"><channel><item><title>AT&T &amp; caf&#233;</title><link>{A}?id=1&copy=2</link>'
        "<description><![CDATA[<p>this & that</p>]]></description></item></channel></rss>"
    )
    sqlite_project.watch(feed_source(site))
    sqlite_project.sync()
    assert [(item.title, item.body, item.url) for item in sqlite_project.items()] == [
        ("AT&T & café", "this & that", f"{A}?id=1&copy=2")
    ]


def test_atom_and_json_feed(sqlite_project, site):
    site.routes["/atom"] = (
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>tag:A</id><title>a &lt; b</title><link href="/p/1"/>'
        '<summary>Teaser</summary><content type="html">&lt;p&gt;Whole&lt;/p&gt;</content></entry></feed>'
    )
    site.routes["/json"] = {"items": [{"id": 7, "title": "Seven", "content_text": "<b> stays", "tags": ["x"]}]}
    sqlite_project.watch(feed_source(site, "/atom", "/json"))
    sqlite_project.sync()
    assert sorted((item.id, item.title, item.body, item.url) for item in sqlite_project.items()) == [
        ("7", "Seven", "<b> stays", ""),
        ("tag:A", "a < b", "Whole", site.url("/p/1")),
    ]


def test_two_feeds_with_one_guid_do_not_collide(project, site):
    site.routes |= {"/a": rss(entry("1", A, "From a")), "/b": rss(entry("1", B, "From b"))}
    project.watch(feed_source(site, "/a", "/b"))
    project.sync()
    project.sync()
    assert sorted(item.title for item in project.versions()) == ["From a", "From b"]


def test_real_feeds_give_their_entry_counts_and_a_second_sync_changes_nothing(project, site):
    folder = sample_data("feeds")
    listed = re.findall(
        r"^\| (\S+) \| [^|]+ \| [^|]+ \| (\d+) \|", (folder / "SOURCES.md").read_text("utf-8"), re.MULTILINE
    )
    assert len(listed) == 41
    site.routes = {f"/{name}": (folder / name).read_bytes() for name, _ in listed}
    project.watch(feed_source(site, *site.routes))
    project.sync()
    counts = dict(project.rows("SELECT scope, count(*) FROM objects GROUP BY scope"))
    assert counts == {site.url(f"/{name}"): int(count) for name, count in listed}
    assert sum(not (item.title or item.body) for item in project.items()) == 2  # as their publishers left them

    project.sync()
    assert len(site.requests) == 2 * len(listed)
    assert project.count("object_versions") == sum(counts.values())

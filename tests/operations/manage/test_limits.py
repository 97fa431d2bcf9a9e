"""What a member cannot have, ask for or write."""

import pytest

from tests.support.managing import Manager, manager_of
from tests.support.server import Reply
from vedette.core.domain import Role
from vedette.core.errors import BadField, OverLimit
from vedette.operations.manage import destinations, limits
from vedette.operations.manage.costly import refuse_costly


def test_what_a_member_has_is_limited(sqlite_project, shop, receiver):
    ana = manager_of(sqlite_project, "member", max_watches=1, max_destinations=1, max_briefings=1, min_every="1h")
    with pytest.raises(OverLimit, match="1 destinations"):
        ana.watch(shop, notify=[receiver.url("/1"), receiver.url("/2")])
    with pytest.raises(BadField, match="one look every 1h"):
        ana.watch(shop, every="59m")
    card = ana.watch(shop)
    assert (card.every, ana.watch(shop).id) == ("1h", card.id)
    with pytest.raises(BadField, match="one look every 1h"):
        ana.change(card.id, every="1s")
    with pytest.raises(OverLimit, match="1 watches"):
        ana.watch(shop, select="#price")
    ana.briefing("0 8 * * *")
    with pytest.raises(OverLimit, match="1 briefings"):
        ana.briefing("0 9 * * *")
    for other in (Manager(sqlite_project), Manager(sqlite_project, "ben", Role.MEMBER)):
        other.watch(shop)


def test_what_a_member_asks_for_is_limited_for_a_time(sqlite_project, shop, receiver):
    ana = manager_of(sqlite_project, "member", previews_per_hour=2, test_sends_per_hour=2, requests_per_minute=2)
    hook = ana.destination(url=receiver.url()).id
    for ask in (
        lambda: ana.preview(shop),
        lambda: ana.call(destinations.send_test, hook),
        lambda: ana.call(limits.count_request),
    ):
        ask()
        ask()
        with pytest.raises(OverLimit, match="limit of 2") as caught:
            ask()
        sqlite_project.wait(seconds=caught.value.retry_after)
        ask()
    assert len(receiver.requests) == 3


def test_a_member_reaches_nothing_of_the_operator_s(sqlite_project, site, shop, receiver, monkeypatch):
    monkeypatch.setenv("KEY", "planted-key")
    sqlite_project.export(["1", "a"])
    sqlite_project.watch(receiver=receiver)
    ana = manager_of(sqlite_project, "member")
    for url in ("things", "exports/tickets.csv", str(sqlite_project.path), "sqlite:///x.db", "~"):
        with pytest.raises(BadField, match="not a web address"):
            ana.preview(url)
    for fields in ({"notify": "hook"}, {"file": "vedette.yaml"}, {"type": "notion"}, {"notify": "syslog://"}):
        with pytest.raises(BadField, match=f"^{min(fields)}"):
            ana.watch(shop, **fields)
    with pytest.raises(BadField, match="their own account"):
        ana.destination(host="127.0.0.1", tls="none", sender="a@example.com", to="stranger@example.com")
    assert ana.watch(shop + "?q=${KEY}", title="${KEY}").title == "${KEY}"
    assert "planted" not in repr([each.path for each in site.requests])


def test_a_private_address_is_refused_before_anything_is_saved(sqlite_project, site, shop):
    ana = manager_of(sqlite_project, "member", allow_private=False)
    mail = {"host": "127.0.0.1", "username": "ana@example.com", "password": "secret-1", "to": "ana@example.com"}
    for attempt in (ana.preview, ana.watch, lambda url: ana.destination(url=url), lambda _: ana.destination(**mail)):
        with pytest.raises(BadField, match="private address"):
            attempt(shop)
    assert site.requests == []


def test_a_member_s_list_cannot_go_on_for_ever(sqlite_project, site):
    site.routes["/"] = lambda _: Reply(
        [{"id": len(site.requests)}],
        headers={"Content-Type": "application/json", "Link": f'</?p={len(site.requests)}>; rel="next"'},
    )
    ana = manager_of(sqlite_project, "member")
    preview = ana.preview(site.url())
    assert (preview.type, preview.items, "only the first 10" in preview.notes[0]) == ("rest", 10, True)
    assert "only the first 10" in ana.watch(site.url()).health


@pytest.mark.parametrize(
    ("field", "fine", "costly"),
    [
        ("where", 'item.tags.exists(t, t == "a") && item.price < 3', "item.a.all(x, item.a.all(y, x != y))"),
        ("where", 'item.title.lowerAscii().contains("a")', 'item.body.replace("", item.body) == ""'),
        ("where", "has(item.a) && size(item.a) > 1", "size(lists.range(1000000000)) > item.a"),
        ("where", r'item.title.matches("(?i)\\d{4}-\\d{2}")', 'item.body.matches("(a{99}){99}")'),
        ("where", 'item.url.matches("^https://")', "item.body.matches(item.title)"),
        ("select", "#a > div:nth-child(2) > ul li:not(.old), main p", "div div div div div p"),
        ("select", '[data-name="a b c d e"]', "div:has(div:has(p))"),
        ("key", 'order."line-id"', "[@, @] | [@, @]"),
        ("cron", "30 * * * *", "* * * * *"),
        ("to", ["a@example.com"], ["a@example.com"] * 11),
    ],
)
def test_what_could_keep_a_worker_busy_is_refused(field, fine, costly):
    refuse_costly({field: fine})
    with pytest.raises(BadField, match=f"^{field}"):
        refuse_costly({field: costly})


@pytest.mark.parametrize("edits", [[{"paused": True}, {"paused": False}], [{"where": "!has(item.a)"}, {"where": None}]])
def test_edits_that_poll_at_once_do_not_get_round_the_shortest_interval(sqlite_project, site, shop, edits):
    ana = manager_of(sqlite_project, "member", previews_per_hour=3)
    card = ana.watch(shop)

    def go_to_and_fro():
        for edit in edits * 5:
            ana.change(card.id, **edit)
            sqlite_project.run()

    with pytest.raises(OverLimit):
        go_to_and_fro()
    assert len(site.requests) == 3

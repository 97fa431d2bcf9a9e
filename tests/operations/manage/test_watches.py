"""An admin's watches and a member's are made, changed and removed alike."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.managing import Manager, manager_of, priced
from tests.support.server import Gate, Reply
from vedette.core.domain import Role
from vedette.core.errors import BadField, Conflict, Forbidden, NotFound, StaleEdit


def reprice(project, site, price):
    site.routes["/kettle"] = priced(price)
    project.wait(hours=3)
    project.run()


def diffs(receiver):
    return [re.findall(r"\d+(?= euros)", alert["diff"]) for alert in receiver.posted]


def test_a_watch_from_its_making_to_its_removal(ana, project, site, shop, receiver):
    card = ana.watch(shop, select="#price", every="1h", notify=receiver.url("/hook"))
    assert (card.id, card.url, card.every, card.notify) == ("site_watch", shop, "1h", ["webhook"])
    assert (card.status, card.last_match_at) == ("watching", None)
    reprice(project, site, 35)  # before any worker has polled
    assert diffs(receiver) == [["40", "35"]]

    edited = ana.change(card.id, where='item.body.contains("2")', title="Kettle", revision=card.revision)
    with pytest.raises(StaleEdit):
        ana.change(card.id, where=None, revision=card.revision)
    with pytest.raises(StaleEdit):
        ana.remove(card.id, card.revision)
    reprice(project, site, 30)
    reprice(project, site, 25)
    assert diffs(receiver)[1:] == [["30", "25"]]
    assert [(each.title, each.revision, bool(each.last_match_at)) for each in ana.watches()] == [
        ("Kettle", edited.revision, True)
    ]

    assert ana.change(card.id, paused=True).status == "paused"
    assert ana.change(card.id, paused=False).status == "watching"
    ana.remove(card.id, edited.revision)
    site.requests.clear()
    reprice(project, site, 20)
    assert (site.requests, len(receiver.posted), ana.watches()) == ([], 2, [])
    with pytest.raises(NotFound):
        ana.change(card.id, title="Gone")


def test_a_second_watch_of_an_address_keeps_what_was_typed_and_hears_nothing_from_before(
    ana, project, site, shop, receiver
):
    ana.watch(shop)
    site.routes["/kettle"] = priced(35)
    ana.watch(shop, notify=receiver.url())
    ana.watch(shop, select="#price")
    ana.watch(shop, every="2h")
    assert [(each.select, each.every) for each in ana.watches()] == [
        (None, "15m"),
        (None, "15m"),
        ("#price", "15m"),
        (None, "2h"),
    ]
    reprice(project, site, 30)
    assert diffs(receiver) == [["35", "30"]]


def test_a_new_interval_loses_no_change_and_leaves_other_watches_alone(ana, project, site, shop, receiver):
    first, _ = ana.watch(shop, notify=receiver.url()), ana.watch(shop, name="z")
    site.routes["/kettle"] = priced(35)
    ana.change(first.id, every="2h")
    project.run()
    reprice(project, site, 30)
    assert ([each.every for each in ana.watches()], diffs(receiver)) == (["2h", "15m"], [["40", "35"], ["35", "30"]])


def test_a_new_selector_or_address_alerts_nobody(ana, project, site, shop, receiver):
    card = ana.watch(shop, every="1h", notify=receiver.url())
    assert ana.change(card.id, select="#price").select == "#price"
    site.routes["/toaster"] = priced(90)
    moved = ana.change(card.id, url=site.url("/toaster"))
    site.routes["/toaster"] = priced(80)
    reprice(project, site, 35)
    assert (moved.url, moved.select, moved.every) == (site.url("/toaster"), "#price", "1h")
    assert diffs(receiver) == [["90", "80"]]


@pytest.mark.parametrize("name", [None, "kettle"])
def test_a_watch_that_is_made_again_takes_over_nothing(ana, project, site, shop, receiver, name):
    settings = {"name": name, "notify": receiver.url(), "stop": {"after_matches": 1}}
    card = ana.watch(shop, **settings)
    reprice(project, site, 35)
    assert ana.watches()[0].status == "stopped"
    ana.remove(card.id)
    site.routes["/kettle"] = priced(30)
    assert ana.watch(shop, **settings).status == "watching"
    reprice(project, site, 25)
    assert diffs(receiver) == [["40", "35"], ["30", "25"]]


def test_a_second_click_while_the_page_is_slow_makes_one_watch(ana, site, shop, receiver):
    ana.watches()
    site.script.append(gate := Gate(priced(40)))
    with ThreadPoolExecutor() as pool:
        first = pool.submit(ana.watch, shop, notify=receiver.url())
        gate.wait_until_reached()
        second = pool.submit(ana.watch, shop, notify=receiver.url())
        gate.opened.set()
    assert [first.result().id, second.result().id] == [each.id for each in ana.watches()] * 2


@pytest.mark.parametrize("role", ["admin", "member"])
def test_a_mistake_names_its_field_in_plain_words_and_saves_nothing(sqlite_project, site, shop, receiver, role):
    ana = manager_of(sqlite_project, role)
    site.routes |= {"/busy": Reply(status=503), "/login": "<title>Just a moment...</title><p>One moment"}
    before, card = sqlite_project.path.read_text(), None
    mistakes = [
        ("where", "no field `cost`", {"where": "item.cost > 3"}),
        ("where", "does not parse", {"where": "item.body >"}),
        ("stop.when", "no field `cost`", {"stop": {"when": "item.cost > 3"}}),
        ("stop.at", "not a date", {"stop": {"at": "soon"}}),
        ("stop.at", "has passed", {"stop": {"at": "2001-01-01"}}),
        ("select", "#nothing", {"select": "#nothing"}),
        ("select", "not a CSS selector", {"select": "//p"}),
        ("every", "not a duration", {"every": "often"}),
        ("notify", "no destination `nobody`", {"notify": "nobody"}),
        ("notify", "add a destination first", {"notify": "me@example.com"}),
        ("url", "404", {"url": site.url("/missing")}),
        ("url", "503", {"url": site.url("/busy")}),
        ("url", "bot check", {"url": site.url("/login")}),
        ("url", "not a web address", {"url": "file:///etc/hostname"}),
        ("colour", "no such field", {"colour": "red"}),
    ]
    for is_edit in (False, True):
        for field, said, fields in mistakes:
            with pytest.raises(BadField) as caught:
                ana.change(card.id, **fields) if is_edit else ana.watch(
                    **{"url": shop, "notify": receiver.url()} | fields
                )
            assert (caught.value.field, said in caught.value.reason) == (field, True), caught.value
            assert not re.search(r"\w:`|`\w+: |--\w|(?i:yaml)|`vedette", caught.value.reason)
        assert (sqlite_project.path.read_text(), ana.watches()) == (before, [card] if card else [])
        card, before = ana.watch(shop), sqlite_project.path.read_text()
    with pytest.raises(Conflict, match="already"):
        ana.watch(shop, name=card.id, every="1d")


def test_a_card_tells_of_a_failing_source_and_shows_no_credential(ana, project, site, shop):
    card = ana.watch(f"{shop}?token=Pl4nted-0123456789")
    site.routes["/kettle"] = Reply(status=500)
    project.wait(hours=1)
    project.run(exits=None)
    edited = ana.change(card.id, url=card.url, title="As a form sends it back")
    assert (edited.status, "500" in edited.health, "Pl4nted" in repr(edited)) == ("failing", True, False)


def test_who_may_do_what(sqlite_project, shop, receiver):
    ana = manager_of(sqlite_project, "member")
    root, ben, vic = (
        Manager(sqlite_project),
        Manager(sqlite_project, "ben", Role.MEMBER),
        Manager(sqlite_project, "vic", Role.VIEWER),
    )
    ana.watch(shop, name="hers", notify=receiver.url())
    root.watch(shop, name="shared")
    assert [[card.id for card in each.watches()] for each in (ana, ben, root)] == [["hers"], [], ["shared"]]
    for name in ("hers", "ana/hers", "shared"):
        with pytest.raises(NotFound):
            ben.remove(name)
    with pytest.raises(BadField):
        root.watch(shop, notify="ana/webhook")
    for attempt in (lambda: vic.preview(shop), lambda: vic.watch(shop), lambda: vic.change("shared", paused=True)):
        with pytest.raises(Forbidden):
            attempt()
    root.remove("ana/hers")
    assert ana.watches() == []


def test_a_visitor_names_no_variable_and_takes_no_credential_elsewhere(
    sqlite_project, site, shop, receiver, monkeypatch
):
    monkeypatch.setenv("KEY", "planted-key")
    sqlite_project.watch({"type": "page", "urls": [shop], "headers": {"X-Key": "${KEY}"}})
    root = Manager(sqlite_project)
    for fields in ({"condition": "${KEY}"}, {"notify": receiver.url("/${KEY}")}, {"stop": {"when": "'${KEY}' == ''"}}):
        with pytest.raises(BadField, match="variable"):
            root.change("news", **fields)
    receiver.routes["/"] = priced(1)
    root.change("news", url=receiver.url())
    assert {request.headers["X-Key"] for request in receiver.requests} == {None}


def test_pausing_spares_a_source_of_the_same_name_and_resuming_starts_a_paused_one(sqlite_project, shop):
    watches = {name: {"source": "shop"} for name in ("shop", "too")}
    sqlite_project.configure(sources={"shop": {"type": "page", "urls": [shop]}}, watches=watches)
    sqlite_project.run()
    root = Manager(sqlite_project)
    root.change("shop", paused=True)
    assert [each.status for each in root.watches()] == ["paused", "watching"]
    sqlite_project.vedette("pause", "shop")
    assert [root.watches()[1].status, root.change("too", paused=False).status] == ["paused", "watching"]


def test_a_member_s_watch_outlasts_an_edit_of_the_config_while_its_page_is_read(sqlite_project, site, shop):
    ana = manager_of(sqlite_project, "member")
    site.script.append(lambda _: Manager(sqlite_project).briefing("0 8 * * *") and priced(40))
    assert ana.watch(shop).status == "watching"

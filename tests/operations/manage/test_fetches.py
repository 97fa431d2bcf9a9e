"""Making or editing a watch fetches its address once, and loses, repeats and invents no change."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from tests.operations.manage.test_watches import diffs, reprice
from tests.support.feeds import numbered
from tests.support.managing import Manager, manager_of, priced
from tests.support.needs import absent
from tests.support.server import Gate, Reply
from vedette.config.load import load_config
from vedette.core.domain import Role, Stage
from vedette.core.names import MEMBERS
from vedette.engine.runner import drain_stage
from vedette.engine.startup import open_project
from vedette.operations.manage import member_store


def ids(receiver):
    return [alert["object"]["id"] for alert in receiver.posted]


@pytest.mark.parametrize("content", [priced(40), numbered(1, 2), [{"id": 1}, {"id": 2}]], ids=["page", "feed", "list"])
def test_a_new_watch_costs_one_fetch(ana, project, site, content):
    site.routes["/"] = content
    assert ana.watch(site.url()).status == "watching"
    assert ana.watch(site.url(), name="second", title="Again").status == "watching"
    project.run()
    assert len(site.requests) == 2


def test_what_the_preview_showed_is_the_baseline(ana, project, site, shop, receiver):
    site.script.append(priced(45))
    ana.watch(shop, notify=receiver.url())
    reprice(project, site, 40)
    assert diffs(receiver) == [["45", "40"]]


def test_a_reply_is_not_taken_for_another_format_of_its_address(sqlite_project, site, receiver):
    def negotiate(request):
        field = "plain" if request.headers["Accept"] == "application/json" else "for_browsers"
        return Reply([{"id": 1, field: True}], headers={"Content-Type": "application/json", "Vary": "Accept"})

    site.routes["/"] = negotiate
    manager_of(sqlite_project, "member").watch(site.url(), notify=receiver.url())
    sqlite_project.sync()
    assert sqlite_project.column("SELECT version FROM objects") == [1]


def test_a_slow_preview_takes_no_shared_source_back_in_time(project, site, shop, receiver):
    manager_of(project, "member").watch(shop, notify=receiver.url())

    def overtaken(_):
        site.routes["/kettle"] = priced(35)
        project.sync()
        return priced(40)

    site.script.append(overtaken)
    assert Manager(project, "ben", Role.MEMBER).watch(shop, notify=receiver.url()).status == "watching"
    reprice(project, site, 35)
    assert diffs(receiver) == [["40", "35"]]


@pytest.mark.parametrize(
    "edit", [{"every": "2h"}, {"select": "#price"}, {"where": "!has(item.sold) || item.sold == 0"}], ids=str
)
def test_changes_on_either_side_of_an_edit_alert_once_each(ana, project, site, shop, receiver, edit):
    card = ana.watch(shop, notify=receiver.url())
    project.wait(minutes=1)
    site.routes["/kettle"] = priced(35)
    ana.change(card.id, **edit)
    reprice(project, site, 30)
    reprice(project, site, 25)
    assert diffs(receiver) in (
        [["40", "35"], ["35", "30"], ["30", "25"]],
        *[[["40", "30"], ["30", "25"]]] * ("where" in edit),  # unless it moves the watch, a rule costs no poll
    )


def test_a_new_interval_waits_for_a_poll_that_is_under_way(project, site, shop, receiver, monkeypatch):
    ana = manager_of(project, "member")
    card = ana.watch(shop, notify=receiver.url())
    project.wait(minutes=16)
    site.script.append(gate := Gate(priced(40)))

    def poll():
        with open_project(load_config(project.path), project.now) as opened:
            drain_stage(opened, Stage.MIRROR, [MEMBERS])

    with ThreadPoolExecutor() as pool:
        polling = pool.submit(poll)
        gate.wait_until_reached()
        monkeypatch.setattr(
            member_store, "time", SimpleNamespace(sleep=lambda _: (gate.opened.set(), polling.result()))
        )
        ana.change(card.id, every="2h")
        site.routes["/kettle"] = priced(35)
        gate.opened.set()
    reprice(project, site, 35)
    assert diffs(receiver) == [["40", "35"]]


@pytest.mark.parametrize("way", ["header", "address", "token"])
def test_a_list_is_read_past_its_first_page_or_its_card_says_not(ana, project, site, receiver, way):
    last = [{"id": 20}]

    def listing(request):
        headers, rows = {"Content-Type": "application/json"}, [{"id": each, "text": "x" * 50} for each in range(5)]
        if "page=2" in request.path:
            return Reply({"results": last, "next": None}, headers=headers)
        headers |= {"Link": '</?page=2>; rel="next"'} if way == "header" else {}
        more = {"header": {}, "address": {"next": site.url("/?page=2")}, "token": {"nextPageToken": "abc"}}[way]
        return Reply({"results": rows, **more}, headers=headers)

    site.routes["/"] = listing
    card = ana.watch(site.url("/"), notify=receiver.url())
    last.append({"id": 21})
    project.sync()
    assert (ids(receiver), "only the first" in card.health) == (([], True) if way == "token" else (["21"], False))


def test_a_member_s_github_watch_alerts_and_borrows_no_token(sqlite_project, github, receiver, monkeypatch):
    monkeypatch.setenv("GITHUB_API_URL", github.url(""))
    monkeypatch.setenv("GITHUB_TOKEN", "the-operator-s-own")
    github.repo.put(1, title="It crashes")
    card = manager_of(sqlite_project, "member").watch("https://github.com/acme/widgets", notify=receiver.url())
    sqlite_project.wait(minutes=1)
    github.repo.put(2, title="It burns")
    sqlite_project.sync()
    assert (card.status, ["It burns" in each["object"]["title"] for each in receiver.posted]) == ("watching", [True])
    assert {request.headers["Authorization"] for request in github.requests} == {None}


def test_a_member_s_page_that_needs_scripts_is_rendered_once_and_alerts(sqlite_project, site, receiver):
    from vedette.sources.browser.chromium import close_browsers

    if not shutil.which("chromium"):
        absent("install Chromium")

    def sell(price):
        site.routes["/"] = f"<html><body><main id=app></main><script>app.innerText = '{price} euros'</script></html>"

    sell(40)
    try:
        card = manager_of(sqlite_project, "member").watch(site.url("/"), notify=receiver.url())
        assert (card.status, [each.path for each in site.requests].count("/")) == ("watching", 2)  # plain, and rendered
        sell(35)
        sqlite_project.sync()
    finally:
        close_browsers()
    assert diffs(receiver) == [["40", "35"]]

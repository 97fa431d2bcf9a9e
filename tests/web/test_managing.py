"""Adding, editing and removing watches through the inbox's forms, as an admin and as a member."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.feeds import entry, rss
from tests.support.inbox import Visitor, signed_in
from tests.support.managing import priced
from tests.support.model_server import PATH, error
from tests.support.pages import typed
from tests.support.server import HANG_UP, Reply
from tests.support.workspace import TICKETS

FEED_LINK = '<link rel="alternate" type="application/rss+xml" title="Blog" href="/blog.xml">'


@pytest.fixture(params=["member", pytest.param("admin", marks=pytest.mark.thorough)])
def role(request):
    return request.param


@pytest.fixture
def inbox(sqlite_project, role, site, model):
    sqlite_project.configure(members={"allow_private": True}, model=model.config())
    site.routes["/shop"] = typed(priced(80, FEED_LINK), "text/html")
    site.routes["/blog.xml"] = lambda request: rss(entry("1", title="We moved"))
    with signed_in(sqlite_project, role) as visitor:
        yield visitor


def add(inbox, url, **fields):
    return inbox.open("/add").press("Preview", url=url).press("Add the watch", **fields)


def cards(inbox):
    return [dict(zip(*(texts(card, tag) for tag in ("dt", "dd")), strict=True)) for card in _cards(inbox)]


def _cards(inbox):
    return inbox.open("/watches").page.css("article")


def texts(node, selector):
    return [" ".join(each.text().split()) for each in node.css(selector)]


def test_a_page_is_previewed_with_its_parts_and_its_feed_and_the_page_is_what_is_saved(inbox, site):
    shop = site.url("/shop")
    assert "Add the watch" not in inbox.open("/add").texts("button")
    inbox.press("Preview", url=shop.removeprefix("http://"))  # with no scheme
    assert "80 euros Of steel" in inbox.texts(".sample pre")[0]
    assert inbox.texts("#offers .name") == ["Its feed: Blog", "Price", "Main content: Kettle"]
    assert inbox.press("Use this part").texts(".sample pre") == ["80 euros"]
    assert inbox.press("Use this feed").texts(".sample h3") == ["We moved"]
    assert (inbox.value("url"), inbox.value("select")) == (site.url("/blog.xml"), "")
    assert cards(inbox) == []

    assert "also offers a feed, which is not watched" in add(inbox, shop).texts("[role=status]")[0]
    assert [card["Watching"] for card in cards(inbox)] == [f"The page {shop} open ↗"]


def test_an_address_that_is_watched_already_keeps_what_was_typed(inbox, site):
    add(inbox, site.url("/shop"))
    add(inbox, site.url("/shop"), select="#price", every="3h")
    whole, part = cards(inbox)
    assert (", in #price" in whole["Watching"], whole["How often"] == "Every 3h") == (False, False)
    assert (", in #price" in part["Watching"], part["How often"]) == (True, "Every 3h")


def test_a_second_click_while_the_page_is_slow_adds_one_watch(inbox, site):
    both_are_reading, page = threading.Barrier(2), site.routes["/shop"]

    def slowly(request):
        if len(site.requests) <= 2:
            both_are_reading.wait(60)
        return page

    def click(_):
        with Visitor(inbox.url) as tab:
            tab.headers.update(inbox.headers)
            return tab.submit("/add", url=site.url("/shop"), condition="It is cheap.", notify="")

    site.routes["/shop"] = slowly
    with ThreadPoolExecutor() as clicks:
        answers = list(clicks.map(click, range(2)))
    assert sorted((each.status_code, "watched already" in each.text) for each in answers) == [(200, False), (200, True)]
    assert len(cards(inbox)) == 1


def test_a_rule_that_fails_on_the_page_is_shown_beside_its_box_and_nothing_is_saved(inbox, site):
    inbox.open("/add").press("Preview", url=site.url("/shop"), where="item.title > 5", status=400)
    [said] = inbox.texts("#about-where .bad")
    inbox.press("Add the watch", title="Kettle", status=400)
    assert inbox.texts("#about-where .bad") == inbox.texts("[role=alert]") == [said]
    assert (inbox.value("where"), inbox.value("title")) == ("item.title > 5", "Kettle")
    assert cards(inbox) == []


def test_the_condition_is_tried_first_and_the_text_in_the_box_is_saved(inbox, site, model):
    model.keyword = "steel"
    inbox.open("/add").press("Preview", url=site.url("/shop"), condition="It is of metal.")
    assert (inbox.texts(".sample .tag"), len(model.posted)) == (["Match"], 1)
    inbox.press("Add the watch", condition="It is of iron.", name="kettle")
    assert cards(inbox)[0]["For"].startswith("It is of iron.")

    inbox.follow("Try a condition").press("Estimate the cost", condition="It is estimated.")
    inbox.press("Save without a trial", condition="It is in the box.")
    assert cards(inbox)[0]["For"].startswith("It is in the box.")


def test_a_trial_runs_only_as_it_was_estimated_and_a_budget_warns_first(inbox, sqlite_project, site, model):
    project = sqlite_project
    add(inbox, site.url("/shop"), name="kettle", condition="It is cheap.")
    site.routes["/shop"] = typed(priced(70), "text/html")
    project.sync()
    inbox.open("/watches/kettle").press("Estimate the cost", condition="It is dear.")
    assert inbox.texts("[role=alert]") == []
    inbox.press("Run the trial", condition="It is free.", status=409)
    assert (inbox.texts("blockquote"), project.count("backfills")) == (["It is free."], 0)

    # The budgets shrink while the estimate is open.
    project.write("vedette.yaml", _with_small_budgets(project.path.read_text()))
    inbox.press("Run the trial", status=409)
    assert "more than is left today" in inbox.texts("#estimate [role=alert]")[0]
    assert project.count("backfills") == 0
    inbox.press("Run the trial anyway")
    assert project.count("backfills") == 2


def _with_small_budgets(text):
    small = '"budget": {"usd_per_day": 0.00001}, "members": {"usd_per_day": 0.00001, '
    return text.replace('"members": {', small)


def test_a_json_list_is_a_record_each_with_a_proposed_key(inbox, site):
    records = [{"cve": f"CVE-{n}", "serial": f"s{n}", "vendor": "Acme"} for n in range(1360)]
    site.routes["/all.json"] = typed(json.dumps({"count": 1360, "entries": records}), "application/json")
    inbox.open("/add").press("Preview", url=site.url("/all.json"))
    assert "1,360 items" in inbox.texts("#preview .facts span")
    keys = {*inbox.texts("#preview > p code"), *inbox.texts("#offers code")}
    assert keys == {"cve", "serial"}
    [other] = inbox.texts("#offers code")
    inbox.press("Use this key").press("Add the watch", name="flaws")
    assert inbox.open("/watches/flaws/edit").value("key") == other


def test_an_edit_changes_what_was_changed_and_a_stale_one_keeps_what_was_typed(inbox, site, receiver):
    settings = {"stop.after_matches": "2", "stop.at": "2090-01-31", "where": "true\n&& true", "alert": "once"}
    add(inbox, site.url("/shop"), name="kettle", condition="One.\nTwo.", webhook=receiver.url("/in"), **settings)
    [before] = cards(inbox)
    assert before["How often"].endswith("until it has matched 2 times, or 2090-01-31")
    assert before["Alerts go to"] == "This inbox and webhook, once for each item"
    assert inbox.follow("Edit").press("Save", condition="One.\r\nTwo.").texts("[role=status]") == [
        "Nothing was changed."
    ]

    opened = inbox.open("/watches/kettle/edit").page
    inbox.press("Save", every="2h")
    assert inbox.texts("[role=status]") == ["Changed the watch kettle: every. Old items alert nobody."]
    inbox.page = opened
    assert "as you typed it" in inbox.press("Save", every="2h").texts("[role=status]")[0]  # a second click
    inbox.page = opened
    inbox.press("Save", condition="Typed late.", status=409)
    assert (inbox.value("condition"), inbox.texts("#about-every .warn")) == ("Typed late.", ["Saved now: 2h"])
    refused = inbox.page
    assert cards(inbox)[0]["For"] == before["For"]
    inbox.page = refused
    inbox.press("Save", every="2h", notify="")
    [after] = cards(inbox)
    assert (after["For"][:11], after["How often"][:8]) == ("Typed late.", "Every 2h")
    assert after["Alerts go to"].startswith("This inbox alone")


@pytest.mark.parametrize("role", ["admin"])
def test_saving_the_form_untouched_leaves_a_written_config_as_it_is(inbox, sqlite_project):
    project = sqlite_project
    project.export(["1", "First"])
    hooks = {name: {"type": "webhook", "url": "http://127.0.0.1/never-called"} for name in "ab"}
    watch = {"source": "things", "condition": "Two\u00a0lines, \nas in a block.\n", "notify": ["b", "a"]}
    sources = {"things": TICKETS | {"cron": "0 * * * *"}, "more": TICKETS}
    watches = {"one": watch | {"stop": {"at": "2090-01-01 18:00"}}, "two": watch | {"source": ["things", "more"]}}
    project.configure(sources=sources, watches=watches, destinations=hooks)
    before = project.path.read_text()
    for name in watches:
        assert inbox.open(f"/watches/{name}/edit").press("Save").texts("[role=status]") == ["Nothing was changed."]
    assert project.path.read_text() == before


def test_a_card_says_how_its_watch_is_doing_and_pauses_and_removes_it(inbox, sqlite_project, site):
    add(inbox, site.url("/shop"), name="kettle")
    assert cards(inbox)[0]["State"].startswith("It is working, and nothing has matched yet. last read")
    assert inbox.press("Pause").texts("article .tag") == ["Paused"]
    assert inbox.press("Resume").texts("article .tag") == []
    site.routes["/shop"] = Reply(status=500)
    sqlite_project.sync(exits=None)
    assert "500" in cards(inbox)[0]["State"]
    assert inbox.texts("article .tag") == ["1 problem"]
    assert inbox.press("Yes, remove it").texts(".empty h2") == ["Nothing is watched yet"]


def test_a_pasted_webhook_outlasts_a_preview_and_an_error_and_is_in_no_page(inbox, sqlite_project, site, receiver):
    inbox.open("/add").press("Preview", url=site.url("/shop"))
    pages = [inbox.press("Preview again", webhook=receiver.url("/s3cret-path")).page.html]
    pages += [inbox.press("Add the watch", every="soon", status=400).page.html]
    pages += [inbox.press("Add the watch", every="1h").page.html]
    pages += [inbox.follow("Edit").press("Save", webhook="not a s3cret-path", status=400).page.html]
    assert [page for page in pages if "s3cret-path" in page] == []
    site.routes["/shop"] = typed(priced(70), "text/html")
    sqlite_project.sync()
    assert [request.path for request in receiver.requests] == ["/s3cret-path"]


def test_past_decisions_say_what_was_decided_and_link_to_it(inbox, sqlite_project, site, receiver):
    add(inbox, site.url("/blog.xml"), name="blog", title="The blog", webhook=receiver.url("/in"))
    site.routes["/blog.xml"] = lambda request: rss(entry("1", title="We moved"), entry("2", title="Big news"))
    receiver.script = [Reply(status=400)]
    sqlite_project.sync(exits=None)
    inbox.open("/").press("Wrong")
    inbox.open("/operations").press("Drop", "#dead")
    dropped, marked, added = inbox.open("/decisions").texts("#decided li")[:3]
    assert (dropped[:17], " to webhook. Big news" in dropped) == ("Dropped: the send", True)
    assert (marked[:13], added[:21]) == ("Marked wrong:", "Added the watch blog.")
    assert inbox.texts("#decided a") == ["Big news", "Big news", "The blog"]
    assert inbox.follow("Big news").texts("h1") == ["Big news"]
    assert inbox.open("/decisions").follow("The blog").texts("article h2") == ["The blog"]


@pytest.mark.parametrize("role", ["member"])
@pytest.mark.parametrize("trouble", ["gone", "denied", "model", "dead", "unknown", "late"])
def test_a_member_s_troubles_name_no_command_flag_or_key(inbox, sqlite_project, site, receiver, model, trouble):
    project = sqlite_project
    add(inbox, site.url("/shop"), condition="It is broken.", webhook=receiver.url("/in"))
    failing = {"gone": Reply(status=410), "denied": Reply(status=401)}
    site.routes["/shop"] = failing.get(trouble) or typed(priced("OUTAGE"), "text/html")
    receiver.script = [HANG_UP if trouble == "unknown" else Reply(status=400)] * 9
    if trouble == "model":
        model.routes[PATH] = error(401)
    project.wait(days=1) if trouble == "late" else project.sync(exits=None)
    assert inbox.open("/operations").texts("#stuck li")
    assert "It is working" not in cards(inbox)[0]["State"]
    said = [
        inbox.open(path).texts("main")[0] for path in ("/", "/watches", "/destinations", "/decisions", "/operations")
    ]
    said += inbox.open(inbox.open("/items").page.css_first(".rows a").attributes["href"]).texts("main")
    assert (
        re.findall(r".{30}(?:vedette | --[a-z]|config|YAML|\b(?:url|headers|api_key|timeout):)", " ".join(said)) == []
    )

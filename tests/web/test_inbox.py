"""What the inbox's pages show, and what their buttons do."""

import pytest

from tests.support import agents, history
from tests.support.feeds import feed_source, numbered
from tests.support.inbox import TOKENS, Visitor, visiting
from tests.support.model_server import PATH, error
from tests.support.server import HANG_UP, Reply
from tests.support.workflows import define, post, start, the_run
from tests.support.workspace import TICKETS, eventually
from vedette.operations import browse

PRICES = ("id", "title", "price", "plan")


def titles(inbox, path):
    """Of every page, from this one on."""
    found = inbox.open(path).texts("article h2")
    while older := inbox.page.css_first("a[rel=next]"):
        found += inbox.open(older.attributes["href"]).texts("article h2")
    return found


def test_paging_search_and_filters_find_each_alert_once(project, monkeypatch):
    monkeypatch.setattr(browse, "WINDOW", 28)
    names = [f"Ticket {n:02}" + " Привет 100%" * (n % 30 == 0) for n in range(61)]
    project.export(*enumerate(names))
    project.watch(existing="judge")
    urgent = {"source": "things", "existing": "judge", "where": 'item.id == "7"', "urgency": "high"}
    project.configure(watches=project.config["watches"] | {"urgent": urgent})
    project.run()
    with visiting(project) as inbox:
        assert sorted(titles(inbox, "/?watch=news")) == sorted(titles(inbox, "/?urgency=medium")) == names
        assert sorted(titles(inbox, "/?q=привет+TICKET")) == sorted(titles(inbox, "/?q=%25")) == names[::30]
        assert titles(inbox, "/?urgency=high") == ["Ticket 07"]
        assert "Search older" in inbox.open("/?q=absent").texts(".paging a")

        assert len(inbox.open("/items").follow("Older").follow("Older").texts(".rows li")) == 11
        assert inbox.open("/items?q=11").texts(".rows .name") == ["Ticket 11"]  # by its id, beyond the window
        assert inbox.open("/items?q=ticket+12").follow("Search older").texts(".rows .name") == ["Ticket 12"]


def test_each_person_has_their_own_read_state(project):
    project.export(["1", "First"], ["2", "Second"])
    project.watch(existing="judge")
    project.configure(inbox={"tokens": TOKENS})
    project.run()
    with visiting(project) as ana, Visitor(ana.url) as ben:
        ana.submit("/sign-in", token=TOKENS["ana"])
        ben.submit("/sign-in", token=TOKENS["ben"])
        assert ana.open("/").press("Mark read").texts(".count.alerts") == ["1"]
        assert ben.open("/").texts(".count.alerts") == ["2"]

        project.export(["1", "First"], ["2", "Second"], ["3", "Late"])
        project.sync()
        ben.press("Mark all read")
        assert titles(ben, "/?unread=1") == ["Late"]
        assert ben.open("/").press("Mark unread").texts(".count.alerts") == ["2"]


def test_the_story_and_the_charts_agree_with_the_servers(project, model, receiver):
    project.watch(TICKETS, receiver, model, where='item.plan == "pro"')
    for title, price in [("Fine", 10), ("Still fine", 12), ("OUTAGE", 15)]:
        project.export(["1", title, price, "pro"], ["2", title, 1, "free"], columns=PRICES)
        project.sync()
        project.wait(hours=1)
    assert (len(model.posted), len(receiver.posted)) == (2, 1)
    with visiting(project) as inbox:
        assert inbox.open("/").texts(".diff ins, blockquote") == ["OUTAGE", "price: 15", "title: OUTAGE"]
        inbox.follow("OUTAGE")
        assert inbox.texts(".part h3") == ["news Matched", "news Judge said no", "news Not evaluated"]
        assert "hook: sent, after 1 attempt" in inbox.texts("#version-3")[0]
        assert "Marked missed by local" in inbox.press("Should have alerted").texts("#version-2")[0]
        assert "Marked" not in inbox.press("Undo").texts("#version-2")[0]
        assert inbox.follow("Prompt and answer").page.css("pre")[-2].text() == model.items_seen[-1]

        inbox.open("/charts")
        assert inbox.texts(".funnel td:last-child") == ["4", "2", "2", "1", "1"]
        assert inbox.texts("figcaption .quiet") == [
            "$0.004 for 2 billed calls.",
            "Now 15, from 10.",
            *["3 polls, 2 changes"] * 2,
        ]
        assert len(inbox.open("/operations").texts("#expensive li")) == 2
    report = project.json("report", "--output", str(project.folder / "out.html"), exits=0)
    assert (report["funnel"]["counts"]["sent"], report["cost"]["calls"]) == (1, 2)
    assert "Now 15, from 10." in (project.folder / "out.html").read_text()
    assert "Cannot write" in project.vedette("report", "-o", str(project.folder / "no" / "out.html"), exits=2).output


def test_the_gate_s_decisions_and_extracted_values_are_told_and_charted(sqlite_project, model, receiver):
    history.begin(sqlite_project, model, receiver)
    history.grow(sqlite_project, 2, 1000)
    sqlite_project.rows("UPDATE evaluations SET gate_score = 0.04, reason = 'It scored low.' WHERE id IN (3, 5)")
    with visiting(sqlite_project, "http://127.0.0.1:3000") as inbox:
        assert inbox.open("/items/3").texts(".part dt, .part dd")[2:4] == ["Gate", "It scored low."]
        assert "Let through as a random audit, with a score of 0.04." in inbox.open("/items/5").texts("dd")
        assert inbox.texts(".values") == ["minutes 5"]
        assert inbox.open("/").texts(".values")[0] == f"minutes {1000 % 97}"
        assert "It has skipped 200 changes" in inbox.open("/watches").texts("article")[0]
        assert "The gate skipped 200 changes." in inbox.open("/charts").texts("#funnel p")
        assert inbox.texts(".grid figcaption") == [f"news.minutes of Ticket 1000 Now {1000 % 97}, from 1."]


def test_a_story_tells_an_agent_s_turns_and_a_failed_run_has_buttons(sqlite_project, model, receiver):
    project = sqlite_project
    start(project, agents.agent(agents.sender(receiver)), post(receiver, "last"), model=model)
    agents.script(model, agents.send("<b>Help</b>"))
    receiver.script = [Reply(), Reply(status=400)]
    project.run(exits=1)
    with visiting(project) as inbox:
        assert inbox.open("/items/1").texts(".run h3") == ["agent Done", "last Failed"]
        assert (inbox.texts(".turns summary"), inbox.texts(".turns p")) == (["send Done"], ["Done."])
        assert inbox.texts(".turns pre")[0] == '{ "text": "<b>Help</b>" }'
        assert inbox.texts("summary.quiet") == ["2 model calls, $0.004"]
        assert inbox.follow("Prompt and answer").follow("The item's story").texts("h1") == ["Printer on fire"]
        inbox.open("/operations").press("Continue", "#stuck")
        project.run()
        assert inbox.open("/items/1").texts(".run h3") == ["agent Done", "last Done"]
    assert len(receiver.posted) == 3


def test_each_trouble_has_a_button_that_mends_it(project, site, model, receiver):
    site.routes["/feed"], model.keyword = numbered(1, 2), "Entry"
    project.watch(feed_source(site), receiver, model, existing="judge")
    model.routes[PATH] = error(503)
    for _ in range(4):
        project.sync(exits=1)
    with visiting(project) as inbox:
        assert "news" in inbox.open("/operations").texts("#retried .name")
        assert inbox.texts("#failures .name") == ["news"]
        model.routes[PATH], receiver.script = model.judge, [Reply(status=400), HANG_UP]
        inbox.press("Retry", "#stuck")
        project.run(exits=1)

        inbox.open("/operations").press("Send again", "#dead")
        assert inbox.open("/decisions").press("It arrived").texts(".count.decisions") == []
        project.run()
        assert len(receiver.posted) == 3
        assert "local confirmed that it arrived." in project.column("SELECT receipt FROM actions")

        inbox.open("/operations").press("Pause", "#polls")
        assert (inbox.texts("#disabled .name"), inbox.texts("#polls li")) == (["things"], [])
        assert inbox.press("Resume", "#disabled").texts("#polls .name") == ["things"]
        project.vedette("pause", "things")
        assert inbox.open("/operations").press("Resume", "#disabled").texts("#disabled li") == []

        site.routes["/feed"] = numbered(1, 2, 3)
        project.wait(hours=1)
        inbox.open("/operations").press("Run a pass now")
        eventually(lambda: len(receiver.posted) == 4 and not project.count("actions WHERE state != 'done'"))
        assert len(inbox.open("/decisions").texts(".rows li")) == 8


@pytest.mark.parametrize(("button", "status"), [("Continue", "waiting"), ("Cancel", "cancelled")])
def test_a_quarantined_run_waits_for_a_decision(sqlite_project, receiver, button, status):
    project, ask = sqlite_project, {"name": "ok", "type": "approval", "question": "Go?", "value": {"n": 1}}
    start(project, ask, post(receiver))
    project.run()
    with visiting(project) as inbox:
        inbox.open("/decisions").press("Approve")
        assert project.column("SELECT edited_value FROM approvals") == [None]
        define(project, ask | {"question": "Really?"}, post(receiver))
        project.run(exits=1)
        inbox.open("/decisions").press(button)
        project.run()
        assert the_run(project)["status"] == status
        assert inbox.open("/items/1").texts(".heading > .tag") == [status.capitalize()]


def test_saving_a_condition_keeps_comments_and_the_edits_of_others(sqlite_project):
    project = sqlite_project
    text = (
        f"sources:\n  things: {TICKETS}\nwatches:\n  news:\n    source: things\n    condition: Old  # why\n  # next\n"
    )
    project.write("vedette.yaml", text)
    with visiting(project) as inbox:
        inbox.open("/watches/news?condition=a: b %23 c&latest=50")
        revision = inbox.value("revision")
        assert "a: b # c" in inbox.press("Save without a trial").texts("article")[0]
        assert "edited in the meantime" in inbox.submit("/watches/news/edit", condition="Late", revision=revision).text
    assert project.path.read_text().endswith('    condition: "a: b # c"  # why\n  # next\n')


def test_a_past_briefing_leads_from_each_line_to_its_item(sqlite_project, receiver):
    project = sqlite_project
    project.export(["1", "First"], ["2", "Second"])
    project.watch(receiver=receiver, existing="judge", notify=[])
    project.configure(briefings={"morning": {"cron": "0 8 1 1 *", "notify": "hook"}})
    project.run()
    project.vedette("brief", "morning")
    with visiting(project) as inbox:
        inbox.follow(inbox.open("/briefings").texts(".rows a")[0])
        assert inbox.texts(".rows a") == [item["label"] for item in receiver.posted[0]["items"]] == ["First", "Second"]
        assert inbox.follow("Second").texts("h1") == ["Second"]

"""A briefing's counts against the period before, and what its model may say of them."""

import json

import pytest

from tests.imports.test_fitting import interrupt
from tests.operations.test_looking import PAID_FOR, dump
from tests.support.inbox import visiting
from tests.support.model_server import PATH, completion, verdict
from tests.support.searching import places_of
from tests.support.workspace import TICKETS
from vedette.briefings.claims import fault_in_story, fault_in_trend
from vedette.formats.figures import known_in
from vedette.imports import store

COLUMNS = ("id", "title", "vendor_name", "added")
BY_VENDOR = "Group by vendor and say what is new against last week."


class Catalogue:
    """Polled on the days that a test names. The briefing goes out on Mondays: 1, 8, 15 and 22 March."""

    def __init__(self, project, receiver, *old, source=None, watch=None, sections=None, **briefing):
        self.project, self.rows = project, [["0", "Old", "Initech", "2027-02-28"]]
        self.rows += [[f"old-{number}", "Old", *each] for number, each in enumerate(old)]
        project.configure(
            sources={"things": TICKETS | {"every": "1h", **(source or {})}},
            watches={"news": {"source": "things", **(watch or {})}},
            destinations={"hook": {"type": "webhook", "url": receiver.url("/hook")}},
            briefings={"weekly": {"cron": "0 8 * * 1", "notify": "hook", "instructions": BY_VENDOR, **briefing}},
            **(sections or {}),
        )
        self.on(1, time="07:00")

    def on(self, day, *vendors, time="08:00:05", exits=0):
        self.project.set_time(f"2027-03-{day:02}T{time}Z")
        for vendor in vendors:
            self.rows.append([f"K{len(self.rows)}", f"OUTAGE at {vendor}", vendor, f"2027-03-{day:02}"])
        self.project.export(*self.rows, columns=COLUMNS)
        self.project.run(exits=exits)

    def two_weeks(self):
        self.on(1)
        self.on(3, "Acme", "Globex", "Globex")
        self.on(8)
        self.on(10, "Acme", "Acme", "Acme", "Globex", "Hooli")
        self.on(15)


def counted(edition):
    counts = edition["counts"]
    return {each["value"]: (each["now"], each["before"]) for each in [counts["total"], *counts["groups"]]}


def writes(model, trend, *stories):
    written = json.dumps({"statements": [{"items": items, "text": text} for items, text in stories], "trend": trend})
    model.routes[PATH] = lambda request: completion(written) if b"briefing" in request.body else model.judge(request)


def test_a_week_is_compared_with_the_one_before_once_both_were_watched(project, receiver, model):
    writes(model, "Acme rose from 1 to 3.", ([1, 2, 3], "Acme has 3 outages."), ([4], "Globex lost 70 servers."))
    Catalogue(project, receiver, model=model.config()).two_weeks()
    _, first, second = receiver.posted
    assert counted(first) == {None: (3, None), "Globex": (2, None), "Acme": (1, None)}
    assert (first["trend"], first["counts"]["not_compared"]) == (
        None,
        "`things` was not watched all through both periods.",
    )
    assert counted(second) == {None: (5, 3), "Acme": (3, 1), "Globex": (1, 2), "Hooli": (1, 0)}
    assert second["trend"] == "Acme rose from 1 to 3."
    assert [each["text"] for each in second["statements"]] == ["Acme has 3 outages."]
    assert len(second["items"]) == 5
    unknown, known = (str(body["messages"]) for body in model.posted)
    assert "no comparison" in unknown
    assert "Acme: 1\\n" in unknown
    assert BY_VENDOR in known
    assert "vendor_name Acme: 3, up from 1" in known
    with visiting(project) as visitor:
        shown = visitor.open(f"/briefings/{second['edition']}").texts("[aria-label=Trend] p")
    assert shown == [
        "Acme rose from 1 to 3.",
        "5 matches in 7 days, against 3 in the period before.",
        "By vendor_name: Acme 3 (1 before), Globex 1 (2 before), Hooli 1 (0 before).",
    ]


def test_a_false_trend_is_not_sent_and_the_edition_is(sqlite_project, receiver, model):
    writes(model, "Acme rose from 1 to 5.", ([1], "Acme is hit."))
    Catalogue(sqlite_project, receiver, model=model.config()).two_weeks()
    assert (receiver.posted[-1]["trend"], receiver.posted[-1]["matches"]) == (None, 5)
    said = sqlite_project.vedette("brief", "weekly", "--preview", "--from", "7d")
    assert "1 to 5" not in said.stdout
    assert "Acme rose from 1 to 5. (`5` does not agree with the counts.)" in said.stderr


def test_a_statement_that_cites_the_wrong_item_is_dropped(sqlite_project, receiver, model):
    writes(model, "", ([1], "Globex Portal has a file upload flaw."), ([2], "Uploads to Globex are unsafe."))
    catalogue = Catalogue(sqlite_project, receiver, model=model.config())
    catalogue.on(1, "Acme Camera", "Globex Portal by file upload")
    assert [each["text"] for each in receiver.posted[-1]["statements"]] == ["Uploads to Globex are unsafe."]


def test_imported_snapshots_give_a_period_before_unless_they_are_far_apart(sqlite_project, receiver):
    project = sqlite_project
    Catalogue(project, receiver, watch={"where": "item.vendor_name != 'Initech'"})
    header, rows = "id,title,vendor_name,added\n", ["0,Old,Initech,2027-02-28\n"]
    for day, vendor in [("01-04", "Acme"), *((f"02-{day:02}", "Acme" * (day % 5 == 0)) for day in range(13, 29))]:
        rows += [f"S{day},Seen,{vendor},2027-{day}\n"] * bool(vendor)
        project.write(f"snapshots/2027-{day}.csv", header + "".join(rows))
    project.vedette("import", "things", "--folder", str(project.folder / "snapshots"))

    def total(first, last):
        return counted(project.json("brief", "weekly", "--preview", "--from", first, "--to", last))[None]

    assert total("2027-02-21", "2027-02-27") == (1, 2)
    assert total("2027-02-14", "2027-02-20") == (2, None)
    assert project.count("evaluations") == 0


def snapshots(project, folder, *days, since=1, exits=0):
    """Of February. Each day adds an entry."""
    for day in days:
        rows = "".join(f"S{each},Seen,Acme,2027-02-{each:02}\n" for each in range(since, day + 1))
        project.write(f"{folder}/2027-02-{day:02}.csv", f"id,title,vendor_name,added\n{rows}")
    project.vedette("import", "things", "--folder", str(project.folder / folder), exits=exits)


def preview(project, first, last):
    return project.json("brief", "weekly", "--preview", "--from", first, "--to", last)


def test_what_a_baseline_finds_after_an_import_is_counted(project):
    project.set_time("2027-02-13T06:00Z")
    project.watch()
    project.configure(briefings={"weekly": {"cron": "0 8 * * 1"}})
    snapshots(project, "first", 1, 4, 6)
    snapshots(project, "second", 8, 10)
    project.export(*([f"S{n}", "Seen", "Acme", f"2027-02-{n:02}"] for n in range(1, 13)), columns=COLUMNS)
    project.sync()
    assert counted(preview(project, "2027-02-01", "2027-02-06"))[None] == (5, None)
    assert counted(preview(project, "2027-02-07", "2027-02-08"))[None] == (2, 2)
    assert [each["object"]["id"] for each in preview(project, "2027-02-11", "2027-02-13")["items"]] == ["S11", "S12"]
    assert project.alerts() == []
    project.configure(briefings={"weekly": {"cron": "0 8 * * 1", "instructions": BY_VENDOR}})
    said = project.vedette("brief", "weekly", "--preview").stdout
    assert "nothing new" in said
    assert "The counts include matches that were told earlier or never alerted" in said


@pytest.mark.parametrize("source", [{}, {"happened_at": "added"}], ids=["snapshot", "own"])
@pytest.mark.parametrize("zone", ["America/Los_Angeles", "Asia/Tokyo"])
def test_a_date_alone_is_that_day_in_any_zone(sqlite_project, receiver, zone, source):
    Catalogue(sqlite_project, receiver, source=source, sections={"timezone": zone})
    snapshots(sqlite_project, "old", 9, 10, 11, since=9)
    assert [each["object"]["id"] for each in preview(sqlite_project, "2027-02-10", "2027-02-10")["items"]] == ["S10"]


def test_a_period_without_history_is_not_called_quiet(sqlite_project, receiver):
    Catalogue(sqlite_project, receiver)
    snapshots(sqlite_project, "old", 1, 2, 3, 4)
    unseen = ["source things (not watched all through this period)"]
    assert preview(sqlite_project, "2027-01-01", "2027-02-03")["problems"] == unseen
    assert preview(sqlite_project, "2027-02-10", "2027-02-17")["problems"] == unseen
    assert preview(sqlite_project, "2027-02-02", "2027-02-03")["problems"] == []


def test_an_import_that_is_half_stored_is_not_compared(sqlite_project, receiver, monkeypatch):
    Catalogue(sqlite_project, receiver)
    monkeypatch.setattr(store, "_MOST_OBJECTS", 1)
    interrupt(monkeypatch, store.Store, "write", 4)
    snapshots(sqlite_project, "old", *range(1, 7), exits=1)
    assert counted(preview(sqlite_project, "2027-02-05", "2027-02-06"))[None] == (0, None)
    snapshots(sqlite_project, "old")
    assert counted(preview(sqlite_project, "2027-02-05", "2027-02-06"))[None] == (2, 2)


def test_a_week_in_which_nothing_ran_is_no_zero(sqlite_project, receiver):
    catalogue = Catalogue(sqlite_project, receiver)
    catalogue.on(1)
    catalogue.on(2)
    catalogue.on(15, "Acme", "Acme")
    said = sqlite_project.vedette("brief", "weekly", "--preview", "--from", "7d").stdout
    assert "2 matches in 7 days, not compared with the period before" in said


def test_a_longer_list_is_no_rise(sqlite_project, receiver):
    sqlite_project.write("vendors.csv", "name\nAcme\n")
    lists = {"lists": {"vendors": {"path": "vendors.csv", "column": "name"}}}
    catalogue = Catalogue(
        sqlite_project, receiver, watch={"where": "item.vendor_name in lists.vendors"}, sections=lists
    )
    catalogue.on(1)
    catalogue.on(3, "Acme", "Globex", "Globex")
    catalogue.on(8)
    sqlite_project.write("vendors.csv", "name\nAcme\nGlobex\n")
    catalogue.on(10, "Globex")
    catalogue.on(15)
    assert counted(receiver.posted[-1]) == {None: (1, 3), "Globex": (1, 2), "Acme": (0, 1)}


def test_own_dates_give_a_period_before_the_first_poll(project, receiver):
    old = [("Acme", "2027-01-05"), ("Acme", "2027-02-24"), ("Globex", "2027-02-25")]
    catalogue = Catalogue(project, receiver, *old, source={"happened_at": "added"})
    catalogue.on(1)
    catalogue.on(3, "Acme")
    catalogue.on(8)
    assert counted(receiver.posted[-1]) == {None: (1, 3), "Acme": (1, 1), "Globex": (0, 1), "Initech": (0, 1)}

    before = dump(project, PAID_FOR)
    past = project.json("brief", "weekly", "--preview", "--from", "2027-02-19", "--to", "2027-02-25", exits=0)
    assert [item["object"]["id"] for item in past["items"]] == ["old-1", "old-2"]
    assert counted(past)[None] == (2, 0)
    assert counted(project.json("brief", "weekly", "--preview", "--from", "2027-01-01"))[None] == (5, None)
    assert dump(project, PAID_FOR) == before


def test_history_that_no_judge_has_read_is_unknown_until_a_backfill(sqlite_project, receiver, model):
    project, watch = sqlite_project, {"condition": "Broken.", "model": model.config()}
    model.keyword = "Acme"
    old = [("Acme", "2027-01-05"), ("Acme", "2027-02-24")]
    catalogue = Catalogue(project, receiver, *old, source={"happened_at": "added"}, watch=watch)
    catalogue.on(1)
    catalogue.on(3, "Acme", "Acme")
    catalogue.on(8)
    assert receiver.posted[-1]["counts"]["not_compared"] == "`news` has no verdict on 2 changes, as it is worded now."
    project.vedette("backfill", "news", "--yes")
    assert counted(project.json("brief", "weekly", "--preview"))[None] == (2, 1)


def test_the_model_sees_the_reason_and_the_part_that_mattered(sqlite_project, receiver, model):
    project = sqlite_project
    project.watch(model=model)
    project.configure(briefings={"weekly": {"cron": "0 8 1 1 *", "model": model.config()}})
    model.routes[PATH] = completion(verdict(True, reason="Support ends, for 9 in 10.", evidence="ends in May"))
    for word, last in (("old", "Support goes on."), ("new", "Support ends in May.")):
        lines = [f"Clause {number} has its {word} wording.\nUnchanged {number}." for number in range(40)]
        project.export(["1", "Terms", "\n".join([*lines, last])], columns=["id", "title", "terms"])
        project.sync()
    writes(model, "", ([1], "Support ends for 90 in 100."))
    assert not project.json("brief", "weekly", "--preview")["statements"]
    seen = model.items_seen[-1]
    assert "- Support goes on. + Support ends in May." in seen
    assert "Why it matched: Support ends, for 9 in 10." in seen


def test_forgetting_an_item_takes_its_values_out_of_later_counts(project, receiver):
    catalogue = Catalogue(project, receiver)
    catalogue.on(1)
    catalogue.on(3, "Zanzibar")
    catalogue.on(8)
    catalogue.on(15, "Acme")
    assert counted(receiver.posted[-1])["Zanzibar"] == (0, 1)
    project.vedette("forget", "K1", "--yes")
    assert places_of(project, "Zanzibar") <= {"exports/tickets.csv"}


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        (["--from", "7d"], "Add --preview"),
        (["--preview", "--to", "2027-01-01"], "needs its start"),
        (["--preview", "--from", "2027-02-02", "--to", "2027-02-01"], "before both its end"),
        (["--preview", "--from", "0001-01-02"], "1900 or later"),
        (["--preview", "--from", "last week"], "is not a time"),
    ],
)
def test_a_period_that_cannot_be_is_refused(sqlite_project, receiver, options, remedy):
    sqlite_project.watch()
    sqlite_project.configure(briefings={"weekly": {"cron": "0 8 * * 1"}})
    assert remedy in sqlite_project.vedette("brief", "weekly", *options, exits=2).output


def counts_of(total, **groups):
    def count(value, now, before):
        return {"by": value and "vendor", "value": value and value.replace("_", " "), "now": now, "before": before}

    return {"length": "7 days", "total": count(None, *total), "groups": [count(k, *v) for k, v in groups.items()]}


COUNTS = counts_of((10, 8), Acme=(6, 3), Globex=(2, 5), Hooli=(2, 0), Windows_11=(0, 0))


@pytest.mark.parametrize(
    "text",
    [
        "There were 10 matches in the last 7 days, up from 8.",
        "Acme doubled, from three to six, while Globex fell to 2.",
        "Acme had 6 of the 10, against 3 last week. The total rose by 25%.",
        "Globex and Hooli had 2 each. Windows 11 had 0.",
        "Acme has 60% of the matches, 3 more than last week, including CVE-2027-1111.",
        "Acme hatte 6 statt 3.",
        "Acmeは６件でした。",
        "Acme: 6 (3 before).",
    ],
)
def test_a_true_trend_passes(text):
    assert fault_in_trend(text, COUNTS, known_in("CVE-2027-1111 and CVE-2026-2222 affect 7 products")) is None


@pytest.mark.parametrize(
    "text",
    [
        "There were 11 matches.",
        "There were 7 matches.",
        "Acme had 10.",
        "Acme had 3 entries.",
        "Acme had five.",
        "Acme had 6, up from 8.",
        "Acme went from 6 to 3.",
        "Acme had 6 last week.",
        "Acme tripled.",
        "Globex is rising.",
        "Acme and Globex had 2 each.",
        "Hooli rose by 200%.",
        "Acme has CVE-2027-2222.",
        "Acmeは９件でした。",
    ],
)
def test_a_false_trend_fails(text):
    assert fault_in_trend(text, COUNTS, known_in("CVE-2027-1111 and CVE-2026-2222 affect 7 products"))


@pytest.mark.parametrize(
    ("text", "is_true"),
    [
        ("The plan rose from $1250 to $1,300.5 on 1 March 2027.", True),
        ("Der Preis ist 1.300,50.", True),
        ("Acme has 2 entries, and one is about a price.", True),
        ("The plan costs $1,350.", False),
        ("The plan costs $1,250 million.", False),
        ("It hit 4 users.", False),
        ("Acme has 2, up from 0.", False),
        ("Acme has more than last week.", False),
    ],
)
def test_a_story_has_the_figures_of_its_items_and_none_of_an_unknown_week(text, is_true):
    item = "Plan: 1,250 became 1,300.50 on 2027-03-01"
    fault = fault_in_story(text, counts_of((4, None), Acme=(2, None)), known_in(item), item)
    assert (fault is None) == is_true, fault

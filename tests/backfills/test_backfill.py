"""`vedette backfill`, with a simulated model."""

import csv
import os
import pty
import threading
from collections import Counter

import pytest

from tests.support.model_server import PATH, completion, error, verdict
from tests.support.server import Gate
from tests.support.workspace import Workspace
from vedette.backfills import plan, runner
from vedette.backfills.request import Request
from vedette.config.load import load_config
from vedette.engine.startup import open_project

BACKFILL = ("backfill", "news", "--yes")
CALM = ("--condition", "All is calm.")
# Set it to 5000 for the full-size run.
VERSIONS = int(os.environ.get("VEDETTE_TEST_BACKFILL_VERSIONS", "80"))


@pytest.fixture
def model(model):
    """It follows the condition `All is calm.` too."""

    def judge(request):
        *_, item = texts = [message["content"] for message in request.json["messages"]]
        if "All is calm." in "".join(texts):
            return completion(verdict("calm " in item, reason="=It is calm, or not."))
        return model.judge(request)

    model.routes[PATH] = judge
    return model


@pytest.fixture
def lite(sqlite_project, model):
    return with_history(sqlite_project, model)


def with_history(project, model, **settings):
    """Items 1 and 2 are the baseline, late on 1 March. On 2 March, 2 changes and 3 comes."""
    project.watch(model=model, **settings)
    project.set_time("2027-03-01T23:50:00Z")
    project.export(["1", "OUTAGE old"], ["2", "calm sea"])
    project.sync()
    project.set_time("2027-03-02T00:00:00Z")
    project.export(["1", "OUTAGE old"], ["2", "rough sea"], ["3", "OUTAGE new"])
    project.sync()
    return project


def differences(report):
    return [(each["difference"], each["id"], each["version"]) for each in report["comparison"]["differences"]]


def test_it_judges_the_baseline_reuses_answers_and_leaves_live_work_alone(project, model, receiver):
    with_history(project, model, receiver=receiver)
    live = project.rows("SELECT * FROM evaluations ORDER BY id")
    report = project.json(*BACKFILL, exits=0)
    assert [report["estimate"][what] for what in ("versions", "already_answered", "calls")] == [4, 2, 2]
    assert report["estimate"]["cost_usd"] == pytest.approx(report["backfill"]["cost_usd"], rel=0.1)
    assert differences(report) == [("newly_matched", "1", 1)]
    assert report["comparison"]["still_matched"] == report["comparison"]["newly_matched_with_no_earlier_verdict"] == 1
    assert len(model.posted) == 4

    project.sync()
    assert project.rows("SELECT * FROM evaluations WHERE backfill_id = 0 ORDER BY id") == live
    assert (receiver.posted_ids, project.alerts()) == (["3"], [("3", "created")])
    assert project.json("status", exits=0)["watches"]["news"]["changes"] == 2
    assert project.json("backfill", "news", exits=0)["backfill"]["calls"] == 0


def test_another_condition_is_compared_with_live_or_with_a_backfill(lite):
    lite.vedette(*BACKFILL)
    output = lite.vedette(*BACKFILL, *CALM).stdout
    assert output.startswith("news: 4 versions. 4 calls to make. Estimated cost: $")
    assert (
        "No longer matched\n  3, version 1: OUTAGE new\n    Now: =It is calm, or not.\n    Before: It says so."
        in output
    )
    assert differences(lite.json("backfills", "2", "--against", "1")) == [
        ("newly_matched", "2", 2),
        ("newly_matched", "2", 1),
        ("no_longer_matched", "3", 1),
        ("no_longer_matched", "1", 1),
    ]
    assert "Backfill 2 of news (test-model): finished\n  All is calm." in lite.vedette("backfills").output


def test_the_csv_holds_no_formula(sqlite_project, model):
    sqlite_project.watch(model=model)
    sqlite_project.export(["-1", "=1+1;@calm 海"])
    sqlite_project.sync()
    path = sqlite_project.folder / "out.csv"
    sqlite_project.vedette(*BACKFILL, *CALM, "--csv", str(path))
    [row] = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert [row[name] for name in ("id", "title", "reason", "before", "cost_usd")] == [
        *("'-1", "'=1+1;@calm 海", "'=It is calm, or not.", "never judged", "0.002")
    ]


def test_days_are_utc_and_inclusive(lite):
    lite.configure(timezone="Asia/Tokyo")

    def versions(*options):
        return lite.json(*BACKFILL, *options, exits=0)["estimate"]["versions"]

    assert versions("--to", "2027-03-01") == versions("--from", "2027-03-02", "--to", "2027-03-02") == 2
    assert (versions("--from", "2027-03-03"), versions("--to", "9999-12-31"), versions("--latest", "3")) == (0, 4, 3)


def test_rules_apply_to_each_version_as_it_stood_and_a_stop_does_not(sqlite_project, model):
    project = with_history(sqlite_project, model, where='item.title.contains("calm")')
    project.vedette("pause", "news")
    summary = project.json(*BACKFILL, *CALM, exits=0)["backfill"]
    assert (summary["filtered"], summary["matched"], summary["calls"]) == (3, 1, 1)


def test_a_watch_without_a_condition_needs_no_judge_and_shows_rule_errors(sqlite_project):
    project = with_history(sqlite_project, None, where='item.title.contains("OUTAGE")')
    assert differences(project.json("backfill", "news", exits=0)) == [("newly_matched", "1", 1)]
    project.watch(where="item.nothing > 1")
    assert "4 versions unjudged" in project.vedette("backfill", "news", exits=1).output
    project.vedette("retry")
    project.vedette("acknowledge", "news")  # that no item has the field
    project.run()


def test_another_model_does_not_borrow_the_watch_s_price(lite, model):
    assert "no known price" in lite.vedette(*BACKFILL, "--model", "other").output
    assert [body["model"] for body in model.posted[2:]] == ["other"] * 4
    lite.configure(budget={"usd_per_day": 5})
    assert "price of the model `third` is unknown" in lite.vedette(*BACKFILL, "--model", "third", exits=2).output


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["backfill", "news"], "Add --yes"),
        (["backfill", "nws"], "news"),
        ([*BACKFILL, "--from", "2027-03-02", "--to", "2027-03-01"], "Swap them"),
        ([*BACKFILL, "--condition", " "], "condition is empty"),
        ([*BACKFILL, "--against", "7"], "no such trial or backfill"),
        ([*BACKFILL, "--csv", "nowhere/out.csv"], "no folder"),
        (["backfills", "7"], "no such trial or backfill"),
    ],
)
def test_a_mistake_or_a_missing_yes_costs_nothing(lite, model, arguments, said):
    assert said in lite.vedette(*arguments, exits=2).output
    assert (len(model.posted), lite.count("backfills")) == (2, 0)


def test_a_terminal_is_asked_first(lite, model):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"n\n")
    output, _ = lite.spawn("backfill", "news", stdin=terminal).communicate()
    os.close(keyboard)
    os.close(terminal)
    assert output.index("Estimated cost") < output.index("Go on?")
    assert len(model.posted) == 2


def test_passing_faults_are_retried(lite, model):
    model.script = [error(500), error(429, headers={"Retry-After": "20"}), completion("{")]
    assert lite.json(*BACKFILL, exits=0)["backfill"]["unjudged"] == 0


def test_an_outage_ends_it_unjudged_troubles_nothing_live_and_the_same_command_resumes(lite, model):
    working, model.routes[PATH] = model.routes[PATH], error(503)
    report = lite.json(*BACKFILL, *CALM, exits=1)
    assert (report["comparison"]["unjudged"], differences(report)) == (4, [])
    model.routes[PATH], asked = working, len(model.posted)
    lite.watch(model=model, preferences="Be brief.")
    lite.sync()
    assert (lite.json("status", exits=0)["resting"], len(model.posted)) == ({}, asked)
    lite.watch(model=model)
    assert "resumes backfill 1" in lite.vedette(*BACKFILL, *CALM).output


def test_it_counts_against_the_budget(sqlite_project, model):
    project = with_history(sqlite_project, model, budget={"calls_per_day": 3})
    assert "more than is left today of the budget of news (2 of 3 calls)" in project.vedette(*BACKFILL, exits=1).stdout
    report = project.json(*BACKFILL, exits=1)["backfill"]
    assert (report["calls"], report["unjudged"], "used up" in report["error"]) == (1, 1, True)
    project.wait(days=1)
    assert project.json(*BACKFILL, exits=0)["backfill"]["id"] == 1


def test_marks_give_each_backfill_a_precision_and_recall(lite):
    lite.vedette("feedback", "3", "--right")
    lite.vedette("feedback", "1", "--missed")
    lite.vedette("feedback", "2", "--missed")
    assert "Over 3 marked items: precision 1.00 (2 of 2), recall 0.67 (2 of 3)" in lite.vedette(*BACKFILL).stdout
    assert lite.json(*BACKFILL, *CALM, exits=0)["quality"]["recall"] == pytest.approx(1 / 3)
    assert [score["backfill"] for score in lite.json("feedback")["quality"]] == [None, 1, 2]

    lite.configure(watches={"other": {"source": "things"}})
    assert lite.json("backfills", "1", exits=0)["quality"]["marked"] == 3


def test_it_waits_while_the_model_has_a_live_change(lite, model):
    lite.configure(lease="1d")
    lite.export(["1", "OUTAGE old"], ["2", "rough sea"], ["3", "OUTAGE new"], ["4", "live"])
    gate = Gate(model.judge)
    model.script = [gate]
    live = threading.Thread(target=lite.sync)
    live.start()
    gate.wait_until_reached()

    with open_project(load_config(lite.path), lite.now) as project:
        backfill_id = plan.start(project, plan.plan(project, Request("news")))
        runner.run(project, backfill_id, waits=False)
        assert len(model.posted) == 3
        gate.opened.set()
        live.join()
        runner.run(project, backfill_id)
    assert len(model.posted) == 5


def test_three_kills_change_no_verdict_and_repeat_only_calls_in_flight(project, model, receiver, tmp_path_factory):
    unbroken = Workspace(tmp_path_factory.mktemp("unbroken"))
    for each in (unbroken, project):
        each.watch(model=model, receiver=receiver)
        each.export(*([n, f"{'calm' if n % 7 else 'OUTAGE'} {n}"] for n in range(VERSIONS)))
        each.sync()
    unbroken.vedette(*BACKFILL)
    model.requests.clear()

    for _ in range(3):
        gate = Gate(model.judge)
        model.script = [model.judge] * (VERSIONS // 5) + [gate]
        process = project.fork(*BACKFILL)
        assert gate.reached.wait(600)
        process.kill()
        process.communicate()
        gate.opened.set()
    project.vedette(*BACKFILL)  # the last process's leases still hold
    project.sync()

    verdicts = "SELECT object_id, version, backfill_id, status, reason FROM evaluations ORDER BY object_id"
    assert project.rows(verdicts) == unbroken.rows(verdicts)
    assert project.json("backfills")[0]["matched"] == len(range(0, VERSIONS, 7))
    calls = Counter(project.column("SELECT status FROM llm_calls"))
    repeated = len(model.posted) - VERSIONS
    print(f"{VERSIONS} versions: {len(model.posted)} requests, {calls['started']} in flight at the kills")
    assert calls["ok"] == VERSIONS
    assert 3 <= repeated <= calls["started"] <= 3 * 4
    assert (receiver.requests, project.count("actions")) == ([], 0)

"""What the judge is unsure of: it alerts nobody, is counted everywhere, and waits for a person or another judge."""

import pytest

from tests.support.inbox import visiting
from tests.support.workspace import eventually

COLUMNS = ("id", "title", "body")


def long(sentences, ending):
    return " ".join([*(f"This is sentence number {n}." for n in range(sentences)), ending])


def doubting(project, model, receiver, **settings):
    """The judge reads one part of each item, and so cannot tell what the long ones end in."""
    project.watch(model=model.config(context_tokens=1500, max_parts=1), receiver=receiver, existing="judge", **settings)
    rows = [["short", "Note", "Calm."], ["long", "Report", long(150, "Calm.")], ["longer", "Book", long(400, "OUTAGE")]]
    project.export(*rows, columns=COLUMNS)
    return project.run()


def unsure(project):
    return [each["object"]["id"] for each in project.json("alerts", "--unsure", exits=0)]


def sent(receiver):
    return [each["object"]["id"] for each in receiver.posted]


def test_it_alerts_nobody_fails_no_run_and_is_hard_to_overlook(sqlite_project, model, receiver):
    project = sqlite_project
    assert "unsure of 2 changes" in doubting(project, model, receiver)
    assert (unsure(project), project.alerts(), sent(receiver)) == (["longer", "long"], [], [])
    news = project.json("status", exits=0)["watches"]["news"]
    assert (news["unsure"], news["unmatched"], news["unjudged"]) == (2, 1, 0)
    for command in (["status"], ["alerts"], ["run", "--no-marts"]):
        said = project.vedette(*command).output
        assert "unsure of 2 changes" in said
        assert "All is well" not in said
    assert "because the judge is unsure" in project.vedette("explain", "longer").output
    report = project.json("backfill", "news", exits=0)
    assert (report["backfill"]["unsure"], report["comparison"]["unsure"]) == (2, 2)
    assert report["comparison"]["still_unmatched"] == 1
    assert len(unsure(project)) == 2


def test_one_command_makes_it_an_alert_once_or_a_no(project, model, receiver):
    doubting(project, model, receiver)
    form = project.json("alerts", "--unsure")[0]
    assert project.json("feedback", "longer", "--match", "--by", "ana", exits=0)["decided"] == "matched"
    assert project.json("feedback", "long", "--no-match", exits=0)["decided"] == "unmatched"
    project.run()
    for again in ("--undo", "--match", "--no-match", "--right"):
        project.vedette("feedback", "longer", again)
    project.run()
    assert (sent(receiver), unsure(project)) == (["longer"], [])
    assert "ana says that it matches" in receiver.posted[0]["verdict"]["reason"]
    (alert,) = project.json("alerts")
    assert (alert.keys(), alert["verdict"].keys()) == (form.keys(), form["verdict"].keys())
    (score,) = project.json("feedback")["quality"]
    assert (score["found"], score["missed"], score["rightly_silent"]) == (0, 1, 1)  # the person found it

    project.vedette("feedback", "long", "--undo")
    assert unsure(project) == ["long"]
    project.vedette("forget", "long", "--yes")
    assert unsure(project) == []


def test_it_does_not_arm_an_object_again(sqlite_project, model, receiver):
    project = sqlite_project
    config = model.config(context_tokens=1500, max_parts=1)
    project.watch(model=config, receiver=receiver, existing="judge", alert="on_becoming_true")
    for title, body, model.keyword in (("Down", "", "Down"), ("Report", long(400, ""), "Gone"), ("Down", "", "Down")):
        project.export(["1", title, body], columns=COLUMNS)
        project.sync()
    assert (unsure(project), sent(receiver)) == (["1"], ["1"])
    receipt = project.json("feedback", "1", "--match", exits=0)
    assert (receipt["version"], receipt["decided"]) == (2, "repeated")


def test_it_teaches_the_gate_nothing_and_passes_it_when_judged_again(sqlite_project, model, receiver, monkeypatch):
    monkeypatch.setattr("vedette.evaluators.gate.gate._Meanings._load", lambda self: None)
    doubting(sqlite_project, model, receiver, recall=0.9)
    assert sqlite_project.count("gate_examples") == 1
    monkeypatch.setattr("vedette.evaluators.gate.gate.decide", lambda *_: pytest.fail("the gate could have skipped it"))
    sqlite_project.configure(model=model.config(context_tokens=20_000))
    sqlite_project.vedette("retry", "--unsure", "--yes")
    assert sent(receiver) == ["longer"]


def test_it_does_not_outlast_its_content(sqlite_project, model, receiver):
    project = sqlite_project
    project.configure(retention={"versions": "1d"})
    doubting(project, model, receiver)
    project.export(["long", "Report", "Calm."], ["longer", "Book", long(400, "OUTAGE")], columns=COLUMNS)
    project.sync()
    assert "long" in unsure(project)
    project.wait(days=2)
    project.sync()
    assert unsure(project) == ["longer"]


def test_it_is_judged_again_in_one_step_with_the_cost_first(project, model, receiver):
    doubting(project, model, receiver)
    project.configure(model=model.config(name="larger", context_tokens=20_000))
    refusal = project.vedette("retry", "--unsure", exits=2).output
    assert "2 unsure changes. 2 calls to make. Estimated cost: $" in refusal
    assert (len(model.posted), len(unsure(project))) == (3, 2)
    project.vedette("retry", "--unsure", "--yes")
    assert (len(model.posted), unsure(project), sent(receiver)) == (5, [], ["longer"])


def test_the_inbox_lists_decides_and_judges_again(sqlite_project, model, receiver):
    project = sqlite_project
    doubting(project, model, receiver)
    with visiting(project) as inbox:
        assert 'vedette_changes_unsure{watch="news"} 2' in inbox.get("/metrics").text
        assert inbox.open("/").follow("unsure of 2 changes").texts("article h2") == ["Book", "Report"]
        assert inbox.press("Alert").texts("article h2") == ["Report"]
        project.configure(model=model.config(name="larger", context_tokens=20_000))
        assert "1 paid call" in inbox.open("/unsure").follow("Judge these again").texts("form.card")[0]
        assert len(model.posted) == 3
        inbox.press("Judge again")
        eventually(lambda: sent(receiver) and project.json("status")["watches"]["news"]["unmatched"] == 2)
    assert (sent(receiver), unsure(project)) == (["longer"], [])
    assert [(each["id"], each["should_notify"]) for each in project.json("feedback")["marks"]] == [("longer", True)]


def test_a_briefing_counts_it_and_speaks_for_its_sake_only_once(sqlite_project, model, receiver):
    project = sqlite_project
    project.configure(briefings={"daily": {"cron": "0 8 * * *", "notify": "hook", "when_empty": "skip"}})
    doubting(project, model, receiver)
    for _ in range(2):
        project.wait(days=1)
        project.run()
    assert [each["unsure"] for each in receiver.posted] == [2]
    assert "The judge is unsure of 2 changes" in project.vedette("brief", "daily", "--preview").output


def test_alerts_since_a_time(sqlite_project):
    project, rows = sqlite_project, []
    project.watch(existing="judge")
    project.configure(timezone="Asia/Tokyo")
    for name, moment in (("a", "01T14:00"), ("b", "02T00:10"), ("c", "02T06:00")):
        project.set_time(f"2030-01-{moment}Z")
        project.export(*(rows := [*rows, (name, name)]))
        project.sync()
    times = {"2030-01-02": "cb", "2030-01-02T09:30": "c", "2030-01-01 13:00:00Z": "cba", "2h": "c", "2031-01-01": ""}
    for since, ids in times.items():
        assert "".join(each["object"]["id"] for each in project.json("alerts", "--since", since, exits=0)) == ids
    assert "is not a time" in project.vedette("alerts", "--since", "lately", exits=2).output

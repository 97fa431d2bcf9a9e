"""Expiry: what goes, what pending work keeps, and that nothing alerts or is paid for again."""

from tests.support.agents import agent, send, sender, start_agent
from tests.support.inbox import visiting
from tests.support.model_server import PATH, error
from tests.support.searching import places_of
from tests.support.server import Reply
from tests.support.workflows import post, start, the_approval, the_run
from vedette.config.load import load_config
from vedette.engine.startup import open_project
from vedette.retention import sweeper

ALL = dict.fromkeys(["raw", "versions", "prompts", "messages", "checkpoints"], "30d")


def change_to(project, *titles, exits=0):
    for title in titles:
        project.export(("0", "Stays"), *([("T1", title)] if title else []))
        project.sync(exits=exits)


def in_tables(project, text):
    return {place for place in places_of(project, text) if not place.startswith(".vedette")}


def later(project, days=31):
    project.wait(days=days)
    return project.json("run", "--no-marts")["expired"]


def test_old_content_expires_and_nothing_alerts_or_is_paid_for_again(project, model, receiver):
    project.watch(receiver=receiver, model=model)
    project.configure(retention=ALL)
    change_to(project, "calm", "OUTAGE early", "calm")
    assert later(project, 29).keys() <= {"activity", "polls"}
    assert in_tables(project, "early") >= {"blocks.packed", "llm_calls.messages", "actions.payload"}

    assert later(project, 2).items() >= {"raw": 4, "versions": 2, "prompts": 2, "messages": 2}.items()
    assert in_tables(project, "early") == set()
    assert project.item("T1")["title"] == "calm"
    story = project.vedette("explain", "T1").output
    assert (story.count("Its content has expired"), story.count("there is no diff")) == (2, 1)
    assert "expired or was forgotten: 3 changes" in project.vedette("backfill", "news", "--yes").output
    with visiting(project) as visitor:
        assert "(content expired)" in visitor.open("/").page.text()
        assert "The prompt has expired." in visitor.open("/calls/1").page.text()

    paid = len(model.posted)
    project.sync()
    assert len(receiver.posted) == 2
    change_to(project, "OUTAGE early")
    assert (len(model.posted), receiver.posted[2]["verdict"]["reason"]) == (paid, "It says so.")
    assert "calm" in receiver.posted[2]["diff"]


def test_a_deleted_object_expires_whole_and_can_come_back(project):
    project.watch()
    project.configure(retention=ALL)
    change_to(project, "Leaves", None, None)
    later(project)
    assert in_tables(project, "Leaves") == set()
    change_to(project, "Returns")
    assert (project.item("T1")["title"], project.alerts()) == ("Returns", [("T1", "created")])


def test_what_is_unjudged_unsent_or_in_no_briefing_yet_is_kept_until_it_is(project, model, receiver):
    project.watch(receiver=receiver, model=model)
    project.configure(retention=ALL, briefings={"rare": {"cron": "0 0 29 2 *"}})
    project.set_time("2028-03-01T00:00Z")
    change_to(project, "one")
    model.routes[PATH], receiver.routes["/hook"] = error(503), Reply(status=400)
    change_to(project, "OUTAGE two", "three", exits=1)
    assert "versions" not in later(project)

    model.routes[PATH] = model.judge
    project.sync(exits=1)
    assert later(project).keys().isdisjoint({"versions", "messages"})
    del receiver.routes["/hook"]
    project.vedette("retry")
    project.run()
    assert [alert["label"] for alert in receiver.posted[-2:]].count("OUTAGE two") == 1
    assert "OUTAGE two" in project.vedette("brief", "rare", "--preview").output
    project.vedette("brief", "rare")
    assert later(project, 1)["versions"] == 2


def test_a_run_keeps_its_checkpoint_until_it_has_been_over_for_long(project, receiver):
    start(
        project,
        {"type": "approval", "value": "Draft {{ 6 * 7 }}x"},
        post(receiver, body={"a": "{{ steps.approval.value }}"}),
    )
    project.configure(retention={"checkpoints": "30d"})
    project.run()
    assert "checkpoints" not in later(project)
    project.vedette("approve", the_approval(project)["id"])
    assert "checkpoints" not in later(project, 1)
    assert receiver.posted == [{"a": "Draft 42x"}]
    assert later(project)["checkpoints"] == 1
    assert in_tables(project, "42x") == set()
    assert [the_run(project)["status"], *(step["status"] for step in the_run(project)["steps"])] == [
        "done",
        *["expired"] * 2,
    ]


def test_by_default_only_quiet_polls_and_activity_go_and_their_totals_stay(project):
    project.watch()
    change_to(project, *["one"] * 4, *["two"] * 4)
    counted = project.rows("SELECT * FROM counters ORDER BY name, labels, slot")
    project.vedette("pause", "things")
    assert later(project).keys() == {"polls", "activity"}
    assert project.column("SELECT id FROM poll_runs ORDER BY id") == [1, 4, 5, 8]
    assert project.rows("SELECT * FROM counters ORDER BY name, labels, slot") == counted != []
    assert project.count("activity") == 1


def test_a_sweep_that_is_out_of_time_goes_on_where_it_stopped(project, monkeypatch):
    monkeypatch.setattr(sweeper, "BATCH_SIZE", 2)
    project.watch()
    project.export(*((str(number), "text") for number in range(5)))
    project.run()
    project.configure(retention={"raw": "1d"})
    project.wait(days=2)
    with open_project(load_config(project.path), project.now) as opened:
        counts = [sweeper.sweep(opened, seconds=0)["raw"] for _ in range(8)]
    assert [count for count in counts if count] == [2, 2, 1]


def test_a_run_whose_agent_did_without_a_refused_call_expires(project, model, receiver):
    receiver.routes["/send"] = Reply(status=422)
    start_agent(project, model, agent(sender(receiver)), send("Hello"))
    project.configure(retention={"checkpoints": "30d"})
    project.run()
    assert later(project)["checkpoints"] == 1

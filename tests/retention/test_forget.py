"""`forget`: a planted text is found in many places before, and in none after."""

import json

import pytest

from tests.evaluators import test_gate
from tests.pipelines.test_dagster import tick
from tests.support.agents import agent, script, send, sender
from tests.support.inbox import visiting
from tests.support.model_server import PATH, completion, verdict
from tests.support.searching import instance_of_up, places_of
from tests.support.server import Reply
from tests.support.workflows import post, start, the_approval
from tests.support.workspace import TICKETS
from vedette.config.load import load_config
from vedette.engine.startup import open_project
from vedette.operations.audit_log import Actor
from vedette.operations.forget import forget
from vedette.pipelines import build_definitions
from vedette.retention.forget import find_traces

MARK = "Zyxwv"
HOURLY = {"messages": 1, "per": "1h"}
TOTALS = {
    "objects": "count(*)",
    "object_versions": "count(*)",
    "evaluations": "count(*), count(should_notify)",
    "llm_calls": "count(*), sum(cost_usd), sum(input_tokens)",
    "actions": "count(*)",
    "action_attempts": "count(*)",
    "workflow_runs": "count(*)",
    "feedback": "count(*)",
    "poll_runs": "count(*), count(error)",
}


def echoing(model):
    """A judge and a writer that quote what they are shown. Other questions go to the route before."""
    other = model.routes[PATH]

    def answer(request):
        messages = request.json["messages"]
        text, said = messages[-1]["content"], MARK if MARK in messages[-1]["content"] else "nothing"
        if "statements" in messages[0]["content"]:
            return completion(json.dumps({"statements": [{"items": [1, 2], "text": f"News of {said}"}]}))
        if "should_notify" in json.dumps(request.json):
            values = {"extracted": {"who": said}} if '"extracted"' in messages[0]["content"] else {}
            return completion(verdict("OUTAGE" in text, reason=f"Of {said}", evidence=said, **values))
        return other(request)

    model.routes[PATH] = answer


def totals(project):
    return {table: project.rows(f"SELECT {sums} FROM {table}") for table, sums in TOTALS.items()}


def busy_history(project, model, receiver):
    """T1 holds the mark and has been through every feature. T2 is another person's."""
    receiver.routes["/send"] = lambda request: request.body
    receiver.routes["/down"] = lambda request: Reply(request.body, 400)
    query, notes = {"type": "query", "source": "things"}, {"type": "notes"}
    steps = [agent(sender(receiver), notes, query), {"type": "approval", "value": "{{ item.title }}"}]
    project.watch(receiver=receiver, model=model, existing="judge", extract={"who": "text"}, run="flow")
    urls = {"hook": "/hook", "down": "/down", "slow": "/hook"}
    project.configure(
        destinations={name: {"type": "webhook", "url": receiver.url(path)} for name, path in urls.items()},
        workflows={"flow": {"steps": steps}},
        briefings={"daily": {"cron": "0 8 * * *", "notify": ["hook", "down"]}},
        operator="hook",
    )
    project.config["destinations"]["slow"]["rate"] = HOURLY
    project.config["watches"]["news"]["notify"] = list(urls)
    project.config["watches"]["until"] = {"source": "things", "stop": {"when": 'item.id == "T1"'}}
    project.configure()
    script(model, send(MARK), ("notes", {"name": "who", "text": MARK}))
    echoing(model)
    project.export(("T2", "OUTAGE of another"), ("T1", f"OUTAGE for {MARK}"))
    project.run(exits=None)
    for approval in project.json("approvals"):
        project.vedette("approve", approval["id"], "--comment", MARK)
    project.vedette("feedback", "T1", "--right", "--example", "--note", MARK)
    project.export(("T2", "OUTAGE of another, again"), ("T1", f"OUTAGE for {MARK}, again"))
    project.sync(exits=None)
    project.vedette("brief", "daily", exits=None)
    project.vedette("backfill", "news", "--condition", "It is bad.", "--yes")


def test_forgetting_a_source_leaves_its_text_in_no_table_or_file_and_keeps_the_counts(project, model, receiver):
    busy_history(project, model, receiver)
    with instance_of_up(project) as instance:
        definitions = build_definitions(project.path)
        for event in tick(definitions, instance).asset_events:
            instance.report_runless_asset_event(event)
        definitions.resolve_job_def("vedette_watch").execute_in_process(instance=instance)
    if not project.database:  # the export is the same on both
        project.vedette("sql", "SELECT * FROM funnel")
    before, places = totals(project), places_of(project, MARK)
    assert places >= {
        *("objects.title", "object_versions.raw", "evaluations.reason", "evaluations.evidence", "stops.reason"),
        *("evaluations.extracted", "llm_calls.messages", "llm_calls.output", "llm_calls.verdict", "actions.payload"),
        *("edition_items.statement", "feedback.excerpt", "backfills.brief"),
        *("workflow_values.content", "workflow_runs.label", "checkpoints.state", "approvals.request"),
        *("agent_notes.text", ".vedette/last-good-vedette.yaml"),
    }
    in_dagster = {"event_logs.event"} if project.database else {".vedette/dagster/history/runs/index.db"}
    assert places >= in_dagster | (set() if project.database else {".vedette/marts.duckdb", ".vedette/vedette.db"})

    refusal = project.vedette("forget", "--source", "things", exits=2).output
    assert "versions: 4" in refusal
    assert "Add --yes" in refusal
    assert totals(project) == before
    project.vedette("forget", "--source", "things", "--yes")

    assert places_of(project, MARK) == set()
    assert MARK not in project.path.read_text()
    assert totals(project) == before
    with visiting(project) as visitor:
        for path in ("/", "/items/1", "/items/2", "/calls/1", "/briefings/2"):
            assert "forgotten" in visitor.open(path).page.text(), path
        for path in ("/items", "/decisions", "/operations", "/charts"):
            visitor.open(path)
    assert "Its content was forgotten." in project.vedette("explain", "T1").output
    assert "forgotten: 4 changes" in project.vedette("backfill", "news").output


def test_forgetting_an_object_spares_the_others_in_the_messages_that_they_share(project, model, receiver):
    project.watch(receiver=receiver, model=model, existing="judge", hook={"rate": HOURLY, "idempotent": True})
    project.configure(briefings={"daily": {"cron": "0 8 * * *", "notify": "hook"}})
    echoing(model)
    receiver.routes["/hook"] = Reply(status=503)
    project.export(("T1", f"OUTAGE for {MARK}"), ("T2", "OUTAGE of another"))
    project.run(exits=None)
    project.vedette("feedback", "T1", "--right", "--example")
    project.export(("T1", f"OUTAGE for {MARK}"), ("T2", "OUTAGE of another"), ("T3", "calm"))
    project.sync(exits=None)
    project.vedette("brief", "daily", exits=None)

    project.vedette("forget", "T1", "--yes")
    assert places_of(project, MARK) == set()
    receiver.requests.clear()
    del receiver.routes["/hook"]
    for _ in range(2):
        project.wait(hours=2)
        project.sync(exits=None)
    told = {each["kind"]: sorted(item["label"] for item in each["items"]) for each in receiver.posted if each["items"]}
    assert told["summary"] == told["briefing"] == ["(content forgotten)", "OUTAGE of another"]
    assert project.json("explain", "T2")[0]["versions"][0]["watches"]["news"]["verdict"]["reason"] == "Of nothing"


def test_a_forgotten_object_stays_out_and_alerts_nobody_until_it_is_lifted(project, receiver):
    project.watch(receiver=receiver, changes=["created", "updated", "deleted"])
    project.export(("T1", MARK), ("T2", "calm"))
    project.run()
    project.vedette("forget", "T1", "--yes")
    for rows in ([("T1", MARK)], [("T1", f"{MARK} again")], [], [], [], [("T1", MARK)]):
        project.export(("T2", "calm"), *rows, name="exports/tickets.csv")
        project.sync()
    project.watch(TICKETS | {"ignore": ["other"]}, receiver=receiver, existing="judge", where='item.id != "T2"')
    project.sync()
    assert places_of(project, MARK) == set()
    assert not receiver.posted
    assert "nothing to teach" in project.vedette("feedback", "T1", "--missed", exits=2).output

    project.watch(receiver=receiver)
    project.vedette("forget", "T1", "--lift")
    project.sync()
    assert (project.item("T1")["title"], receiver.posted) == (MARK, [])
    project.export(("T2", "calm"), ("T1", "changed"))
    project.sync()
    assert receiver.posted_ids == ["T1"]


def test_an_agent_that_looked_the_object_up_for_another_loses_its_conversation(sqlite_project, model):
    project = sqlite_project
    project.export(("T1", MARK), ("T2", "Find it"))
    project.watch(existing="judge", where='item.id == "T2"', run="flow")
    project.configure(model=model.config(), workflows={"flow": [agent({"type": "query", "source": "things"})]})
    script(model, ("query", {"sql": "SELECT title FROM items"}))
    project.run()
    assert "workflow_values.content" in places_of(project, MARK)
    assert project.json("forget", "T1", "--yes")["erased"]["agent_runs_that_could_read_it"] == 1
    assert places_of(project, MARK) == set()


def test_an_answer_that_arrives_afterwards_is_counted_and_not_kept(project, model, receiver):
    project.watch(receiver=receiver, model=model, existing="judge")
    project.export(("T1", f"OUTAGE for {MARK}"))

    def forgetting(request):
        assert project.fork("forget", "T1", "--yes").communicate()[0].endswith(("forgotten.\n", "recycled.\n"))
        return completion(verdict(True, reason=MARK))

    model.routes[PATH] = forgetting
    project.run()
    assert places_of(project, MARK) == set()
    assert (project.column("SELECT cost_usd FROM llm_calls"), receiver.posted) == ([0.002], [])


def test_a_no_still_answers_its_question_and_a_yes_is_asked_again_for_its_reason(project, model):
    project.watch(model=model, existing="judge")
    project.export(("1", "calm"), ("2", "OUTAGE"))
    project.run()
    project.vedette("forget", "--source", "things", "--yes")
    project.watch(model=model, existing="judge", source=TICKETS)
    project.configure(
        sources={"copy": TICKETS}, watches={"news": project.config["watches"]["news"] | {"source": "copy"}}
    )
    project.run()
    assert ["OUTAGE" in item for item in model.items_seen[2:]] == [True]
    assert project.json("alerts")[0]["verdict"]["reason"] == "It says so."


def test_a_page_leaves_no_title_in_its_cursor(sqlite_project, site):
    sqlite_project.watch({"type": "page", "urls": [site.url("/")]})
    for turn in range(2):
        site.routes["/"] = f"<html><title>{MARK}</title><body><p>{MARK} {turn}</p></body></html>"
        sqlite_project.sync()
        sqlite_project.vedette("forget", site.url("/"), "--yes") if turn == 0 else None
    assert places_of(sqlite_project, MARK) == set()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ((), "Name an OBJECT"),
        (("", "--source", "things"), "is empty"),
        (("a",), "several"),
        (("--source", "x"), "no source"),
    ],
)
def test_it_forgets_nothing_on_a_guess(sqlite_project, arguments, said):
    sqlite_project.watch()
    sqlite_project.export(("1", "alpha"), ("2", "beta"))
    sqlite_project.run()
    assert said in sqlite_project.vedette("forget", *arguments, "--yes", exits=2).output
    assert sqlite_project.column("SELECT title FROM objects ORDER BY id") == ["alpha", "beta"]


def test_the_gate_loses_its_examples_and_goes_on(sqlite_project, model):
    project = sqlite_project
    test_gate.watch(project, model)
    test_gate.arrive(project, test_gate.tickets(5))
    project.vedette("feedback", "t0", "--right")  # the next change makes it fit again
    assert project.count("gate_examples") == 5
    (progress,) = map(json.loads, project.column("SELECT progress FROM gates"))
    warm = json.dumps(progress | {"matches": 500, "others": 500}).replace(":", ": ")
    project.rows(f"UPDATE gates SET progress = '{warm}'")
    project.vedette("forget", "--source", "things", "--yes")
    assert project.count("gate_examples") == 0
    test_gate.arrive(project, test_gate.tickets(1, start=5))
    assert project.alerts()[-1] == ("t5", "created")


def test_a_renamed_source_is_forgotten_in_the_messages_from_before(project, receiver):
    project.watch(receiver=receiver, existing="judge", hook={"rate": HOURLY, "idempotent": True})
    receiver.routes["/hook"] = Reply(status=503)
    project.export(("T1", MARK), ("T2", "another"))
    project.run(exits=None)
    watch = project.config["watches"]["news"] | {"source": "new"}
    project.configure(sources={"new": TICKETS | {"renamed_from": "things"}}, watches={"news": watch})
    project.vedette("forget", "T1", "--yes")
    assert (places_of(project, MARK), "actions.payload" in places_of(project, "another")) == (set(), True)


def test_a_step_s_reply_that_arrives_afterwards_is_not_kept(project, receiver):
    def forgetting(request):
        with open_project(load_config(project.path)) as opened:
            forget(opened, Actor("ana"), find_traces(opened, "T1", None)[0])
        return MARK

    start(project, post(receiver))
    receiver.routes["/send"] = forgetting
    project.run()
    assert project.rows("SELECT state, receipt FROM actions") == [("done", "(content forgotten)")]
    assert places_of(project, MARK) == set()


def test_an_unsent_message_of_an_agent_that_could_read_the_object_is_dropped(sqlite_project, model, receiver):
    project, ask = sqlite_project, {"type": "approval", "notify": "hook"}
    receiver.routes["/hook"] = Reply(status=429)
    project.export(("T1", MARK), ("T2", "Find it"))
    project.watch(receiver=receiver, notify=[], existing="judge", where='item.id == "T2"', run="flow")
    project.configure(model=model.config(), workflows={"flow": [agent({"type": "query", "source": "things"}), ask]})
    script(model)
    project.run(exits=None)
    project.vedette("approve", the_approval(project)["id"])
    project.run(exits=None)
    project.vedette("forget", "T1", "--yes")
    assert project.column("SELECT state FROM actions") == ["dropped"]

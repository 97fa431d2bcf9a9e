"""A Notion board, in single passes."""

import json
import shutil
from datetime import datetime, timedelta

import dagster as dg
import pytest

from tests.support.metrics import scrape
from tests.support.model_server import completion
from tests.support.needs import CHECKOUT
from tests.support.notion import DATABASE, OTHER_DATA_SOURCE, TOKEN, block, error, page_id, typed
from tests.support.notion_board import NotionBoard, options
from tests.support.server import HANG_UP, Reply, Server
from vedette.pipelines import build_definitions

ASK = {"type": "approval"}
NO = Reply("Not this one", 422)


class Desk:
    """A project with the board `tasks`, whose workflow tells a receiver."""

    def __init__(self, project, notion, receiver):
        self.project, self.notion, self.receiver = project, notion, receiver
        receiver.routes["/work"] = "Done."

    def call(self, name):
        return {"name": name, "type": "http", "url": self.receiver.url(f"/{name}"), "body": "{{ item.title }}"}

    def configure(self, *first_steps, **settings):
        board = self.notion.source(run="flow", **settings)
        self.project.configure(boards={"tasks": board}, workflows={"flow": [*first_steps, self.call("work")]})

    def later(self, exits=0, **duration):
        self.project.wait(**(duration or {"minutes": 1}))
        return self.project.run(exits=exits)

    def decide(self, decision="approve"):
        self.project.vedette(decision, self.project.json("approvals")[0]["id"])

    def outcomes(self, number):
        return [claim["outcome"] for claim in self.project.json("explain", page_id(number))[0]["claims"]]


def _desk(project):
    with NotionBoard(project.now) as notion, Server(default_status=200) as receiver:
        yield Desk(project, notion, receiver)


@pytest.fixture
def desk(sqlite_project):
    yield from _desk(sqlite_project)


@pytest.fixture
def any_desk(project):
    yield from _desk(project)


def test_one_pass_takes_the_filtered_tasks_by_priority_and_age(any_desk):
    desk, notion = any_desk, any_desk.notion
    desk.configure(max_in_progress=1, filter={"or": [{"property": "Team", "select": {"equals": "Web"}}]})
    for number, priority in [(4, "Low"), (3, None), (2, "High"), (1, "High")]:
        notion.add(number, Priority=priority, Team="Web")
        desk.project.wait(minutes=1)
    notion.add(5, Priority="High", Team="Data")
    notion.add(6, Priority="High", Team="Web", Status="Backlog")
    notion.page_size = 1

    assert "claimed 4" in desk.project.run()
    assert desk.receiver.posted == ["Task 2", "Task 1", "Task 4", "Task 3"]
    assert notion.shows(1, "Status", "Result", "ClaimedBy", "ClaimExpiresAt") == ("Complete", "Done.", "", None)
    assert notion.shows(1, "CompletedAt") >= notion.shows(1, "ClaimedAt")
    assert not notion.asked(page_id(5)) + notion.asked(page_id(6))
    assert desk.project.json("status")["boards"]["tasks"]["completed"] == 4
    for wanted in ("task 1", notion.shows(1, "RunId"), f"https://www.notion.so/A-{page_id(1).replace('-', '')}"):
        story = desk.project.vedette("explain", wanted).output
        assert all(words in story for words in ("Task 1", "the board tasks", ": completed", "work: done"))


def test_our_own_writes_start_nothing_while_queries_lag_and_a_person_does(desk):
    desk.configure(every="10s")
    desk.notion.add(1)
    desk.notion.lag = timedelta(minutes=5)
    for _ in range(12):
        desk.later()
    assert (desk.receiver.posted, desk.notion.statuses_written(1)) == (["Task 1"], ["InProgress", "Complete"])

    desk.notion.lag = timedelta(0)
    for _ in range(2):  # the second time within the minute of our own write
        desk.notion.change(1, Status="Todo")
        desk.later(seconds=10)
    assert (len(desk.receiver.posted), len(desk.project.json("runs"))) == (3, 3)


def test_a_retry_repeats_no_effect_and_the_last_attempt_fails_the_task(any_desk):
    desk, notion = any_desk, any_desk.notion
    desk.configure(desk.call("first"), retry={"attempts": 2, "wait": "10m"})
    desk.receiver.routes["/work"] = NO
    notion.add(1)
    desk.project.run()
    assert notion.shows(1, "Status", "RetryCount") == ("Todo", 1)
    assert "The step work failed" in notion.shows(1, "LastError")
    assert "board decides" in desk.project.vedette("runs", "continue", notion.shows(1, "RunId"), exits=2).output

    desk.later(minutes=5)
    assert desk.outcomes(1) == ["retried"]
    desk.later(minutes=5)
    assert notion.shows(1, "Status", "RetryCount") == ("Failed", 2)
    assert all(words in notion.shows(1, "LastError") for words in ("Given up after 2 attempts", "422"))
    assert [request.path for request in desk.receiver.requests] == ["/first", "/work", "/work"]

    desk.receiver.routes["/work"] = "Mended."
    notion.change(1, Status="Todo")
    desk.later()
    assert notion.shows(1, "Status", "RetryCount", "LastError", "Result") == ("Complete", 0, "", "Mended.")


def test_a_task_that_was_edited_after_its_failure_gets_a_new_run(desk):
    desk.configure()
    desk.receiver.script = [NO]
    desk.notion.add(1)
    desk.project.run()
    desk.notion.put(1, "Put better")
    desk.later()
    assert (desk.receiver.posted, desk.outcomes(1)) == (["Task 1", "Put better"], ["retried", "completed"])


def test_a_waiting_task_keeps_its_claim_and_a_rejection_is_final(desk):
    desk.configure(ASK, max_in_progress=1)
    desk.notion.add(1)
    desk.notion.add(2)
    desk.project.run()
    assert desk.notion.shows(1, "Status", "RunId") == ("InProgress", desk.project.json("runs")[0]["id"])
    assert desk.notion.shows(1, "ClaimedBy").startswith("vedette@")
    assert "Task 1: since" in desk.project.vedette("status").output
    for minutes, is_expired in [(6, False), (6, False), (6, False), (600, True)]:
        assert ("expired 1" in desk.later(minutes=minutes)) == is_expired
        assert datetime.fromisoformat(desk.notion.shows(1, "ClaimExpiresAt")) > desk.project.now() + timedelta(
            minutes=9
        )
    assert desk.notion.shows(2, "Status") == "Todo"

    desk.decide("reject")
    desk.project.run()
    assert (desk.notion.shows(1, "Status"), desk.notion.shows(2, "Status")) == ("Failed", "InProgress")
    assert "rejected" in desk.notion.shows(1, "LastError")
    assert desk.receiver.posted == []


@pytest.mark.parametrize(
    "cancel",
    [
        lambda notion: notion.change(1, Status="Cancelled"),
        lambda notion: notion.change(1, RunId="mine now", ClaimExpiresAt=None),
        lambda notion: notion.trash(1),
        lambda notion: notion.put(1, data_source=OTHER_DATA_SOURCE),
        lambda notion: notion.pages.clear(),
    ],
    ids=["moved", "taken", "trashed", "elsewhere", "gone"],
)
def test_a_cancellation_stops_the_run_before_it_goes_on(desk, cancel):
    desk.configure(ASK)
    desk.notion.add(1)
    desk.project.run()
    desk.decide()
    cancel(desk.notion)
    desk.later()
    desk.later(hours=1)
    assert (desk.receiver.posted, desk.outcomes(1)) == ([], ["cancelled"])
    assert (desk.project.json("runs")[0]["status"], desk.notion.statuses_written(1)) == ("cancelled", ["InProgress"])


def test_a_cancellation_during_the_last_call_is_not_overwritten(desk):
    desk.configure()
    desk.notion.add(1)
    desk.receiver.script = [lambda _: desk.notion.change(1, Status="Cancelled") or "Done."]
    desk.project.run()
    assert desk.notion.shows(1, "Status", "Result", "ClaimedBy") == ("Cancelled", "", "")


@pytest.mark.parametrize(("on_edit", "posted"), [("finish", "Task 1"), ("restart", "Changed")])
def test_an_edit_during_a_run_stays(desk, on_edit, posted):
    desk.configure({"type": "wait", "for": "5m"}, on_edit=on_edit)
    desk.notion.add(1)
    desk.project.run()
    desk.later()
    desk.notion.put(1, "Changed")
    desk.notion.change(1, Notes="Mind the date", Result="My own words")
    for _ in range(3):
        desk.later(minutes=5)
    assert (desk.receiver.posted, desk.notion.shows(1, "Status", "Notes")) == ([posted], ("Complete", "Mind the date"))
    assert desk.notion.shows(1, "Result") == ("My own words" if on_edit == "finish" else "Done.")


def test_a_task_that_left_the_filter_behind_a_lagging_query_is_not_taken(desk):
    desk.configure(filter={"property": "Team", "select": {"equals": "Web"}})
    desk.notion.add(1, Team="Web")
    desk.project.wait(minutes=5)
    desk.notion.lag = timedelta(minutes=1)
    desk.notion.change(1, Team="Data")
    desk.project.run()
    assert (desk.receiver.posted, desk.notion.writes) == ([], [])


@pytest.mark.parametrize("reply", [error(503, "service_unavailable"), HANG_UP], ids=["503", "lost"])
def test_a_write_that_was_saved_and_seemed_to_fail_is_not_made_again(desk, reply):
    desk.configure()
    desk.notion.add(1)
    desk.notion.after_write = lambda *_: reply
    desk.project.run()
    assert (desk.receiver.posted, desk.notion.statuses_written(1)) == (["Task 1"], ["InProgress", "Complete"])
    assert desk.outcomes(1) == ["completed"]


def test_a_move_to_todo_just_after_an_unconfirmed_ending_counts(desk):
    def fail_once(_, properties):
        if "Result" in properties and len(desk.receiver.posted) == 1:
            desk.notion.change(1, Status="Todo")
            return error(503, "service_unavailable")
        return None

    desk.configure()
    desk.notion.add(1)
    desk.notion.after_write = fail_once
    desk.project.run()
    desk.later()
    assert desk.outcomes(1) == ["completed", "completed"]


def test_a_rate_limit_is_waited_out_and_loses_nothing(desk):
    desk.configure(page_text=False)
    desk.notion.add(1)
    desk.notion.script = [error(529, "service_overload", retry_after=300)]
    desk.project.run(exits=1)
    desk.project.sync(exits=1)
    assert "rests until" in desk.project.vedette("check", exits=1).output
    assert len(desk.notion.requests) == 1

    desk.notion.budget = 5  # enough for the listing and the claim
    desk.later(exits=1, minutes=5)
    assert (desk.notion.shows(1, "Status"), desk.project.problems()) == ("InProgress", [("not updated", 1)])
    desk.later()
    assert (desk.receiver.posted, desk.notion.shows(1, "Status")) == (["Task 1"], "Complete")


def test_a_board_that_is_unshared_for_a_while_holds_its_runs(desk):
    desk.configure(ASK)
    desk.notion.add(1)
    desk.project.run()
    desk.decide()
    desk.notion.interfere = lambda _: error(404, "object_not_found")
    assert "Connections" in desk.later(exits=1)
    assert desk.receiver.posted == []

    desk.notion.interfere = lambda _: None
    desk.project.vedette("retry", "tasks")
    desk.project.run()
    assert (desk.receiver.posted, desk.outcomes(1)) == (["Task 1"], ["completed"])


def test_a_page_that_refuses_its_claim_holds_up_no_other(desk):
    desk.configure(max_in_progress=1)
    desk.notion.add(1)
    desk.notion.add(2)
    desk.notion.interfere = lambda request: (
        request.method == "PATCH" and page_id(1) in request.path and error(400, "validation_error")
    )
    assert "`Task 1`: The claim could not be written" in desk.project.run(exits=1)
    assert desk.receiver.posted == ["Task 2"]


def test_an_expired_claim_that_nobody_holds_is_recovered(desk):
    desk.configure()
    expiry = (desk.project.now() + timedelta(minutes=10)).isoformat()
    desk.notion.add(1, Status="InProgress", ClaimedBy="another machine", RunId="lost", ClaimExpiresAt=expiry)
    desk.notion.add(2, Status="InProgress")  # a person's own work
    desk.project.run()
    assert desk.notion.writes == []

    assert "expired 1" in desk.later(minutes=14)
    assert desk.notion.shows(1, "Status", "RetryCount") == ("Todo", 1)
    assert "claim of another machine expired" in desk.notion.shows(1, "LastError")
    desk.later()
    assert (desk.notion.shows(1, "Status"), desk.notion.shows(2, "Status")) == ("Complete", "InProgress")

    desk.notion.change(1, Status="InProgress", ClaimExpiresAt=expiry)  # as a frozen worker's late write would
    desk.later(minutes=5)
    assert (desk.receiver.posted, desk.notion.shows(1, "Status")) == (["Task 1"], "Complete")


def test_a_long_result_fits_notion_s_limits(desk):
    desk.configure()
    desk.receiver.routes["/work"] = "😀" * 200_000
    desk.notion.add(1)
    desk.project.run()
    result = desk.notion.shows(1, "Result")
    assert (len(result), result[0], "cut off" in result) == (30_000, "😀", True)


def test_names_are_configurable_and_check_lists_what_is_missing(desk):
    schema = desk.notion.schema
    schema["状態"] = typed("select", options("Next", "Doing", "Complete"))
    schema["Priority"] = schema["RunId"] = typed("number", {})
    del schema["Status"], schema["LastError"]
    names = {"properties": {"status": "状態"}, "statuses": {"todo": "Next", "in_progress": "Doing"}}
    desk.configure(priority_order="descending", max_in_progress=1, **names)
    [lacks] = [each["notes"] for each in desk.project.json("check", exits=1)["checks"] if each["kind"] == "board"]
    assert [note.partition(".")[0] for note in lacks] == [
        "The property `RunId` has the type number",
        "There is no property `LastError` (text)",
        "`状態` has no option `Failed`",
    ]
    assert "no option `Failed`" in desk.project.run(exits=1)

    schema["RunId"] = schema["LastError"] = typed("rich_text", {})
    schema["状態"]["select"]["options"].append({"name": "Failed"})
    for number in (1, 2):
        desk.notion.add(number, Priority=number, **{"状態": "Next"})
    assert "Next: Task 2\n       Next: Task 1" in desk.project.vedette("check").output
    assert desk.notion.writes == []
    desk.later()
    assert (desk.receiver.posted, desk.notion.shows(1, "状態")) == (["Task 2", "Task 1"], "Complete")

    desk.notion.add(3, **{"状態": "Next"})
    desk.configure({"type": "write_file", "path": "out.txt", "content": "{{ item.note }}"}, **names)
    assert "uses the field `note`" in desk.project.vedette("check", exits=1).output


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"run": "flwo"}, "boards.tasks.run: there is no workflow `flwo`"),
        ({"statuses": {"complete": "Todo"}}, "statuses.complete: `Todo` is also the name of `todo`"),
        ({"database": None}, "give either `database:`"),
    ],
)
def test_a_bad_config_is_refused(desk, settings, words):
    desk.configure()
    desk.project.configure(boards={"tasks": desk.project.config["boards"]["tasks"] | settings})
    assert words in desk.project.vedette("check", exits=2).output


def test_a_removed_board_parks_its_tasks_and_a_rename_carries_them(desk):
    desk.configure(ASK, properties={"priority": False})
    desk.notion.add(1)
    desk.project.run()
    desk.decide()
    board = desk.project.config["boards"]["tasks"]
    desk.project.configure(boards={})
    desk.later()
    assert (desk.project.json("status")["parked"]["boards"], desk.receiver.posted) == (["tasks"], [])

    desk.project.configure(boards={"chores": board | {"renamed_from": "tasks"}})
    desk.project.run()
    assert desk.project.json("status")["boards"]["chores"]["completed"] == 1


def test_tasks_count_in_the_metrics_and_the_json_logs(desk):
    desk.configure(retry={"attempts": 1}, max_in_progress=1)
    desk.receiver.script = [NO]
    for number in (1, 2):
        desk.notion.add(number)
    desk.notion.add(3, Status="InProgress", ClaimExpiresAt="2020-01-01T00:00:00Z")
    output = desk.project.vedette("run", "--no-marts", "--log-format", "json").stderr
    assert scrape(desk.project).tasks("board_tasks") == (2, 1, 2, 1)

    lines = [line for line in map(json.loads, output.splitlines()) if line.get("source_object_id") == page_id(2)]
    told = {(line["task"], line["decision"]) for line in lines}
    assert told == {("board_claims", "claimed"), ("workflow_runs", "done"), ("board_claims", "completed")}
    assert {line["run_id"] for line in lines} == {desk.notion.shows(2, "RunId")}
    assert len({line["claim_id"] for line in lines}) == 3


def test_dagster_shows_the_board_before_its_workflow_and_wakes_for_it(desk):
    desk.configure({"type": "notify", "to": "log", "text": "Begun"})
    desk.project.configure(destinations={"log": {"type": "file", "path": "log.jsonl"}})
    desk.notion.add(1)
    definitions = build_definitions(desk.project.path)
    workflow = definitions.resolve_asset_graph().get(dg.AssetKey(["vedette", "flow_workflows"]))
    assert [key.path[-1] for key in workflow.parent_keys] == ["tasks_boards"]
    with dg.instance_for_test() as instance:
        context = dg.build_sensor_context(instance=instance, definitions=definitions)
        [request] = definitions.get_sensor_def("vedette_due_work").evaluate_tick(context).run_requests
        job = definitions.resolve_job_def("vedette_watch")
        result = job.execute_in_process(instance=instance, asset_selection=request.asset_selection)
    [board] = result.asset_materializations_for_node("vedette_boards")
    assert (board.metadata["completed"].value, desk.notion.shows(1, "Status")) == (1, "Complete")


def test_the_example_plans_a_task(desk, model, monkeypatch):
    project = desk.project
    shutil.copytree(CHECKOUT / "examples/board", project.folder, dirs_exist_ok=True)
    text = project.path.read_text().replace("api_key: ${OPENAI_API_KEY}", f"base_url: {model.url('/v1')}")
    project.write("vedette.yaml", text.replace("run: plan", f"run: plan\n    base_url: {desk.notion.url('/v1')}"))
    monkeypatch.setenv("NOTION_BOARD", DATABASE)
    monkeypatch.setenv("NOTION_TOKEN", TOKEN)
    desk.notion.add(1, "Move the office", blocks=[block("Before March")])
    model.script = [completion("1. Pack.")]
    project.run()
    assert "Before March" in model.requests[0].body.decode()
    assert desk.notion.shows(1, "Status", "Result") == ("Complete", "1. Pack.")
    assert (project.folder / f"plans/{page_id(1)}.md").read_text() == "1. Pack."


def test_a_retry_takes_the_workflow_that_the_board_has_by_then(desk):
    desk.configure()
    desk.receiver.script = [NO]
    desk.notion.add(1)
    desk.project.run()
    desk.project.configure(
        boards={"tasks": desk.notion.source(run="better")}, workflows={"better": [desk.call("work")]}
    )
    desk.later(hours=1)
    assert desk.outcomes(1) == ["retried", "completed"]

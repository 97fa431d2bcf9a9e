"""`backfill --batch`, against a simulated Batch API."""

from datetime import datetime

import pytest

from tests.support.batch_server import BatchServer
from tests.support.model_server import PATH, completion, error, verdict
from tests.support.providers import RESPONSES, OpenAI
from tests.support.server import HANG_UP, Gate, Reply
from vedette.analytics.marts import Built, _time_tells
from vedette.backfills import batches
from vedette.backfills.stage import carry_batches
from vedette.config.load import load_config
from vedette.core.domain import BATCHES
from vedette.engine.startup import open_project
from vedette.queues.worker_pool import DrainOptions

BATCH = ("backfill", "news", "--batch", "--yes")
ITEMS = ["OUTAGE one", "calm two", "OUTAGE three", "calm four"]


@pytest.fixture
def model():
    with BatchServer() as server:
        yield server


@pytest.fixture
def lite(sqlite_project, model):
    return with_history(sqlite_project, model)


def with_history(project, model, items=ITEMS, **settings):
    project.watch(model=model, **settings)
    project.export(*enumerate(items, 1))
    project.sync()
    return project


def submit(project, exits=0):
    return project.vedette(*BATCH, "--no-wait", exits=exits).output


def later(project, exits=0, minutes=20):
    project.wait(minutes=minutes)
    return project.run(exits=exits)


def shown(project, *names):
    summary = project.json("backfills", "1")["backfill"]
    return [summary[name] for name in names]


def items_in(model, batch=None):
    return [line["body"]["messages"][-1]["content"].split("Title: ")[1].split("\n")[0] for line in model.lines(batch)]


def test_run_carries_a_batch_home_at_half_price(project, model, receiver):
    with_history(project, model, receiver=receiver)
    assert "carries backfill 1 on" in submit(project)
    later(project)
    assert shown(project, "state", "unjudged") == ["unfinished", 4]

    model.finish()
    later(project)
    report = project.json("backfills", "1", exits=0)
    assert [each["id"] for each in report["comparison"]["differences"]] == ["3", "1"]
    assert shown(project, "state", "calls", "cost_usd") == ["finished", 4, pytest.approx(0.004)]
    assert not receiver.requests


@pytest.mark.parametrize("mode", ["json_schema", "tools", "json"])
def test_a_batch_asks_what_live_work_asks_and_each_reuses_the_other(sqlite_project, model, mode):
    project = with_history(sqlite_project, model.config(mode=mode, parameters={"seed": 1}), ["OUTAGE old"])
    model.polls_needed = 2
    project.export(["1", "OUTAGE old"], ["2", "OUTAGE new"])
    project.sync()
    [live] = model.posted
    assert project.json(*BATCH, exits=0)["backfill"]["matched"] == 2
    [line] = model.lines()
    assert line["body"] | {"messages": line["body"]["messages"][:-1]} == live | {"messages": live["messages"][:-1]}

    project.watch(model=project.config["model"], existing="judge")
    project.run()
    assert sorted(project.alerts()) == [("1", "created"), ("2", "created")]
    assert sum(request.path == PATH for request in model.requests) == 1


def test_a_question_goes_once_whoever_asks_it(sqlite_project, model):
    project = with_history(sqlite_project, model, ["OUTAGE", "OUTAGE", "calm"])
    submit(project)
    assert "0 calls to make" in submit(project)
    project.vedette(*BATCH, "--no-wait", "--from", "2020-01-01")
    model.finish()
    later(project)
    assert [len(model.lines(batch)) for batch in model.batches] == [2]
    assert [each["matched"] for each in project.json("backfills")] == [2, 2]


def test_polls_slow_down_with_age_and_speed_up_near_the_end(lite, model):
    def next_wait(minutes):
        later(lite, minutes=minutes)
        return (datetime.fromisoformat(shown(lite, "jobs")[0][0]["next_poll_at"]) - lite.now()).total_seconds()

    submit(lite)
    assert [next_wait(4), next_wait(8)] == pytest.approx([60, 180], abs=15)
    model.batches[0]["request_counts"] = {"total": 4, "completed": 3, "failed": 0}
    assert next_wait(6) == pytest.approx(180, abs=15)
    lite.run()
    assert model.batches[0]["polls"] == 3
    model.batches[0]["request_counts"] = None
    assert next_wait(600) == pytest.approx(600, abs=15)
    model.batches[0]["status"] = "finalizing"
    assert next_wait(11) == pytest.approx(30, abs=15)


@pytest.mark.parametrize(
    ("status", "setback"),
    [
        ("expired", "batch_expired"),
        ("expired", None),
        ("completed", None),
        ("completed", "server_error"),
        ("completed", error(429, code="rate_limit_exceeded")),
        ("completed", completion(None, "content_filter")),
        ("completed", error(500)),
        ("completed", error(400, "Too long")),
        ("completed", completion('{"reason": "It sa', "length")),
        ("completed", completion(None, refusal="No.")),
        ("completed", {"choices": []}),
    ],
)
def test_what_a_batch_finished_is_kept_and_the_rest_goes_again(lite, model, status, setback):
    submit(lite)
    model.finish(status, lambda item, usual: setback if "three" in item or "four" in item else usual)
    later(lite)
    assert shown(lite, "matched", "unmatched", "unjudged") == [1, 1, 2]
    later(lite)
    assert [items_in(model, batch) for batch in model.batches] == [ITEMS, ITEMS[2:]]
    model.finish()
    later(lite)
    assert shown(lite, "state", "matched", "unmatched") == ["finished", 2, 2]


def test_a_request_that_is_always_refused_is_given_up(sqlite_project, model):
    project = with_history(sqlite_project, model.config(max_attempts=2), ["calm"])
    submit(project)
    for _ in range(2):
        model.finish(answer=lambda *_: completion(None, refusal="No."))
        later(project)
        later(project)
    assert len(model.batches) == 2
    assert "refused to judge" in project.vedette("backfills", "1", exits=1).output


def test_a_line_separator_in_an_answer_does_not_split_its_line(lite, model):
    submit(lite)
    model.finish(answer=lambda *_: completion(verdict(True, reason="a_b").replace("a_b", "a\u2028b")))
    later(lite)
    assert shown(lite, "matched") == [4]


def test_only_the_line_that_failed_validation_is_blamed(sqlite_project, model):
    project = with_history(sqlite_project, model.config(max_attempts=1))
    submit(project)
    model.fail("invalid_request", line=2)
    later(project)
    later(project)
    assert items_in(model) == [ITEMS[0], *ITEMS[2:]]
    assert "invalid_request" in shown(project, "error")[0]


def test_a_batch_that_fails_as_a_whole_is_given_up_at_no_cost(sqlite_project, model):
    project = with_history(sqlite_project, model.config(max_attempts=1))
    submit(project)
    model.fail("model_not_found")
    later(project)
    later(project)
    assert (shown(project, "unjudged", "cost_usd"), len(model.batches)) == ([4, 0], 1)
    assert "model_not_found" in shown(project, "error")[0]


def test_a_full_token_queue_gives_smaller_batches_one_by_one(lite, model):
    model.queue_limit, model.polls_needed = 2, 3
    assert lite.json(*BATCH, exits=0)["backfill"]["matched"] == 2
    assert [(each["status"], len(model.lines(each))) for each in model.batches] == [
        ("failed", 4),
        *[("completed", 2)] * 2,
    ]


@pytest.mark.parametrize(("limit", "value"), [("MOST_REQUESTS", 3), ("MOST_BYTES", 10_000)])
def test_batches_keep_to_the_provider_s_limits(lite, model, monkeypatch, limit, value):
    monkeypatch.setattr(batches, limit, value)
    submit(lite)
    assert len(model.batches) == 2
    assert sorted(item for batch in model.batches for item in items_in(model, batch)) == sorted(ITEMS)


def test_a_batch_cancelled_at_the_provider_keeps_its_answers_and_is_not_sent_again(lite, model):
    submit(lite)
    model.finish("cancelled", lambda item, usual: usual if "one" in item else None)
    later(lite)
    later(lite)
    assert shown(lite, "matched", "unjudged", "error") == [1, 3, "The batch was cancelled."]
    assert len(model.batches) == 1
    submit(lite)
    assert items_in(model) == ITEMS[1:]


def test_cancelling_reaches_the_provider_and_still_brings_answers_home(lite, model):
    submit(lite)
    lite.vedette("backfills", "1", "--cancel")
    assert model.batches[0]["status"] == "cancelling"
    model.finish("cancelled", lambda item, usual: usual if "one" in item else "batch_cancelled")
    later(lite)
    later(lite)
    assert (shown(lite, "state", "matched"), len(model.batches)) == (["cancelled", 1], 1)


def test_results_that_the_provider_deleted_are_not_bought_again_unasked(lite, model):
    submit(lite)
    model.finish()
    del model.routes[f"/v1/files/{model.batches[0]['output_file_id']}/content"]
    later(lite)
    later(lite)
    assert "no longer has" in shown(lite, "error")[0]
    assert len(model.batches) == 1


def test_a_download_that_breaks_off_is_a_problem_until_it_is_repeated(lite, model):
    submit(lite)
    model.finish()
    whole = model.files[model.batches[0]["output_file_id"]]
    model.script = [model.batches[0], Reply(iter([whole[:900]]), headers={"Content-Length": len(whole)})]
    assert "A batch of backfill 1 is stuck" in later(lite, exits=1)
    later(lite)
    assert (shown(lite, "state", "calls"), len(model.batches)) == (["finished", 4], 1)


@pytest.mark.parametrize("reply", [HANG_UP, error(500)])
def test_a_batch_whose_creation_went_unconfirmed_is_found_on_a_later_page(lite, model, reply):
    model.script = [model.upload, lambda request: model.create(request) and reply]
    submit(lite, exits=1)
    model.finish()
    model.batches += [{"id": f"other_{n}", "status": "completed", "metadata": None} for n in range(150)]
    later(lite)
    assert (shown(lite, "matched"), len(model.batches)) == ([2], 151)


def test_a_creation_that_never_arrived_is_repeated_only_after_its_timeout(lite, model):
    model.script = [model.upload, HANG_UP]
    submit(lite, exits=1)
    later(lite, exits=1, minutes=1)
    assert not model.batches
    later(lite)
    assert len(model.batches) == 1


def test_a_kill_during_creation_never_pays_twice(project, model):
    with_history(project, model)
    gate = Gate(HANG_UP)
    model.script = [model.upload, lambda request: model.create(request) and gate(request)]
    process = project.fork(*BATCH)
    gate.wait_until_reached()
    process.kill()
    process.communicate()
    gate.opened.set()

    model.polls_needed = 1
    assert project.json(*BATCH, exits=0)["backfill"]["matched"] == 2
    assert (len(model.batches), len(model.billed)) == (1, 4)


def test_the_hourly_limit_on_batches_is_waited_out(lite, model):
    model.script = [model.upload, error(429, headers={"Retry-After": "3600"}, code="rate_limit_exceeded")]
    submit(lite, exits=1)
    later(lite, exits=1)
    assert not model.batches
    later(lite, minutes=41)
    assert len(model.batches) == 1


def test_a_server_without_batches_says_what_to_do(lite, model):
    del model.routes["/v1/files"]
    assert "without --batch" in lite.vedette(*BATCH, exits=1).output
    lite.run()


def test_a_batch_holds_only_what_the_day_s_budget_allows(sqlite_project, model):
    sqlite_project.set_time("2027-03-01T12:00:00Z")
    project = with_history(sqlite_project, model, budget={"calls_per_day": 3})
    assert "used up" in submit(project, exits=1)
    later(project, minutes=13 * 60)
    assert [items_in(model, batch) for batch in model.batches] == [ITEMS[:3], ITEMS[3:]]


def test_a_raised_budget_goes_to_live_changes_first_and_then_to_the_batch(sqlite_project, model):
    sqlite_project.set_time("2027-03-01T12:00:00Z")
    project = with_history(sqlite_project, model, budget={"calls_per_day": 2})
    submit(project, exits=1)
    project.export(*enumerate([*ITEMS, "OUTAGE live"], 1))
    project.sync(exits=1)

    project.watch(model=model, budget={"calls_per_day": 4})
    with open_project(load_config(project.path), project.now) as opened:
        carry_batches(opened, [BATCHES], DrainOptions())  # as a worker whose turn comes before that of the live judge
    assert len(model.batches) == 1
    project.run(exits=None)
    assert project.alerts() == [("5", "created")]
    assert [items_in(model, batch) for batch in model.batches] == [ITEMS[:2], ITEMS[2:3]]
    assert project.problems() == [("budget", 1)]
    project.vedette("backfills", "1", "--cancel")
    assert project.problems() == []


def test_a_batch_is_charged_to_the_budget_at_half_price(sqlite_project, model):
    sqlite_project.set_time("2027-03-01T12:00:00Z")
    project = with_history(sqlite_project, model, budget={"usd_per_day": 1})
    submit(project)
    assert project.json("status")["budgets"][0]["usd"] > 0
    model.finish("expired", lambda item, usual: "batch_expired" if "four" in item else usual)
    project.vedette("backfills", "1", "--cancel")
    today, _default = project.json("status")["budgets"]
    assert (today["calls"], today["usd"]) == (3, pytest.approx(0.003))


@pytest.mark.parametrize(("forgotten", "sent"), [(["1"], ITEMS[1:]), (["--source", "things"], [])])
def test_what_is_forgotten_before_its_batch_goes_is_left_out(lite, model, forgotten, sent):
    model.script = [error(503)]
    submit(lite, exits=None)
    lite.vedette("forget", *forgotten, "--yes")
    later(lite)
    assert (items_in(model) if model.batches else []) == sent
    assert shown(lite, "unjudged") == [len(sent)]


def test_a_cancelled_backfill_keeps_no_version_from_expiring_and_no_marts_building(lite, model):
    model.routes[PATH] = lambda request: error(503)
    lite.vedette("backfill", "news", "--yes", exits=1)
    lite.vedette("backfills", "1", "--cancel", exits=None)
    assert shown(lite, "state", "unjudged") == ["cancelled", 4]
    lite.watch(model=model, where="false")
    lite.configure(retention={"versions": "30d"})
    lite.export(*enumerate(["Another", *ITEMS[1:]], 1))
    lite.sync()
    lite.wait(days=31)
    assert lite.json("run", "--no-marts")["expired"]["versions"] == 1
    with open_project(load_config(lite.path), lite.now) as opened, opened.database.read() as connection:
        assert not _time_tells(connection, opened, Built(lite.now().timestamp(), "", {}, []))


def test_a_batch_goes_through_the_responses_api_where_the_model_does(sqlite_project):
    with OpenAI() as model:
        model.polls_needed = 1
        project = with_history(sqlite_project, model.config(mode="tools", api="responses"))
        assert project.json(*BATCH, exits=0)["backfill"]["matched"] == 2
    assert {model.batches[0]["endpoint"], *(line["url"] for line in model.lines())} == {RESPONSES}
    assert shown(project, "cost_usd") == [pytest.approx(0.004)]


def test_a_batch_that_is_refused_for_empty_credit_waits(lite, model):
    model.script = [model.upload, error(400, "Billing hard limit has been reached", code="billing_hard_limit_reached")]
    submit(lite, exits=None)
    assert "Add credit" in lite.vedette("status", exits=1).output
    model.polls_needed = 1
    later(lite)
    later(lite)
    assert shown(lite, "state", "matched") == ["finished", 2]

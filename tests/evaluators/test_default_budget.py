"""The budget of a project that sets none."""

import dagster as dg
import pytest

from tests.support.model_server import PATH
from tests.support.workspace import TICKETS
from vedette.assets.backfills import backfill_assets
from vedette.config.load import load_config

DEAR = {"price": {"input": 4000, "output": 0}, "concurrency": 1}  # $4 a call


def tickets(count, first=0):
    return [(f"t{number}", f"OUTAGE {number}") for number in range(first, first + count)]


def at_noon(project):
    project.set_time("2027-01-10T12:00:00+00:00")
    return project


def use_millions_of_tokens(model):
    usage = {"prompt_tokens": 0, "completion_tokens": 1_000_000, "total_tokens": 1_000_000}
    model.routes[PATH] = model.routes[f"http://models.example.com{PATH}"] = lambda r: model.judge(r) | {"usage": usage}


def test_work_waits_at_ten_dollars_and_is_told_how_to_change_that(project, model):
    at_noon(project).watch(model=model.config(**DEAR), existing="judge")
    project.export(*tickets(8))

    output = project.run(exits=1)
    assert "The default budget is used up for today ($12.00 of $10.00). 5 changes" in output
    assert "`budget: unlimited`" in output
    (today,) = project.json("status")["budgets"]
    assert (today["watch"], today["usd_per_day"], today["default"], today["used_up"]) == (None, 10, True, True)

    project.wait(days=1)
    project.run(exits=1)
    assert len(model.posted) == 6

    project.configure(budget="unlimited")
    project.run()
    assert len(project.alerts()) == len(model.posted) == 8
    assert project.json("status")["budgets"] == []


@pytest.mark.parametrize(
    ("overall", "own", "calls"),
    [({"calls_per_day": 5}, None, 5), ({"usd_per_day": 14}, None, 4), (None, {"usd_per_day": 50}, 3)],
)
def test_only_the_projects_own_budget_replaces_the_default(sqlite_project, model, overall, own, calls):
    project = at_noon(sqlite_project)
    project.configure(budget=overall)
    project.watch(model=model.config(**DEAR), existing="judge", budget=own)
    project.export(*tickets(8))

    project.run(exits=1)

    assert len(model.posted) == calls
    assert ("the default holds it too" in project.vedette("check", exits=1).output) == bool(own)


@pytest.mark.parametrize(
    ("overall", "own", "said"),
    [
        ("none", None, "budget: write a limit such as"),
        ({"usd": 3}, None, "budget.usd: unknown key"),
        ({"usd_per_day": -1}, None, "budget.usd_per_day: the value should be greater"),
        (None, "unlimited", "Only the top-level `budget:` can be `unlimited`"),
    ],
)
def test_a_wrong_budget_is_one_mistake(sqlite_project, overall, own, said):
    sqlite_project.configure(budget=overall)
    sqlite_project.watch(budget=own)

    (line,) = sqlite_project.run(exits=2).strip().splitlines()
    assert said in line


def test_a_confirmed_backfill_is_not_held_and_leaves_the_default_to_live_work(project, model):
    at_noon(project).watch(model=model.config(**DEAR))
    project.export(*tickets(5))
    project.run()

    assert "more than is left" not in project.vedette("backfill", "news", "--yes").output
    assert len(model.posted) == 5
    assert project.json("status")["budgets"][0]["usd"] == 0

    project.export(*tickets(9))
    project.sync(exits=1)
    assert len(project.alerts()) == 3
    result = project.json("backfill", "news", "--yes", "--condition", "It is down.", exits=0)
    assert result["backfill"]["matched"] == 9


def test_a_written_budget_still_holds_a_confirmed_backfill(sqlite_project, model):
    project = at_noon(sqlite_project)
    project.configure(budget={"usd_per_day": 10})
    project.watch(model=model.config(**DEAR))
    project.export(*tickets(5))
    project.run()

    project.vedette("backfill", "news", "--yes", exits=1)

    assert len(model.posted) == 3


@pytest.mark.parametrize("name", ["nobody-knows-this", "deepseek-r1:8b"])
def test_a_local_model_works_on_when_the_default_is_used_up(sqlite_project, model, name):
    project = at_noon(sqlite_project)
    use_millions_of_tokens(model)
    watch = {"source": "things", "existing": "judge", "condition": "It is broken."}
    hosted = {"hosted": watch | {"model": model.config(name="gpt-6.1-terra", price=None, concurrency=1)}}
    project.configure(sources={"things": TICKETS}, watches=hosted)
    project.export(*tickets(6))
    project.run(exits=1)

    project.configure(watches=hosted | {"local": watch | {"model": model.config(name=name, price=None)}})
    project.run(exits=1)

    assert [each["matched"] for each in project.json("status")["watches"].values()] == [2, 6]
    for command in ("status", "check"):
        assert f"`{name}` is taken to be local and free" in project.vedette(command, exits=1).output


def test_a_hosted_model_of_unknown_price_counts_at_an_assumed_one(sqlite_project, model, monkeypatch):
    project = at_noon(sqlite_project)
    for name in ("http_proxy", "HTTP_PROXY"):
        monkeypatch.setenv(name, model.url(""))  # so the loopback server answers for the hosted name
    use_millions_of_tokens(model)
    hosted = model.config(base_url="http://models.example.com/v1", price=None, concurrency=1)
    project.watch(model=hosted, existing="judge")
    project.export(*tickets(4))

    project.run(exits=1)

    assert len(project.alerts()) == 2
    assert project.json("status")["watches"]["news"]["cost_usd"] is None
    for command in ("status", "check"):
        assert "the default budget assumes $1 and $5 a million" in project.vedette(command, exits=1).output


def test_workflow_steps_count_against_the_default(sqlite_project, model):
    project = at_noon(sqlite_project)
    steps = [{"type": "llm", "prompt": "Answer {{ item.title }}"}]
    project.configure(workflows={"reply": {"steps": steps, "concurrency": 1}})
    project.watch(existing="judge", run="reply")
    project.configure(model=model.config(**DEAR))
    project.export(*tickets(4))

    assert "`budget: unlimited`" in project.run(exits=1)
    assert len(model.posted) == 3

    project.wait(days=1)
    project.run()
    assert [run["status"] for run in project.json("runs")] == ["done"] * 4


def test_a_backfill_that_nobody_confirmed_is_held_until_someone_does(sqlite_project, model):
    project = sqlite_project
    project.configure(timezone=f"Etc/GMT{project.now().hour - 12:+d}")  # Dagster has the real clock; there it is noon
    project.watch(model=model.config(**DEAR))
    project.export(*tickets(5))
    project.run()
    today = project.now().date().isoformat()
    tags = {"dagster/asset_partition_range_start": today, "dagster/asset_partition_range_end": today}

    dg.materialize(backfill_assets(load_config(project.path)), tags=tags, raise_on_error=False)
    assert len(model.posted) == 3

    result = project.json("backfill", "news", "--from", today, "--to", today, "--yes", exits=0)
    assert (result["backfill"]["id"], result["backfill"]["matched"], len(model.posted)) == (1, 5, 5)

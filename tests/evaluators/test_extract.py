"""A watch's `extract:`."""

import re

import pytest

from tests.support.batch_server import BatchServer
from tests.support.model_server import PATH, completion, verdict

PRICE = {"price": "number", "currency": {"type": "text", "description": "ISO 4217 code"}}


@pytest.fixture
def model():
    with BatchServer() as server:
        server.extract = lambda text: {
            "price": (found := re.search(r"costs ([\d.]+)", text)) and float(found[1]),
            "currency": "EUR" if "EUR" in text else None,
        }
        yield server


def extracted(project, item):
    return project.json("explain", item)[0]["versions"][-1]["watches"]["news"]["verdict"]["extracted"]


@pytest.mark.parametrize("mode", ["json_schema", "tools", "json"])
def test_values_come_with_matches_and_others(sqlite_project, model, receiver, mode):
    project = sqlite_project
    project.watch(receiver=receiver, model=model.config(mode=mode), extract=PRICE, existing="judge")
    project.export(["A", "OUTAGE costs 12.5 EUR"], ["B", "calm costs 7"])
    project.run()

    values = {"price": 12.5, "currency": "EUR"}
    assert receiver.posted[0]["verdict"]["extracted"] == project.json("alerts")[0]["verdict"]["extracted"] == values
    assert 'Extracted: price = 12.5, currency = "EUR"' in project.vedette("alerts").output
    assert extracted(project, "B") == {"price": 7, "currency": None}
    assert "Extracted: price = 7.0, currency = null" in project.vedette("explain", "B").output
    assert '"currency" (text): ISO 4217 code' in model.posted[0]["messages"][0]["content"]


def test_a_watch_without_it_asks_and_tells_nothing_of_it(sqlite_project, model, receiver):
    project = sqlite_project
    project.watch(receiver=receiver, model=model, existing="judge")
    news = project.config["watches"]["news"]
    project.configure(watches={"prices": news | {"extract": PRICE, "notify": []}, "news": news})
    project.export(["A", "OUTAGE costs 3"])
    project.run()
    [plain] = [body for body in model.posted if "extracted" not in str(body)]
    assert plain["messages"][0]["content"].endswith("from the item, or null")
    assert (len(model.posted), "extracted" in receiver.posted[0]["verdict"]) == (2, False)


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        (["19.99", 3.0, 404, "yes", "2027-03-31T10:00"], [19.99, 3, "404", True, "2027-03-31"]),
        (["1,299", 2.5, ["a"], "perhaps", "2027-02-30"], [None] * 5),
        (["NaN", 10**30, "\x00 ", 7, True], [None] * 5),
        ([], [None] * 5),
    ],
)
def test_a_value_of_the_wrong_type_is_null_and_the_verdict_stands(sqlite_project, model, given, kept):
    types = {"json": "number", "_n": "integer", "model_config": "text", "b": "boolean", "d": "date"}
    answer = {"extracted": dict(zip(types, given, strict=True)) | {"more": 1}} if given else {}
    model.routes[PATH] = lambda request: completion(verdict(True, **answer))
    sqlite_project.watch(model=model, extract=types, existing="judge")
    sqlite_project.export(["A", "a"])
    sqlite_project.run()
    assert extracted(sqlite_project, "A") == dict(zip(types, kept, strict=True))


@pytest.mark.parametrize("backfill", [None, [], ["--batch", "--no-wait"]])
def test_values_are_gathered_from_the_parts_of_a_long_item(sqlite_project, model, backfill):
    project = sqlite_project
    existing = "judge" if backfill is None else "skip"
    project.watch(model=model.config(context_tokens=2048), extract=PRICE, existing=existing)
    project.export(["A", "a", f"It costs 5 {'and so on ' * 600} EUR"], columns=("id", "title", "body"))
    project.run()
    if backfill is not None:
        project.vedette("backfill", "news", "--yes", *backfill)
        if "--batch" in backfill:
            model.finish()
            project.wait(minutes=20)
            project.run()
    assert project.count("llm_calls") == 2
    assert project.column("SELECT extracted FROM evaluations") == ['{"price":5.0,"currency":"EUR"}']


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"extract": PRICE}, "Add `condition:`"),
        ({"extract": PRICE, "condition": "Cheap."}, "Set `model:`"),
        ({"extract": {"price": "money"}, "condition": "Cheap."}, "'number', 'integer'"),
    ],
)
def test_mistakes_name_their_remedy(sqlite_project, settings, message):
    sqlite_project.watch(**settings)
    assert message in sqlite_project.vedette("status", exits=2).output

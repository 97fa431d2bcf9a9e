"""The judge that needs no key, with its real model."""

import pytest

from tests.support.needs import absent
from vedette.evaluators.judge.embeddings import Embedder


@pytest.fixture(scope="module")
def _local_model():
    try:
        Embedder()
    except Exception as error:
        absent(f"the local judge's model could not be downloaded: {error}")


@pytest.mark.usefixtures("_local_model")
def test_the_starter_matches_without_a_key_and_says_that_it_is_rough(sqlite_project):
    sqlite_project.vedette("init")
    output = sqlite_project.run()
    assert sorted(sqlite_project.alerts()) == [("T-1002", "created"), ("T-1003", "created")]
    assert "rough" in output
    assert "English only" in output


@pytest.mark.usefixtures("_local_model")
def test_examples_change_its_mind(sqlite_project):
    sqlite_project.export(
        ["heater", "The radiators in my flat are ice cold"], ["praise", "Thanks for the quick repair"]
    )
    examples = {
        "match": ["The heating is cold and my flat is freezing"],
        "ignore": ["Thank you for repairing it so fast"],
    }
    plain = {"source": "things", "existing": "judge", "condition": "Someone asks for a repair."}
    sqlite_project.watch()
    sqlite_project.configure(watches={"plain": plain, "taught": plain | {"examples": examples}})
    sqlite_project.run()
    matched = {(alert["watch"], alert["object"]["id"]) for alert in sqlite_project.json("alerts")}
    assert matched == {("plain", "praise"), ("taught", "heater")}


def test_a_script_that_it_cannot_read_is_left_for_a_model(sqlite_project, model):
    sqlite_project.watch(condition="Something is broken.", existing="judge")
    sqlite_project.export(["1", "本番環境が停止しています。至急確認してください。"])
    assert "English only" in sqlite_project.run(exits=1)

    model.keyword = "停止"
    sqlite_project.watch(model=model, existing="judge")
    sqlite_project.vedette("retry")
    sqlite_project.run()
    assert sqlite_project.alerts() == [("1", "created")]


def test_a_missing_model_is_an_outage_and_no_verdict(sqlite_project, monkeypatch):
    monkeypatch.setenv("VEDETTE_LOCAL_MODEL", str(sqlite_project.folder / "nowhere"))
    sqlite_project.vedette("init")
    output, _ = sqlite_project.spawn("run", "--no-marts").communicate()
    assert "could not be loaded" in output
    assert sqlite_project.problems() == [("unjudged", 3)]

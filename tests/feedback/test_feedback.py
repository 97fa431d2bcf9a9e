"""Marks: making them, what they teach, and the figures that they give."""

import pytest

from vedette.config.load import load_config

ROWS = [("real", "OUTAGE in Paris"), ("drill", "OUTAGE drill"), ("quiet", "Nothing loads"), ("thanks", "Thanks")]
CONFIG = """\
# Ours
sources:
  things: {type: files, path: exports/*.csv, key: id}
watches:
  news:
    source: things
    existing: judge
    condition: Something is broken.  # keep it short
%s
# The model
model: {name: m, base_url: "%s", api_key: "${A_KEY}"}
"""


def judge_rows(project, model, **settings):
    project.watch(model=model, existing="judge", **settings)
    project.export(*ROWS)
    project.run()


def marks(project):
    return [(mark["watch"], mark["id"], mark["version"], mark["mark"]) for mark in project.json("feedback")["marks"]]


def examples(project):
    return load_config(project.path).config.watches["news"].examples.model_dump()


def test_marks_give_each_condition_a_precision_and_recall(project, model):
    judge_rows(project, model)
    for name, mark in (("real", "--right"), ("drill", "--wrong"), ("quiet", "--missed")):
        project.vedette("feedback", name, mark)
    project.watch(model=model, condition="Production is down.", where='item.id != "ruled_out"')
    project.export(*ROWS, ("ruled_out", "OUTAGE in Oslo"), ("later", "OUTAGE in Rome"))
    project.sync()
    project.vedette("feedback", "later", "--right")
    project.vedette("feedback", "ruled_out", "--missed")

    scores = project.json("feedback")["quality"]
    figures = [
        (s["is_current_condition"], s["prompt_version"], s["marked"], s["precision"], s["recall"]) for s in scores
    ]
    assert figures == [(False, "judge-v1", 3, 0.5, 0.5), (True, "judge-v1", 2, 1.0, 0.5)]
    shown = project.vedette("feedback").output
    assert "Over 3 marked items: precision 0.50 (1 of 2), recall 0.50 (1 of 2)" in shown
    assert "over marked items only" in shown


def test_a_mark_is_shown_replaced_undone_and_carried_to_a_new_name(project, model):
    judge_rows(project, model)
    project.vedette("feedback", "drill", "--right")
    project.vedette("feedback", "drill", "--wrong", "--by", "support", "--note", "Only an exercise")
    assert marks(project) == [("news", "drill", 1, "wrong")]
    story = project.vedette("explain", "drill").output
    assert "news: marked wrong by support" in story
    assert "Only an exercise" in story

    project.configure(watches={"renamed": project.config["watches"]["news"] | {"renamed_from": "news"}})
    assert marks(project) == [("renamed", "drill", 1, "wrong")]

    project.vedette("feedback", "drill", "--undo")
    assert marks(project) == project.json("feedback")["quality"] == []
    assert "has no mark" in project.vedette("feedback", "drill", "--undo", exits=2).output


def test_an_alerts_id_names_its_watch_and_version(sqlite_project, model, receiver):
    project = sqlite_project
    judge_rows(project, model, receiver=receiver)
    project.configure(watches=project.config["watches"] | {"all": {"source": "things"}})
    project.export(("real", "OUTAGE in Paris and Lyon"), *ROWS[1:])
    project.sync()
    first = next(alert["id"] for alert in receiver.posted if alert["object"]["id"] == "real")

    assert "--watch: news, all" in project.vedette("feedback", "real", "--wrong", exits=2).output
    project.vedette("feedback", first[:12], "--right")
    project.vedette("feedback", "real", "--wrong", "--watch", "news")

    assert marks(project) == [("news", "real", 2, "wrong"), ("news", "real", 1, "right")]


def test_a_mark_that_does_not_fit_is_refused_with_the_remedy(sqlite_project, model):
    judge_rows(sqlite_project, model)
    for arguments, remedy in {
        ("quiet", "--wrong"): "use --missed",
        ("real", "--missed"): "Use --right",
        ("outage", "--wrong"): "things:drill",
        ("nowhere", "--missed"): "No stored object",
        ("real", "--wrong", "--version", "7"): "no version 7",
        ("real", "--wrong", "--watch", "new"): "no watch `new`",
        ("real", "--wrong", "--right"): "Give one of",
        ("real", "--wrong", "--note", "x" * 3000): "Shorten it",
        ("--wrong",): "Name the item",
    }.items():
        assert remedy in sqlite_project.vedette("feedback", *arguments, exits=2).output
    assert marks(sqlite_project) == []


@pytest.mark.parametrize(
    "written", ["", "    examples: {ignore: A test}\n", "    examples:\n      match:\n        - Down  # typical\n"]
)
def test_a_mark_becomes_an_example_and_the_comments_stay(sqlite_project, model, monkeypatch, written):
    project, title = sqlite_project, 'OUTAGE: "${A_KEY}" $${A_KEY} \\ # 訓練'
    monkeypatch.setenv("A_KEY", "a-long-secret")
    project.write("vedette.yaml", CONFIG % (written, model.url("/v1")))
    project.export(("drill", title))
    project.run()
    before, lines = examples(project), project.path.read_text().splitlines()

    project.vedette("feedback", "drill", "--wrong", "--example")
    project.vedette("feedback", "drill", "--wrong", "--example")
    assert examples(project) == before | {"ignore": [title, *before["ignore"]]}
    assert {line for line in lines if "#" in line or "${" in line} <= set(project.path.read_text().splitlines())
    project.export(("drill", title), ("next", "OUTAGE"))
    project.sync()
    assert title in model.posted[-1]["messages"][0]["content"]

    project.vedette("feedback", "drill", "--undo")
    assert examples(project) == before


def test_examples_that_watches_share_are_left_alone(sqlite_project, model, monkeypatch):
    project = sqlite_project
    monkeypatch.setenv("A_KEY", "a-long-secret")
    shared = "    examples: &both {ignore: [A test]}\n  twin: {source: things, condition: Down, examples: *both}\n"
    text = project.write("vedette.yaml", CONFIG % (shared, model.url("/v1"))).read_text()
    project.export(*ROWS)
    project.run()

    assert "YAML alias" in project.vedette("feedback", "drill", "--wrong", "--example", exits=2).output
    assert project.path.read_text() == text
    assert marks(project) == []

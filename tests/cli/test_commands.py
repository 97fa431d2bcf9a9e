"""`init`, `add`, `check`, `status`, `alerts` and `explain`."""

import re

import pytest

from tests.support.feeds import feed_source, numbered
from tests.support.model_server import PATH, error
from tests.support.workspace import TICKETS


def test_init_overwrites_nothing(sqlite_project):
    sqlite_project.write("vedette.yaml", "# mine")
    sqlite_project.vedette("init", exits=2)
    assert sqlite_project.path.read_text() == "# mine"


def test_add_keeps_the_config_and_takes_a_silent_baseline(sqlite_project, site, model, monkeypatch):
    monkeypatch.setenv("KEY", "planted")
    before = f"# Mine\nmodel: {{name: m, base_url: '{model.url('/v1')}', api_key: ${{KEY}}}}  # cheap\n"
    sqlite_project.write("vedette.yaml", before)
    site.routes["/feed"] = numbered(1, 2, 3)
    condition = 'Says: "hello" # or not'
    output = sqlite_project.vedette("add", site.url("/feed"), condition, "--where", 'item.id != "n1"').output
    assert "Found 3 items" in output
    assert "2 of 3 stored items already pass the rules" in output
    assert "existing: judge" in output
    assert sqlite_project.path.read_text().startswith(before)

    model.keyword = "Entry"
    site.routes["/feed"] = numbered(1, 2, 3, 4)
    sqlite_project.sync()
    assert sqlite_project.alerts() == [("n4", "created")]
    assert condition in model.posted[0]["messages"][0]["content"]


def test_add_starts_a_config_and_reuses_a_source(sqlite_project, monkeypatch):
    monkeypatch.chdir(sqlite_project.folder)
    sqlite_project.export(["1", "a"])
    sqlite_project.vedette("add", "exports/*.csv")
    sqlite_project.vedette("add", "exports/*.csv", "--name", "second")
    status = sqlite_project.json("status")
    assert (list(status["sources"]), sorted(status["watches"])) == (["exports"], ["exports_watch", "second"])


@pytest.mark.parametrize(("options", "exits"), [([], 1), (["--notify", "nobody"], 2), (["--every", "often"], 2)])
def test_a_failed_add_leaves_the_config_as_it_was(sqlite_project, site, options, exits):
    sqlite_project.write("vedette.yaml", "# mine\n")
    sqlite_project.vedette("add", site.url("/missing"), "Anything", *options, exits=exits)
    assert sqlite_project.path.read_text() == "# mine\n"


def test_check_gets_one_real_verdict_each_time_and_stores_and_sends_nothing(project, site, model, receiver):
    site.routes["/feed"] = numbered(1, 2)
    project.watch(feed_source(site), receiver, model, where='item.id == "n1"')
    assert "1 of 2 fetched items already pass" in project.vedette("check").output
    assert (project.count("objects"), len(model.posted), receiver.requests) == (0, 1, [])

    project.run()
    output = project.vedette("check").output
    assert "1 of 2 stored items already pass" in output
    assert "existing: judge" in output
    assert len(model.posted) == project.count("llm_calls") == 2


def test_check_names_every_part_that_fails(sqlite_project, model, receiver):
    model.routes[PATH] = error(404, "No such model")
    sqlite_project.export(["1", "a"])
    sqlite_project.watch(receiver=receiver, model=model, where="item.missing > 1")
    sqlite_project.configure(sources={"things": TICKETS, "gone": TICKETS | {"path": "gone.csv"}})
    receiver.stop()
    checks = sqlite_project.json("check", exits=1)["checks"]
    receiver.start()
    # The rule fails, and names a field that no item has.
    assert [check["name"] for check in checks if not check["ok"]] == ["gone", "news", "news", "test-model", "hook"]


@pytest.fixture
def history(project, model, receiver):
    project.watch(receiver=receiver, model=model, where='item.title != "spam"', owner="support")
    for title in ("quiet", "spam", "a question", "an OUTAGE"):
        project.export(["T-1", title])
        project.sync()
    return project


def test_explain_tells_what_each_stage_decided(history, receiver):
    story = history.vedette("explain", "T-1").output
    told = ["silent baseline", "the rule is false", "judge said no", r"\+ title: an OUTAGE", "news: matched"]
    told += [r"test-model with the prompt judge-v1: ok, 1,000 \+ 100 tokens, \$0.002", "To hook: done", "200 OK"]
    assert re.search(".*".join(told), story, re.DOTALL), story
    for other_name in ("things:T-1", receiver.posted[0]["id"][:12], "outage"):
        assert history.vedette("explain", other_name).output == story
    assert "No stored object" in history.vedette("explain", "T-2", exits=2).output


def test_status_and_alerts_count_and_filter(history):
    watch = history.json("status", "--owner", "support", exits=0)["watches"]["news"]
    counts = [watch[what] for what in ("changes", "filtered", "unmatched", "matched", "calls", "cost_usd")]
    assert counts == [3, 1, 1, 1, 2, 0.004]
    assert "an OUTAGE" in history.vedette("alerts", "--watch", "news", "--owner", "support").output
    assert "Did you mean `news`" in history.vedette("alerts", "--watch", "new", exits=2).output
    history.vedette("retry", "nonsense", exits=2)


def test_a_source_s_control_characters_never_reach_the_terminal(sqlite_project):
    sqlite_project.watch(existing="judge")
    sqlite_project.export(["1", "Hello \x1b]0;title\x07 there"])
    sqlite_project.sync()
    assert not re.search("[\x1b\x07]", sqlite_project.vedette("alerts").output)

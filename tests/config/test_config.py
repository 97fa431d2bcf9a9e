"""Mistakes in the config, edits of it, and secrets."""

import pytest

from tests.support.feeds import feed_source, numbered
from tests.support.model_server import PATH, error
from tests.support.server import Reply
from tests.support.workspace import TICKETS

SOURCE = "sources: {a: {type: files, path: a.csv}}\n"
BOMB = "a0: &a0 [x, x, x, x, x, x, x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 8}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("sourcs: {}", "sourcs: unknown key. Did you mean `sources`?"),
        ("sources: {a: {type: files, pth: x}}", "sources.a.pth: unknown key. Did you mean `path`?"),
        ("sources: {a: {type: files}}", "sources.a.path: this key is required"),
        ("sources: {a: {path: x}}", "sources.a.type: this key is required"),
        ("sources: {a: {type: rss}}", "sources.a.type: unknown type `rss`. Use one of"),
        ("sources: {my source: {type: files, path: x}}", "sources.my source: a name is"),
        ("sources: [a]", "sources: this takes `key: value` lines"),
        ("sources: {a: {type: feed, urls: [example.com]}}", "sources.a.urls.0: not a web address"),
        ("sources: {a: {type: files, path: x, every: 5}}", "sources.a.every: not a duration"),
        ("sources: {a: {type: files, path: x, cron: 0 25 * * *}}", "sources.a.cron: not a cron schedule"),
        ("sources: {a: {type: files, path: x, cron: 0 9 * * *, every: 1h}}", "sources.a.cron: a source has"),
        ("timezone: Tokyo", "timezone: unknown time zone"),
        ("database: mysql://x/y", "database: write postgresql://"),
        ("model: {name: gpt-5-mini}", "model.api_key: OpenAI needs a key"),
        ("model: {name: m, api_key: ${NOT_SET}}", "model.api_key: the environment variable NOT_SET is not set"),
        (SOURCE + "watches: {w: {source: b}}", "watches.w.source: there is no source `b`"),
        (SOURCE + "watches: {w: {source: a, notify: [me]}}", "watches.w.notify: there is no destination `me`"),
        (SOURCE + "watches: {w: {source: a, where: item.x = 1}}", "watches.w.where: the rule does not parse"),
        (SOURCE + "watches: {w: {source: a, where: price < 1}}", "Write `item.price`"),
        (SOURCE + "watches: {w: {source: a, alert: always}}", "watches.w.alert: the value should be 'every_change'"),
        (SOURCE + SOURCE, "line 2: not valid YAML"),
        ("sources:\n\ta: 1", "line 2: not valid YAML"),
        ("just words", "the file: this takes"),
        pytest.param(BOMB, "too large", id="aliases"),
        pytest.param("#" * 3_000_000, "limit of 2 MB", id="huge"),
        ("language: é".encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_mistake_names_its_key_and_remedy(sqlite_project, text, said):
    sqlite_project.write("vedette.yaml", text)
    assert said in sqlite_project.vedette("check", exits=2).output


def test_a_real_process_exits_2_without_a_traceback(sqlite_project):
    process = sqlite_project.spawn("run")
    output, _ = process.communicate()
    assert process.returncode == 2
    assert "vedette init" in output
    assert "Traceback" not in output


def test_a_config_as_windows_saves_it(sqlite_project):
    sqlite_project.write("vedette.yaml", "\ufeffsources:\r\n  a:\r\n    type: files\r\n    path: a.csv\r\nwatches:\r\n")
    sqlite_project.export(["1", "a"], name="a.csv")
    assert "Found 1 item" in sqlite_project.vedette("check").output


def test_removing_names_parks_their_data_and_work(project, receiver):
    receiver.script = [Reply(status=429)]
    project.watch(receiver=receiver, existing="judge")
    project.export(["1", "a"])
    project.sync(exits=1)
    whole = dict(project.config)

    project.configure(sources={}, watches={}, destinations={})
    project.sync()
    parked = {section: names for section, names in project.json("status")["parked"].items() if names}
    assert parked == {"sources": ["things"], "watches": ["news"], "destinations": ["hook"]}

    project.configure(**whole)
    project.sync()
    assert (receiver.posted_ids, project.count("object_versions")) == (["1", "1"], 1)


def test_renamed_from_carries_data_and_work(project, receiver):
    receiver.script = [Reply(status=429)]
    project.watch(receiver=receiver, existing="judge")
    project.export(["1", "a"])
    project.sync(exits=1)

    project.configure(
        sources={"tickets": TICKETS | {"renamed_from": "things"}},
        watches={"all": {"source": "tickets", "existing": "judge", "notify": "out", "renamed_from": "news"}},
        destinations={"out": {"type": "webhook", "url": receiver.url(), "renamed_from": "hook"}},
    )
    project.export(["1", "a"], ["2", "b"])
    project.sync()
    assert sorted(receiver.posted_ids) == ["1", "1", "2"]
    assert not any(project.json("status")["parked"].values())


def test_a_rename_onto_a_name_with_data_is_refused(project):
    project.export(["1", "a"])
    project.configure(sources={"old": TICKETS, "new": TICKETS})
    project.sync()
    project.configure(sources={"new": TICKETS | {"renamed_from": "old"}})
    assert "sources.new.renamed_from" in project.sync(exits=2)
    assert project.count("objects") == 2


def test_a_pending_change_is_judged_by_the_current_config(project, model):
    model.script = [error(503)] * 2
    project.watch(model=model, existing="judge")
    project.export(["1", "OUTAGE one"], ["2", "OUTAGE two"])
    project.sync(exits=1)
    project.watch(model=model, existing="judge", condition="The new wording.", where='item.id == "2"')
    project.run()
    assert project.alerts() == [("2", "created")]
    assert "The new wording." in model.posted[-1]["messages"][0]["content"]


def test_secrets_reach_no_table_and_no_output(project, site, model, receiver, monkeypatch):
    monkeypatch.setenv("TOKEN", "planted-from-a-variable")
    site.routes |= {
        "/ok": numbered(1),
        "/feed": Reply(status=301, headers={"Location": "/ok?t=planted-from-a-variable"}),
    }
    model.routes[PATH] = error(401, "Incorrect API key provided: planted-in-the-file")
    source = feed_source(site, "/feed?t=${TOKEN}", "/missing?t=${TOKEN}")
    project.watch(
        source,
        receiver,
        model.config(api_key="planted-in-the-file"),
        {"url": receiver.url("/${TOKEN}")},
        existing="judge",
    )

    shown = project.sync(exits=1) + project.vedette("check", exits=1).output
    model.routes[PATH] = model.judge
    model.keyword = "Entry"
    shown += project.sync(exits=1) + str([project.json("status"), project.json("explain", "n1")])
    stored = str(project.tables())
    assert receiver.requests[0].path == "/planted-from-a-variable"
    assert "t=${TOKEN}" in shown
    assert "planted" not in shown + stored

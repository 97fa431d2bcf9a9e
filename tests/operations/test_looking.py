"""A command that reports or checks changes nothing, whatever config it is given."""

import copy

import click
import pytest

from tests.support import workflows
from tests.support.workspace import TICKETS, Workspace, eventually
from vedette.analytics import dataframe
from vedette.cli import main
from vedette.config.load import load_config
from vedette.db.project import open_read_only
from vedette.operations import retry

# What the model call of `check` or of a preview leaves behind.
PAID_FOR = {"llm_calls", "spending", "counters", "tallies", "activity"}
ACTING = {
    *("edit", "remove", "destinations test"),
    *(f"{group} {verb}" for group in ("destinations", "briefings") for verb in ("add", "edit", "remove")),
    *("init", "add", "run", "up", "worker", "celery-worker", "inbox", "retry", "resolve", "pause", "resume"),
    *("token create", "token revoke"),
    *("approve", "reject", "runs continue", "runs restart", "runs cancel", "acknowledge", "poll", "mcp", "import"),
}


def looks(watch, briefing, run, folder):
    """Each with its exit status. `sql` has a test of its own."""
    return [
        (0, "schema"),
        (0, "watches"),
        (0, "destinations"),
        (0, "briefings"),
        (0, "preview", str(folder / "exports/*.csv")),
        (0, "status"),
        (0, "alerts", "--watch", watch),
        (0, "explain", "T1"),
        (0, "show", "T1"),
        (2, "noise", "T1"),
        (2, "compare", watch, "--condition", "Something else is broken."),
        (2, "improve", watch),
        (0, "report", "--output", str(folder / "report.html")),
        (0, "backfills"),
        (2, "backfill", watch, "--condition", "Something else is broken."),
        (0, "approvals"),
        (0, "runs"),
        (0, "runs", "show", run),
        (0, "notes"),
        (0, "token", "list"),
        (0, "feedback"),
        (2, "forget", "T1"),
        (0, "check"),
        (0, "brief", briefing, "--preview"),
        (1, "ask", "What broke?"),
    ]


def dump(project, without=()):
    tables = {name: sorted(map(repr, rows)) for name, rows in project.tables().items()}
    kept = {path.name: path.read_bytes() for path in (project.folder / ".vedette").glob("last-good*")}
    return {name: content for name, content in (tables | kept).items() if name not in without}


def draft_of(project):
    draft = Workspace(project.folder, project.database)
    draft.path, draft.config = project.folder / "draft.yaml", copy.deepcopy(project.config)
    return draft


def renamed(entries):
    return {f"{name}2": entry | {"renamed_from": name} for name, entry in entries.items()}


def rename_everything(project):
    config = project.config
    watch = config["watches"]["news"] | {"source": "things2", "notify": ["hook2"], "run": "flow2"}
    project.configure(
        watches=renamed({"news": watch}),
        briefings=renamed({"daily": config["briefings"]["daily"] | {"notify": ["hook2"]}}),
        **{section: renamed(config[section]) for section in ("sources", "destinations", "workflows")},
    )


@pytest.fixture
def live(project, model, receiver):
    """One match with a waiting approval, and two items that no watch has judged."""
    project.watch(receiver=receiver, model=model, run="flow")
    workflows.define(project, {"name": "ask", "type": "approval"}, workflows.post(receiver))
    project.configure(briefings={"daily": {"cron": "0 8 1 1 *", "notify": ["hook"]}})
    project.export(["old", "An OUTAGE of long ago"], ["older", "Another OUTAGE"])
    project.sync()
    project.export(["old", "An OUTAGE of long ago"], ["older", "Another OUTAGE"], ["T1", "An OUTAGE"])
    project.sync()
    return project


def test_each_command_is_known_to_act_or_is_tested_here(tmp_path):
    def names(group, prefix=""):
        for name, command in group.commands.items():
            yield prefix + name
            yield from names(command, f"{name} ") if isinstance(command, click.Group) else ()

    tested = {" ".join(look[1:end]) for look in looks("watch", "briefing", "run", tmp_path) for end in (2, 3)}
    assert set(names(main)) - ACTING - tested == {"sql"}


@pytest.mark.parametrize("edit", ["none", "in place", "beside"])
def test_no_report_changes_the_database(live, edit):
    run, looker, watch, briefing = live.json("runs")[0]["id"], live, "news", "daily"
    if edit != "none":
        looker, watch, briefing = draft_of(live) if edit == "beside" else live, "news2", "daily2"
        rename_everything(looker)
        config = looker.config
        config["sources"]["unseen"] = TICKETS | {"stop": {"at": "2020-01-01"}}
        config["watches"]["eager"] = {"source": ["things2", "unseen"], "existing": "judge"}
        config["briefings"]["weekly"] = config["briefings"]["daily2"] | {"renamed_from": None}
        looker.configure()
    for exits, *arguments in looks(watch, briefing, run, live.folder):
        without = PAID_FOR if arguments[0] in ("check", "brief", "ask") else ()
        before = dump(live, without)
        output = looker.vedette(*arguments, exits=exits).output
        assert dump(live, without) == before, arguments
        assert ("is not the config in force" in output) == (
            edit != "none" and arguments[0] not in ("schema", "preview")
        ), arguments


def test_existing_judge_that_was_only_checked_judges_nothing(live, model, receiver):
    watch = live.config["watches"]["news"]
    live.configure(watches={"news": watch | {"existing": "judge"}})
    calls = len(model.posted)
    live.vedette("check")
    live.configure(watches={"news": watch})
    live.sync()
    assert receiver.posted_ids == ["T1"]
    assert len(model.posted) == live.count("llm_calls") == calls + 1


def test_a_rename_shows_the_old_data_before_and_after_it_is_in_force(live, receiver):
    rename_everything(live)
    assert "3 of 3 stored items" in live.vedette("check").output
    for is_draft in (True, False):
        status = live.json("status", exits=0)
        assert status["is_draft"] == is_draft
        assert (status["sources"]["things2"]["objects"], status["watches"]["news2"]["matched"]) == (3, 1)
        assert (status["destinations"]["hook2"]["done"], status["watches"]["news2"]["calls"]) == (1, 2)
        assert not any(status["parked"].values())
        assert [alert["object"]["id"] for alert in live.json("alerts", "--watch", "news2")] == ["T1"]
        live.sync()
    assert live.rows("SELECT watch, calls FROM spending") == [("news2", 2)]
    assert receiver.posted_ids == ["T1"]


def test_check_finds_a_rename_that_cannot_be_carried(project):
    project.export(["1", "a"])
    project.configure(sources={"first": TICKETS, "second": TICKETS})
    project.sync()
    project.configure(sources={"second": TICKETS | {"renamed_from": "first"}})
    assert "has data of its own" in project.vedette("check", exits=2).output


def test_the_call_that_checks_a_draft_is_budgeted(live, model):
    draft = draft_of(live)
    draft.configure(budget={"calls_per_day": 2}, watches={"fresh": live.config["watches"]["news"]})
    draft.vedette("check")
    assert "used up" in draft.vedette("check", exits=1).output
    assert len(model.posted) == 2
    assert not any(live.json("status")["parked"].values())


def test_a_project_that_has_never_run_can_be_looked_at(project):
    project.watch(existing="judge")
    assert project.json("status", exits=0)["sources"]["things"]["objects"] == 0
    assert project.count("polls") == 0


def test_a_project_that_was_opened_for_looking_cannot_queue_work(live):
    before = dump(live)
    with open_read_only(load_config(live.path)) as looking, pytest.raises(RuntimeError, match="for looking"):
        retry.force(looking)
    assert dump(live) == before


def test_a_worker_works_on_while_a_draft_is_checked(project, receiver):
    project.export(["1", "a"])
    project.watch(TICKETS | {"every": "1s"}, receiver, existing="judge")
    draft = draft_of(project)
    draft.watch(TICKETS, receiver, where="item.title == 'never'")
    worker = project.fork("worker", "--no-marts")
    try:
        eventually(lambda: receiver.posted)
        draft.vedette("check")
        project.export(["1", "a"], ["2", "b"])
        eventually(lambda: receiver.posted_ids == ["1", "2"], 60)
    finally:
        worker.terminate()
    assert "different config" not in worker.communicate(60)[0]


def test_a_query_under_a_draft_leaves_the_database_and_the_marts_alone(live):
    draft = draft_of(live)
    rename_everything(draft)
    before = dump(live)
    assert list(dataframe("select distinct watch from raw.evaluations", draft.path)["watch"]) == ["news2"]
    assert "no marts yet" in draft.vedette("sql", "select 1", "--no-refresh", exits=2).output
    assert dump(live) == before

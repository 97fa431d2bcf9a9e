"""In a deployment without `vedette up`, the user's automation fires on a change, and only then."""

from datetime import timedelta

import dagster as dg
import pytest

from tests.support.daemon import Daemon
from tests.support.workspace import TICKETS
from vedette.assets.project import open_current
from vedette.engine.runner import run_pass
from vedette.pipelines import build_definitions, sensors
from vedette.pipelines.history import prune_runs

ROWS = [["1", "OUTAGE"], ["2", "calm"]]


@pytest.fixture
def project(sqlite_project):
    sqlite_project.watch(existing="judge", where='item.title.contains("OUTAGE")')
    sqlite_project.export(*ROWS)
    return sqlite_project


@pytest.fixture
def instance():
    with dg.instance_for_test() as instance:
        yield instance


def reader(name, *reads):
    deps = [dg.AssetKey.from_user_string(f"vedette/{key}") for key in reads]
    return dg.asset(name=name, deps=deps, automation_condition=dg.AutomationCondition.eager())(lambda: None)


def deployed(project, instance, *assets):
    return Daemon(instance, lambda: dg.Definitions.merge(dg.Definitions(assets), build_definitions(project.path)))


def poll(project, daemon, **options):
    before = project.count("poll_runs")
    project.rows("UPDATE polls SET due_at = last_run_at")
    started = daemon.tick(**options) + daemon.tick(**options)
    assert project.count("poll_runs") > before
    return started


def test_only_a_change_starts_what_is_downstream(project, instance, monkeypatch):
    monkeypatch.setattr(sensors, "_MARTS_AT_MOST_EVERY", timedelta(0))
    readers = [reader("records", "things_mirror"), reader("matches", "news_alerts"), reader("mart", "marts/alerts")]
    daemon = deployed(project, instance, *readers)
    (project.folder / "exports/tickets.csv").unlink()
    assert daemon.settle(marts=True) == [], "a first poll that fails"
    assert daemon.latest("vedette/marts/source_health")
    project.export(*ROWS)
    assert sorted(poll(project, daemon, marts=True)) == ["mart", "matches", "records"]
    mart = daemon.latest("vedette/marts/alerts")
    assert mart.metadata["dagster/row_count"].value == 1
    assert dg.TableColumn("confidence", "DOUBLE") in mart.metadata["dagster/column_schema"].schema.columns

    assert poll(project, daemon) == [], "a poll that finds nothing"
    (project.folder / "exports/tickets.csv").unlink()
    assert poll(project, daemon) == [], "a poll that fails"
    project.export(*ROWS)
    project.configure(sources={"things": TICKETS | {"every": "5m"}})
    prune_runs(instance, kept=1)
    daemon.restart()
    assert daemon.settle(marts=True) == [], "an edit and a restart, after which the marts are built again"
    assert daemon.latest("vedette/marts/polling").metadata["dagster/row_count"].value == 1

    project.export(*ROWS, ["3", "also calm"])
    assert poll(project, daemon) == ["records"]
    project.export(*ROWS, ["3", "an OUTAGE after all"])
    assert sorted(poll(project, daemon, marts=True)) == ["mart", "matches", "records"]


def test_a_change_whose_process_died_before_it_told_anyone_still_starts_it_once(project, instance):
    daemon = deployed(project, instance, reader("matches", "news_judgments"))
    with open_current(project.path, run_id="killed") as opened:
        run_pass(opened)
    assert daemon.settle() == ["matches"]
    assert daemon.latest("vedette/things_mirror").metadata["dagster/row_count"].value == 2


def test_imported_history_starts_what_reads_the_mirror_and_nothing_that_reads_matches(project, instance):
    daemon = deployed(project, instance, reader("records", "things_mirror"), reader("matches", "news_judgments"))
    daemon.tick()
    project.export(["1", "an older OUTAGE"], ROWS[1], name="old/2020-01-01.csv")
    project.vedette("import", "things", "--folder", str(project.folder / "old"))
    assert daemon.settle() == ["records"]


def test_a_watch_without_a_match_does_not_hold_up_what_reads_another_too(project, instance):
    news = project.config["watches"]["news"]
    project.configure(watches={"news": news, "never": news | {"where": "false"}, "unread": news | {"where": "false"}})
    daemon = deployed(project, instance, reader("both", "news_judgments", "never_judgments"))
    assert daemon.settle() == ["both"]
    assert daemon.latest("vedette/unread_judgments") is None


def test_a_run_by_hand_keeps_the_data_version_of_what_is_unchanged(project, instance):
    daemon = deployed(project, instance)
    keys = [f"vedette/{name}" for name in ("things_mirror", "news_rules", "news_judgments", "news_alerts")]

    def versions():
        daemon.materialize(*(key.split("/") for key in keys))
        return [daemon.latest(key).tags["dagster/data_version"] for key in keys]

    first = versions()
    assert versions() == first
    project.export(*ROWS, ["3", "OUTAGE"])
    assert not set(versions()) & set(first)
    assert [daemon.latest(key).metadata["dagster/row_count"].value for key in keys if "rules" not in key] == [3, 2, 2]


def test_a_source_is_polled_once_whenever_its_asset_materialises(project, instance):
    project.configure(sources={"things": TICKETS | {"asset": "support/tickets", "every": "1d"}})
    tickets = dg.asset(key=["support", "tickets"])(lambda: None)
    daemon = deployed(project, instance, tickets)
    daemon.tick()
    project.export(*ROWS, ["3", "OUTAGE"])
    daemon.tick()
    assert project.count("poll_runs") == 1
    daemon.materialize(tickets.key)
    daemon.settle()
    assert (project.count("poll_runs"), project.alerts()) == (2, [("1", "created"), ("3", "created")])
    daemon.materialize(tickets.key, ["vedette", "things_mirror"])
    daemon.tick()
    assert project.count("poll_runs") == 3


def test_an_unknown_asset_is_a_problem_with_its_remedy_until_it_is_mended(project, instance, monkeypatch):
    project.configure(sources={"things": TICKETS | {"asset": "tickets"}})
    daemon = deployed(project, instance, dg.AssetSpec(["support", "tickets"]))
    daemon.tick()
    said = "sources.things.asset: Dagster has no asset `tickets`. Did you mean `support/tickets`?"
    assert said in project.json("status")["problems"][0]["message"]
    with monkeypatch.context() as checking:
        checking.setenv("DAGSTER_IS_DEFS_VALIDATION_CLI", "1")
        daemon.restart()
        with pytest.raises(dg.DagsterInvalidDefinitionError) as error:
            dg.Definitions.validate_loadable(daemon.definitions)
        assert said in f"{error.value} {error.value.__cause__}"
    project.configure(sources={"things": TICKETS | {"asset": ["support", "tickets"]}})
    daemon.restart()
    daemon.tick()
    assert project.problems() == []


def test_what_has_expired_goes_without_any_other_process(project, instance):
    project.configure(retention={"polls": "1d"})
    project.wait(days=-3)
    for _ in range(3):
        project.sync()
    old = project.column("SELECT id FROM poll_runs")
    deployed(project, instance).tick()
    assert set(old) - set(project.column("SELECT id FROM poll_runs"))

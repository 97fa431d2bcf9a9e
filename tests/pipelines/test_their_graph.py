"""Vedette's assets among the user's own: the component, prefixes, selections, and what each asset carries."""

from datetime import timedelta

import dagster as dg
import pytest
from dagster.components.testing import create_defs_folder_sandbox

from tests.support.daemon import Daemon
from tests.support.workspace import TICKETS, Workspace
from vedette.core.errors import UsageError
from vedette.pipelines import VedetteComponent, build_definitions

THEIRS = dg.AssetKey(["support", "tickets"])


@pytest.fixture
def project(sqlite_project):
    sqlite_project.watch(TICKETS | {"asset": list(THEIRS.path)}, existing="judge")
    return sqlite_project


def keys(definitions):
    return {key.to_user_string() for key in definitions.resolve_all_asset_keys()}


def test_the_scaffolded_component_loads_a_starter_under_its_prefix():
    with create_defs_folder_sandbox() as sandbox:
        folder = sandbox.scaffold_component(VedetteComponent, scaffold_params={"key_prefix": "teams/support"})
        assert (sandbox.project_root / "vedette.yaml").exists()
        with sandbox.load_component_and_build_defs(folder) as (_, definitions):
            assert "teams/support/tickets_mirror" in keys(definitions)

        (folder / "vedette.yaml").write_text("sources: {beside: {type: files, path: a.csv}}")
        with sandbox.load_component_and_build_defs(folder) as (_, definitions):
            assert "teams/support/beside_mirror" in keys(definitions)

        (folder / "defs.yaml").write_text("type: vedette.pipelines.VedetteComponent\nattributes: {config: gone.yaml}")
        with pytest.raises(Exception) as error, sandbox.load_component_and_build_defs(folder):  # noqa: PT011
            pass
        assert "gone.yaml. Correct `config` in" in f"{error.value} {error.value.__cause__}"


@pytest.mark.parametrize("prefix", ["", "two words", [], "a//b"])
def test_a_prefix_that_dagster_cannot_name_jobs_by_is_refused(project, prefix):
    with pytest.raises(UsageError, match="`key_prefix` cannot be"):
        build_definitions(project.path, prefix)


def test_two_projects_with_the_same_names_share_a_code_location(tmp_path):
    projects = {name: Workspace(tmp_path / name) for name in ("vedette", "sales")}
    for name, project in projects.items():
        project.export([name, "A row"])
        project.watch(TICKETS | {"cron": "0 9 1 1 *"}, existing="judge")
    both = dg.Definitions.merge(*(build_definitions(project.path, name) for name, project in projects.items()))
    assert [schedule.name for schedule in both.schedules] == ["things_schedule", "sales_things_schedule"]
    with dg.instance_for_test() as instance:
        daemon = Daemon(instance, lambda: both)
        daemon.tick()
        for name, project in projects.items():
            assert project.alerts() == [(name, "created")]
            assert daemon.latest(f"{name}/news_judgments").metadata["matched"].value == 1


@pytest.mark.parametrize(
    "selection",
    [
        dg.AssetSelection.assets("report").upstream(),
        dg.AssetSelection.assets(THEIRS).downstream(),
        dg.AssetSelection.all(),
    ],
    ids=["upstream", "downstream", "all"],
)
def test_a_selection_runs_their_table_then_vedette_then_their_report(project, selection):
    seen = []
    tickets = dg.asset(key=THEIRS)(lambda: project.export(["1", "OUTAGE"]))
    report = dg.asset(name="report", deps=[["vedette", "marts", "alerts"]])(lambda: seen.extend(project.alerts()))
    theirs = dg.Definitions([tickets, report], jobs=[dg.define_asset_job("theirs", selection)])
    job = dg.Definitions.merge(theirs, build_definitions(project.path)).resolve_job_def("theirs")
    assert job.execute_in_process().success
    assert (seen, project.count("backfills")) == ([("1", "created")], 0)
    assert (job.partitions_def is None) == (selection != dg.AssetSelection.all())


def test_everything_but_the_backfills_shares_a_job_with_other_partitions(project):
    regions = dg.StaticPartitionsDefinition(["north"])
    tickets = dg.asset(key=THEIRS, partitions_def=regions)(lambda: None)
    job = dg.define_asset_job("all", dg.AssetSelection.all() - dg.AssetSelection.tag("vedette/backfill", ""))
    merged = dg.Definitions.merge(dg.Definitions([tickets], jobs=[job]), build_definitions(project.path))
    assert merged.resolve_job_def("all").partitions_def == regions


def test_checks_alone_can_be_selected(project):
    checks = dg.AssetSelection.checks_for_assets(["vedette", "marts", "source_health"], ["vedette", "things_mirror"])
    theirs = dg.Definitions(jobs=[dg.define_asset_job("checks", checks)])
    result = (
        dg.Definitions.merge(theirs, build_definitions(project.path)).resolve_job_def("checks").execute_in_process()
    )
    assert {"polls_succeed", "no_source_is_stale"} <= {each.check_name for each in result.get_asset_check_evaluations()}
    assert result.get_asset_materialization_events() == []


def test_assets_carry_their_parent_owners_freshness_and_columns(project):
    news, source = project.config["watches"]["news"], project.config["sources"]["things"]
    project.configure(
        sources={"things": source | {"expect_change_within": "2d"}, "quiet": TICKETS},
        watches={"news": news | {"owner": "ops@example.com"}, "other": news | {"owner": "Customer care"}},
    )
    project.export(["1", "OUTAGE", "2.5"], columns=("id", "title", "Hours open"))
    definitions = build_definitions(project.path)
    specs = {spec.key.path[-1]: spec for spec in definitions.resolve_all_asset_specs()}
    assert [dep.asset_key for dep in specs["things_mirror"].deps] == [THEIRS]
    assert [*specs["news_alerts"].owners, *specs["other_judgments"].owners] == ["ops@example.com", "team:Customer care"]
    assert specs["things_mirror"].freshness_policy == dg.FreshnessPolicy.time_window(timedelta(days=2))
    assert specs["quiet_mirror"].freshness_policy is None
    events = definitions.resolve_job_def("vedette_watch").execute_in_process().get_asset_materialization_events()
    shown = {event.asset_key.path[-1]: event.materialization.metadata for event in events}
    assert dg.TableColumn("hours_open", "DOUBLE") in shown["things_mirror"]["dagster/column_schema"].schema.columns
    assert dg.TableColumn("is_match", "BOOLEAN") in shown["news_judgments"]["dagster/column_schema"].schema.columns

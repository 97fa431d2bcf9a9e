"""The definitions, run in this process."""

import os
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import dagster as dg
import pytest

from tests.support.needs import CHECKOUT
from tests.support.workspace import TICKETS
from vedette.analytics.marts import marts_are_stale
from vedette.config.load import load_config
from vedette.engine.startup import open_project
from vedette.pipelines import build_definitions
from vedette.pipelines.history import prune_events, prune_runs


@pytest.fixture
def project(sqlite_project, model):
    sqlite_project.watch(model=model, existing="judge")
    sqlite_project.export(["1", "![an OUTAGE](http://127.0.0.1/pixel)"], ["2", "calm"])
    return sqlite_project


@pytest.fixture
def instance():
    with dg.instance_for_test() as instance:
        yield instance


def scheduled(schedule, definitions, instance):
    # A context that is left to the garbage collector makes its dead instance the current one of later tests.
    with dg.build_schedule_context(instance, repository_def=definitions.get_repository_def()) as context:
        return schedule.evaluate_tick(context).run_requests


def tick(definitions, instance):
    context = dg.build_sensor_context(instance=instance, definitions=definitions)
    return definitions.get_sensor_def("vedette_due_work").evaluate_tick(context)


def launch(definitions, instance, request):
    """As the daemon does."""
    tags = {**request.tags, "dagster/sensor_name": "vedette_due_work"}
    job = definitions.resolve_job_def(request.job_name)
    return job.execute_in_process(instance=instance, asset_selection=request.asset_selection, tags=tags)


def selected(request):
    return sorted(key.path[-1] for key in request.asset_selection)


def materialised(result):
    events = (event.materialization for event in result.get_asset_materialization_events())
    return {event.asset_key.path[-1]: event.metadata for event in events}


def test_lineage_runs_from_the_source_to_the_marts_under_the_user_s_names(project):
    graph = build_definitions(project.path).resolve_asset_graph()
    parents = {
        key.path[-1]: {parent.path[-1] for parent in graph.get(key).parent_keys} for key in graph.get_all_asset_keys()
    }
    path = ["things", "things_mirror", "news_rules", "news_judgments", "news_alerts", "export", "stg_llm_calls", "cost"]
    assert [parents[name] for name in path] == [set(), *({name} for name in path[:-1])]
    assert parents["funnel"] == {"stg_evaluations", "stg_deliveries"}


def test_a_run_shows_counts_cost_and_matches_and_a_failure_is_only_a_check(project, instance):
    project.configure(
        sources={"things": TICKETS, "gone": TICKETS | {"path": "gone.csv"}},
        watches={"news": project.config["watches"]["news"] | {"source": ["things", "gone"]}},
    )
    result = build_definitions(project.path).resolve_job_def("vedette_watch").execute_in_process(instance=instance)
    judgments = materialised(result)["news_judgments"]
    assert [judgments[what].value for what in ("matched", "unmatched", "calls", "cost_usd")] == [1, 1, 2, 0.004]
    assert [record.data["item"] for record in judgments["latest_matches"].records] == [
        "![an OUTAGE](http://127.0.0.1/pixel)"
    ]
    assert [check.asset_key.path[-1] for check in result.get_asset_check_evaluations() if not check.passed] == [
        "gone_mirror"
    ]
    assert project.column("SELECT DISTINCT dagster_run_id FROM poll_runs") == [result.run_id]


def test_the_sensor_starts_runs_only_for_due_work(project, instance):
    definitions = build_definitions(project.path)
    [request] = tick(definitions, instance).run_requests
    assert selected(request) == ["things_mirror"]

    definitions.resolve_job_def("vedette_watch").execute_in_process(instance=instance)
    assert [request.job_name for request in tick(definitions, instance).run_requests] == ["vedette_build_marts"]

    project.rows("UPDATE polls SET alarm = 'The feed has a gap.'")
    marts = definitions.resolve_job_def("vedette_build_marts").execute_in_process(instance=instance)
    assert materialised(marts)["funnel"]["dagster/row_count"].value == 1
    failures = {
        check.check_name: check.description for check in marts.get_asset_check_evaluations() if not check.passed
    }
    assert failures == {"no_source_is_stale": "It fails for things. `vedette status` says more."}
    assert tick(definitions, instance).skip_message == "Nothing is due."

    def is_stale_later():
        with open_project(load_config(project.path), lambda: project.now() + timedelta(days=1)) as later:
            return marts_are_stale(later)

    assert is_stale_later()  # its poll is overdue by then
    project.rows("UPDATE polls SET due_at = NULL")
    assert not is_stale_later()


def test_work_done_outside_dagster_is_reported_once(project, instance):
    definitions = build_definitions(project.path)
    project.run()
    reported = {event.asset_key.path[-1]: event.metadata for event in tick(definitions, instance).asset_events}
    assert reported["news_judgments"]["matched"].value == 1
    assert not tick(definitions, instance).asset_events


def test_a_cron_source_is_a_schedule_in_the_user_s_zone(project, instance):
    project.configure(timezone="Asia/Tokyo", sources={"things": TICKETS | {"cron": "0 9 1 1 *"}})
    definitions = build_definitions(project.path)
    schedule = definitions.resolve_schedule_def("things_schedule")
    assert (schedule.cron_schedule, schedule.execution_timezone) == ("0 9 1 1 *", "Asia/Tokyo")

    assert "things_mirror" in selected(scheduled(schedule, definitions, instance)[0])
    project.run()
    assert not scheduled(schedule, definitions, instance)


def test_a_briefing_is_a_schedule_that_wakes_its_asset_once_a_slot(project, instance):
    project.configure(timezone="Asia/Tokyo", briefings={"morning": {"cron": "0 8 * * *"}})
    project.wait(days=-2)
    project.run()
    definitions = build_definitions(project.path)
    schedule = definitions.resolve_schedule_def("morning_briefing")
    assert (schedule.cron_schedule, schedule.execution_timezone) == ("0 8 * * *", "Asia/Tokyo")
    (request,) = scheduled(schedule, definitions, instance)
    assert ["morning_briefings"] in map(selected, tick(definitions, instance).run_requests)
    assert definitions.resolve_asset_graph().get(request.asset_selection[0]).parent_keys == {
        dg.AssetKey(["vedette", "news_alerts"])
    }

    job = definitions.resolve_job_def("vedette_watch")
    assert materialised(job.execute_in_process(instance=instance))["morning_briefings"]["matches"].value == 1
    assert not scheduled(schedule, definitions, instance)


def test_an_invalid_edit_leaves_the_last_good_config_running(project, instance):
    project.apply()
    project.write("vedette.yaml", "sources: [")
    result = build_definitions(project.path).resolve_job_def("vedette_watch").execute_in_process(instance=instance)
    assert materialised(result)["news_judgments"]["matched"].value == 1


def test_old_runs_are_pruned_and_other_jobs_are_left_alone(instance):
    ids = [instance.add_run(dg.DagsterRun(job)).run_id for job in ("theirs", *["vedette_watch"] * 4)]
    prune_runs(instance, kept=2)
    assert {run.run_id for run in instance.get_runs()} == {ids[0], *ids[-2:]}


def test_a_pruned_run_leaves_no_file_or_check_result_and_outside_events_are_capped(project, instance):
    def rows(table):
        with instance.event_log_storage.index_connection() as connection:
            return connection.exec_driver_sql(f"SELECT count(*) FROM {table}").scalar()

    run = build_definitions(project.path).resolve_job_def("vedette_watch").execute_in_process(instance=instance)
    file = Path(instance.event_log_storage.path_for_shard(run.run_id))
    assert file.exists()
    assert rows("asset_check_executions")
    prune_runs(instance, kept=0)
    assert (file.exists(), rows("asset_check_executions"), rows("event_logs")) == (False, 0, 0)

    for key in ["theirs", ["vedette", "theirs_too"], *[["vedette", "news_alerts"]] * 4]:
        instance.report_runless_asset_event(dg.AssetMaterialization(key))
    prune_events(instance, kept=2)
    assert rows("event_logs") == 4


@pytest.mark.parametrize("watches", [{}, {"news": {"source": "things"}}])
def test_the_definitions_merge_into_another_project(project, watches):
    project.configure(sources={"things": TICKETS} if watches else {}, watches=watches)
    theirs = dg.Definitions(assets=[dg.AssetSpec("things")], executor=dg.multiprocess_executor)
    merged = dg.Definitions.merge(theirs, build_definitions(project.path))
    assert {"things", "vedette/marts/funnel"} <= {key.to_user_string() for key in merged.resolve_all_asset_keys()}


@pytest.mark.thorough
def test_the_workspace_file_works_with_dagster_s_own_command(project):
    command = [sys.executable, "-m", "dagster", "definitions", "validate", "-w", "workspace.yaml"]
    environment = os.environ | {"VEDETTE_CONFIG": str(project.path)}
    finished = subprocess.run(command, cwd=CHECKOUT, env=environment, capture_output=True, text=True)
    assert "All code locations passed validation" in finished.stdout + finished.stderr


def test_the_sensor_wakes_a_run_for_the_operator_s_notice(project, instance, receiver):
    project.configure(
        operator="ops",
        sources={"things": TICKETS | {"path": "gone.csv", "every": "1d"}},
        destinations={"ops": {"type": "webhook", "url": receiver.url()}},
    )
    definitions = build_definitions(project.path)
    job = definitions.resolve_job_def("vedette_watch")
    job.execute_in_process(instance=instance, asset_selection=[dg.AssetKey(["vedette", "things_mirror"])])
    request = tick(definitions, instance).run_requests[0]
    assert selected(request) == ["operator_notices"]
    job.execute_in_process(instance=instance, asset_selection=request.asset_selection)
    assert [notice["kind"] for notice in receiver.posted] == ["notice"]
    assert "vedette_watch" not in [request.job_name for request in tick(definitions, instance).run_requests]


def test_a_workflow_follows_its_watch_and_an_approval_wakes_it(project, instance):
    project.watch(existing="judge", where='item.id == "1"', run="reply")
    project.configure(workflows={"reply": [{"type": "approval"}]})
    definitions = build_definitions(project.path)
    parents = definitions.resolve_asset_graph().get(dg.AssetKey(["vedette", "reply_workflows"])).parent_keys
    assert [key.path[-1] for key in parents] == ["news_judgments"]

    def wake():
        return materialised(launch(definitions, instance, tick(definitions, instance).run_requests[0]))

    assert wake()["reply_workflows"]["waiting"].value == 1
    project.vedette("approve", project.json("approvals")[0]["id"])
    assert {name: counts["done"].value for name, counts in wake().items()} == {"reply_workflows": 1}

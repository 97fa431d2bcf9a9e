"""The runs that the sensor starts: they select what is due, materialise what changed, and never hold up a poll."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import dagster as dg
import pytest
from dagster._core.remote_origin import RegisteredCodeLocationOrigin, RemoteJobOrigin, RemoteRepositoryOrigin
from dagster._core.test_utils import create_run_for_test

from tests.pipelines.test_dagster import launch, materialised, selected, tick
from tests.support.feeds import feed_source, numbered
from tests.support.model_server import PATH, error
from tests.support.server import Gate, Reply
from tests.support.workspace import TICKETS, eventually
from vedette.pipelines import build_definitions, runs
from vedette.supervisor.carrier import CARRIER_VARIABLE


@pytest.fixture
def project(sqlite_project, receiver):
    sqlite_project.watch(receiver=receiver, existing="judge")
    sqlite_project.export(["1", "OUTAGE"])
    return sqlite_project


@pytest.fixture
def instance():
    with dg.instance_for_test() as instance:
        yield instance


def requests(definitions, instance):
    return [each for each in tick(definitions, instance).run_requests if each.job_name == "vedette_watch"]


def make_due(project, source="things"):
    project.rows(f"UPDATE polls SET due_at = last_run_at WHERE source = '{source}'")


def test_a_run_selects_only_the_poll_and_materialises_only_what_changed(project, instance, receiver):
    news = project.config["watches"]["news"]
    project.configure(watches={"news": news, "never": news | {"where": 'item.id == "0"'}})
    definitions = build_definitions(project.path)
    [request] = requests(definitions, instance)
    assert selected(request) == ["things_mirror"]
    result = launch(definitions, instance, request)
    changed = {"things_mirror", "never_rules", "news_rules", "news_judgments", "news_alerts"}
    assert (materialised(result).keys(), receiver.posted_ids) == (changed, ["1"])
    assert {check.asset_key.path[-1] for check in result.get_asset_check_evaluations() if check.passed} == changed

    make_due(project)
    result = launch(definitions, instance, *requests(definitions, instance))
    assert (result.success, materialised(result)) == (True, {})
    assert [each.metadata["polls"].value for each in result.asset_observations_for_node("vedette_mirror")] == [1]

    project.sync()
    assert [type(event) for event in tick(definitions, instance).asset_events] == [dg.AssetObservation]


def test_a_stage_that_changes_nothing_does_not_skip_the_next(project, instance, receiver, model):
    project.watch(receiver=receiver, model=model, existing="judge")
    receiver.script = [Reply(status=429)]
    project.wait(hours=-1)  # so that the poll and the second try are due on Dagster's clock
    project.run(exits=None)
    model.routes[PATH] = error(503)
    project.export(["1", "OUTAGE"], ["2", "Another"])
    definitions = build_definitions(project.path)
    keys = [dg.AssetKey(["vedette", name]) for name in ("things_mirror", "news_rules")]
    definitions.resolve_job_def("vedette_watch").execute_in_process(instance=instance, asset_selection=keys)
    judging, sending = requests(definitions, instance)
    assert (selected(judging), selected(sending)) == (["news_judgments"], ["news_alerts"])
    assert materialised(launch(definitions, instance, judging)) == {}
    assert materialised(launch(definitions, instance, sending))["news_alerts"]["delivered"].value == 1


def test_under_up_a_run_only_polls_however_many_watches_there_are(project, instance, monkeypatch):
    monkeypatch.setenv(CARRIER_VARIABLE, "1")
    project.configure(watches={f"w{n}": project.config["watches"]["news"] for n in range(30)})
    definitions = build_definitions(project.path)
    [request] = requests(definitions, instance)
    assert selected(request) == list(materialised(launch(definitions, instance, request))) == ["things_mirror"]
    assert project.count("evaluations WHERE status = 'pending'") == 30
    assert not requests(definitions, instance)


def test_runs_that_do_other_work_do_not_delay_a_poll(project, instance):
    definitions = build_definitions(project.path)
    for _ in range(5):
        create_run_for_test(instance, job_name="vedette_watch", status=dg.DagsterRunStatus.STARTED)
    [request] = requests(definitions, instance)
    create_run_for_test(instance, job_name="vedette_watch", status=dg.DagsterRunStatus.STARTING, tags=request.tags)
    assert not requests(definitions, instance)


def test_no_run_is_added_behind_one_that_waits_in_a_deployment_s_queue(project, instance, monkeypatch):
    definitions = build_definitions(project.path)
    [request] = requests(definitions, instance)
    create_run_for_test(instance, job_name="vedette_watch", tags=request.tags)
    monkeypatch.setattr(runs, "_STARTUP_TIME", timedelta(milliseconds=1))
    assert requests(definitions, instance)
    origin = RemoteJobOrigin(RemoteRepositoryOrigin(RegisteredCodeLocationOrigin("theirs"), "all"), "vedette_watch")
    queued = {"status": dg.DagsterRunStatus.QUEUED, "remote_job_origin": origin}
    create_run_for_test(instance, job_name="vedette_watch", tags=request.tags, **queued)
    assert not requests(definitions, instance)


def test_the_sensor_goes_on_while_a_run_has_yet_to_evaluate_its_checks(project, instance):
    definitions = build_definitions(project.path)
    job = definitions.resolve_job_def("vedette_watch")
    instance.create_run_for_job(job)
    project.run()
    assert dg.AssetMaterialization in map(type, tick(definitions, instance).asset_events)


def test_the_sensor_leaves_its_checks_to_a_run_of_the_user_s(project, instance):
    project.run()
    definitions = build_definitions(project.path)
    tick(definitions, instance)
    run = instance.create_run_for_job(definitions.resolve_implicit_global_asset_job_def())
    assert tick(definitions, instance).asset_events == []
    instance.report_run_failed(run)
    assert {type(event) for event in tick(definitions, instance).asset_events} == {dg.AssetCheckEvaluation}


def test_the_next_run_starts_before_one_that_waits_for_a_host_stops_claiming(project, instance, site, monkeypatch):
    site.routes["/feed"] = gate = Gate(Reply(numbered(1)))
    project.configure(sources={"things": TICKETS | {"every": "10s"}, "slow": feed_source(site)})
    definitions = build_definitions(project.path)
    [request] = requests(definitions, instance)
    with ThreadPoolExecutor() as pool:
        pool.submit(launch, definitions, instance, request)
        try:
            gate.wait_until_reached()
            eventually(lambda: project.count("polls WHERE last_success_at IS NOT NULL"))
            monkeypatch.setattr(runs, "BUDGET", timedelta(hours=1))
            assert ["things_mirror"] not in map(selected, requests(definitions, instance))
            monkeypatch.setattr(runs, "BUDGET", timedelta(0))
            assert ["things_mirror"] in map(selected, requests(definitions, instance))
        finally:
            gate.opened.set()


def test_a_run_that_waits_for_a_host_takes_the_polls_that_fall_due(project, instance, site):
    project.run()
    site.routes["/feed"] = gate = Gate(Reply(numbered(1)))
    project.configure(sources={"things": TICKETS, "slow": feed_source(site)})
    definitions = build_definitions(project.path)
    [request] = requests(definitions, instance)
    assert selected(request) == ["slow_mirror"]

    def change_a_row():
        gate.wait_until_reached()
        try:
            project.export(["1", "OUTAGE"], ["2", "Another"])
            make_due(project)
            eventually(lambda: project.count("objects WHERE source = 'things'") == 2, 20)
        finally:
            gate.opened.set()

    with ThreadPoolExecutor() as pool:
        meanwhile = pool.submit(change_a_row)
        result = launch(definitions, instance, request)
        meanwhile.result()
    assert materialised(result)["things_mirror"]["created"].value == 1

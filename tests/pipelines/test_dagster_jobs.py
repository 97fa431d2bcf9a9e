"""A job that a user launches finishes the work, or stops what is downstream."""

import threading
from datetime import timedelta

import dagster as dg
import pytest

from tests.support.model_server import PATH, error
from tests.support.server import Gate
from vedette.assets import automatic
from vedette.pipelines import build_definitions

ROWS = [[n, f"OUTAGE {n}" if n % 3 else f"calm {n}"] for n in range(30)]


@pytest.fixture
def project(sqlite_project, model, monkeypatch):
    monkeypatch.setattr(automatic, "BUDGET", timedelta(microseconds=1))  # so any work outlasts a run of the sensor's
    sqlite_project.watch(model=model, existing="judge")
    return sqlite_project


def launch(project, reads="news_alerts", tags=None):
    """Runs the user's table, Vedette and the user's report. Gives the result, and the counts that the report saw."""
    seen = []

    @dg.asset(key=["vedette", "sources", "things"])
    def table():
        project.export(*ROWS)

    @dg.asset(deps=[dg.AssetKey(["vedette", *reads.split("/")])])
    def report():
        seen.append(len(project.alerts()))

    ours = [each for each in build_definitions(project.path).assets if isinstance(each, dg.AssetsDefinition)]
    selection = dg.AssetSelection.assets(report).upstream()
    return dg.materialize([table, *ours, report], selection=selection, tags=tags, raise_on_error=False), seen


@pytest.mark.parametrize("tags", [None, {"dagster/schedule_name": "the_user_s_own"}])
def test_the_user_s_asset_reads_every_match(project, tags):
    result, seen = launch(project, tags=tags)
    assert (result.success, seen) == (True, [20])
    assert all(check.passed for check in result.get_asset_check_evaluations())


@pytest.mark.parametrize("reads", ["news_judgments", "news_alerts", "marts/alerts"])
def test_what_is_downstream_of_unjudged_changes_does_not_run(project, model, reads):
    model.routes[PATH] = error(503)
    result, seen = launch(project, reads)
    assert (result.success, seen) == (False, [])
    failed = {check.check_name for check in result.get_asset_check_evaluations() if not check.passed}
    assert "nothing_is_left_unjudged" in failed


def test_it_waits_for_a_change_that_another_process_holds(project, model):
    project.export(ROWS[1])
    gate = Gate(model.judge)
    model.script = [gate]
    other = threading.Thread(target=project.run)
    other.start()
    gate.wait_until_reached()

    def open_after_the_rest(request):
        if len(model.requests) == len(ROWS):
            threading.Timer(1, gate.opened.set).start()
        return model.judge(request)

    model.routes[PATH] = open_after_the_rest
    result, seen = launch(project, "news_judgments")
    other.join()
    assert (result.success, seen) == (True, [20])

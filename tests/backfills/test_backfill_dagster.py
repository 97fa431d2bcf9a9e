"""The partitioned asset, run in this process."""

from datetime import timedelta

import dagster as dg

from tests.support.batch_server import BatchServer
from tests.support.model_server import PATH, completion
from vedette.assets.backfills import backfill_assets
from vedette.assets.stages import stage_assets
from vedette.config.load import load_config
from vedette.core.domain import Stage
from vedette.engine.due import due_work
from vedette.engine.startup import open_project


def launch(project, first, last, **config):
    [asset] = backfill_assets(load_config(project.path))
    tags = {"dagster/asset_partition_range_start": first, "dagster/asset_partition_range_end": last}
    return dg.materialize([asset], tags=tags, run_config={"ops": {"vedette__news_backfill": {"config": config}}})


def test_many_days_are_one_run_with_its_own_condition(sqlite_project, model):
    project = sqlite_project
    project.watch(model=model)
    project.set_time((project.now() - timedelta(days=2)).isoformat())
    for day in range(3):
        project.export(*([n, f"OUTAGE {n}"] for n in range(day + 1)))
        project.sync()
        project.wait(days=1)
    [asset] = backfill_assets(load_config(project.path))
    first, second, _today = asset.partitions_def.get_partition_keys()

    events = launch(project, first, second, condition="Anything.").get_asset_materialization_events()
    assert sorted(event.partition for event in events) == [first, second]
    shown = events[0].materialization.metadata
    assert [shown[what].value for what in ("condition", "versions", "newly_matched", "calls")] == ["Anything.", 2, 1, 2]
    assert project.count("backfills") == 1


def test_a_batch_is_submitted_by_the_run_and_collected_by_the_stage(sqlite_project):
    project = sqlite_project
    with BatchServer() as model:
        project.watch(model=model)
        project.export(["1", "OUTAGE"])
        project.sync()
        today = project.now().date().isoformat()
        launch(project, today, today, batch=True)
        model.finish()
        project.rows("UPDATE provider_jobs SET due_at = created_at")  # Dagster's runs have the real clock
        file = load_config(project.path)
        with open_project(file) as opened:
            assert due_work(opened) == {(Stage.BACKFILLS, "batch")}
        dg.materialize(stage_assets(file), selection="vedette/batch_backfills")
    assert project.json("backfills")[0]["matched"] == 1


def test_a_version_without_a_valid_answer_fails_the_check_and_not_the_result(sqlite_project, model):
    project = sqlite_project
    project.watch(model=model)
    project.wait(days=-1)
    project.export(["1", "OUTAGE"], ["2", "calm"], ["3", "garbled"])
    project.sync()
    model.routes[PATH] = lambda request: completion("{") if b"garbled" in request.body else model.judge(request)
    days = [(project.now() + timedelta(days=ahead)).date().isoformat() for ahead in (0, 1)]

    result = launch(project, *days)
    events = result.get_asset_materialization_events()
    assert sorted(event.partition for event in events) == days
    assert [events[0].materialization.metadata[what].value for what in ("matched", "unjudged")] == [1, 1]
    [check] = result.get_asset_check_evaluations()
    assert (check.passed, check.metadata["unjudged"].value) == (False, 1)

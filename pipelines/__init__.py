"""Vedette as Dagster definitions."""

from os import PathLike
from pathlib import Path

import dagster as dg

__all__ = ["build_definitions"]


def build_definitions(config_path: str | PathLike[str] = "vedette.yaml") -> dg.Definitions:
    """The assets, jobs, sensor and schedules of one project, alone or for `Definitions.merge`."""
    # Not above, since Dagster's daemon and webserver import this package for a class or two.
    from vedette.assets.backfills import backfill_assets
    from vedette.assets.keys import MARTS_JOB, WATCH_JOB
    from vedette.assets.marts import marts_asset
    from vedette.assets.stages import source_assets, stage_assets
    from vedette.config.last_good import load_last_good
    from vedette.pipelines.sensors import cron_schedules, due_work_sensor

    file = load_last_good(Path(config_path))
    stages, marts = stage_assets(file), marts_asset(file)
    jobs = [
        # Several processes would cost seconds for each step and buy nothing: the engine has its own worker pools.
        dg.define_asset_job(name, selection=assets, executor_def=dg.in_process_executor)
        for name, assets in ((WATCH_JOB, stages), (MARTS_JOB, [marts]))
        if assets
    ]
    return dg.Definitions(
        assets=[*source_assets(file), *stages, *backfill_assets(file), marts],
        jobs=jobs,
        sensors=[due_work_sensor(file, jobs)],
        schedules=cron_schedules(file),
    )

"""Puts one project's definitions together."""

from pathlib import Path

import dagster as dg

from vedette.assets.backfills import backfill_assets
from vedette.assets.keys import Names
from vedette.assets.marts import marts_asset
from vedette.assets.specs import source_specs
from vedette.assets.stages import stage_assets
from vedette.config.last_good import load_last_good
from vedette.pipelines.parents import CheckedSelection, parents_in
from vedette.pipelines.sensors import cron_schedules, due_work_sensor
from vedette.users.presence import has_members


def definitions_of(config_path: Path, names: Names, *, is_alone: bool) -> dg.Definitions:
    """A project that `is_alone` in its code location cannot tell which assets the user has."""
    file = load_last_good(config_path)
    with_members = has_members(file)
    stages, marts = stage_assets(file, names, with_members=with_members), marts_asset(file, names)
    of_stages = CheckedSelection(stages, {} if is_alone else parents_in(file.config))
    selections = ({names.watch_job: of_stages} if stages else {}) | {names.marts_job: dg.AssetSelection.assets(marts)}
    # Several processes would cost seconds for each step and buy nothing: the engine has its own worker pools.
    jobs = [dg.define_asset_job(name, each, executor_def=dg.in_process_executor) for name, each in selections.items()]
    return dg.Definitions(
        assets=[*source_specs(file, names), *stages, *backfill_assets(file, names), marts],
        jobs=jobs,
        sensors=[due_work_sensor(file, names, jobs, is_alone=is_alone, with_members=with_members)],
        schedules=cron_schedules(file, names),
    )

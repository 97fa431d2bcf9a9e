"""Deletes Vedette's history in the Dagster instance at `DAGSTER_HOME`. `vedette forget` runs it as a program."""

import dagster as dg

from vedette.assets.keys import DEFAULT_NAMES, PREFIX
from vedette.pipelines.history import delete_run, prune_events


def wipe(instance: dg.DagsterInstance) -> None:
    jobs = (DEFAULT_NAMES.watch_job, DEFAULT_NAMES.marts_job)
    for run in instance.get_runs():
        # A selection made by hand runs under a job of Dagster's own.
        if run.job_name in jobs or any(key.path[0] == PREFIX for key in run.asset_selection or ()):
            delete_run(instance, run.run_id)
    prune_events(instance, kept=0)
    instance.wipe_assets(instance.get_asset_keys([PREFIX]))


if __name__ == "__main__":
    with dg.DagsterInstance.get() as found:
        wipe(found)

"""Dagster's Celery launcher, for the runs that can go to another machine.

Its sibling, the Celery executor, would keep each run's process here and send the workers this machine's paths.
"""

import dagster as dg
from dagster._core.launcher import LaunchRunContext, RunLauncher
from dagster_celery.launcher import CeleryRunLauncher

from vedette.assets.keys import DEFAULT_NAMES


class ClusterLauncher(CeleryRunLauncher):
    """The marts are a file beside `up`, so their job stays there, as does any selection made by hand."""

    def launch_run(self, context: LaunchRunContext) -> None:
        if context.dagster_run.job_name == DEFAULT_NAMES.watch_job:
            super().launch_run(context)
        else:
            self._local().launch_run(context)

    def terminate(self, run_id: str) -> bool:
        run = self._instance.get_run_by_id(run_id)
        if run is None or run.job_name != DEFAULT_NAMES.watch_job:
            return bool(self._local().terminate(run_id))
        # Celery cannot reach a worker through an SQL broker, but a worker skips a run that is cancelled.
        if run.status != dg.DagsterRunStatus.STARTING:
            return False
        self._instance.report_run_canceled(run)
        return True

    def _local(self) -> RunLauncher[dg.DagsterInstance]:
        launcher = dg.DefaultRunLauncher()
        launcher.register_instance(self._instance)
        return launcher

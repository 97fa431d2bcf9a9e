"""How many runs to give Celery. There is no cap: they multiply while work is left over, until the queue backs up."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

import dagster as dg

from vedette.supervisor.broker import TAKEN_WITHIN_SECONDS

_CLAIMS_WITHIN = timedelta(seconds=8)
_MOST_AT_A_TICK = 8


def runs_to_add(instance: dg.DagsterInstance, job: str, ages_of_runs: Sequence[timedelta]) -> int:
    """For work that is due and unclaimed."""
    statuses = [dg.DagsterRunStatus.STARTING]
    long_ago = datetime.now(UTC) - timedelta(seconds=TAKEN_WITHIN_SECONDS)
    # Its message may have died with a worker, and must not hold up the others for ever.
    for run in instance.get_runs(dg.RunsFilter(job_name=job, statuses=statuses, created_before=long_ago)):
        instance.report_run_canceled(run, "No Celery worker took this run within a minute. Its work stays due.")
    if instance.get_runs_count(dg.RunsFilter(job_name=job, statuses=statuses)):
        return 0
    return min(sum(age > _CLAIMS_WITHIN for age in ages_of_runs), _MOST_AT_A_TICK) if ages_of_runs else 1

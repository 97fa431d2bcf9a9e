"""The sensor and the schedules. They only wake the engine: the database says what is due."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import dagster as dg

from vedette.analytics.marts import marts_are_stale
from vedette.assets.keys import MARTS_JOB, WATCH_JOB, stage_key
from vedette.assets.project import open_current
from vedette.config.load import ConfigFile
from vedette.core.domain import Stage
from vedette.db.project import Project
from vedette.engine.due import due_work, work_in_hand
from vedette.pipelines.history import latest_run, prune_events, prune_runs
from vedette.pipelines.outside_work import outside_events
from vedette.pipelines.runs import age, live_runs, runs_to_start
from vedette.supervisor.carrier import CARRIED_STAGES, has_carrier

# After this long, a slot that its schedule has missed is the sensor's.
_CRON_GRACE = timedelta(seconds=90)
_MARTS_AT_MOST_EVERY = timedelta(seconds=30)
_MARTS_WAIT_FOR_QUIET = timedelta(minutes=10)


def due_work_sensor(file: ConfigFile, jobs: Sequence[Any]) -> dg.SensorDefinition:
    known = {(stage, name) for stage in Stage for name in file.config.names_in(stage)}

    @dg.sensor(
        name="vedette_due_work",
        jobs=jobs,
        minimum_interval_seconds=3,  # Dagster looks every 5, and would skip each look that comes a moment early
        default_status=dg.DefaultSensorStatus.RUNNING,
        description="Starts a run when work is due, and reports the work and the problems outside Dagster.",
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        instance = context.instance
        with open_current(file.path) as project:
            stages = [stage for stage in Stage if not (has_carrier() and stage in CARRIED_STAGES)]
            due = due_work(project, _CRON_GRACE, stages)
            in_hand = work_in_hand(project)
            running = live_runs(instance, is_anyone_working=bool(in_hand))
            requests = runs_to_start(instance, project, known, due, in_hand, running)
            if _marts_are_due(instance, project, is_quiet=not (due or in_hand or running)):
                requests.append(dg.RunRequest(job_name=MARTS_JOB))
            events, cursor = outside_events(instance, project, context.cursor, is_running=bool(running))
        if requests:
            prune_runs(instance)
        if events:
            prune_events(instance)
        idle = "A run is at work." if running else "Nothing is due."
        has_work = requests or any(isinstance(event, dg.AssetMaterialization) for event in events)
        skip_reason = None if has_work else idle
        return dg.SensorResult(requests, skip_reason=skip_reason, cursor=cursor, asset_events=events)

    return sensor


def cron_schedules(file: ConfigFile) -> list[dg.ScheduleDefinition]:
    polled = [_schedule(file, Stage.MIRROR, name, each.cron) for name, each in file.config.sources.items() if each.cron]
    return polled + [_schedule(file, Stage.BRIEFINGS, name, each.cron) for name, each in file.config.briefings.items()]


def _schedule(file: ConfigFile, stage: Stage, name: str, cron: str) -> dg.ScheduleDefinition:
    @dg.schedule(
        name=f"{name}_{'schedule' if stage == Stage.MIRROR else 'briefing'}",
        cron_schedule=cron,
        job_name=WATCH_JOB,
        execution_timezone=file.config.timezone,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    def schedule() -> dg.RunRequest | dg.SkipReason:
        with open_current(file.path) as project:
            if (stage, name) not in due_work(project, stages=[stage]):
                return dg.SkipReason("This slot has been served, or has to wait.")
        return dg.RunRequest(asset_selection=[stage_key(stage, name)])

    return schedule


def _marts_are_due(instance: dg.DagsterInstance, project: Project, *, is_quiet: bool) -> bool:
    if not marts_are_stale(project):
        return False
    if (run := latest_run(instance, MARTS_JOB)) is None:
        return is_quiet or latest_run(instance, WATCH_JOB, older_than=_MARTS_AT_MOST_EVERY) is not None
    return age(run) > (_MARTS_AT_MOST_EVERY if is_quiet and run.dagster_run.is_success else _MARTS_WAIT_FOR_QUIET)

"""The sensor and the schedules. They only wake the engine: the database says what is due."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Any

import dagster as dg

from vedette.analytics.marts import last_build, marts_are_stale
from vedette.assets.automatic import left_to_dagster
from vedette.assets.keys import Names
from vedette.assets.project import open_current
from vedette.config.load import ConfigFile
from vedette.core.domain import MEMBER_STAGES, Stage
from vedette.core.names import MEMBERS
from vedette.db.project import Project
from vedette.engine.due import due_work, work_in_hand
from vedette.engine.timers import watch_clock
from vedette.health.heartbeat import beat
from vedette.pipelines.cursor import Cursor
from vedette.pipelines.history import latest_run, prune_events, prune_runs
from vedette.pipelines.outside_work import outside_events
from vedette.pipelines.parents import poll_after_parents, report_unknown_parents
from vedette.pipelines.runs import age, live_runs, runs_to_start
from vedette.retention.sweeper import sweep
from vedette.supervisor.carrier import CARRIED_STAGES, has_carrier

# After this long, a slot that its schedule has missed is the sensor's.
_CRON_GRACE = timedelta(seconds=90)
_NEEDS_RELOAD = "Work is due that is newer than these definitions. Reload the code location."
_MARTS_AT_MOST_EVERY = timedelta(seconds=30)
_MARTS_WAIT_FOR_QUIET = timedelta(minutes=10)


def due_work_sensor(
    file: ConfigFile, names: Names, jobs: Sequence[Any], *, is_alone: bool, with_members: bool
) -> dg.SensorDefinition:
    known = {(stage, name) for stage in Stage for name in file.config.names_in(stage)}
    known |= left_to_dagster({(stage, MEMBERS) for stage in MEMBER_STAGES if with_members})

    @dg.sensor(
        name=names.of("due_work"),
        jobs=jobs,
        minimum_interval_seconds=3,  # Dagster looks every 5, and would skip each look that comes a moment early
        default_status=dg.DefaultSensorStatus.RUNNING,
        description="Starts a run when work is due, and reports the work and the problems outside Dagster.",
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        assert context.repository_def, "the sensor is evaluated with its definitions"
        instance, graph, cursor = context.instance, context.repository_def.asset_graph, Cursor.read(context.cursor)
        with open_current(file.path) as project:
            if not has_carrier():  # as `up` would
                watch_clock(project)
                beat(project)
                sweep(project, seconds=0.5)
            cursor.served_parents = poll_after_parents(instance, project, names, cursor.served_parents)
            if not is_alone:
                cursor.unknown_parents = report_unknown_parents(instance, project, graph, cursor.unknown_parents)
            stages = [stage for stage in Stage if not (has_carrier() and stage in CARRIED_STAGES)]
            due = left_to_dagster(due_work(project, _CRON_GRACE, stages))
            in_hand = left_to_dagster(work_in_hand(project))
            running = live_runs(instance, names.watch_job, is_anyone_working=bool(in_hand))
            requests = runs_to_start(instance, project, names, known, due, in_hand, running)
            if _marts_are_due(instance, project, names, is_quiet=not (due or in_hand or running)):
                requests.append(dg.RunRequest(job_name=names.marts_job))
            events = outside_events(instance, project, names, graph, cursor, is_running=bool(running))
        if requests:
            prune_runs(instance, names)
        if events:
            prune_events(instance, names)
        idle = "A run is at work." if running else _NEEDS_RELOAD if due - known else "Nothing is due."
        has_work = requests or any(isinstance(event, dg.AssetMaterialization) for event in events)
        skip_reason = None if has_work else idle
        return dg.SensorResult(requests, skip_reason=skip_reason, cursor=str(cursor), asset_events=events)

    return sensor


def cron_schedules(file: ConfigFile, names: Names) -> list[dg.ScheduleDefinition]:
    crons = {(Stage.MIRROR, name): source.cron for name, source in file.config.sources.items()}
    crons |= {(Stage.BRIEFINGS, name): briefing.cron for name, briefing in file.config.briefings.items()}
    return [_schedule(file, names, *task, cron) for task, cron in crons.items() if cron]


def _schedule(file: ConfigFile, names: Names, stage: Stage, name: str, cron: str) -> dg.ScheduleDefinition:
    @dg.schedule(
        name=names.schedule(stage, name),
        cron_schedule=cron,
        job_name=names.watch_job,
        execution_timezone=file.config.timezone,
        default_status=dg.DefaultScheduleStatus.RUNNING,
    )
    def schedule() -> dg.RunRequest | dg.SkipReason:
        with open_current(file.path) as project:
            if (stage, name) not in due_work(project, stages=[stage]):
                return dg.SkipReason("This slot has been served, or has to wait.")
        return dg.RunRequest(asset_selection=[names.stage(stage, name)])

    return schedule


def _marts_are_due(instance: dg.DagsterInstance, project: Project, names: Names, *, is_quiet: bool) -> bool:
    run, built = latest_run(instance, names.marts_job), last_build(project)
    # Dagster has not heard of what another process built, nor of the models that a selection left out.
    is_unheard = built and (run is None or not run.dagster_run.is_finished or built.timestamp > (run.end_time or 0))
    if not is_unheard and not marts_are_stale(project):
        return False
    if run is None:
        return is_quiet or latest_run(instance, names.watch_job, older_than=_MARTS_AT_MOST_EVERY) is not None
    if run.dagster_run.status == dg.DagsterRunStatus.QUEUED:
        return False
    return age(run) > (_MARTS_AT_MOST_EVERY if is_quiet and run.dagster_run.is_success else _MARTS_WAIT_FOR_QUIET)

"""The sensor and the schedules. They only wake the engine: the database says what is due."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

import dagster as dg

from vedette.analytics.marts import marts_are_stale
from vedette.assets.keys import MARTS_JOB, WATCH_JOB, stage_key
from vedette.assets.project import open_current
from vedette.config.load import ConfigFile
from vedette.config.schema import Config
from vedette.core.domain import WATCH_STAGES, Stage
from vedette.db.project import Project
from vedette.engine.due import Work, due_work, work_in_hand
from vedette.pipelines.fan_out import runs_to_add
from vedette.pipelines.history import latest_run, prune_events, prune_runs
from vedette.pipelines.outside_work import outside_events
from vedette.supervisor.broker import LAUNCHER, role

# Work that a run has not claimed by then is stuck behind something slow, and gets a run of its own.
_CLAIMS_WITHIN = timedelta(seconds=15)
_MOST_RUNS = 4
_STARTUP_TIME = timedelta(seconds=30)
_LONGEST_RUN = timedelta(minutes=10)
# After this long, a slot that its schedule has missed is the sensor's.
_CRON_GRACE = timedelta(seconds=90)
_MARTS_AT_MOST_EVERY = timedelta(seconds=30)
_MARTS_WAIT_FOR_QUIET = timedelta(minutes=10)


def due_work_sensor(file: ConfigFile, jobs: Sequence[Any]) -> dg.SensorDefinition:
    @dg.sensor(
        name="vedette_due_work",
        jobs=jobs,
        minimum_interval_seconds=5,
        default_status=dg.DefaultSensorStatus.RUNNING,
        description="Starts a run when work is due, and reports the work and the problems outside Dagster.",
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.SensorResult:
        requests = []
        with open_current(file.path) as project:
            in_hand = work_in_hand(project)
            selection = _to_start(file.config, due_work(project, _CRON_GRACE), in_hand)
            running = _ages_of_runs(context.instance, is_anyone_working=bool(in_hand))
            if selection and role() == LAUNCHER:
                wanted = runs_to_add(context.instance, running)
                requests += [dg.RunRequest(job_name=WATCH_JOB, asset_selection=selection)] * wanted
            elif selection and len(running) < _MOST_RUNS and all(age > _CLAIMS_WITHIN for age in running):
                requests.append(dg.RunRequest(job_name=WATCH_JOB, asset_selection=selection))
            if _marts_are_due(context.instance, project, is_quiet=not selection and not running):
                requests.append(dg.RunRequest(job_name=MARTS_JOB))
            events, cursor = outside_events(context.instance, project, context.cursor, is_running=bool(running))
        if requests:
            prune_runs(context.instance)
        if events:
            prune_events(context.instance)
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
            if (stage, name) not in due_work(project):
                return dg.SkipReason("This slot has been served, or has to wait.")
        return dg.RunRequest(asset_selection=_to_start(file.config, {(stage, name)}, set()))

    return schedule


def _to_start(config: Config, due: Work, in_hand: Work) -> list[dg.AssetKey]:
    """What is due, with its downstream. A model or destination that is at work is left to the run that has it.

    Names that are newer than the loaded definitions wait for the reload.
    """
    taken = {(stage, name) for stage, name in in_hand if stage != Stage.MIRROR}
    selected: Work = set()
    for stage, name in due - taken:
        if name not in config.names_in(stage):
            continue
        selected.add((stage, name))
        if stage == Stage.MIRROR:
            selected.update((later, watch) for watch in config.watches_of(name) for later in WATCH_STAGES)
        elif stage in WATCH_STAGES:
            selected.update((later, name) for later in WATCH_STAGES[WATCH_STAGES.index(stage) :])
    selected |= {(Stage.WORKFLOWS, config.boards[name].run) for stage, name in selected if stage == Stage.BOARDS}
    judged = [config.watches[name] for stage, name in selected if stage == Stage.JUDGMENTS]
    selected.update((Stage.WORKFLOWS, watch.run) for watch in judged if watch.run)
    return [stage_key(stage, name) for stage, name in sorted(selected - taken)]


def _ages_of_runs(instance: dg.DagsterInstance, *, is_anyone_working: bool) -> list[timedelta]:
    """A run that died says that it is running for ever, so an older one counts only beside a live lease."""
    latest = instance.get_run_records(dg.RunsFilter(job_name=WATCH_JOB), limit=_MOST_RUNS * 5)
    ages = [_age(run) for run in latest if not run.dagster_run.is_finished]
    return [age for age in ages if age < (_LONGEST_RUN if is_anyone_working else _STARTUP_TIME)]


def _marts_are_due(instance: dg.DagsterInstance, project: Project, *, is_quiet: bool) -> bool:
    if not marts_are_stale(project):
        return False
    if (run := latest_run(instance, MARTS_JOB)) is None:
        return is_quiet or latest_run(instance, WATCH_JOB, older_than=_MARTS_AT_MOST_EVERY) is not None
    return _age(run) > (_MARTS_AT_MOST_EVERY if is_quiet and run.dagster_run.is_success else _MARTS_WAIT_FOR_QUIET)


def _age(run: dg.RunRecord) -> timedelta:
    return datetime.now(UTC) - run.create_timestamp.replace(tzinfo=run.create_timestamp.tzinfo or UTC)

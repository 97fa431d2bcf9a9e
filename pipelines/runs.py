"""Which runs to start for the work that is due. Polls have runs of their own, so no other work holds them up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import dagster as dg

from vedette.assets.automatic import BUDGET
from vedette.assets.keys import Names
from vedette.config.schema import Config
from vedette.core.domain import Stage
from vedette.db.project import Project
from vedette.engine.due import Work, due_work
from vedette.engine.stages import Task, upstream_of
from vedette.pipelines.fan_out import runs_to_add
from vedette.supervisor.broker import LAUNCHER, role

_POLLS_TAG = "vedette/polls"
_MOST_POLLING_RUNS, _MOST_OTHER_RUNS = 8, 4
_STARTUP_TIME = timedelta(seconds=30)
_LONGEST_RUN = timedelta(minutes=10)
_FIRST_CLAIM_WITHIN = timedelta(seconds=3)
_HANDOVER = timedelta(seconds=15)  # for a tick and the next run's start
# Work that a run has not claimed by then is stuck behind something slow, and gets a run of its own.
_CLAIMS_WITHIN = timedelta(seconds=15)


def runs_to_start(
    instance: dg.DagsterInstance,
    project: Project,
    names: Names,
    known: Work,
    due: Work,
    in_hand: Work,
    running: Sequence[dg.RunRecord],
) -> list[dg.RunRequest]:
    """Each selects only what is due. A model or destination that is at work is left to the run that has it.

    Names that are not `known` are newer than the loaded definitions, and wait for the reload.
    """
    polls = {task for task in due & known if task[0] == Stage.MIRROR}
    others = (due & known) - polls - in_hand
    others -= {(Stage.JUDGMENTS, name) for stage, name in others if stage == Stage.RULES}  # that run goes on to them
    if role() == LAUNCHER:
        ages = list(map(age, running))
        for_polls = for_others = runs_to_add(instance, names.watch_job, ages) if polls or others else 0
    else:
        polling = [run for run in running if _POLLS_TAG in run.dagster_run.tags]
        ages = [_time_out_of_queue(run) for run in running if _POLLS_TAG not in run.dagster_run.tags]
        is_poll_out = any(stage == Stage.MIRROR for stage, _ in in_hand)
        for_polls = len(polling) < _MOST_POLLING_RUNS and not any(_takes_polls(run, is_poll_out) for run in polling)
        if for_polls and polling and is_poll_out:  # so that the next run is there when this one stops claiming
            later = replace(project, clock=lambda: project.now() + _HANDOVER)
            polls = polls or due_work(later, stages=[Stage.MIRROR]) & known
        for_others = len(ages) < _MOST_OTHER_RUNS and all(each > _CLAIMS_WITHIN for each in ages)
    return [
        dg.RunRequest(job_name=names.watch_job, asset_selection=[names.stage(*task) for task in layer], tags=tags)
        for work, tags, wanted in ((polls, {_POLLS_TAG: "true"}, for_polls), (others, {}, for_others))
        for layer in _layers(project.config, work)
        for _ in range(wanted)
    ]


def _layers(config: Config, work: Work) -> Iterator[list[Task]]:
    """No asset shares a run with its child, for whose sake it would have to materialise even if it is unchanged."""
    while work:
        first = {(stage, name) for stage, name in work if work.isdisjoint(upstream_of(config, (stage, name)))}
        yield sorted(first)
        work = work - first


def live_runs(instance: dg.DagsterInstance, job: str, *, is_anyone_working: bool) -> list[dg.RunRecord]:
    """A run that died says that it is running for ever, so an older one counts only beside a live lease."""
    latest = instance.get_run_records(dg.RunsFilter(job_name=job), limit=20)
    oldest = _LONGEST_RUN if is_anyone_working else _STARTUP_TIME
    return [run for run in latest if not run.dagster_run.is_finished and _time_out_of_queue(run) < oldest]


def _time_out_of_queue(run: dg.RunRecord) -> timedelta:
    """A deployment's run queue may hold it for long, and a second run would only wait behind it."""
    if run.dagster_run.status == dg.DagsterRunStatus.QUEUED:
        return timedelta(0)
    changed_at = run.update_timestamp  # with its status
    return datetime.now(UTC) - changed_at.replace(tzinfo=changed_at.tzinfo or UTC)


def age(run: dg.RunRecord) -> timedelta:
    return datetime.now(UTC) - run.create_timestamp.replace(tzinfo=run.create_timestamp.tzinfo or UTC)


def _takes_polls(run: dg.RunRecord, is_poll_out: bool) -> bool:
    """Whether it will claim a poll that is due now, which it does for as long as any other is out."""
    if run.start_time is None:
        return _time_out_of_queue(run) < _STARTUP_TIME
    at_work_for = datetime.now(UTC) - datetime.fromtimestamp(run.start_time, UTC)
    return at_work_for < (BUDGET - _HANDOVER if is_poll_out else _FIRST_CLAIM_WITHIN)

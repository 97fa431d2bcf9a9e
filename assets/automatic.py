"""A step of a run that Vedette started. It has a time limit, and the sensor starts another for what is left."""

import time
from collections.abc import Callable, Collection
from datetime import timedelta

import dagster as dg

from vedette.assets.events import changed
from vedette.core.domain import Stage
from vedette.core.names import MEMBERS
from vedette.db.activity import Counts
from vedette.db.project import Project
from vedette.engine.due import Work, due_work, work_in_hand
from vedette.engine.runner import drain_stage
from vedette.engine.stages import Task, upstream_of
from vedette.queues.worker_pool import DrainOptions
from vedette.supervisor.carrier import CARRIED_STAGES, has_carrier

BUDGET = timedelta(seconds=30)
_LOOK_SECONDS = 0.5
_AUTOMATION_TAGS = {"dagster/sensor_name", "dagster/schedule_name"}


def is_automatic(context: dg.AssetExecutionContext, job: str) -> bool:
    return context.run.job_name == job and bool(_AUTOMATION_TAGS & context.run.tags.keys())


def left_to_dagster(work: Work) -> Work:
    """The carrier of `up` does all of members' work."""
    return {task for task in work if task[1] != MEMBERS} if has_carrier() else work


def do_due_work(project: Project, stage: Stage, names: Collection[str], selected: set[Task]) -> dict[Task, Counts]:
    """Nobody knows beforehand what a poll will find. So a run selects what is due, and then follows the changes."""
    if stage == Stage.MIRROR:
        # While it waits for a slow host, it takes whatever else falls due.
        options = DrainOptions(BUDGET, is_fed=_while_polling(project))
        done = _drain(project, stage, (project.config if has_carrier() else project).names_in(stage), options)
    else:
        done = _drain(project, stage, names, DrainOptions(BUDGET))
    for later in () if has_carrier() else CARRIED_STAGES:
        causes = set(changed(done))
        fed = [name for name in project.names_in(later) if causes & {*upstream_of(project.config, (later, name))}]
        if fed:
            taken = selected | work_in_hand(project)
            done |= _drain(project, later, [name for name in fed if (later, name) not in taken], DrainOptions(BUDGET))
    return done


def _drain(project: Project, stage: Stage, names: Collection[str], options: DrainOptions) -> dict[Task, Counts]:
    return {(stage, name): counts for name, counts in drain_stage(project, stage, names, options).counts.items()}


def _while_polling(project: Project) -> Callable[[], bool]:
    looked_at = time.monotonic()

    def is_polling() -> bool:
        nonlocal looked_at
        if time.monotonic() - looked_at < _LOOK_SECONDS:
            return True
        looked_at = time.monotonic()
        return bool(left_to_dagster(work_in_hand(project, [Stage.MIRROR]) | due_work(project, stages=[Stage.MIRROR])))

    return is_polling

"""The workflows stage: takes each due run as far as it can go."""

from collections.abc import Callable, Collection
from datetime import timedelta
from functools import partial
from typing import Any

import sqlalchemy as sa

from vedette.core import logs
from vedette.core.clock import stamp
from vedette.core.domain import ActionKind, ActionState, RunStatus, Stage
from vedette.db.counters import count_duration
from vedette.db.database import among
from vedette.db.leases import Condition, Lease, LeaseLost
from vedette.db.project import Project
from vedette.db.tables import actions, board_claims, workflow_runs
from vedette.db.tables.columns import Moment
from vedette.ledger.actions import drop_unsent
from vedette.ledger.stage import destination_consumers, is_ready
from vedette.queues.consumers import Consumer
from vedette.queues.worker_pool import DrainOptions, DrainResult, WorkerPool
from vedette.workflows.checkpoints import load_position, put_aside, take_back
from vedette.workflows.context import Context, Run
from vedette.workflows.definition import meaning_of
from vedette.workflows.effects import is_message_of
from vedette.workflows.jobs import cancel_job
from vedette.workflows.runs import ended, ending_of, is_action_of, withdraw_approvals
from vedette.workflows.signals import Damaged, Paused, RunEnded, StepFailed
from vedette.workflows.steps.base import is_wanted, run_step
from vedette.workflows.steps.base_settings import StepConfig
from vedette.workflows.templates import fill_data

_UNDER_WAY = (RunStatus.QUEUED, RunStatus.RUNNING, RunStatus.RETRYING)
_MOST_UNSAVED_STEPS, _LONGEST_UNSAVED = 5, timedelta(minutes=1)


def ready_runs(workflow: str, now: Moment) -> Condition:
    is_on_its_way = (actions.c.kind == ActionKind.MESSAGE) & actions.c.due_at.is_not(None)
    is_unsettled = (actions.c.state == ActionState.UNKNOWN) | is_on_its_way
    is_held = sa.exists().where(actions.c.id == workflow_runs.c.waits_for, is_unsettled)
    # A person may have cancelled its task, so the board is read first.
    is_unread = board_claims.c.ended_at.is_(None) & (board_claims.c.look_at <= now)
    is_in_doubt = sa.exists().where(board_claims.c.run_id == workflow_runs.c.id, is_unread)
    # Or an older version's effects could come last, and undo the newer one's.
    earlier = workflow_runs.alias("earlier")
    is_behind = sa.exists().where(
        earlier.c.object_id == workflow_runs.c.object_id,
        earlier.c.id < workflow_runs.c.id,
        earlier.c.workflow + "" == workflow,  # so that the object's index is used
        among(earlier.c.status + "", _UNDER_WAY),
    )
    return (workflow_runs.c.workflow == workflow) & ~is_held & ~is_in_doubt & ~is_behind


def ready_messages(workflows: Collection[str], destination: str, now: Moment) -> Condition:
    return is_ready(destination, now) & is_message_of(workflows)


def run_workflows(project: Project, names: Collection[str], options: DrainOptions) -> DrainResult:
    pool = WorkerPool(project, Stage.WORKFLOWS, options)

    def consumer(name: str) -> Consumer:
        work = partial(advance_run, project, options, partial(pool.count, name))
        return Consumer(workflow_runs, partial(ready_runs, name), work, project.config.workflows[name].concurrency)

    return pool.run([*map(consumer, names), *destination_consumers(pool, partial(ready_messages, list(names)))])


def advance_run(project: Project, options: DrainOptions, count: Callable[..., None], lease: Lease) -> None:
    if lease.row.ended_at:
        cancel_job(project, lease.row.id)
        with project.write() as connection:
            lease.release(connection)
        return
    try:
        try:
            if run := _resume(project, lease, count, options):
                _go_on(run)
        except Damaged as error:
            _quarantine(project, lease, str(error), count)
    except Paused:
        pass
    except LeaseLost:
        with project.database.read() as connection:
            if ending_of(connection, lease.row.id) is None:  # else it was cancelled, which is no news
                raise


def _resume(project: Project, lease: Lease, count: Callable[..., None], options: DrainOptions) -> Run | None:
    row = lease.row
    meaning = meaning_of(project.file, project.config.workflows[row.workflow])
    then = row.meaning or meaning
    if changes := [part for part in then | meaning if then.get(part) != meaning.get(part)]:
        _quarantine(project, lease, f"Changed since the run began: {'; '.join(changes)}.", count)
        return None
    with project.write() as connection:
        going = {"status": RunStatus.RUNNING, "reason": None, "waits_for": None, "last_error": None}
        lease.update(connection, meaning=meaning, **going)
        given, position = take_back(connection, row.id, row.input_hash), load_position(connection, row.id)
    logs.note(source_object_id=given["item"]["id"])
    return Run(project, lease, given, position, count, options.stop)


def _quarantine(project: Project, lease: Lease, reason: str, count: Callable[..., None]) -> None:
    with project.write() as connection:
        stopped = {"status": RunStatus.QUARANTINED, "reason": reason, "due_at": None, "last_error": None}
        lease.finish(connection, has_failed=True, **stopped)
    logs.note(error=reason)
    count(quarantined=1)


def _go_on(run: Run) -> None:
    try:
        for step in run.workflow.steps:
            if step.name in run.position.finished:
                continue
            run.step = step.name
            run.heed_stop("Its worker stopped between two steps.")
            if run.unsaved_steps and _is_time_to_save(run, step):
                run.save("between steps")
            _take(Context(run, step, step.name, run.scope()))
        run.step = None
        _end(run, RunStatus.DONE, None, _result(run))
    except StepFailed as failure:
        _end(run, RunStatus.FAILED, f"{f'The step {run.step}' if run.step else '`result:`'} failed. {failure}")
    except RunEnded as end:
        _end(run, end.status, end.reason)


def _is_time_to_save(run: Run, next_step: StepConfig) -> bool:
    if run.workflow.reversibility == "low" or run.unsaved_steps >= _MOST_UNSAVED_STEPS:
        return True
    return run.project.now() + (next_step.timeout or _LONGEST_UNSAVED) - run.saved_at >= _LONGEST_UNSAVED


def _take(context: Context) -> None:
    run, position, wanted = context.run, context.run.position, is_wanted(context)
    position.results[context.path] = run_step(context) if wanted else None
    position.finished[context.path] = {"at": stamp(context.project.now()), "skipped": not wanted}
    position.states.clear()
    position.tries.clear()
    run.unsaved_steps += 1


def _result(run: Run) -> Any:
    if run.workflow.result is not None:
        return run.shown(fill_data(run.workflow.result, run.scope()))
    taken = [step.name for step in run.workflow.steps if not run.position.finished[step.name]["skipped"]]
    return run.position.results[taken[-1]] if taken else None


def _end(run: Run, status: RunStatus, reason: str | None, result: Any = None) -> None:
    now = run.project.now()
    with run.write() as connection:
        run.checkpoint(connection, "ended")
        withdraw_approvals(connection, run.row.id, now)
        if status != RunStatus.FAILED:  # such as a tool's call that was refused, and that its agent did without
            left = is_action_of(run.row.id) & (actions.c.kind == ActionKind.STEP)
            drop_unsent(connection, left, "Its run ended without it.", now)
        result_hash = None if result is None else put_aside(connection, run.row.id, result)
        ending = ended(status, reason and run.project.safe_message(reason), now)
        run.lease.finish(connection, has_failed=status == RunStatus.FAILED, result_hash=result_hash, **ending)
        count_duration(connection, now - run.row.created_at, kind="workflow", name=run.row.workflow)
    logs.note(error=ending["reason"] if status == RunStatus.FAILED else None)
    run.count(**{str(status): 1})

"""The queues of a board: its listing, and its claims."""

from collections.abc import Callable, Collection, Iterator
from datetime import timedelta
from functools import partial

import sqlalchemy as sa

from vedette.boards.claims import Claim
from vedette.boards.listing import list_board, places_taken
from vedette.config.schema import Config
from vedette.core import logs
from vedette.core.clock import Clock, back_off
from vedette.core.domain import RunStatus, Stage
from vedette.db import counters
from vedette.db.leases import Condition, Lease
from vedette.db.project import Project
from vedette.db.tables import board_claims, boards, workflow_runs
from vedette.db.tables.columns import Moment
from vedette.ledger.stage import destination_consumers
from vedette.queues.consumers import Consumer
from vedette.queues.cooldowns import is_cooling_down, start_cooldown
from vedette.queues.worker_pool import DrainOptions, DrainResult, WorkerPool
from vedette.sources.base import SourceBusy, SourceError
from vedette.workflows.runs import has_ended
from vedette.workflows.stage import advance_run, ready_messages, ready_runs

_FIRST_RETRY, _LONGEST_RETRY = timedelta(seconds=5), timedelta(minutes=15)
_USUAL_COOLDOWN = timedelta(minutes=1)
_CLAIMS_AT_ONCE = 2  # Notion allows about three requests a second


def ready_board(config: Config, name: str, now: Moment) -> Condition:
    board = config.boards[name]
    has_place = places_taken(name).scalar_subquery() < board.max_in_progress
    is_time = boards.c.has_more | (boards.c.look_at <= now)
    return (boards.c.board == name) & is_time & has_place & ~is_cooling_down(board.host, now)


def ready_claims(config: Config, name: str, now: Moment) -> Condition:
    is_time = (board_claims.c.look_at <= now) | has_ended(board_claims.c.run_id)
    return (board_claims.c.board == name) & is_time & ~is_cooling_down(config.boards[name].host, now)


def work_boards(project: Project, names: Collection[str], options: DrainOptions) -> DrainResult:
    pool = WorkerPool(project, Stage.BOARDS, options)
    began_at = project.now()
    runs_due = project.now if options.stays else lambda: began_at  # a single pass takes only what was due at its start
    consumers = [
        consumer for name in names for consumer in _board_consumers(project, name, partial(pool.count, name), runs_due)
    ]
    # In a single pass the workflows stage comes too late to end a task and take the next.
    return pool.run(consumers if options.stays else [*consumers, *_run_consumers(pool, names, options)])


def _board_consumers(project: Project, name: str, count: Callable[..., None], runs_due: Clock) -> Iterator[Consumer]:
    listing = partial(_guarded, project, lambda lease: list_board(project, lease, count))
    claiming = partial(_guarded, project, lambda lease: Claim(project, lease, count, runs_due).advance())
    yield Consumer(boards, partial(ready_board, project.config, name), listing)
    yield Consumer(board_claims, partial(ready_claims, project.config, name), claiming, _CLAIMS_AT_ONCE)


def _run_consumers(pool: WorkerPool, names: Collection[str], options: DrainOptions) -> Iterator[Consumer]:
    project = pool.project

    def count(name: str, **amounts: float) -> None:
        pool.count(name, **{f"runs_{what}" if what in list(RunStatus) else what: n for what, n in amounts.items()})

    def ready(name: str, now: Moment) -> Condition:
        is_ours = sa.exists().where(board_claims.c.run_id == workflow_runs.c.id, board_claims.c.board == name)
        return ready_runs(project.config.boards[name].run, now) & is_ours

    workflows = {name: project.config.boards[name].run for name in names}
    for name, workflow in workflows.items():
        work = partial(advance_run, project, options, partial(count, name))
        yield Consumer(workflow_runs, partial(ready, name), work, project.config.workflows[workflow].concurrency)
    yield from destination_consumers(pool, partial(ready_messages, list(workflows.values())))


def _guarded(project: Project, work: Callable[[Lease], None], lease: Lease) -> None:
    try:
        work(lease)
    except SourceError as error:
        row, now = lease.row, project.now()
        # The first try again comes at once, since a write that failed may have been saved.
        is_prompt = isinstance(error, SourceBusy) or (lease.table is board_claims and not row.attempts)
        due_at = row.due_at if is_prompt else now + back_off(row.attempts + 1, _FIRST_RETRY, _LONGEST_RETRY)
        failure = {"attempts": row.attempts + 1, "last_error": project.safe_message(error)}
        with project.write() as connection:
            if isinstance(error, SourceBusy):
                until = max(error.retry_after or now + _USUAL_COOLDOWN, now + timedelta(seconds=1))
                start_cooldown(
                    connection, project.config.boards[row.board].host, until, demanded=bool(error.retry_after)
                )
                counters.count(connection, counters.Total.RATE_LIMITS, by="source")
            lease.release(connection, has_failed=True, due_at=due_at, look_at=now, **failure)
        logs.note(error=failure["last_error"])

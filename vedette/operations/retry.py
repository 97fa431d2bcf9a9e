"""An operator's decisions: hurry and retry."""

from collections.abc import Callable

import sqlalchemy as sa

from vedette.boards.schedule import wake_boards
from vedette.core.domain import GIVEN_UP, ActionKind, ActionState, EvaluationStatus, PollStatus, RunStatus
from vedette.core.errors import UsageError
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.tables import LIVE, action_items, actions, editions, evaluations, polls, workflow_effects, workflow_runs
from vedette.ledger.parked import is_parked, why_parked
from vedette.operations.resolve import find_action
from vedette.operations.runs import retry_runs
from vedette.polling.requests import poll_now
from vedette.queues.cooldowns import end_own_cooldowns
from vedette.stops.state import align_polls, end_stops_of_mended_polls


def force(project: Project) -> None:
    """Ends every wait that Vedette chose. What was given up stays so, and so does a server's Retry-After."""
    poll_now(project, project.config.sources)
    now = project.now()
    with project.write() as connection:
        end_own_cooldowns(connection)
        wake_boards(connection, project.config.boards, now)
        for table in (evaluations, actions):
            connection.execute(table.update().where(table.c.due_at > now).values(due_at=now))
        connection.execute(workflow_runs.update().filter_by(status=RunStatus.RETRYING).values(due_at=now))


def retry(project: Project, name: str | None, tell: Callable[[str], None] = lambda _: None) -> dict[str, int]:
    """Queues again what failed or was given up: all of it, or that of one source, watch, destination or alert.

    `tell` hears why a send was left. With nothing else to queue, that is an error.
    """
    config, now = project.config, project.now()
    again = {"due_at": now, "attempts": 0}

    def named(column: sa.ColumnElement[str]) -> Condition:
        return sa.true() if name is None else column == name

    with project.write() as connection:
        of_watch = sa.select(action_items.c.action_id).join(evaluations).where(named(evaluations.c.watch))
        chosen: Condition = named(actions.c.destination) | actions.c.id.in_(of_watch)
        chosen |= actions.c.edition_id.in_(sa.select(editions.c.id).where(named(editions.c.briefing)))
        of_runs: Condition = named(workflow_runs.c.workflow) | named(workflow_runs.c.watch)
        is_step = actions.c.kind == ActionKind.STEP  # only its run can carry it out
        is_known = any(name in entries for entries in config.named_sections().values())
        if name is not None and not is_known and not connection.scalar(sa.select(sa.exists().where(chosen))):
            chosen = actions.c.id == find_action(connection, name, "source, watch, destination or alert")
            of_runs = workflow_runs.c.id.in_(sa.select(workflow_effects.c.run_id).join(actions).where(chosen, is_step))
        waiting = (actions.c.state == ActionState.PENDING) & actions.c.last_error.is_not(None)
        has_failed = chosen & ~is_step & ((actions.c.state == ActionState.DEAD) | waiting)
        is_asked_for = has_failed if name is None or is_known else chosen & actions.c.finished_at.is_(None)
        left = why_parked(connection, config, is_asked_for & (actions.c.state != ActionState.MERGED))
        updates = {
            "polls": polls.update()
            .where(named(polls.c.source), polls.c.last_error.is_not(None))
            .where(polls.c.status.in_([PollStatus.ACTIVE, PollStatus.STOPPED]))
            .values(status=PollStatus.ACTIVE, due_reason="retry", scheduled_at=None, denials=0, **again),
            "evaluations": evaluations.update()
            .where(named(evaluations.c.watch), evaluations.c.status.in_([*GIVEN_UP, EvaluationStatus.PENDING]))
            .where(evaluations.c.backfill_id == LIVE, evaluations.c.last_error.is_not(None))
            .values(status=EvaluationStatus.PENDING, outages=0, **again),
            "alerts": actions.update()
            .where(has_failed, ~is_parked(config))
            .values(state=ActionState.PENDING, receipt=None, **again),
        }
        end_own_cooldowns(connection)
        woken = [board for board in config.boards if name in (None, board)]
        wake_boards(connection, woken, now)
        runs = retry_runs(connection, of_runs, now)
        queued = {what: connection.execute(update).rowcount for what, update in updates.items()}
        queued |= {"runs": runs} if config.workflows else {}
        queued |= {"boards": len(woken)} if config.boards else {}
        end_stops_of_mended_polls(connection, now)
        align_polls(connection, config, now)
    if left and not any(queued.values()):
        raise UsageError(" ".join(left))
    for cause in left:
        tell(cause)
    return queued

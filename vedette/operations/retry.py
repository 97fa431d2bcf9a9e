"""Brings work forward: poll now, `run --force` and retry."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from vedette.boards.schedule import wake_boards
from vedette.config.schema import Config
from vedette.core.domain import ActionKind, ActionState, PollStatus, RunStatus
from vedette.core.errors import UsageError
from vedette.core.names import MEMBERS
from vedette.core.text import plural
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.tables import action_items, actions, editions, evaluations, polls, workflow_effects, workflow_runs
from vedette.db.turns import of_config, takes_turns
from vedette.evaluators.evaluations import hurry_evaluations, retry_evaluations
from vedette.ledger.actions import retry_unsent
from vedette.ledger.parked import is_parked, why_parked
from vedette.operations.access import acting, working_for
from vedette.operations.audit_log import Actor
from vedette.operations.manage.limits import count_reading
from vedette.operations.names import require_known
from vedette.operations.resolve import find_action
from vedette.operations.runs import retry_runs
from vedette.polling.schedule import make_due
from vedette.queues.cooldowns import end_own_cooldowns
from vedette.stops.state import align_polls, end_stops_of_mended_polls


@dataclass(frozen=True)
class Retried:
    queued: dict[str, int]  # by the kind of work, such as "polls"
    left: list[str]  # why some sends were not queued

    @property
    def counts(self) -> str:
        return ", ".join(plural(count, what.removesuffix("s")) for what, count in self.queued.items() if count)


def poll_now(project: Project, actor: Actor, sources: Sequence[str]) -> list[str]:
    """Makes these sources due, or else all, and gives their names."""
    view = acting(project, actor)
    for name in sources:
        require_known("source", name, view.config.sources)
    due = list(dict.fromkeys(sources or view.config.sources))
    for _ in due:
        count_reading(view)
    with view.own.write() as connection:
        make_due(connection, [view.stored_source(name) for name in due], project.now())
        named = ", ".join(f"`{name}`" for name in due) if sources else "every source"
        actor.record(connection, project, f"Made {named} due now.")
    return due


def force(project: Project) -> None:
    """Ends every wait that Vedette chose. What was given up stays so, and so does a server's Retry-After."""
    now = project.now()
    with project.write() as connection:
        make_due(connection, [*project.config.sources, MEMBERS], now)
        end_own_cooldowns(connection)
        wake_boards(connection, project.config.boards, now)
        hurry_evaluations(connection, now)
        connection.execute(actions.update().where(actions.c.due_at > now).values(due_at=now))
        connection.execute(workflow_runs.update().filter_by(status=RunStatus.RETRYING).values(due_at=now))


def retry(project: Project, actor: Actor, name: str | None) -> Retried:
    """Queues again what failed or was given up: all of it, or that of one source, watch, destination or alert.

    It is an error if a send has to be left and there is nothing else to queue.
    """
    view = acting(project, actor)
    project = working_for(view, name)
    config, now, stored = project.config, project.now(), name and view.stored(name)
    is_known = any(stored in entries for entries in config.named_sections().values())

    def named(column: sa.ColumnElement[str]) -> Condition:
        return sa.true() if name is None else column == stored

    # A member's source has no name but those of its watches.
    read = [each for key, watch in config.watches.items() if stored in (None, key) for each in watch.source]
    failing = _has_failed(polls.c.source.in_(read) if config.member else named(polls.c.source), config)
    with project.database.read() as connection:
        for _ in connection.scalars(sa.select(polls.c.id).where(failing)) if view.member else ():
            count_reading(view)

    with project.write() as connection:
        of_watch = sa.select(action_items.c.action_id).join(evaluations).where(named(evaluations.c.watch))
        chosen: Condition = named(actions.c.destination) | actions.c.id.in_(of_watch)
        chosen |= actions.c.edition_id.in_(sa.select(editions.c.id).where(named(editions.c.briefing)))
        chosen &= of_config(actions, config)
        of_runs: Condition = named(workflow_runs.c.workflow) | named(workflow_runs.c.watch)
        is_step = actions.c.kind == ActionKind.STEP  # only its run can carry it out
        if name is not None and not is_known and not connection.scalar(sa.select(sa.exists().where(chosen))):
            chosen = actions.c.id == find_action(connection, config, name, "source, watch, destination or alert")
            of_runs = workflow_runs.c.id.in_(sa.select(workflow_effects.c.run_id).join(actions).where(chosen, is_step))
        waiting = (actions.c.state == ActionState.PENDING) & actions.c.last_error.is_not(None)
        has_failed = chosen & ~is_step & ((actions.c.state == ActionState.DEAD) | waiting)
        is_asked_for = has_failed if name is None or is_known else chosen & actions.c.finished_at.is_(None)
        left = why_parked(connection, config, is_asked_for & (actions.c.state != ActionState.MERGED))
        end_own_cooldowns(connection, config.destinations if config.member else None)
        woken = [board for board in config.boards if name in (None, board)]
        wake_boards(connection, woken, now)
        runs = 0 if config.member else retry_runs(connection, of_runs, now)
        # An admin may have mended the model, for whom members' changes wait too.
        unjudged = named(evaluations.c.watch) & (of_config(evaluations, config) if config.member else sa.true())
        queued = {
            "polls": _retry_polls(connection, failing, now),
            "evaluations": retry_evaluations(connection, unjudged, now),
            "alerts": retry_unsent(connection, has_failed & ~is_parked(config), now),
        }
        queued |= {"runs": runs} if config.workflows else {}
        queued |= {"boards": len(woken)} if config.boards else {}
        end_stops_of_mended_polls(connection, now)
        align_polls(connection, config, now)
        retried = Retried(queued, left)
        if left and not retried.counts:
            raise UsageError(" ".join(left))
        summary = f"Retried {f'`{name}`' if name else 'everything'}: {retried.counts or 'nothing'} queued again."
        actor.record(connection, project, " ".join([summary, *left]))
    return retried


def _has_failed(chosen: Condition, config: Config) -> Condition:
    has_failed = polls.c.last_error.is_not(None) & polls.c.status.in_([PollStatus.ACTIVE, PollStatus.STOPPED])
    return chosen & has_failed & of_config(polls, config)


def _retry_polls(connection: sa.Connection, failing: Condition, now: datetime) -> int:
    again = {"status": PollStatus.ACTIVE, "due_at": now, "due_reason": "retry", "scheduled_at": None}
    # A source of members may be another's too, whose failure must still count as a lasting one.
    counts = {name: sa.case((takes_turns(polls), polls.c[name]), else_=0) for name in ("attempts", "denials")}
    return connection.execute(polls.update().where(failing).values(**counts, **again)).rowcount

"""Draws the line at which a watch begins: what changes after it alerts, and nothing from before does."""

import time
from collections.abc import Collection
from contextlib import suppress
from datetime import datetime

import sqlalchemy as sa

from vedette.core.domain import EvaluationStatus, PollStatus, Stage, StopCause
from vedette.core.errors import ConfigSuperseded
from vedette.core.names import is_members
from vedette.db.leases import is_leased
from vedette.db.project import Project
from vedette.db.tables import LIVE, evaluations, polls, stops
from vedette.engine.runner import drain_stage
from vedette.evaluators.evaluations import skip_pending
from vedette.operations.manage.first_polls import FirstPolls
from vedette.queues.cooldowns import current_cooldowns
from vedette.stops.state import IS_OPEN, align_polls

_LONGEST_WAIT_SECONDS, _PAUSE_SECONDS = 30, 0.2
_REPLACED = "The watch was removed, and its name went to a new one."


def catch_up(project: Project, source: str, first: FirstPolls) -> None:
    """Polls a source now, before a watch joins or leaves it, even if all its present watches have stopped."""
    now, is_stopped = project.now(), sa.exists().where(IS_OPEN, stops.c.source == source)
    # Members have a baseline each, so a source of theirs that rests has nothing to catch up on.
    is_able = polls.c.status == PollStatus.ACTIVE if is_members(source) else polls.c.status != PollStatus.PARKED
    able = polls.update().where(polls.c.source == source, is_able, ~is_stopped)
    with project.write() as connection:
        was_idle = connection.scalar(sa.select(sa.exists().where(polls.c.source == source, polls.c.due_at.is_(None))))
        due = {"status": PollStatus.ACTIVE, "due_at": now, "scheduled_at": None, "due_reason": "forced"}
        if not connection.execute(able.values(due)).rowcount:
            return
        if first.replies:
            first.take(connection, project, [source])
    first.run(project)
    poll_due(project, [source])
    if was_idle:
        with project.write() as connection:
            align_polls(connection, project.config, project.now())


def poll_due(project: Project, sources: Collection[str]) -> None:
    """Does their due polls here and now, or waits for the worker that has taken one.

    A worker's first poll may be long in coming, and it is silent, so a change until then would be lost.
    """
    deadline = time.monotonic() + _LONGEST_WAIT_SECONDS
    own = polls.c.source.in_(sources) & (polls.c.status == PollStatus.ACTIVE)
    while True:
        with suppress(ConfigSuperseded):
            drain_stage(project, Stage.MIRROR, sources)
        with project.database.read() as connection:
            is_open = (polls.c.due_at <= project.now()) | is_leased(polls, project.now())
            hosts: set[str | None] = set(connection.scalars(sa.select(polls.c.host).where(own, is_open).distinct()))
            if not hosts - current_cooldowns(connection, project.now()).keys() or time.monotonic() > deadline:
                return
        time.sleep(_PAUSE_SECONDS)


def has_history(connection: sa.Connection, watch: str) -> bool:
    # By each status, since the index starts with that.
    judged = sa.exists().where(evaluations.c.status.in_(list(EvaluationStatus)), evaluations.c.watch == watch)
    return bool(connection.scalar(sa.select(judged | sa.exists().where(stops.c.watch == watch))))


def start_afresh(connection: sa.Connection, watch: str, now: datetime) -> None:
    """A new watch takes over neither the stops, the count of matches nor the waiting changes of a removed namesake."""
    if not has_history(connection, watch):
        return
    connection.execute(stops.update().where(IS_OPEN, stops.c.watch == watch).values(ended_at=now))
    ended = {"reason": _REPLACED, "stopped_at": now, "ended_at": now, "is_resumed": True}
    connection.execute(stops.insert().values(watch=watch, cause=StopCause.AFTER_MATCHES, **ended))
    waiting = (evaluations.c.status == EvaluationStatus.PENDING) & (evaluations.c.backfill_id == LIVE)
    skip_pending(connection, waiting & (evaluations.c.watch == watch), _REPLACED, now)

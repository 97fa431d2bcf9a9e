"""The polls that fail, or that may have missed something."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

import sqlalchemy as sa

from vedette.core.clock import stamp
from vedette.core.domain import PollStatus, Stage
from vedette.core.problem import ALARM, LASTING_FAILURES, Problem
from vedette.db.project import Project
from vedette.db.tables import Row, polls
from vedette.db.tables.operations import alarms
from vedette.db.turns import of_config
from vedette.polling.alarms import is_open

_SAID = {"stopped": "has stopped", "failed": "failed", "empty": "lists nothing", "partly read": "skipped items"}
_NOT_POLLED = [PollStatus.PARKED, PollStatus.PAUSED]
_LONG_WAIT = timedelta(hours=1)  # with the next try this far off, even a first failure lasts


def poll_problems(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    troubled = polls.select().where(polls.c.last_error.is_not(None) | polls.c.alarm.is_not(None))
    troubled = troubled.where(of_config(polls, project.config))
    for poll in connection.execute(troubled.where(polls.c.status.not_in(_NOT_POLLED)).order_by(polls.c.id + 0)).all():
        if poll.last_error is not None:
            yield _failure(poll)
        if poll.alarm:
            yield Problem(Stage.MIRROR, poll.source, ALARM, 1, poll.alarm, part=poll.scope)
    yield from _alarms(connection, project)
    yield from _silent_sources(connection, project)


def _failure(poll: Row) -> Problem:
    kind = "failed" if poll.attempts else "empty" if poll.empty_since else "partly read"
    kind = "stopped" if poll.status == PollStatus.STOPPED else kind
    message = f"{poll.scope or 'The poll'} {_SAID[kind]}: {poll.last_error}"
    wait = poll.due_at - poll.last_run_at if poll.due_at and poll.last_run_at else timedelta(0)
    is_passing = kind == "failed" and poll.attempts < LASTING_FAILURES and wait < _LONG_WAIT
    problem = Problem(Stage.MIRROR, poll.source, kind, 1, message, part=poll.scope, is_lasting=not is_passing)
    return replace(problem, can_be_acknowledged=kind == "empty")


def _alarms(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    raised = sa.select(alarms, polls.c.source, polls.c.scope).join_from(alarms, polls)
    raised = raised.where(is_open(project.now()), polls.c.status != PollStatus.PARKED, of_config(polls, project.config))
    for alarm in connection.execute(raised.order_by(alarms.c.id)).all():
        message = (
            f"{alarm.scope or 'The poll'}, at {stamp(alarm.raised_at)}: {alarm.message} "
            f"This shows for a week, or until `vedette acknowledge {alarm.source}`."
        )
        yield Problem(Stage.MIRROR, alarm.source, ALARM, 1, message, part=alarm.scope, can_be_acknowledged=True)


def _silent_sources(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    for name, source in project.config.sources.items():
        if source.expect_change_within is None:
            continue
        latest = sa.select(sa.func.max(polls.c.last_change_at)).where(polls.c.source == name)
        changed_at = connection.scalar(latest.where(polls.c.status.not_in(_NOT_POLLED)))
        if changed_at and project.now() - changed_at > source.expect_change_within:
            message = (
                f"Nothing has changed since {stamp(changed_at)}, which is longer than `expect_change_within` allows. "
                "Check that the source is still kept up, and that it has not moved."
            )
            yield Problem(Stage.MIRROR, name, "unchanged", 1, message)

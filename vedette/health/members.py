"""What the operator must know of members' work: that it is late, or waits for the model or the project's budget.

A broken address, rule or destination is its owner's problem alone.
"""

from collections.abc import Iterator

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import EvaluationStatus, Stage
from vedette.core.names import MEMBERS
from vedette.core.problem import LASTING_FAILURES, LATE_AFTER, NOTHING_RUNS, OVERALL_BUDGET, Problem
from vedette.core.text import plural
from vedette.db.leases import Condition, is_leased
from vedette.db.project import Project
from vedette.db.tables import actions, editions, evaluations, polls
from vedette.db.tables.columns import Moment
from vedette.db.tables.judging import IS_TROUBLED
from vedette.db.turns import has_turn, takes_turns
from vedette.evaluators.evaluations import waits_for_budget
from vedette.evaluators.judge.groups import judge_groups
from vedette.evaluators.llm.budgets import used_up
from vedette.health.backlog import POLL_LATE_AFTER
from vedette.ledger.stage import ready_for_members
from vedette.polling.hosts import host_is_free, is_open_to_members


def member_queues(config: Config, stage: Stage, now: Moment) -> list[tuple[sa.Table, Condition]]:
    """Where a stage finds members' work that could start."""
    if stage == Stage.MIRROR:
        return [(polls, host_is_free(config.hosts, now, minds_gap=False) & is_open_to_members(now))]
    if stage == Stage.RULES:
        return [(evaluations, evaluations.c.stage == Stage.RULES)]
    if stage == Stage.JUDGMENTS:
        return [(evaluations, group.ready_for_members(now)) for group in judge_groups(config, [MEMBERS])]
    return [(actions, ready_for_members(stage, now)), *[(editions, sa.true())] * (stage == Stage.BRIEFINGS)]


def member_work_problems(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    config, now = project.config, project.now()
    for stage in (each for each in Stage if MEMBERS in project.names_in(each)):
        since = now - (POLL_LATE_AFTER if stage == Stage.MIRROR else LATE_AFTER)
        for table, ready in member_queues(config, stage, now):
            if has_turn(connection, table, ready & table.c.last_error.is_(None) & (table.c.due_at <= since), now):
                is_busy = connection.scalar(sa.select(sa.exists().where(is_leased(table, now))))
                remedy = "Work is going on, but not fast enough." if is_busy else NOTHING_RUNS
                yield Problem(stage, MEMBERS, "overdue", 1, f"Members' work is overdue. {remedy}", is_lasting=False)
                break
    if MEMBERS in project.names_in(Stage.JUDGMENTS):
        yield from _unjudged(connection, project)


def _unjudged(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    own, counting = evaluations.c, sa.select(sa.func.count()).where(takes_turns(evaluations))
    is_down = IS_TROUBLED, takes_turns(evaluations), own.status + "" == EvaluationStatus.PENDING, own.outages > 0
    down = connection.execute(
        counting.add_columns(sa.func.max(own.outages), sa.func.max(own.last_error)).where(*is_down)
    ).one()
    if down[0]:
        message = f"{plural(down[0], 'change')} of members unjudged, to be retried. {down[2]}"
        yield Problem(Stage.JUDGMENTS, MEMBERS, "unjudged", down[0], message, is_lasting=down[1] >= LASTING_FAILURES)
    spent = used_up(connection, project.config, None, project.now())
    if spent and (held := connection.scalar(counting.where(waits_for_budget(project.now())))):
        message = (
            f"The {spent.label} is used up for today ({spent}). {plural(held, 'change')} of members will wait unjudged "
            f"until midnight ({project.config.timezone}). Raise `budget:` to go on sooner."
        )
        yield Problem(Stage.JUDGMENTS, MEMBERS, OVERALL_BUDGET, held, message)

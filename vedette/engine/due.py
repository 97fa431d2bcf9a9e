"""What is due, found without claiming it, so that no Dagster run starts without work."""

from datetime import timedelta

import sqlalchemy as sa

from vedette.backfills.stage import batches_are_due
from vedette.boards.stage import ready_board, ready_claims
from vedette.briefings.stage import ready_edition
from vedette.core.domain import BATCHES, OPERATOR, Stage
from vedette.db.leases import Condition, has_claimable, is_claimable, is_leased
from vedette.db.project import Project
from vedette.db.tables import (
    LIVE,
    action_items,
    actions,
    board_claims,
    boards,
    editions,
    evaluations,
    polls,
    provider_jobs,
    workflow_runs,
)
from vedette.evaluators.judge.stage import judge_groups
from vedette.evaluators.rules.stage import ready_for_rules
from vedette.health.notices import has_news_for_operator
from vedette.ledger.stage import ready_alerts, ready_briefings, ready_notices
from vedette.polling.schedule import CRON
from vedette.polling.stage import ready_polls
from vedette.workflows.stage import ready_messages, ready_runs

Work = set[tuple[Stage, str]]  # stages with the names of their sources or watches


def due_work(project: Project, cron_grace: timedelta = timedelta(0)) -> Work:
    """`cron_grace` leaves fresh slots to their schedules."""
    config, now = project.config, project.now()
    due: Work = set()
    with project.database.read() as connection:

        def any_ready(table: sa.Table, where: Condition) -> bool:
            return has_claimable(connection, table, where, now)

        overdue = (polls.c.due_reason != CRON) | (polls.c.due_at <= now - cron_grace)
        ready = ready_polls(config, list(config.sources), now, minds_gap=False)
        sources = sa.select(polls.c.source + "").where(is_claimable(polls, now), ready, overdue)
        due.update((Stage.MIRROR, row[0]) for row in connection.execute(sources.distinct()))
        for name in config.watches:
            if any_ready(evaluations, ready_for_rules([name])):
                due.add((Stage.RULES, name))
            if any_ready(evaluations, judge_groups(config, [name])[0].ready(now)):
                due.add((Stage.JUDGMENTS, name))
            if any_ready(actions, sa.or_(sa.false(), *(ready_alerts(to, [name], now) for to in config.destinations))):
                due.add((Stage.ALERTS, name))
        if batches_are_due(connection, config, now):
            due.add((Stage.BACKFILLS, BATCHES))
        for name in config.boards:
            listing, claims = ready_board(config, name, now), ready_claims(config, name, now)
            if any_ready(boards, listing) or any_ready(board_claims, claims):
                due.add((Stage.BOARDS, name))
        for name in config.workflows:
            messages = sa.or_(sa.false(), *(ready_messages([name], to, now) for to in config.destinations))
            if any_ready(workflow_runs, ready_runs(name, now)) or any_ready(actions, messages):
                due.add((Stage.WORKFLOWS, name))
        is_overdue = editions.c.waits_until.is_not(None) | (editions.c.due_at <= now - cron_grace)
        for name in config.briefings:
            unsent = sa.or_(sa.false(), *(ready_briefings(to, [name], now) for to in config.destinations))
            if any_ready(editions, ready_edition(config, name, now) & is_overdue) or any_ready(actions, unsent):
                due.add((Stage.BRIEFINGS, name))
        has_notices = any(any_ready(actions, ready_notices(to, now)) for to in config.destinations)
    if config.names_in(Stage.NOTICES) and (has_notices or has_news_for_operator(project)):
        due.add((Stage.NOTICES, OPERATOR))
    return due


def work_in_hand(project: Project) -> Work:
    """What some process holds a lease on."""
    now = project.now()
    sending = sa.select(sa.literal(Stage.ALERTS.value), evaluations.c.watch)
    briefing = sa.select(sa.literal(Stage.BRIEFINGS.value), editions.c.briefing)
    queries = [
        briefing.where(is_leased(editions, now)),
        briefing.join(actions).where(is_leased(actions, now)),
        sa.select(sa.literal(Stage.BACKFILLS.value), sa.literal(BATCHES)).where(is_leased(provider_jobs, now)),
        sa.select(sa.literal(Stage.MIRROR.value), polls.c.source).where(is_leased(polls, now)),
        sa.select(evaluations.c.stage, evaluations.c.watch).where(
            is_leased(evaluations, now), evaluations.c.backfill_id == LIVE
        ),
        sending.select_from(actions.join(action_items).join(evaluations)).where(
            is_leased(actions, now), actions.c.edition_id.is_(None)
        ),
        *(
            sa.select(sa.literal(Stage.BOARDS.value), table.c.board).where(is_leased(table, now))
            for table in (boards, board_claims)
        ),
        sa.select(sa.literal(Stage.WORKFLOWS.value), workflow_runs.c.workflow).where(is_leased(workflow_runs, now)),
    ]
    with project.database.read() as connection:
        return {(Stage(row[0]), row[1]) for query in queries for row in connection.execute(query)}

"""Work whose time came long ago, and that no process has taken."""

from collections.abc import Iterator

import sqlalchemy as sa

from vedette.clock import stamp
from vedette.domain import BATCHES, Stage
from vedette.project import Project
from vedette.reports.problem import LATE_AFTER, NOTHING_RUNS, Problem
from vedette.store.leases import is_claimable, is_leased
from vedette.store.tables import boards, editions, polls, provider_jobs, workflow_runs
from vedette.text import plural

# The + keeps SQLite on the index of what is due.
_QUEUES = [
    (Stage.MIRROR, polls, polls.c.source + "", "poll"),
    (Stage.BOARDS, boards, boards.c.board + "", "listing"),
    (Stage.WORKFLOWS, workflow_runs, workflow_runs.c.workflow + "", "run"),
    (Stage.BRIEFINGS, editions, editions.c.briefing + "", "edition"),
    (Stage.BACKFILLS, provider_jobs, sa.literal(BATCHES), "batch job"),
]


def overdue_work(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    """Nobody is told: a notice could only go out just as the work is taken up again."""
    now = project.now()
    for stage, table, name, noun in _QUEUES:
        if not project.config.names_in(stage):
            continue
        # What has failed is a problem already.
        late = sa.select(name.label("name"), table.c.due_at).where(table.c.last_error.is_(None))
        late = late.where(is_claimable(table, now), table.c.due_at <= now - LATE_AFTER)
        rows = (late.where(boards.c.look_at <= now - LATE_AFTER) if table is boards else late).subquery()
        totals = sa.select(rows.c.name, sa.func.count(), sa.func.min(rows.c.due_at)).group_by(rows.c.name)
        for owner, count, since in connection.execute(totals.order_by(rows.c.name)).all():
            is_busy = connection.scalar(sa.select(sa.exists().where(is_leased(table, now))))
            remedy = "Work is going on, but not fast enough." if is_busy else NOTHING_RUNS
            message = f"{plural(count, noun)} overdue since {stamp(since)}. {remedy}"
            yield Problem(stage, owner, "overdue", count, message, is_lasting=False)

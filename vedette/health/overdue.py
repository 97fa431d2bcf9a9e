"""Work whose time came long ago, and that no process has taken."""

from collections.abc import Iterator
from datetime import timedelta

import sqlalchemy as sa

from vedette.core.clock import stamp
from vedette.core.domain import BATCHES, Stage
from vedette.core.problem import LATE_AFTER, NOTHING_RUNS, Problem
from vedette.core.text import plural
from vedette.db.leases import is_claimable, is_leased
from vedette.db.project import Project
from vedette.db.tables import boards, editions, polls, provider_jobs, workflow_runs

# A poll that comes late loses nothing yet, and cron may start `vedette run` only once an hour.
_POLL_LATE_AFTER = timedelta(hours=1)
# The + keeps SQLite on the index of what is due.
_QUEUES = [
    (Stage.MIRROR, polls, polls.c.source + "", "poll", _POLL_LATE_AFTER),
    (Stage.BOARDS, boards, boards.c.board + "", "listing", _POLL_LATE_AFTER),
    (Stage.WORKFLOWS, workflow_runs, workflow_runs.c.workflow + "", "run", LATE_AFTER),
    (Stage.BRIEFINGS, editions, editions.c.briefing + "", "edition", LATE_AFTER),
    (Stage.BACKFILLS, provider_jobs, sa.literal(BATCHES), "batch job", _POLL_LATE_AFTER),
]


def overdue_work(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    """Nobody is told: a notice could only go out just as the work is taken up again."""
    now = project.now()
    for stage, table, name, noun, grace in _QUEUES:
        if not project.config.names_in(stage):
            continue
        # What has failed is a problem already.
        late = sa.select(name.label("name"), table.c.due_at).where(table.c.last_error.is_(None))
        late = late.where(is_claimable(table, now), table.c.due_at <= now - grace)
        rows = (late.where(boards.c.look_at <= now - grace) if table is boards else late).subquery()
        totals = sa.select(rows.c.name, sa.func.count().label("total"), sa.func.min(rows.c.due_at).label("since"))
        for row in connection.execute(totals.group_by(rows.c.name).order_by(rows.c.name)).all():
            is_busy = connection.scalar(sa.select(sa.exists().where(is_leased(table, now))))
            remedy = "Work is going on, but not fast enough." if is_busy else NOTHING_RUNS
            message = f"{plural(row.total, noun)} overdue since {stamp(row.since)}. {remedy}"
            yield Problem(stage, row.name, "overdue", row.total, message, is_lasting=False)

"""Work that waits: each watch's changes, and whatever is long overdue. However much it is, few rows are read."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.clock import stamp
from vedette.core.domain import BATCHES, UNDECIDED, EvaluationStatus, Stage
from vedette.core.problem import LATE_AFTER, NOTHING_RUNS, Problem
from vedette.core.text import plural, rough_duration
from vedette.db.leases import Condition, is_claimable, is_leased
from vedette.db.project import Project
from vedette.db.tables import (
    LIVE,
    Row,
    board_claims,
    boards,
    editions,
    evaluations,
    polls,
    provider_jobs,
    workflow_runs,
)
from vedette.db.tables.judging import IS_WAITING
from vedette.db.tallies import CHANGES, counts_of
from vedette.db.turns import of_config
from vedette.stops.state import last_to_judge

_DECIDED = [status for status in EvaluationStatus if status not in UNDECIDED]
_LATEST_VERDICTS = 100  # from which the rate is taken
_TIME_TO_CATCH_UP = timedelta(minutes=5)
# A poll that comes late loses nothing yet, and cron may start `vedette run` only once an hour.
POLL_LATE_AFTER = timedelta(hours=1)
_HAS_DUE = sa.select(
    sa.exists().where(
        IS_WAITING, evaluations.c.watch == sa.bindparam("watch"), evaluations.c.due_at <= sa.bindparam("due_by")
    )
)
# The + keeps SQLite on the index of what is due.
_QUEUES = [
    (Stage.MIRROR, polls, polls.c.source + "", "poll", POLL_LATE_AFTER),
    (Stage.BOARDS, boards, boards.c.board + "", "listing", POLL_LATE_AFTER),
    (Stage.BOARDS, board_claims, board_claims.c.board + "", "task", POLL_LATE_AFTER),
    (Stage.WORKFLOWS, workflow_runs, workflow_runs.c.workflow + "", "run", LATE_AFTER),
    (Stage.BRIEFINGS, editions, editions.c.briefing + "", "edition", LATE_AFTER),
    (Stage.BACKFILLS, provider_jobs, sa.literal(BATCHES), "batch job", POLL_LATE_AFTER),
]


@dataclass(frozen=True)
class Backlog:
    waiting: int = 0
    since: datetime | None = None
    per_minute: float = 0  # decided lately
    is_late: bool = False
    is_stopped: bool = False  # its watch has stopped, so they wait on purpose

    @property
    def outlook(self) -> str:
        if self.is_stopped:
            return "The watch has stopped, and judges them once it is resumed."
        if not self.per_minute:
            stalled = f"None was decided in the last {rough_duration(LATE_AFTER.total_seconds())}."
            return stalled if self.is_late else "None has been decided yet."
        left = rough_duration(self.waiting / self.per_minute * 60)
        return f"They clear at {self.per_minute:,g} a minute, which takes about {left}."

    def __str__(self) -> str:
        since = f" since {stamp(self.since)}" if self.since else ""
        return f"{plural(self.waiting, 'change')} waiting{since}. {self.outlook}"


def backlogs(connection: sa.Connection, project: Project, due_by: datetime | None = None) -> dict[str, Backlog]:
    """Of the watches for which something waits, or has been due since `due_by`."""
    listed = set(project.config.watches)
    return {
        watch: _backlog(connection, watch, counts[EvaluationStatus.PENDING].total, project.now())
        for watch, counts in counts_of(connection, CHANGES).items()
        if watch in listed and EvaluationStatus.PENDING in counts
        if due_by is None or connection.scalar(_HAS_DUE, {"watch": watch, "due_by": due_by})
    }


def late_changes(connection: sa.Connection, project: Project, failing: Collection[str]) -> Iterator[Problem]:
    """`failing` has the watches with judgments that wait to be retried."""
    old = backlogs(connection, project, project.now() - LATE_AFTER)  # each takes a dozen queries
    late = {watch: backlog for watch, backlog in old.items() if backlog.is_late}
    # After downtime everything is late for a moment, which is no news.
    is_lasting = bool(late) and _was_at_work(connection, project)
    for watch, backlog in late.items():
        cure = "Mend what makes its judgments fail, then run `vedette retry`." if watch in failing else NOTHING_RUNS
        remedy = "Narrow `where:`, or raise the model's `concurrency`." if backlog.per_minute else cure
        yield Problem(Stage.JUDGMENTS, watch, "late", backlog.waiting, f"{backlog} {remedy}", is_lasting=is_lasting)


def _backlog(connection: sa.Connection, watch: str, waiting: int, now: datetime) -> Backlog:
    def first(*which: sa.ColumnElement[bool]) -> Row | None:
        own = sa.select(evaluations.c.created_at, evaluations.c.due_at).where(IS_WAITING, evaluations.c.watch == watch)
        return connection.execute(own.where(*which).order_by(evaluations.c.due_at, evaluations.c.id).limit(1)).first()

    due_at, last = evaluations.c.due_at, last_to_judge(connection, watch)
    due, put_off, set_aside = first(due_at <= now), first(due_at > now), first(due_at.is_(None))
    since = min((row.created_at for row in (due, put_off, set_aside) if row), default=None)
    if last is not None:
        due = first(due_at <= now, evaluations.c.id + 0 <= last) if last else None
    is_late = due is not None and due.due_at <= now - LATE_AFTER
    return Backlog(waiting, since, _rate(connection, watch, now), is_late, is_stopped=last is not None and not due)


def _rate(connection: sa.Connection, watch: str, now: datetime) -> float:
    decided_at = evaluations.c.decided_at
    recent = sa.select(decided_at).filter_by(watch=watch, backfill_id=LIVE).where(decided_at > now - LATE_AFTER)
    recent = recent.order_by(decided_at.desc()).limit(_LATEST_VERDICTS)
    times: list[datetime] = []
    for status in _DECIDED:
        times += connection.scalars(recent.where(evaluations.c.status == status))
    times = sorted(times)[-_LATEST_VERDICTS:]
    if not times:
        return 0
    seconds = max((now - times[0]).total_seconds(), 1 if len(times) == _LATEST_VERDICTS else 60)
    return float(f"{len(times) / seconds * 60:.2g}")


def _was_at_work(connection: sa.Connection, project: Project) -> bool:
    now = project.now()
    earlier = evaluations.c.decided_at.between(now - LATE_AFTER, now - _TIME_TO_CATCH_UP)
    of_watches = evaluations.c.status.in_(_DECIDED) & evaluations.c.watch.in_(list(project.config.watches))
    return bool(connection.scalar(sa.select(sa.exists().where(of_watches, earlier))))


def overdue_work(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    """Nobody is told: a notice could only go out just as the work is taken up again."""
    now = project.now()
    for stage, table, name, noun, grace in _QUEUES:
        if not project.config.names_in(stage):
            continue
        # What has failed is a problem already.
        late = sa.select(name.label("name"), table.c.due_at).where(table.c.last_error.is_(None))
        late = late.where(is_claimable(table, now), table.c.due_at <= now - grace)
        late = late.where(of_config(table, project.config)) if "turn" in table.c else late
        rows = late.where(_could_start(project.config, table, now - grace)).subquery()
        totals = sa.select(rows.c.name, sa.func.count().label("total"), sa.func.min(rows.c.due_at).label("since"))
        for row in connection.execute(totals.group_by(rows.c.name).order_by(rows.c.name)).all():
            is_busy = connection.scalar(sa.select(sa.exists().where(is_leased(table, now))))
            remedy = "Work is going on, but not fast enough." if is_busy else NOTHING_RUNS
            message = f"{plural(row.total, noun)} overdue since {stamp(row.since)}. {remedy}"
            yield Problem(stage, row.name, "overdue", row.total, message, is_lasting=False)


def _could_start(config: Config, table: sa.Table, since: datetime) -> Condition:
    """What waits for a free place, a person or another run is not late for want of a worker."""
    if table is boards:
        from vedette.boards.stage import ready_board

        return (boards.c.look_at <= since) & sa.or_(*(ready_board(config, name, since) for name in config.boards))
    if table is workflow_runs:
        from vedette.workflows.stage import ready_runs

        return sa.or_(*(ready_runs(name, since) for name in config.workflows))
    return board_claims.c.look_at <= since if table is board_claims else sa.true()

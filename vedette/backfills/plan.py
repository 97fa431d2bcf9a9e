"""Counts a backfill's work without writing anything, and then queues it."""

import logging
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import sqlalchemy as sa

from vedette.backfills.history import count_erased, versions_of
from vedette.backfills.request import Request, config_for, freeze
from vedette.backfills.rows import NEEDS_VERDICT, Values, of_backfill
from vedette.core.domain import BACKFILL_RANK, Change, EvaluationStatus, Stage
from vedette.core.text import digest
from vedette.db.database import advisory_lock, upsert
from vedette.db.erased import Erased, lacks_content, skip_unjudged
from vedette.db.project import Project
from vedette.db.tables import backfills, evaluations
from vedette.evaluators.judge.estimates import Estimate
from vedette.evaluators.judge.judges import brief_of, open_judge
from vedette.evaluators.llm.budgets import Spent, budgets_over
from vedette.evaluators.rules.rule import Rule, RuleError
from vedette.evaluators.rules.settled_cells import Settler

log = logging.getLogger(__name__)
_ROWS_AT_ONCE = 1000  # live work gets its turn to write between them
_PROGRESS_EVERY = 10_000


class _Version(NamedTuple):
    object_id: int
    version: int
    change: str
    status: EvaluationStatus
    last_error: str | None = None


@dataclass
class Plan:
    settings: Values  # the columns of its row
    resumes: int | None  # the id of an unfinished backfill that was asked the same
    versions: list[_Version] = field(default_factory=list)
    erased: int = 0
    answered: int = 0
    calls: int = 0
    cost_usd: float | None = 0.0
    budgets: list[Spent] = field(default_factory=list)  # that its calls count against, even if it is confirmed

    def describe(self) -> dict[str, Any]:
        to_judge = sum(each.status == EvaluationStatus.PENDING for each in self.versions)
        return {
            "versions": len(self.versions),
            "without_content": self.erased,
            "decided_by_rule": len(self.versions) - to_judge,
            "already_answered": self.answered,
            "calls": self.calls,
            "cost_usd": self.cost_usd,
            "resumes": self.resumes,
            "budgets_exceeded": [f"{spent.label} ({spent})" for spent in self.budgets if self._exceeds(spent)],
        }

    def _exceeds(self, spent: Spent) -> bool:
        calls, usd = spent.budget.calls_per_day, spent.budget.usd_per_day
        return (calls is not None and spent.calls + self.calls > calls) or (
            usd is not None and spent.usd + (self.cost_usd or 0.0) > usd
        )


def plan(project: Project, request: Request) -> Plan:
    config = config_for(project.config, request)
    watch, brief = config.watches[request.watch], brief_of(config, request.watch)
    judge = open_judge(watch.model) if brief else None
    rule = Rule(watch.where) if watch.where else None
    settings: Values = {
        "first_day": request.first_day and request.first_day.isoformat(),
        "last_day": request.last_day and request.last_day.isoformat(),
        "rule": watch.where and project.safe_message(watch.where),
        "brief": brief and freeze(brief),
        "condition_version": watch.condition_version,
        "model": judge.name if judge and judge.model else None,
        "is_batch": request.is_batch,
    }
    request_digest = digest([settings, judge and judge.identity, watch.source, watch.changes, request.latest])
    settings |= {"watch": request.watch, "request_digest": request_digest}
    with project.database.read() as connection:
        planned = Plan(settings, _unfinished(connection, settings), erased=count_erased(connection, request, watch))
        estimate = Estimate(connection, judge, brief) if judge and brief else None
        settler = Settler(connection, config, watch.source)
        for object_id, version, source, change in versions_of(connection, request, watch):
            status, error = _by_rule(project, rule, settler.settled(change, source))
            if status == EvaluationStatus.MATCHED and estimate:
                status = EvaluationStatus.PENDING
                estimate.add(change)
            planned.versions.append(_Version(object_id, version, change.kind, status, error))
            if len(planned.versions) % _PROGRESS_EVERY == 0:
                log.info("Counted %s versions so far", f"{len(planned.versions):,}")
        if estimate:
            planned.answered, planned.calls = estimate.answered, estimate.calls
            planned.cost_usd = estimate.cost_usd(project.now(), is_batch=request.is_batch)
        if planned.calls and settings["model"]:
            budgets = budgets_over(connection, project.config, request.watch, project.now())
            planned.budgets = [spent for spent in budgets if not spent.is_default]
    return planned


def start(project: Project, planned: Plan, *, is_confirmed: bool = False) -> int:
    """Queues the planned versions, and in a resumed backfill all that had failed. Gives the backfill's id.

    `is_confirmed` says that a person agreed to the estimate, which puts it outside the default budget.
    """
    now = project.now()
    with project.write() as connection:
        advisory_lock(connection, planned.settings["request_digest"])
        new = backfills.insert().values(**planned.settings, created_at=now).returning(backfills.c.id)
        backfill_id: int = _unfinished(connection, planned.settings) or connection.execute(new).scalar_one()
        if is_confirmed:
            connection.execute(backfills.update().filter_by(id=backfill_id).values(confirmed_at=now))
        connection.execute(
            evaluations.update()
            .where(of_backfill(backfill_id), NEEDS_VERDICT, evaluations.c.provider_job_id.is_(None))
            .where(evaluations.c.last_error.is_not(None))
            .values(
                status=EvaluationStatus.PENDING, due_at=now, held_until=None, attempts=0, outages=0, last_error=None
            )
        )
    shared = {name: planned.settings[name] for name in ("watch", "condition_version")}
    shared |= {"backfill_id": backfill_id, "rank": BACKFILL_RANK, "created_at": now}
    oldest_first = planned.versions[::-1]
    for first in range(0, len(oldest_first), _ROWS_AT_ONCE):
        rows = [_evaluation(version, shared) for version in oldest_first[first : first + _ROWS_AT_ONCE]]
        with project.write() as connection:
            connection.execute(upsert(connection, evaluations).on_conflict_do_nothing(), rows)
    with project.write() as connection:
        # It may have gone while a person read the estimate.
        is_erased = lacks_content(evaluations.c.object_id, evaluations.c.version, evaluations.c.change)
        skip_unjudged(connection, of_backfill(backfill_id) & is_erased, Erased.EXPIRED, now)
        connection.execute(backfills.update().filter_by(id=backfill_id).values(queued_at=now, cancelled_at=None))
    return backfill_id


def _unfinished(connection: sa.Connection, settings: Values) -> int | None:
    has_work = backfills.c.queued_at.is_(None) | sa.exists().where(of_backfill(backfills.c.id), NEEDS_VERDICT)
    same = sa.select(backfills.c.id).filter_by(watch=settings["watch"], request_digest=settings["request_digest"])
    return connection.scalar(same.where(has_work).order_by(backfills.c.id.desc()).limit(1))


def _by_rule(project: Project, rule: Rule | None, change: Change) -> tuple[EvaluationStatus, str | None]:
    try:
        return EvaluationStatus.MATCHED if rule is None or rule.holds(change) else EvaluationStatus.FILTERED, None
    except RuleError as error:
        return EvaluationStatus.FAILED, project.safe_message(error)


def _evaluation(version: _Version, shared: Values) -> Values:
    is_pending, is_match = version.status == EvaluationStatus.PENDING, version.status == EvaluationStatus.MATCHED
    verdict = {"should_notify": True, "urgency": "medium", "reason": "It passes the rule.", "confidence": 1.0}
    return {
        **shared,
        **version._asdict(),
        **(verdict if is_match else dict.fromkeys(verdict)),
        "stage": Stage.BACKFILLS if is_pending else Stage.RULES,
        "due_at": shared["created_at"] if is_pending else None,
        "decided_at": None if is_pending or version.last_error else shared["created_at"],
    }

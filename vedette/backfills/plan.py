"""Counts a backfill's work without writing anything, and then queues it."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, TypedDict

import sqlalchemy as sa

from vedette.backfills.history import count_erased, versions_of
from vedette.backfills.request import Request, config_for, freeze
from vedette.backfills.rows import find_backfill, of_backfill
from vedette.core.domain import Change, EvaluationStatus, Stage
from vedette.core.text import digest
from vedette.db.database import advisory_lock
from vedette.db.erased import Erased, lacks_content
from vedette.db.project import Project
from vedette.db.tables import backfills, evaluations
from vedette.evaluators.evaluations import PastVersion, Ruling, queue_backfill, retry_backfill, skip_unjudged
from vedette.evaluators.judge.estimates import Estimate
from vedette.evaluators.judge.groups import judge_key
from vedette.evaluators.judge.judges import brief_of, open_judge
from vedette.evaluators.llm.budgets import Spent, budgets_over
from vedette.evaluators.rules.reasons import reason_for
from vedette.evaluators.rules.rule import Rule, RuleError
from vedette.evaluators.rules.settled_cells import Settler

log = logging.getLogger(__name__)
_ROWS_AT_ONCE = 1000  # live work gets its turn to write between them
_PROGRESS_EVERY = 10_000


class PlanSummary(TypedDict):
    versions: int
    without_content: int
    without_own_date: dict[str, int]  # by source
    decided_by_rule: int
    already_answered: int
    calls: int
    cost_usd: float | None
    resumes: int | None
    budgets_exceeded: list[str]


@dataclass
class Plan:
    settings: dict[str, Any]  # the columns of its row
    resumes: int | None  # the id of an unfinished backfill that was asked the same
    is_trial: bool
    versions: list[PastVersion] = field(default_factory=list)
    erased: int = 0
    undated: Counter[str] = field(default_factory=Counter)
    answered: int = 0
    calls: int = 0
    cost_usd: float | None = 0.0
    budgets: list[Spent] = field(default_factory=list)  # that its calls count against, even if it is confirmed

    def describe(self) -> PlanSummary:
        to_judge = sum(each.ruling.status == EvaluationStatus.PENDING for each in self.versions)
        return {
            "versions": len(self.versions),
            "without_content": self.erased,
            "without_own_date": dict(self.undated),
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
    rule = _rule(project, watch.where)
    settings: dict[str, Any] = {
        "first_day": request.first_day and request.first_day.isoformat(),
        "last_day": request.last_day and request.last_day.isoformat(),
        "rule": watch.where and project.safe_message(watch.where),
        "brief": brief and freeze(brief),
        "condition_version": watch.condition_version,
        "model": judge.name if judge and judge.model else None,
        "is_batch": request.is_batch,
    }
    asked = [settings, judge and judge.identity, watch.source, watch.changes, request.latest]
    if request.has_days:
        asked += filter(None, (config.sources[name].happened_at for name in watch.source))
    if request.is_trial:  # all that its verdicts depend on, since a later trial takes them over
        asked += [sorted(request.without), judge_key(watch.model)]
    request_digest = digest(asked)
    settings |= {"watch": request.watch, "request_digest": request_digest}
    settings |= {"latest": request.latest, "proposal_id": request.proposal_id}
    with project.database.read() as connection:
        planned = Plan(settings, _resumed(connection, settings, request.is_trial), request.is_trial)
        planned.erased = count_erased(connection, request, watch)
        estimate = Estimate(connection, judge, brief) if judge and brief else None
        settler = Settler(connection, config, watch.source)
        for object_id, version, source, change in versions_of(connection, config, request, planned.undated):
            ruling = rule(settled := settler.settled(change, source))
            if ruling.status == EvaluationStatus.MATCHED and estimate:
                ruling = Ruling(EvaluationStatus.PENDING)
                estimate.add(change)
            elif ruling.status == EvaluationStatus.MATCHED:
                ruling = ruling._replace(reason=project.safe_message(reason_for(watch.where, config.lists, settled)))
            planned.versions.append(PastVersion(object_id, version, change.kind, ruling))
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
    with project.write() as connection:
        backfill_id = open_backfill(connection, planned, project.now(), is_confirmed=is_confirmed)
    queue_versions(project, planned, backfill_id)
    return backfill_id


def open_backfill(connection: sa.Connection, planned: Plan, now: datetime, *, is_confirmed: bool) -> int:
    """The id of a new backfill, or of the one that it resumes, whose failures are then queued again.

    `is_confirmed` says that a person agreed to the estimate, which puts it outside the default budget.
    """
    advisory_lock(connection, planned.settings["request_digest"])
    new = backfills.insert().values(**planned.settings, created_at=now).returning(backfills.c.id)
    resumed = _resumed(connection, planned.settings, planned.is_trial)
    backfill_id: int = resumed or connection.execute(new).scalar_one()
    if is_confirmed:
        connection.execute(backfills.update().filter_by(id=backfill_id).values(confirmed_at=now))
    retry_backfill(connection, of_backfill(backfill_id), now)
    return backfill_id


def queue_versions(project: Project, planned: Plan, backfill_id: int) -> None:
    now = project.now()
    oldest_first = planned.versions[::-1]
    for first in range(0, len(oldest_first), _ROWS_AT_ONCE):
        with project.write() as connection:
            backfill = find_backfill(connection, backfill_id)
            queue_backfill(connection, backfill, oldest_first[first : first + _ROWS_AT_ONCE], now)
    with project.write() as connection:
        # It may have gone while a person read the estimate.
        is_erased = lacks_content(evaluations.c.object_id, evaluations.c.version, evaluations.c.change)
        skip_unjudged(connection, of_backfill(backfill_id) & is_erased, Erased.EXPIRED.label, now)
        connection.execute(backfills.update().filter_by(id=backfill_id).values(queued_at=now, cancelled_at=None))


def _resumed(connection: sa.Connection, settings: dict[str, Any], is_trial: bool) -> int | None:
    """A trial is run again after each round of labels, so it goes on even from a finished backfill."""
    needs_verdict = evaluations.c.stage == Stage.BACKFILLS  # it stays at this stage until it has one
    has_work = backfills.c.queued_at.is_(None) | sa.exists().where(of_backfill(backfills.c.id), needs_verdict)
    same = sa.select(backfills.c.id).filter_by(watch=settings["watch"], request_digest=settings["request_digest"])
    return connection.scalar(same.where(sa.true() if is_trial else has_work).order_by(backfills.c.id.desc()).limit(1))


def _rule(project: Project, where: str | None) -> Callable[[Change], Ruling]:
    if not where:
        return lambda _: Ruling(EvaluationStatus.MATCHED)

    rule = Rule(where, project.config.lists)

    def ruling(change: Change) -> Ruling:
        try:
            return Ruling(EvaluationStatus.MATCHED if rule.holds(change) else EvaluationStatus.FILTERED)
        except RuleError as error:
            return Ruling(EvaluationStatus.FAILED, project.safe_message(error))

    return ruling

"""`compare`: judges the same items under several conditions or models, so that labels can score them."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from vedette.backfills import runner
from vedette.backfills.plan import Plan, PlanSummary, open_backfill, plan, queue_versions
from vedette.backfills.request import Request
from vedette.core.errors import UsageError
from vedette.db.project import Project
from vedette.db.tables import backfills
from vedette.evaluators.judge.estimates import total_cost
from vedette.operations.audit_log import Actor

log = logging.getLogger(__name__)
_MOST_CANDIDATES = 10


@dataclass(frozen=True)
class TrialPlan:
    candidates: list[Plan]

    @property
    def paid_calls(self) -> int:
        return sum(each.calls for each in self.candidates if each.settings["model"])

    def describe(self) -> PlanSummary:
        """The items are counted once, and the answers and calls for all candidates together."""
        return replace(
            self.candidates[-1],
            answered=sum(each.answered for each in self.candidates),
            calls=sum(each.calls for each in self.candidates),
            cost_usd=total_cost([each.cost_usd for each in self.candidates]),
            budgets=next((each.budgets for each in self.candidates if each.budgets), []),
        ).describe()


def plan_trial(
    project: Project, watch: str, conditions: Sequence[str], models: Sequence[str], latest: int
) -> TrialPlan:
    """The watch as it is comes first. Each covers the `latest` changes, and every older one that has a label."""
    if len(conditions) + len(models) >= _MOST_CANDIDATES:
        raise UsageError(f"Compare at most {_MOST_CANDIDATES - 1} conditions and models at a time.")
    own = Request(watch, latest=latest, is_trial=True)
    requests = [own, *(replace(own, condition=each) for each in conditions), *(replace(own, model=m) for m in models)]
    plans = (plan(project, request) for request in requests)
    return TrialPlan(list({each.settings["request_digest"]: each for each in plans}.values()))


def start_trial(project: Project, actor: Actor, planned: TrialPlan) -> list[int]:
    """Queues a plan whose estimate the actor has agreed to, and gives the backfill of each candidate."""
    with project.write() as connection:
        ids = [open_backfill(connection, each, project.now(), is_confirmed=True) for each in planned.candidates]
        connection.execute(backfills.update().where(backfills.c.id.in_(ids[1:])).values(baseline_id=ids[0]))
        watch = planned.candidates[0].settings["watch"]
        actor.record(connection, project, f"Started trial {ids[-1]}, of a condition for `{watch}`.")
    for each, backfill_id in zip(planned.candidates, ids, strict=True):
        queue_versions(project, each, backfill_id)
    return ids


def run_trial(
    project: Project,
    backfill_ids: Sequence[int],
    sleep: Callable[[float], object] = time.sleep,
    report: Callable[[str], object] = log.info,
) -> None:
    """Stays with each candidate in turn, until it is finished or waiting would not help."""
    for backfill_id in backfill_ids:
        runner.run(project, backfill_id, sleep=sleep, report=report)

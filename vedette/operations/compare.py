"""`compare`: judges the same items under several conditions or models, so that labels can score them."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from vedette.backfills import runner
from vedette.backfills.plan import Plan, PlanSummary, open_backfill, plan, queue_versions
from vedette.backfills.request import Request
from vedette.backfills.rows import find_backfill
from vedette.core.errors import UsageError
from vedette.db.project import Project
from vedette.db.tables import backfills
from vedette.evaluators.judge.estimates import total_cost
from vedette.operations.access import acting, working_for
from vedette.operations.audit_log import Actor
from vedette.operations.manage.limits import count_reading
from vedette.operations.names import require_known
from vedette.users.views import ROW, View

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
    view = acting(project, actor)
    count_reading(view)  # the local judge costs no money, so nothing else would limit it
    project, planned = view.own, TrialPlan([_as_stored(view, each) for each in planned.candidates])
    with project.write() as connection:
        ids = [open_backfill(connection, each, project.now(), is_confirmed=True) for each in planned.candidates]
        connection.execute(backfills.update().where(backfills.c.id.in_(ids[1:])).values(baseline_id=ids[0]))
        watch = planned.candidates[0].settings["watch"]
        actor.record(
            connection,
            project,
            f"Started trial {view.public(ROW, ids[-1])}, of a condition for `{watch}`.",
            {"trial": ids[-1]},
        )
    for each, backfill_id in zip(planned.candidates, ids, strict=True):
        queue_versions(project, each, backfill_id)
    return ids


def candidates_of(project: Project, backfill_id: int) -> list[int]:
    """A plain backfill has no baseline, and is set beside the live verdicts."""
    with project.database.read() as connection:
        baseline = find_backfill(connection, backfill_id).baseline_id
    return [baseline, backfill_id] if baseline else [backfill_id]


def run_trial(
    project: Project,
    backfill_ids: Sequence[int],
    sleep: Callable[[float], object] = time.sleep,
    report: Callable[[str], object] = log.info,
) -> None:
    """Stays with each candidate in turn, until it is finished or waiting would not help."""
    for backfill_id in backfill_ids:
        with project.database.read() as connection:
            find_backfill(connection, backfill_id)
        runner.run(working_for(project), backfill_id, sleep=sleep, report=report)


def _as_stored(view: View, planned: Plan) -> Plan:
    """A member's plan has their own name for the watch, and their own numbers of versions."""
    if not view.member:
        return planned
    require_known("watch", planned.settings["watch"], view.config.watches)
    skipped = view.skipped({each.object_id for each in planned.versions})
    versions = [each._replace(version=each.version + skipped[each.object_id]) for each in planned.versions]
    settings = planned.settings | {"watch": view.stored(planned.settings["watch"])}
    return replace(planned, settings=settings, versions=versions)

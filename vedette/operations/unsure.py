"""What the judge is unsure of: a person decides it, or has it judged again."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import islice

import sqlalchemy as sa

from vedette.core.domain import WATCH_STAGES, EvaluationStatus
from vedette.core.names import full_name
from vedette.core.text import plural
from vedette.db.activity import Counts
from vedette.db.items import changes_of, verdict_of
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.tables import evaluations
from vedette.engine.runner import drain_stage
from vedette.evaluators.evaluations import AWAITS_PERSON, decide_unsure, retry_unsure
from vedette.evaluators.judge.estimates import Estimate, total_cost
from vedette.evaluators.judge.judges import brief_of, open_judge
from vedette.evaluators.judge.repeats import is_repeat
from vedette.evaluators.wordings import criteria_of
from vedette.feedback.targets import Target
from vedette.ledger.intents import queue_alerts
from vedette.operations.access import acting, working_for
from vedette.operations.audit_log import Actor
from vedette.stops.state import stop_if_satisfied
from vedette.workflows.runs import queue_run

_AT_A_TIME = 1000


@dataclass(frozen=True)
class RetryPlan:
    watches: list[str]  # those that have any
    newest: int  # the last evaluation that it covers, so that nothing is paid for beyond what a person saw
    changes: int
    calls: int  # those that are paid for
    cost_usd: float | None  # None if a model's price is unknown


def settle(
    connection: sa.Connection, project: Project, actor: Actor, target: Target, is_match: bool
) -> EvaluationStatus | None:
    """Makes a person's word the verdict, and gives the new status. None unless the judge was unsure of that version."""
    row = connection.execute(evaluations.select().where(target.rows_of(evaluations), AWAITS_PERSON)).first()
    if row is None or (doubt := verdict_of(row)) is None:
        return None
    config, now = project.config, project.now()
    if not is_match:  # it keeps the judge's words, for an undo
        no = replace(doubt, should_notify=False, confidence=1 - doubt.likelihood)
        return EvaluationStatus.UNMATCHED if decide_unsure(connection, row, no, now, is_repeat=False) else None
    reason = f"{actor.stored_name} says that it matches. The judge was unsure: {doubt.reason}"
    yes = replace(doubt, should_notify=True, confidence=1.0, reason=reason)
    repeats = is_repeat(connection, row, config.watches[row.watch])
    if not decide_unsure(connection, row, yes, now, is_repeat=repeats):
        return None
    if repeats:
        return EvaluationStatus.REPEATED
    stored = changes_of(connection, [row.id])[row.id]
    queue_alerts(
        connection, config, row, stored, yes, criteria_of(connection, project.file, row.condition_version), now
    )
    queue_run(connection, config, row, stored, yes, now)
    stop_if_satisfied(connection, config, row.watch, now)
    return EvaluationStatus.MATCHED


def plan_retry(project: Project, watches: Collection[str]) -> RetryPlan:
    """What it costs to put them to the judge that each watch has now."""
    newest, changes, estimates, concerned = 0, 0, [], []
    with project.database.read() as connection:
        for name in watches:
            ids: list[int] = list(connection.scalars(sa.select(evaluations.c.id).where(_unsure_in([name]))))
            newest, changes = max(newest, *ids, 0), changes + len(ids)
            concerned += [name] if ids else []
            model, brief = project.config.model_of(name), brief_of(project.config, name)
            if ids and model and brief:
                estimates.append(estimate := Estimate(connection, open_judge(model, brief), brief))
                waiting = iter(ids)
                while batch := list(islice(waiting, _AT_A_TIME)):
                    for stored in changes_of(connection, batch).values():
                        estimate.add(stored.change)
        costs = [each.cost_usd(project.now(), is_batch=False) for each in estimates]
    return RetryPlan(concerned, newest, changes, sum(each.calls for each in estimates), total_cost(costs))


def queue_retry(project: Project, actor: Actor, watches: Collection[str], newest: int) -> int:
    """Gives how many were queued. Those that match then alert, like any change."""
    view = acting(project, actor)
    project, watches = view.own, [view.stored(name) for name in watches]
    with project.write() as connection:
        queued = retry_unsure(connection, project.config, _unsure_in(watches) & (evaluations.c.id <= newest))
        actor.record(connection, project, f"To be judged again: {plural(queued, 'unsure change')}.")
    return queued


def judge_now(project: Project, watches: Collection[str]) -> dict[str, Counts]:
    """Takes what is due for these watches as far as their destinations. Gives the judge's counts, by watch."""
    own, member = working_for(project), project.config.member
    watches = [full_name(member, name) for name in watches] if member else watches
    _rules, judgments, _alerts = (drain_stage(own, stage, watches) for stage in WATCH_STAGES)
    return dict(judgments.counts)


def _unsure_in(watches: Collection[str]) -> Condition:
    return AWAITS_PERSON & evaluations.c.watch.in_(watches)

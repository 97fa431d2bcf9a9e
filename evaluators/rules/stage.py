"""The rules stage: drops what a watch's rule excludes, and hands the rest to the judge."""

from collections import Counter
from collections.abc import Collection

import sqlalchemy as sa

from vedette.core import logs
from vedette.core.domain import EvaluationStatus, Stage
from vedette.db.items import changes_of
from vedette.db.leases import RELEASED, Condition, Lease
from vedette.db.project import Project
from vedette.db.tables import Row, evaluations
from vedette.evaluators.rules.settled_cells import settled
from vedette.holds import state as holds
from vedette.queues.log_fields import object_fields
from vedette.queues.worker_pool import Consumer, DrainOptions, DrainResult, WorkerPool
from vedette.stops.watches import stop_by_rule

_BATCH = 500


def ready_for_rules(watches: Collection[str]) -> Condition:
    return (evaluations.c.stage == Stage.RULES) & evaluations.c.watch.in_(watches)


def apply_rules(project: Project, watches: Collection[str], options: DrainOptions) -> DrainResult:
    pool = WorkerPool(project, Stage.RULES, options)
    return pool.run(
        [Consumer(evaluations, lambda _: ready_for_rules(watches), lambda lease: _filter(pool, lease), batch=_BATCH)]
    )


def _filter(pool: WorkerPool, lease: Lease) -> None:
    from vedette.evaluators.rules.rule import Rule, RuleError

    project, now = pool.project, pool.project.now()
    with project.database.read() as connection:
        changes = settled(connection, project.config, changes_of(connection, [row.id for row in lease.rows]))
    watches = {row.watch: project.config.watches[row.watch] for row in lease.rows}
    rules = {name: Rule(watch.where) for name, watch in watches.items() if watch.where}
    stop_rules = {name: Rule(watch.stop.when) for name, watch in watches.items() if watch.stop.when}
    versions = {name: watch.condition_version for name, watch in watches.items()}

    results, outcomes = [], []
    stopping: dict[str, Row] = {}
    counts: Counter[tuple[str, str]] = Counter()
    for row in sorted(lease.rows, key=lambda row: row.id):
        result = {"evaluation_id": row.id, "condition_version": versions[row.watch], **RELEASED}
        result |= {"stage": Stage.RULES, "due_at": None, "decided_at": None, "last_error": None, "hold_id": row.hold_id}
        try:
            if row.watch in stop_rules and stop_rules[row.watch].holds(changes[row.id].change):
                stopping.setdefault(row.watch, row)
            passes = row.watch not in rules or rules[row.watch].holds(changes[row.id].change)
        except RuleError as error:
            result |= {"status": EvaluationStatus.FAILED, "last_error": project.safe_message(error)}
            outcome = "rule_errors"
        else:
            if passes and row.hold_id and holds.is_guarded(project.config, row.watch):
                result |= {"status": EvaluationStatus.HELD, "stage": Stage.JUDGMENTS}
            elif passes:
                result |= {"status": EvaluationStatus.PENDING, "stage": Stage.JUDGMENTS, "due_at": row.due_at}
                result["hold_id"] = None
            else:
                result |= {"status": EvaluationStatus.FILTERED, "decided_at": now}
            outcome = "passed" if passes else "filtered"
        results.append(result)
        counts[row.watch, outcome] += 1
        outcomes.append((row, outcome, result["last_error"]))

    hold_ids = {row.hold_id for row in lease.rows if row.hold_id}
    with project.write() as connection:
        holds.lock_holds(connection, hold_ids)
        lease.fence(connection)
        connection.execute(evaluations.update().where(evaluations.c.id == sa.bindparam("evaluation_id")), results)
        errors = sum(counts[watch, "rule_errors"] for watch in watches)
        lease.count_ends(connection, len(results) - errors)
        lease.count_ends(connection, errors, has_failed=True)
        for hold_id in hold_ids:
            holds.weigh(connection, project.config, hold_id, now)
        for row in stopping.values():
            stop_by_rule(connection, project.config, row, changes[row.id].change.item, now)
    for row, outcome, fault in outcomes if logs.is_on() else ():
        about = object_fields(project.config, changes[row.id].source, changes[row.id].change.item.id)
        logs.event("Rule applied", watch=row.watch, decision="failed" if fault else outcome, error=fault, **about)
    for (watch, outcome), count in counts.items():
        pool.count(watch, **{outcome: count})

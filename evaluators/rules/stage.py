"""The rules stage: drops what a watch's rule excludes, and hands the rest to the judge."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from functools import partial

from vedette.core import logs
from vedette.core.domain import EvaluationStatus, Stage
from vedette.core.names import MEMBERS
from vedette.db.items import changes_of
from vedette.db.leases import Condition, Lease
from vedette.db.project import Project
from vedette.db.queue import Lanes
from vedette.db.tables import Row, evaluations
from vedette.db.turns import by_name
from vedette.evaluators.evaluations import Ruling, record_rulings
from vedette.evaluators.rules.lists import UnreadableList
from vedette.evaluators.rules.rule import Rule, RuleError
from vedette.evaluators.rules.settled_cells import settled
from vedette.holds import state as holds
from vedette.queues.consumers import Consumer
from vedette.queues.log_fields import object_fields
from vedette.queues.worker_pool import DrainOptions, DrainResult, WorkerPool
from vedette.stops.state import stop_by_rule

_BATCH = 500
AT_THE_RULES = evaluations.c.stage == Stage.RULES
_COUNTED_AS = {EvaluationStatus.FAILED: "rule_errors", EvaluationStatus.FILTERED: "filtered"}


def ready_for_rules(watches: Collection[str]) -> Condition:
    return AT_THE_RULES & evaluations.c.watch.in_(watches)


def apply_rules(project: Project, watches: Collection[str], options: DrainOptions) -> DrainResult:
    pool = WorkerPool(project, Stage.RULES, options)
    consumer, named = (
        Consumer(evaluations, lambda _: AT_THE_RULES, partial(_filter, pool), batch=_BATCH),
        by_name(watches),
    )
    consumers = [replace(consumer, lanes=Lanes(evaluations.c.watch, named))] if named else []
    return pool.run([*consumers, *[replace(consumer, of_members=True)] * (MEMBERS in watches)])


def _filter(pool: WorkerPool, lease: Lease) -> None:
    project, now = pool.project, pool.project.now()
    with project.database.read() as connection:
        changes = settled(connection, project.config, changes_of(connection, [row.id for row in lease.rows]))
    watches = {row.watch: project.config.watches[row.watch] for row in lease.rows}
    rules: dict[str, Rule] = {}
    stop_rules: dict[str, Rule] = {}
    waiting: set[str] = set()
    for name, watch in watches.items():
        try:
            rules |= {name: Rule(watch.where, project.config.lists)} if watch.where else {}
            stop_rules |= {name: Rule(watch.stop.when, project.config.lists)} if watch.stop.when else {}
        except UnreadableList:  # the account of health says so
            waiting.add(name)

    rulings: dict[int, Ruling] = {}
    stopping: dict[str, Row] = {}
    rows = sorted((row for row in lease.rows if row.watch not in waiting), key=lambda row: row.id)
    for row in rows:
        try:
            if row.watch in stop_rules and stop_rules[row.watch].holds(changes[row.id].change):
                stopping.setdefault(row.watch, row)
            passes = row.watch not in rules or rules[row.watch].holds(changes[row.id].change)
        except RuleError as error:
            rulings[row.id] = Ruling(EvaluationStatus.FAILED, project.safe_message(error))
        else:
            is_held = row.hold_id and holds.is_guarded(project.config, row.watch)
            onward = EvaluationStatus.HELD if is_held else EvaluationStatus.PENDING
            rulings[row.id] = Ruling(onward if passes else EvaluationStatus.FILTERED)

    hold_ids = {row.hold_id for row in lease.rows if row.hold_id}
    with project.write() as connection:
        holds.lock_holds(connection, hold_ids)
        record_rulings(connection, project.config, lease, rulings, now)
        for hold_id in hold_ids:
            holds.weigh(connection, project.config, hold_id, now, watches)
        for row in stopping.values():
            stop_by_rule(connection, project.config, row, changes[row.id].change.item, now)
    outcomes = {row.id: _COUNTED_AS.get(rulings[row.id].status, "passed") for row in rows}
    for row in rows if logs.is_on() else ():
        outcome, fault = outcomes[row.id], rulings[row.id].error
        about = object_fields(project.config, changes[row.id].source, changes[row.id].change.item.id)
        logs.event("Rule applied", watch=row.watch, decision="failed" if fault else outcome, error=fault, **about)
    for (watch, outcome), count in Counter((row.watch, outcomes[row.id]) for row in rows).items():
        pool.count(watch, **{outcome: count})

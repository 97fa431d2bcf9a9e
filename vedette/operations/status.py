"""What is healthy and what is stuck."""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from typing import TypedDict, cast

import sqlalchemy as sa

from vedette.boards.report import BoardReport, describe_boards, unlisted_board
from vedette.briefings.report import Upcoming, upcoming_editions
from vedette.core.clock import next_slot
from vedette.core.domain import (
    BATCHES,
    OPERATOR,
    UNDECIDED,
    WATCH_STAGES,
    ActionState,
    EvaluationStatus,
    PollStatus,
    Stage,
)
from vedette.core.names import MEMBERS, is_members
from vedette.core.problem import CONFIG, MARTS, Problem
from vedette.db.project import Project
from vedette.db.tables import polls
from vedette.db.tables.operations import alarms
from vedette.db.tallies import CALLS, CHANGES, OBJECTS, SENDS, Count, counts_of
from vedette.evaluators.gate.report import GateReport, describe_gate
from vedette.evaluators.judge.judges import LOCAL_JUDGE_NOTICE, uses_local_judge
from vedette.evaluators.llm.budget_report import BudgetReport, budgets_today
from vedette.health.backlog import Backlog, backlogs
from vedette.health.problems import find_problems
from vedette.health.unsure import unsure_notices
from vedette.mirror.report import Note, absorbed_by_source
from vedette.operations.alerts import chosen_watches
from vedette.polling.alarms import is_open
from vedette.polling.report import PollReport, StopReport, Stops, describe_poll
from vedette.queues.cooldowns import current_cooldowns
from vedette.workflows.report import run_counts, workflows_of


class CountedPoll(PollReport):
    objects: int


class SourceReport(TypedDict):
    objects: int
    stopped: StopReport | None
    polls: list[CountedPoll]
    absorbed: int
    absorbed_notes: list[Note]


class ChangesByStatus(TypedDict):
    pending: int
    held: int
    filtered: int
    unmatched: int
    unsure: int
    matched: int
    repeated: int
    skipped: int
    failed: int
    refused: int


class WatchReport(ChangesByStatus):
    owner: str | None
    judge: str
    changes: int
    unjudged: int
    partly_read: int
    calls: int
    calls_of_unknown_cost: int
    cost_usd: float | None
    stopped: StopReport | None
    gate: GateReport | None
    backlog: Backlog


class Status(TypedDict):
    ok: bool
    problems: list[Problem]
    sources: dict[str, SourceReport]
    watches: dict[str, WatchReport]
    destinations: dict[str, dict[str, int]]  # the number of sends in each state
    workflows: dict[str, dict[str, int]]
    boards: dict[str, BoardReport]
    briefings: dict[str, Upcoming]
    budgets: list[BudgetReport]
    resting: dict[str, datetime]  # when each cooldown ends
    parked: dict[str, list[str]]
    notices: list[str]
    is_draft: bool


def status(project: Project, owner: str | None = None) -> Status:
    config = project.config
    watches = chosen_watches(config, None, owner)
    sources = [s for s in config.sources if owner is None or any(s in config.watches[w].source for w in watches)]
    destinations = [
        d for d in config.destinations if owner is None or any(d in config.watches[w].notify for w in watches)
    ]
    workflows = workflows_of(project, watches) if owner else list(config.workflows)
    briefings = [name for name in config.briefings if owner is None or set(config.watches_in(name)) & set(watches)]
    boards = [] if owner else list(config.boards)
    shown: dict[str, Collection[str]] = {
        **{stage: watches if stage in WATCH_STAGES else config.names_in(stage) for stage in Stage},
        MARTS: [MARTS],
        CONFIG: [project.file.path.name, *project.file.unusable],
        Stage.BOARDS: boards,
        Stage.BRIEFINGS: briefings,
        Stage.MIRROR: sources,
        Stage.WORKFLOWS: workflows,
        Stage.NOTICES: [OPERATOR],
        Stage.BACKFILLS: [BATCHES],
    }
    problems = [
        each
        for each in find_problems(project)
        if each.name in shown[each.stage] or (each.name == MEMBERS and not owner)
    ]
    with project.database.read() as connection:
        stops, absorbed = Stops(connection), absorbed_by_source(connection)
        polled, sends = _polls(connection, stops, project.now()), counts_of(connection, SENDS)
        changes, calls = counts_of(connection, CHANGES), counts_of(connection, CALLS)
        waiting, runs = backlogs(connection, project), run_counts(connection, project)
        listed, upcoming = describe_boards(connection), upcoming_editions(connection)
        budgets, cooldowns = budgets_today(connection, project, watches), current_cooldowns(connection, project.now())
        gates = {name: describe_gate(connection, config, name) for name in watches}
        doubts = unsure_notices(connection, watches)
    stored: dict[str, Collection[str]] = {
        "sources": polled,
        "watches": changes,
        "destinations": sends,
        "workflows": runs,
        "boards": listed,
        "briefings": upcoming,
    }

    def source(name: str) -> SourceReport:
        own = polled.get(name, [])
        return {
            "objects": sum(poll["objects"] for poll in own),
            "stopped": stops.of(source=name) if name in polled else None,
            "polls": own,
            "absorbed": absorbed[name].count,
            "absorbed_notes": absorbed[name].notes,
        }

    def watch(name: str) -> WatchReport:
        model, own, paid = config.model_of(name), changes.get(name, {}), calls.get(name, {})
        by_status = _totals(own, EvaluationStatus)
        return {
            "owner": config.watches[name].owner,
            "judge": (model.name if model else "local") if config.watches[name].condition else "rules alone",
            "changes": sum(by_status.values()),
            **cast(ChangesByStatus, by_status),
            "unjudged": sum(by_status[status] for status in UNDECIDED),
            "partly_read": round(sum(count.amount for count in own.values())),
            "calls": sum(count.total for count in paid.values()),
            "calls_of_unknown_cost": paid.get("unpriced", Count()).total,
            "cost_usd": round(paid["priced"].amount, 10) if "priced" in paid else None if paid else 0,
            "stopped": stops.of(watch=name),
            "gate": gates[name],
            "backlog": waiting.get(name, Backlog()),
        }

    return {
        "ok": not problems,
        "problems": problems,
        "sources": {name: source(name) for name in sources},
        "watches": {name: watch(name) for name in watches},
        "destinations": {name: _totals(sends.get(name, {}), ActionState) for name in destinations},
        "workflows": {name: runs[name] for name in workflows},
        "boards": {name: listed.get(name, unlisted_board()) for name in boards},
        "briefings": {
            name: upcoming.get(name)
            or {"next_at": next_slot(config.briefings[name].cron, config.timezone, project.now())}
            for name in briefings
        },
        "budgets": budgets,
        "resting": cooldowns,
        "parked": {
            section: sorted(name for name in stored[section] if not is_members(name) and name not in entries)
            for section, entries in config.named_sections().items()
        },
        "notices": [LOCAL_JUDGE_NOTICE] * uses_local_judge(config) + doubts,
        "is_draft": project.is_draft,
    }


def _totals(counts: dict[str, Count], parts: type[StrEnum]) -> dict[str, int]:
    return {part.value: counts.get(part, Count()).total for part in parts}


def _polls(connection: sa.Connection, stops: Stops, now: datetime) -> dict[str, list[CountedPoll]]:
    """By source. One whose polls are all parked has none."""
    counts = counts_of(connection, OBJECTS)
    raised = {row.poll_id: [row.message] for row in connection.execute(alarms.select().where(is_open(now)))}
    found: dict[str, list[CountedPoll]] = {}
    for poll in connection.execute(polls.select().order_by(polls.c.id)):
        own = found.setdefault(poll.source, [])
        if poll.status != PollStatus.PARKED:
            described, present = describe_poll(poll, stops), counts.get(poll.source, {}).get(poll.scope, Count())
            warnings = list(dict.fromkeys([*described["warnings"], *raised.get(poll.id, [])]))
            own.append({**described, "warnings": warnings, "objects": present.total})
    return found

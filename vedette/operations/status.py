"""What is healthy and what is stuck."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import asdict
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.boards.report import describe_boards, unlisted_board
from vedette.briefings.report import upcoming_editions
from vedette.core.clock import next_slot
from vedette.core.domain import BATCHES, OPERATOR, UNDECIDED, ActionState, EvaluationStatus, PollStatus, Stage
from vedette.core.problem import CONFIG, MARTS
from vedette.db.project import Project
from vedette.db.tables import polls
from vedette.db.tables.operations import alarms
from vedette.db.tallies import CALLS, CHANGES, OBJECTS, SENDS, Count, counts_of
from vedette.evaluators.gate.report import describe_gate
from vedette.evaluators.judge.judges import LOCAL_JUDGE_NOTICE, uses_local_judge
from vedette.evaluators.llm.budget_report import budgets_today
from vedette.health.backlog import Backlog, backlogs
from vedette.health.problems import find_problems
from vedette.mirror.report import Absorptions, absorbed_by_source
from vedette.polling.alarms import is_open
from vedette.polling.report import Stops, describe_poll
from vedette.queues.cooldowns import current_cooldowns
from vedette.workflows.report import run_counts, workflows_of

Report = dict[str, Any]


def status(project: Project, owner: str | None = None) -> Report:
    config = project.config
    watches = [name for name, watch in config.watches.items() if owner in (None, watch.owner)]
    sources = [s for s in config.sources if owner is None or any(s in config.watches[w].source for w in watches)]
    destinations = [
        d for d in config.destinations if owner is None or any(d in config.watches[w].notify for w in watches)
    ]
    workflows = workflows_of(project, watches) if owner else list(config.workflows)
    briefings = [name for name in config.briefings if owner is None or set(config.watches_in(name)) & set(watches)]
    boards = [] if owner else list(config.boards)
    shown: dict[str, list[str]] = {
        MARTS: [MARTS],
        CONFIG: [project.file.path.name],
        Stage.BOARDS: boards,
        Stage.BRIEFINGS: briefings,
        Stage.MIRROR: sources,
        Stage.WORKFLOWS: workflows,
        Stage.NOTICES: [OPERATOR],
        Stage.BACKFILLS: [BATCHES],
    }
    problems = [each for each in find_problems(project) if each.name in shown.get(each.stage, watches)]
    with project.database.read() as connection:
        stops = Stops(connection)
        stored = {
            "sources": _sources(connection, stops, project.now()),
            "watches": _watches(connection, config.watches),
            "destinations": _totals(counts_of(connection, SENDS)),
            "workflows": run_counts(connection, project),
            "boards": describe_boards(connection),
            "briefings": upcoming_editions(connection),
        }
        budgets = budgets_today(connection, project, watches)
        gates = {name: describe_gate(connection, config, name) for name in watches}
        waiting, absorbed = backlogs(connection, project), absorbed_by_source(connection)
        resting = current_cooldowns(connection, project.now())
    return {
        "ok": not problems,
        "problems": [asdict(problem) for problem in problems],
        "sources": {
            name: stored["sources"].get(name, {"objects": 0, "stopped": None, "polls": []}) | _absorbed(absorbed[name])
            for name in sources
        },
        "watches": {
            name: _watch_summary(project, name, stored["watches"].get(name, {}))
            | {"stopped": stops.of(watch=name), "gate": gates[name], "backlog": asdict(waiting.get(name, Backlog()))}
            for name in watches
        },
        "destinations": {
            name: {state.value: stored["destinations"].get(name, {}).get(state, 0) for state in ActionState}
            for name in destinations
        },
        "workflows": {name: stored["workflows"][name] for name in workflows},
        "boards": {name: stored["boards"].get(name, unlisted_board()) for name in boards},
        "briefings": {
            name: stored["briefings"].get(name)
            or {"next_at": next_slot(config.briefings[name].cron, config.timezone, project.now())}
            for name in briefings
        },
        "budgets": budgets,
        "resting": resting,
        "parked": {
            section: sorted(stored[section].keys() - entries.keys())
            for section, entries in config.named_sections().items()
        },
        "notices": [LOCAL_JUDGE_NOTICE] if uses_local_judge(config) else [],
    }


def _absorbed(found: Absorptions) -> Report:
    return {"absorbed": found.count, "absorbed_notes": [asdict(note) for note in found.notes]}


def _totals(counts: dict[str, dict[str, Count]]) -> dict[str, Report]:
    return {name: {part: count.total for part, count in parts.items()} for name, parts in counts.items()}


def _sources(connection: sa.Connection, stops: Stops, now: datetime) -> dict[str, Report]:
    counts = _totals(counts_of(connection, OBJECTS))
    raised = {row.poll_id: [row.message] for row in connection.execute(alarms.select().where(is_open(now)))}
    sources: dict[str, Report] = {}
    for poll in connection.execute(polls.select().order_by(polls.c.id)):
        source = sources.setdefault(poll.source, {"objects": 0, "stopped": stops.of(source=poll.source), "polls": []})
        if poll.status == PollStatus.PARKED:
            continue
        present = counts.get(poll.source, {}).get(poll.scope, 0)
        source["objects"] += present
        described = describe_poll(poll, stops)
        warnings = list(dict.fromkeys([*described["warnings"], *raised.get(poll.id, [])]))
        source["polls"].append(described | {"objects": present, "warnings": warnings})
    return sources


def _watches(connection: sa.Connection, configured: Collection[str]) -> dict[str, Report]:
    changes = counts_of(connection, CHANGES)
    watches = defaultdict(dict, _totals(changes))
    for name, by_status in changes.items():
        watches[name]["partly_read"] = round(sum(count.amount for count in by_status.values()))
    for name, calls in counts_of(connection, CALLS).items():
        if name not in changes and name not in configured:
            continue  # the `check` of a draft asked under this name
        watches[name] |= {
            "calls": sum(count.total for count in calls.values()),
            "calls_of_unknown_cost": calls.get("unpriced", Count()).total,
            "cost_usd": round(calls["priced"].amount, 10) if "priced" in calls else None,
        }
    return watches


def _watch_summary(project: Project, name: str, stored: Report) -> Report:
    watch, model = project.config.watches[name], project.config.model_of(name)
    by_status = {status.value: stored.get(status, 0) for status in EvaluationStatus}
    return {
        "owner": watch.owner,
        "judge": (model.name if model else "local") if watch.condition else "rules alone",
        "changes": sum(by_status.values()),
        **by_status,
        "unjudged": sum(by_status[status] for status in UNDECIDED),
        **{what: stored.get(what, 0) for what in ("partly_read", "calls", "calls_of_unknown_cost", "cost_usd")},
    }

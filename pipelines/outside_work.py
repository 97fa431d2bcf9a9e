"""Tells Dagster what happened outside its runs: work that other processes did, and problems that came or went."""

from collections.abc import Collection

import dagster as dg

from vedette.assets.events import AssetEvent, Done, changed, check_evaluation, observations, updates
from vedette.assets.keys import Names
from vedette.assets.metadata import check_key, failures
from vedette.core.domain import Stage
from vedette.core.problem import Problem
from vedette.core.text import digest
from vedette.db import activity
from vedette.db.project import Project
from vedette.engine.due import work_in_hand
from vedette.engine.stages import Task
from vedette.health.problems import find_problems
from vedette.pipelines.cursor import Cursor
from vedette.pipelines.parents import Graph
from vedette.pipelines.unreported import awaited_tasks, is_at_work, is_in_a_run, pulse, unreported


def outside_events(
    instance: dg.DagsterInstance, project: Project, names: Names, graph: Graph, cursor: Cursor, *, is_running: bool
) -> list[AssetEvent]:
    """It moves the cursor, by which Dagster's storage is read only when something has changed."""
    done, problems = _outside_work(project), find_problems(project)
    missed = _missed(instance, project, names, graph, cursor, is_quiet=not changed(done))
    latest_runs = [(run.run_id, run.status.value) for run in instance.get_runs(limit=1)]
    health = digest([[(each.stage, each.name, each.kind, each.part) for each in problems], latest_runs, is_running])
    if not done and not missed and health == cursor.health:
        return []
    cursor.health = health
    updated = updates(instance, project, names, done, anyway=missed)
    return [
        *_checks(instance, project, names, problems, updated, is_running),
        *observations(project, names, done, updated),
        *(update.as_event("Done outside Dagster's runs.") for update in updated.values()),
    ]


def _outside_work(project: Project) -> Done:
    with project.database.read() as connection:
        if not activity.is_missing_from_dagster(connection):
            return {}
    with project.write() as connection:
        return activity.take_for_dagster(connection)


def _missed(
    instance: dg.DagsterInstance, project: Project, names: Names, graph: Graph, cursor: Cursor, *, is_quiet: bool
) -> list[Task]:
    """Once nothing has changed for a tick, so that whoever did the work can report it first, with its counts."""
    awaited = awaited_tasks(project, names, graph)
    before, cursor.pulse = cursor.pulse, pulse(project, awaited)
    if cursor.pulse != before or not is_quiet:
        cursor.is_reported = False
    elif not cursor.is_reported:
        behind, in_hand = unreported(instance, project, names, awaited), work_in_hand(project)
        missed = [task for task in behind if task not in in_hand and not is_in_a_run(instance, names.stage(*task))]
        cursor.is_reported = missed == behind
        return missed
    return []


def _checks(
    instance: dg.DagsterInstance,
    project: Project,
    names: Names,
    problems: list[Problem],
    materialised: Collection[Task],
    is_running: bool,
) -> list[dg.AssetCheckEvaluation]:
    keys = {(stage, name): check_key(names, stage, name) for stage in Stage for name in project.names_in(stage)}
    latest = instance.event_log_storage.get_latest_asset_check_execution_by_key(list(keys.values()))
    checks = []
    for place, key in keys.items():
        messages = [problem.message for problem in failures(problems, *place)]
        if (shown := latest.get(key)) is None:
            is_out_of_date = bool(messages)
        elif not isinstance(shown.evaluation, dg.AssetCheckEvaluation):  # it is planned, and its run may have ended
            is_out_of_date = not (is_running or is_at_work(instance, shown.run_id, unless_of=names.watch_job))
        else:
            said = shown.evaluation.metadata.get("problems")
            is_out_of_date = (said.value if said else "") != "\n".join(messages)
        # Dagster pairs a check with a materialisation by their run, and all events outside runs count as one.
        if is_out_of_date or (place in materialised and (shown is None or shown.run_id)):
            checks.append(check_evaluation(names, place, messages))
    return checks

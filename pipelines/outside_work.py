"""Tells Dagster what happened outside its runs: work that other processes did, and problems that came or went."""

import dagster as dg

from vedette.assets.events import AssetEvent, Done, changed, check_evaluation, materialisations, observations
from vedette.assets.metadata import check_key, failures
from vedette.core.domain import Stage
from vedette.core.problem import Problem
from vedette.core.text import digest
from vedette.db import activity
from vedette.db.project import Project
from vedette.engine.stages import Task
from vedette.health.problems import find_problems


def outside_events(
    instance: dg.DagsterInstance, project: Project, cursor: str | None, *, is_running: bool
) -> tuple[list[AssetEvent], str]:
    """With the cursor for the next call, by which Dagster's checks are read only when something has moved."""
    done, problems = _outside_work(project), find_problems(project)
    latest_runs = [(run.run_id, run.status.value) for run in instance.get_runs(limit=1)]
    state = digest([[(each.stage, each.name, each.kind, each.part) for each in problems], latest_runs, is_running])
    if not done and state == cursor:
        return [], state
    checks = _checks(instance, project, problems, set(changed(done)), is_running)
    return [*checks, *observations(done), *materialisations(project, done, "Done outside Dagster's runs.")], state


def _outside_work(project: Project) -> Done:
    with project.database.read() as connection:
        if not activity.is_missing_from_dagster(connection):
            return {}
    with project.write() as connection:
        return activity.take_for_dagster(connection)


def _checks(
    instance: dg.DagsterInstance,
    project: Project,
    problems: list[Problem],
    materialised: set[Task],
    is_running: bool,
) -> list[dg.AssetCheckEvaluation]:
    keys = {(stage, name): check_key(stage, name) for stage in Stage for name in project.config.names_in(stage)}
    latest = instance.event_log_storage.get_latest_asset_check_execution_by_key(list(keys.values()))
    checks = []
    for place, key in keys.items():
        messages = [problem.message for problem in failures(problems, *place)]
        if (shown := latest.get(key)) is None:
            is_out_of_date = bool(messages)
        elif not isinstance(shown.evaluation, dg.AssetCheckEvaluation):  # it is planned, and its run may have ended
            is_out_of_date = not is_running
        else:
            said = shown.evaluation.metadata.get("problems")
            is_out_of_date = (said.value if said else "") != "\n".join(messages)
        # Dagster pairs a check with a materialisation by their run, and all events outside runs count as one.
        if is_out_of_date or (place in materialised and (shown is None or shown.run_id)):
            checks.append(check_evaluation(place, messages))
    return checks

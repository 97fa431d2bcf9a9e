"""Finds the assets that Dagster shows at an old data version, though no work is left to report.

A run may have been killed after its commit, or a person may have decided a verdict or imported history.
"""

from collections.abc import Collection
from datetime import timedelta

import dagster as dg
import sqlalchemy as sa

from vedette.assets.keys import Names
from vedette.assets.versions import STORED_STAGES, shown_versions, stored
from vedette.core.domain import UNDECIDED, Stage
from vedette.core.text import digest
from vedette.db import activity
from vedette.db.project import Project
from vedette.db.tables import object_versions, polls
from vedette.db.tallies import CHANGES, SENDS, counts_of
from vedette.engine.stages import Task
from vedette.pipelines.parents import Graph
from vedette.pipelines.runs import age

_LONGEST_RUN = timedelta(hours=1)  # one that died says that it is running for ever


def pulse(project: Project, awaited: Collection[Task]) -> str:
    """A quick look. It differs whenever a data version may."""
    with project.database.read() as connection:
        newest = connection.scalar(sa.select(sa.func.max(object_versions.c.id)))
        tallies = [
            {name: {part: count.total for part, count in parts.items()} for name, parts in counts.items()}
            for counts in (counts_of(connection, CHANGES), counts_of(connection, SENDS))
        ]
        return digest([newest, tallies, len(activity.missing_from_marts(connection)), sorted(awaited)])


def awaited_tasks(project: Project, names: Names, graph: Graph) -> list[Task]:
    """Those that an asset of the user's reads, and whose result is there even if it is empty.

    They materialise once in any case, since `eager()` starts nothing that has a parent which never did.
    """

    def is_awaited(key: dg.AssetKey) -> bool:
        return graph.has(key) and not all(map(names.owns, graph.get(key).child_keys))

    def is_complete(stage: Stage, name: str) -> bool:
        sources = [name] if stage == Stage.MIRROR else project.config.watches[name].source
        polled = (sa.exists().where(polls.c.source == each, polls.c.last_success_at.is_not(None)) for each in sources)
        with project.database.read() as connection:
            statuses = {} if stage == Stage.MIRROR else counts_of(connection, CHANGES, name).get(name, {})
            return statuses.keys().isdisjoint(UNDECIDED) and all(connection.execute(sa.select(*polled)).one())

    return [task for task in _tasks(project) if is_awaited(names.stage(*task)) and is_complete(*task)]


def unreported(instance: dg.DagsterInstance, project: Project, names: Names, awaited: Collection[Task]) -> list[Task]:
    keys = {task: names.stage(*task) for task in _tasks(project)}
    shown = shown_versions(instance, list(keys.values()))
    with project.database.read() as connection:
        held = stored(connection, keys)
    return [
        task
        for task, key in keys.items()
        if (held[task].version != shown[key] if key in shown else held[task].rows or task in awaited)
    ]


def is_in_a_run(instance: dg.DagsterInstance, key: dg.AssetKey) -> bool:
    planned = instance.get_latest_planned_materialization_info(key)
    return planned is not None and is_at_work(instance, planned.run_id)


def is_at_work(instance: dg.DagsterInstance, run_id: str, *, unless_of: str | None = None) -> bool:
    run = instance.get_run_record_by_id(run_id)
    if run is None or run.dagster_run.job_name == unless_of:
        return False
    return not run.dagster_run.is_finished and age(run) < _LONGEST_RUN


def _tasks(project: Project) -> list[Task]:
    return [(stage, name) for stage in STORED_STAGES for name in project.config.names_in(stage)]

"""How work is told to Dagster: an asset materialises if its data version changed, and is otherwise only observed."""

import uuid
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import dagster as dg

from vedette.assets.keys import Names
from vedette.assets.metadata import check_key, check_metadata, stage_metadata
from vedette.assets.versions import shown_versions, stored, version_tags
from vedette.core.domain import Stage
from vedette.core.names import MEMBERS
from vedette.db.activity import Counts
from vedette.db.project import Project
from vedette.engine.stages import Task

Done = Mapping[Task, Counts]
AssetEvent = dg.AssetMaterialization | dg.AssetObservation | dg.AssetCheckEvaluation
# These count effort, and any other counts a change.
_LOOKS = {"polls", "checked", "events", "listings", "skipped_rows", "held_back"}
_TRIES = {"failed_polls", "unjudged", "to_retry", "outages", "calls", "calls_of_unknown_cost", "cost_usd"}


@dataclass(frozen=True)
class Update:
    key: dg.AssetKey
    version: str
    metadata: dict[str, Any]

    def as_result(self) -> dg.MaterializeResult[None]:
        version = dg.DataVersion(self.version)
        return dg.MaterializeResult(asset_key=self.key, metadata=self.metadata, data_version=version)

    def as_event(self, description: str | None = None) -> dg.AssetMaterialization:
        return dg.AssetMaterialization(self.key, description, self.metadata, tags=version_tags(self.version))


def changed(done: Done) -> list[Task]:
    return [task for task, counts in done.items() if any(counts[what] for what in counts.keys() - _LOOKS - _TRIES)]


def updates(
    instance: dg.DagsterInstance, project: Project, names: Names, done: Done, anyway: Collection[Task] = ()
) -> dict[Task, Update]:
    """For the assets that this work changed, and for those that materialise `anyway`."""
    worked = {task for task in changed(done) if task[1] in project.names_in(task[0])}
    # A match that goes to no destination is an alert at once.
    worked |= {(Stage.ALERTS, name) for stage, name in worked if stage == Stage.JUDGMENTS}
    # Parents first, or Dagster would take their children for out of date.
    tasks = sorted({*worked, *anyway}, key=lambda task: (list(Stage).index(task[0]), task[1]))
    keys = {task: names.stage(*task) for task in tasks}
    if not keys:
        return {}
    shown = shown_versions(instance, list(keys.values()))
    with project.database.read() as connection:
        held = stored(connection, [task for task in keys if task[1] != MEMBERS])
    versions = {}
    for task, key in keys.items():
        if task in held:
            version = held[task].version
            is_news = version != shown[key] if key in shown else held[task].rows > 0
        else:
            is_news = task in worked
            version = shown[key] if key in shown and not is_news else uuid.uuid4().hex[:16]
        if is_news or task in anyway:
            versions[task] = version
    metadata = stage_metadata(project, {task: done.get(task, {}) for task in versions})
    for task in versions.keys() & held.keys():
        metadata[task]["dagster/row_count"] = held[task].rows
    return {task: Update(keys[task], version, metadata[task]) for task, version in versions.items()}


def observations(project: Project, names: Names, done: Done, updated: Collection[Task]) -> list[dg.AssetObservation]:
    """Each source that was polled, and each other asset whose work changed nothing."""
    observed = []
    for (stage, name), counts in done.items():
        source = project.config.sources.get(name) if stage == Stage.MIRROR else None
        if source and not source.asset:
            if counts.get("polls"):
                observed.append(dg.AssetObservation(names.source(name), metadata={"polls": int(counts["polls"])}))
        elif counts and (stage, name) not in updated:
            observed.append(dg.AssetObservation(names.stage(stage, name), metadata=dict(counts)))
    return observed


def check_evaluation(names: Names, task: Task, messages: Sequence[str]) -> dg.AssetCheckEvaluation:
    key = check_key(names, *task)
    return dg.AssetCheckEvaluation(key.asset_key, key.name, passed=not messages, metadata=check_metadata(messages))

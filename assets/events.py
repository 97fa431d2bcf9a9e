"""How work is told to Dagster: an asset materialises if it changed, and is otherwise only observed."""

from collections.abc import Mapping, Sequence

import dagster as dg

from vedette.assets.keys import source_key, stage_key
from vedette.assets.metadata import check_key, check_metadata, stage_metadata
from vedette.core.domain import Stage
from vedette.db.activity import Counts
from vedette.db.project import Project
from vedette.engine.stages import Task

Done = Mapping[Task, Counts]
AssetEvent = dg.AssetMaterialization | dg.AssetObservation | dg.AssetCheckEvaluation
# These count effort, and any other counts a change.
_LOOKS = {"polls", "checked", "events", "listings", "skipped_rows", "held_back"}
_TRIES = {"failed_polls", "unjudged", "to_retry", "outages", "calls", "calls_of_unknown_cost", "cost_usd"}


def changed(done: Done) -> list[Task]:
    return [task for task, counts in done.items() if any(counts[what] for what in counts.keys() - _LOOKS - _TRIES)]


def observations(done: Done) -> list[dg.AssetObservation]:
    """Each source that was polled, and each other asset whose work changed nothing."""
    unchanged = done.keys() - changed(done)
    return [
        dg.AssetObservation(source_key(name), metadata={"polls": int(counts["polls"])})
        if stage == Stage.MIRROR
        else dg.AssetObservation(stage_key(stage, name), metadata=dict(counts))
        for (stage, name), counts in done.items()
        if (counts.get("polls") if stage == Stage.MIRROR else counts and (stage, name) in unchanged)
    ]


def materialisations(project: Project, done: Done, description: str | None = None) -> list[dg.AssetMaterialization]:
    metadata = stage_metadata(project, {task: done[task] for task in changed(done)})
    return [dg.AssetMaterialization(stage_key(*task), description, each) for task, each in metadata.items()]


def check_evaluation(task: Task, messages: Sequence[str]) -> dg.AssetCheckEvaluation:
    key = check_key(*task)
    return dg.AssetCheckEvaluation(key.asset_key, key.name, passed=not messages, metadata=check_metadata(messages))

"""A source's `asset:`. The source is polled when that materialises, and a key that Dagster lacks is reported."""

import difflib
import os
from collections.abc import Iterable, Mapping, Set
from typing import Any

import dagster as dg
from dagster._core.definitions.assets.definition.asset_spec import SYSTEM_METADATA_KEY_AUTO_CREATED_STUB_ASSET as STUB
from dagster._core.definitions.assets.graph.base_asset_graph import BaseAssetGraph

from vedette.assets.keys import Names
from vedette.config.schema import Config
from vedette.core.domain import Stage
from vedette.db.project import Project
from vedette.engine.due import work_in_hand
from vedette.polling.alarms import alarm_about_source, withdraw_alarm
from vedette.polling.schedule import make_due

Graph = BaseAssetGraph[Any]


def parents_in(config: Config) -> dict[str, dg.AssetKey]:
    return {name: dg.AssetKey(source.asset) for name, source in config.sources.items() if source.asset}


def poll_after_parents(
    instance: dg.DagsterInstance, project: Project, names: Names, served: Mapping[str, int]
) -> dict[str, int]:
    """Gives the new `served`: for each source, the latest materialisation that a poll has followed or will."""
    parents, now_served, due = parents_in(project.config), {}, []
    records = instance.get_asset_records(list(parents.values())) if parents else []
    latest = {record.asset_entry.asset_key: record.asset_entry.last_materialization_record for record in records}
    for source, key in parents.items():
        now_served[source] = served.get(source, 0)
        if (event := latest.get(key)) is None or event.storage_id == now_served[source]:
            continue
        run = _run_with(instance, names.stage(Stage.MIRROR, source), event.run_id)
        # A poll that is out may have read the source as it was before, and could not be made due again.
        if (Stage.MIRROR, source) in work_in_hand(project, [Stage.MIRROR]) or (run and not run.is_finished):
            continue
        now_served[source] = event.storage_id
        if not (run and run.is_success):
            due.append(source)
    if due:
        with project.write() as connection:
            make_due(connection, due, project.now())
    return now_served


def _run_with(instance: dg.DagsterInstance, mirror: dg.AssetKey, run_id: str) -> dg.DagsterRun | None:
    """That run, if it polls the source itself."""
    planned = instance.get_latest_planned_materialization_info(mirror)
    return instance.get_run_by_id(run_id) if planned and planned.run_id == run_id else None


def report_unknown_parents(
    instance: dg.DagsterInstance, project: Project, graph: Graph, told: Mapping[str, str]
) -> dict[str, str]:
    """Gives the new `told`. An asset of another code location is known from its first run on."""
    unknown = _unknown(parents_in(project.config), graph)
    messages = {name: _message(name, key, graph) for name, key in unknown.items() if not instance.has_asset_key(key)}
    if messages != told:
        with project.write() as connection:
            for _, message in told.items() - messages.items():
                withdraw_alarm(connection, message)
            for name, message in messages.items() - told.items():
                alarm_about_source(connection, name, message, project.now())
    return messages


class CheckedSelection(dg.AssetSelection):
    """A job's selection is the one part of a project that sees the whole code location's graph as it loads.

    It fails only `dg check defs`. Every run loads the location, so a typo in the config would stop the user's own too.
    """

    def __init__(self, assets: Iterable[dg.AssetsDefinition], parents: Mapping[str, dg.AssetKey]) -> None:
        self._keys = {key for each in assets for key in each.keys}
        self._parents = parents

    def resolve_inner(self, asset_graph: Graph, allow_missing: bool) -> Set[dg.AssetKey]:
        if os.environ.get("DAGSTER_IS_DEFS_VALIDATION_CLI") and (unknown := _unknown(self._parents, asset_graph)):
            raise dg.DagsterInvalidDefinitionError("\n".join(_message(*each, asset_graph) for each in unknown.items()))
        return self._keys


def _unknown(parents: Mapping[str, dg.AssetKey], graph: Graph) -> dict[str, dg.AssetKey]:
    return {name: key for name, key in parents.items() if not graph.has(key) or graph.get(key).metadata.get(STUB)}


def _message(source: str, key: dg.AssetKey, graph: Graph) -> str:
    known = [node.key.to_user_string() for node in graph.asset_nodes if not node.metadata.get(STUB)]
    wrong = key.to_user_string()
    close = [each for each in known if each.endswith(f"/{wrong}")] or difflib.get_close_matches(wrong, known, n=1)
    remedy = f"Did you mean `{close[0]}`?" if close else "`dg list defs` shows the keys."
    return (
        f"sources.{source}.asset: Dagster has no asset `{wrong}`. {remedy} "
        f"If it is in another code location, declare it in this one as `dg.AssetSpec({list(key.path)})`."
    )

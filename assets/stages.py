"""An asset for each source's mirror, and for each watch's rules, judgments and alerts.

A stage is one step whatever the number of names, so a run has few steps.
"""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from pathlib import Path

import dagster as dg

from vedette.assets.keys import GROUP, WATCH_JOB, is_of_marts, is_of_stage, source_key, stage_key
from vedette.assets.metadata import check_key, check_metadata, failures, stage_metadata
from vedette.assets.project import open_current
from vedette.config.load import ConfigFile
from vedette.core.domain import WATCH_STAGES, Stage
from vedette.core.errors import ConfigSuperseded
from vedette.engine.completion import finish_stage, left_undone
from vedette.engine.runner import drain_stage
from vedette.engine.stages import STAGES
from vedette.health.problems import find_problems
from vedette.queues.worker_pool import DrainOptions

Result = dg.MaterializeResult[None] | dg.AssetCheckResult
_BUDGET = timedelta(seconds=30)
_AUTOMATION_TAGS = {"dagster/sensor_name", "dagster/schedule_name"}


def source_assets(file: ConfigFile) -> list[dg.AssetSpec]:
    return [
        dg.AssetSpec(
            source_key(name),
            description=source.title or f"The {source.type} source {name}.",
            group_name=GROUP,
            kinds={source.icon or source.type},
        )
        for name, source in file.config.sources.items()
    ]


def stage_assets(file: ConfigFile) -> list[dg.AssetsDefinition]:
    staged = {stage: {name: _spec(file, stage, name) for name in file.config.names_in(stage)} for stage in STAGES}
    return [_stage_asset(file.path, stage, specs) for stage, specs in staged.items() if specs]


def _spec(file: ConfigFile, stage: Stage, name: str) -> dg.AssetSpec:
    config, spec = file.config, STAGES[stage]
    upstream = [stage_key(*each) for each in spec.upstream(config, name)]
    owner = config.watches[name].owner if stage in WATCH_STAGES else None
    return dg.AssetSpec(
        stage_key(stage, name),
        deps=[source_key(name)] if stage == Stage.MIRROR else upstream,
        description=file.secrets.redact(spec.describe(config, name)),
        group_name=GROUP,
        kinds=set(spec.icons),
        metadata={"owner": owner} if owner else None,
    )


def _stage_asset(config_path: Path, stage: Stage, specs: dict[str, dg.AssetSpec]) -> dg.AssetsDefinition:
    @dg.multi_asset(
        name=f"vedette_{stage}",
        specs=list(specs.values()),
        # A failure is a failed check and not a failed asset, which would skip Vedette's own later stages.
        check_specs=[dg.AssetCheckSpec(check_key(stage, name).name, asset=spec.key) for name, spec in specs.items()],
        can_subset=True,
    )
    def drain(context: dg.AssetExecutionContext) -> Iterator[Result]:
        selected = [name for name, spec in specs.items() if spec.key in context.selected_asset_keys]
        checked = [name for name in specs if check_key(stage, name) in context.selected_asset_check_keys]
        try:
            results, undone = _work(context, config_path, stage, selected)
        except ConfigSuperseded:
            results, undone = _work(context, config_path, stage, selected)
        with open_current(config_path) as project:
            problems = find_problems(project)
        yield from results
        for name in checked:
            messages = undone.get(name) or [problem.message for problem in failures(problems, stage, name)]
            key = check_key(stage, name)
            yield dg.AssetCheckResult(
                passed=not messages, asset_key=key.asset_key, check_name=key.name, metadata=check_metadata(messages)
            )
        if undone:
            causes = dict.fromkeys(cause for each in undone.values() for cause in each)
            said = f"The work of {', '.join(undone)} is not finished, so what is downstream does not run."
            raise dg.Failure(said, metadata=check_metadata(list(causes)))

    return drain


def _work(
    context: dg.AssetExecutionContext, config_path: Path, stage: Stage, names: Sequence[str]
) -> tuple[list[Result], dict[str, list[str]]]:
    """The materialisations, and why others are withheld."""
    with open_current(config_path, context.run.run_id) as project:
        names = [name for name in names if name in project.config.names_in(stage)]
        undone: dict[str, list[str]] = {}
        if context.run.job_name == WATCH_JOB and _AUTOMATION_TAGS & context.run.tags.keys():
            # The sensor starts a run for what is left.
            counts = drain_stage(project, stage, names, DrainOptions(_BUDGET)).counts
        else:
            counts = finish_stage(project, stage, names, context.log.info)
            awaited = (name for name in names if _is_awaited(context, stage_key(stage, name)))
            undone = {name: causes for name in awaited if (causes := list(left_undone(project, stage, name)))}
        results: list[Result] = []
        for name in names:
            if stage == Stage.MIRROR and counts[name].get("polls"):
                context.log_event(dg.AssetObservation(source_key(name), metadata={"polls": int(counts[name]["polls"])}))
            if name not in undone:
                metadata = stage_metadata(project, stage, name, counts[name])
                results.append(dg.MaterializeResult(asset_key=stage_key(stage, name), metadata=metadata))
        return results, undone


def _is_awaited(context: dg.AssetExecutionContext, key: dg.AssetKey) -> bool:
    """Whether an asset of the user's in this run reads it, directly or through the marts."""
    layer = context.job_def.asset_layer
    children = layer.asset_graph.get(key).child_keys & layer.selected_asset_keys
    return any(_is_awaited(context, child) if is_of_marts(child) else not is_of_stage(child) for child in children)

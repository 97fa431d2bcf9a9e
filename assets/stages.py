"""An asset for each source's mirror, and for each watch's rules, judgments and alerts.

A stage is one step whatever the number of names, so a run has few steps.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import dagster as dg

from vedette.assets.automatic import do_due_work
from vedette.assets.events import AssetEvent, Done, changed, check_evaluation, materialisations, observations
from vedette.assets.keys import GROUP, WATCH_JOB, is_of_marts, is_of_stage, source_key, stage_key
from vedette.assets.metadata import check_key, check_metadata, failures, stage_metadata
from vedette.assets.project import open_current
from vedette.config.load import ConfigFile
from vedette.core.domain import WATCH_STAGES, Stage
from vedette.core.errors import ConfigSuperseded
from vedette.db.project import Project
from vedette.engine.completion import finish_stage, left_undone
from vedette.engine.stages import STAGES, Task
from vedette.health.problems import find_problems

Result = dg.MaterializeResult[None] | dg.AssetCheckResult | AssetEvent
_AUTOMATION_TAGS = {"dagster/sensor_name", "dagster/schedule_name"}


@dataclass(frozen=True)
class _Report:
    events: list[Result]
    unselected: list[Task] = field(default_factory=list)  # the assets that changed beside those of the run
    undone: dict[Task, list[str]] = field(default_factory=dict)  # why each is withheld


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
        assets, checks = context.selected_asset_keys, context.selected_asset_check_keys  # Dagster works each out anew
        selected = [name for name, spec in specs.items() if spec.key in assets]
        work = _do_what_is_due if _is_automatic(context) else _finish
        try:
            report = work(context, config_path, stage, selected)
        except ConfigSuperseded:
            report = work(context, config_path, stage, selected)
        with open_current(config_path) as project:
            problems = find_problems(project)

        def faults(task: Task) -> list[str]:
            return report.undone.get(task) or [problem.message for problem in failures(problems, *task)]

        yield from report.events
        yield from (check_evaluation(task, faults(task)) for task in report.unselected)
        for name in specs:
            if (key := check_key(stage, name)) in checks:
                messages = faults((stage, name))
                yield dg.AssetCheckResult(
                    passed=not messages, asset_key=key.asset_key, check_name=key.name, metadata=check_metadata(messages)
                )
        if report.undone:
            causes = dict.fromkeys(cause for each in report.undone.values() for cause in each)
            names = ", ".join(name for _, name in report.undone)
            said = f"The work of {names} is not finished, so what is downstream does not run."
            raise dg.Failure(said, metadata=check_metadata(list(causes)))

    return drain


def _is_automatic(context: dg.AssetExecutionContext) -> bool:
    return context.run.job_name == WATCH_JOB and bool(_AUTOMATION_TAGS & context.run.tags.keys())


def _do_what_is_due(
    context: dg.AssetExecutionContext, config_path: Path, stage: Stage, names: Sequence[str]
) -> _Report:
    layer = context.job_def.asset_layer
    keys = layer.selected_asset_keys
    with open_current(config_path, context.run.run_id) as project:
        config = project.config
        selected = {(each, name) for each in Stage for name in config.names_in(each) if stage_key(each, name) in keys}
        own = {(stage, name) for name in names} & selected
        done = do_due_work(project, stage, sorted(name for _, name in own), selected)
        # Without the asset that it reads, Dagster would skip a later step, and with it the work of other names.
        shown = {task for task in own if layer.asset_graph.get(stage_key(*task)).child_keys & keys}
        shown |= own.intersection(changed(done))
        others = {task: done[task] for task in changed(done) if task not in own}
        results = _results(project, {task: done.get(task, {}) for task in sorted(shown)})
        return _Report([*observations(done), *results, *materialisations(project, others)], unselected=list(others))


def _finish(context: dg.AssetExecutionContext, config_path: Path, stage: Stage, names: Sequence[str]) -> _Report:
    """Whoever asks for an asset gets it materialised, changed or not, since their own may wait for that."""
    with open_current(config_path, context.run.run_id) as project:
        names = [name for name in names if name in project.config.names_in(stage)]
        counts = finish_stage(project, stage, names, context.log.info)
        awaited = (name for name in names if _is_awaited(context, stage_key(stage, name)))
        undone = {(stage, name): causes for name in awaited if (causes := list(left_undone(project, stage, name)))}
        done = {(stage, name): counts[name] for name in names}
        results = _results(project, {task: each for task, each in done.items() if task not in undone})
        return _Report([*observations(done), *results], undone=undone)


def _results(project: Project, done: Done) -> list[Result]:
    metadata = stage_metadata(project, done)
    return [dg.MaterializeResult(asset_key=stage_key(*task), metadata=each) for task, each in metadata.items()]


def _is_awaited(context: dg.AssetExecutionContext, key: dg.AssetKey) -> bool:
    """Whether an asset of the user's in this run reads it, directly or through the marts."""
    layer = context.job_def.asset_layer
    children = layer.asset_graph.get(key).child_keys & layer.selected_asset_keys
    return any(_is_awaited(context, child) if is_of_marts(child) else not is_of_stage(child) for child in children)

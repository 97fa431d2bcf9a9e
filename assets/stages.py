"""An asset for each source's mirror, and for each watch's rules, judgments and alerts.

A stage is one step whatever the number of names, so a run has few steps.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import dagster as dg

from vedette.assets.automatic import do_due_work, is_automatic
from vedette.assets.events import AssetEvent, Done, check_evaluation, observations, updates
from vedette.assets.keys import DEFAULT_NAMES, Names
from vedette.assets.metadata import check_key, check_metadata, failures
from vedette.assets.project import open_current
from vedette.assets.specs import members_spec, stage_spec
from vedette.config.load import ConfigFile
from vedette.core.domain import MEMBER_STAGES, Stage
from vedette.core.errors import ConfigSuperseded
from vedette.core.names import MEMBERS
from vedette.db.project import Project
from vedette.engine.completion import finish_stage, left_undone
from vedette.engine.stages import STAGES, Task
from vedette.health.problems import find_problems

Result = dg.MaterializeResult[None] | dg.AssetCheckResult | AssetEvent


def stage_assets(
    file: ConfigFile, names: Names = DEFAULT_NAMES, *, with_members: bool = False
) -> list[dg.AssetsDefinition]:
    staged = {
        stage: {name: stage_spec(file, names, stage, name) for name in file.config.names_in(stage)} for stage in STAGES
    }
    for stage in MEMBER_STAGES if with_members else ():
        staged[stage][MEMBERS] = members_spec(file, names, stage)
    return [_stage_asset(file.path, names, stage, specs) for stage, specs in staged.items() if specs]


def _stage_asset(config_path: Path, names: Names, stage: Stage, specs: dict[str, dg.AssetSpec]) -> dg.AssetsDefinition:
    @dg.multi_asset(
        name=names.of(stage),
        specs=list(specs.values()),
        # A failure is a failed check and not a failed asset, which would skip Vedette's own later stages.
        check_specs=[dg.AssetCheckSpec(STAGES[stage].check, asset=spec.key) for spec in specs.values()],
        can_subset=True,
    )
    def drain(context: dg.AssetExecutionContext) -> Iterator[Result]:
        assets, checks = context.selected_asset_keys, context.selected_asset_check_keys  # Dagster works each out anew
        step = _Step(context, config_path, names, stage, [name for name, spec in specs.items() if spec.key in assets])
        try:
            report = step.work()
        except ConfigSuperseded:
            report = step.work()
        with open_current(config_path) as project:
            problems = find_problems(project)

        def faults(task: Task) -> list[str]:
            return report.undone.get(task) or [problem.message for problem in failures(problems, *task)]

        yield from report.events
        yield from (check_evaluation(names, task, faults(task)) for task in report.unselected)
        for name in specs:
            if (key := check_key(names, stage, name)) in checks:
                messages = faults((stage, name))
                yield dg.AssetCheckResult(
                    passed=not messages, asset_key=key.asset_key, check_name=key.name, metadata=check_metadata(messages)
                )
        if report.undone:
            causes = dict.fromkeys(cause for each in report.undone.values() for cause in each)
            unfinished = ", ".join(name for _, name in report.undone)
            said = f"The work of {unfinished} is not finished, so what is downstream does not run."
            raise dg.Failure(said, metadata=check_metadata(list(causes)))

    return drain


@dataclass(frozen=True)
class _Report:
    events: list[Result]
    unselected: list[Task] = field(default_factory=list)  # the assets that changed beside those of the run
    undone: dict[Task, list[str]] = field(default_factory=dict)  # why each is withheld


@dataclass(frozen=True)
class _Step:
    context: dg.AssetExecutionContext
    config_path: Path
    names: Names
    stage: Stage
    selected: Sequence[str]

    def work(self) -> _Report:
        with open_current(self.config_path, self.context.run.run_id) as project:
            own = [(self.stage, name) for name in self.selected if name in project.names_in(self.stage, stays=True)]
            if is_automatic(self.context, self.names.watch_job):
                return self._do_what_is_due(project, own)
            return self._finish(project, own)

    def _do_what_is_due(self, project: Project, own: list[Task]) -> _Report:
        done = do_due_work(project, self.stage, [name for _, name in own], self._in_run(project))
        # Without the asset that it reads, Dagster would skip a later step. The sensor selects no such pair.
        return self._report(
            project, done, own, anyway=[task for task in own if self._children(self.names.stage(*task))]
        )

    def _finish(self, project: Project, own: list[Task]) -> _Report:
        """Whoever asks for an asset gets it materialised, changed or not, since their own may wait for that."""
        counts = finish_stage(project, self.stage, [name for _, name in own], self.context.log.info)
        awaited = (task for task in own if self._is_awaited(self.names.stage(*task)))
        undone = {task: causes for task in awaited if (causes := list(left_undone(project, *task)))}
        finished = [task for task in own if task not in undone]
        report = self._report(project, {task: counts[task[1]] for task in finished}, finished, anyway=finished)
        return _Report(report.events, report.unselected, undone)

    def _report(self, project: Project, done: Done, own: list[Task], anyway: list[Task]) -> _Report:
        updated = updates(self.context.instance, project, self.names, done, anyway)
        in_run = self._in_run(project)
        others = [task for task in updated if task not in in_run]
        events: list[Result] = [*observations(project, self.names, done, updated)]
        events += [updated[task].as_result() for task in own if task in updated]
        return _Report([*events, *(updated[task].as_event() for task in others)], others)

    def _in_run(self, project: Project) -> set[Task]:
        keys = self.context.job_def.asset_layer.selected_asset_keys
        tasks = ((stage, name) for stage in Stage for name in project.names_in(stage, stays=True))
        return {task for task in tasks if self.names.stage(*task) in keys}

    def _children(self, key: dg.AssetKey) -> set[dg.AssetKey]:
        """Those in this run."""
        layer = self.context.job_def.asset_layer
        return {*layer.asset_graph.get(key).child_keys} & layer.selected_asset_keys

    def _is_awaited(self, key: dg.AssetKey) -> bool:
        """Whether an asset of the user's in this run reads it, directly or through the marts."""
        return any(
            self._is_awaited(child) if self.names.is_of_marts(child) else not self.names.is_of_stage(child)
            for child in self._children(key)
        )

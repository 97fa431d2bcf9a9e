"""Tries each workflow without an effect: its templates against stored items, and what its steps need."""

from collections.abc import Iterator
from itertools import islice

from vedette.core.text import plural
from vedette.db.items import stored_items
from vedette.db.project import Project
from vedette.operations.check.result import CheckResult
from vedette.workflows.steps.base import open_step
from vedette.workflows.steps.base_settings import StepConfig
from vedette.workflows.template_language import item_fields

_SAMPLE_SIZE = 200


def check_workflows(project: Project) -> Iterator[CheckResult]:
    for name, workflow in project.config.workflows.items():
        sources = [source for watch in project.config.watches.values() if watch.run == name for source in watch.source]
        with project.database.read() as connection:
            fields = {
                field for item in islice(stored_items(connection, sources), _SAMPLE_SIZE) for field in item.flat()
            }
        obstacles = [f"{step.name}: {each}" for step in workflow.steps for each in _obstacles(step, fields)]
        message = f"{plural(len(workflow.steps), 'step')}, {plural(len(obstacles), 'obstacle')}. None was carried out."
        yield CheckResult("workflow", name, not obstacles, message, [project.safe_message(each) for each in obstacles])


def _obstacles(step: StepConfig, fields: set[str]) -> Iterator[str]:
    if obstacle := open_step(step).obstacle():
        yield obstacle
    yield from (f"There is no file {path}." for path in step.referenced_files() if not path.is_file())
    used = {field for _, template, _ in step.templates() for field in item_fields(template)}
    for field in sorted(used - fields) if fields else []:
        yield f"No stored item has the field `{field}`. They have: {', '.join(sorted(fields))}."

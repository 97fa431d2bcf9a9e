"""Tries each workflow and each board without an effect: templates against items, and what steps and boards lack."""

from collections.abc import Iterator
from itertools import islice

from vedette.boards.listing import BoardLacks, next_tasks, read_layout
from vedette.boards.settings import BoardConfig
from vedette.core.clock import stamp
from vedette.core.text import plural
from vedette.db.items import stored_items
from vedette.db.project import Project
from vedette.operations.check.result import CheckResult
from vedette.queues.cooldowns import current_cooldowns, start_cooldown
from vedette.sources.base import SourceBusy, SourceError
from vedette.sources.notion.api import NotionApi
from vedette.workflows.steps.base import open_step
from vedette.workflows.steps.base_settings import StepConfig
from vedette.workflows.template_language import item_fields

_SAMPLE_SIZE = 200
_NEXT_TASKS = 3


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


def check_boards(project: Project) -> Iterator[CheckResult]:
    for name, board in project.config.boards.items():
        with project.database.read() as connection:
            until = current_cooldowns(connection, project.now()).get(board.host)
        if until:
            yield CheckResult("board", name, False, f"Not tried: its host rests until {stamp(until)}.")
            continue
        try:
            yield _check_board(project, name, board)
        except BoardLacks as error:
            lacks = [project.safe_message(each) for each in error.lacks]
            yield CheckResult("board", name, False, f"It lacks {plural(len(lacks), 'thing')}.", lacks)
        except SourceError as error:
            if isinstance(error, SourceBusy) and error.retry_after:
                with project.write() as connection:
                    start_cooldown(connection, board.host, error.retry_after, demanded=True)
            yield CheckResult("board", name, False, project.safe_message(error))


def _check_board(project: Project, name: str, board: BoardConfig) -> CheckResult:
    api = NotionApi(board.as_source(), project.now())
    cards = list(islice(next_tasks(project, api, board, read_layout(api, board)), _NEXT_TASKS))
    notes = [f"Next: {card.label}" for card in cards] or ["No task waits."]
    missing: list[str] = []
    if cards and cards[0].properties_hash:
        fields = cards[0].read_task(api, project.now())[0].flat()
        templates = (each for step in project.config.workflows[board.run].steps for _, each, _ in step.templates())
        used = {field for template in templates for field in item_fields(template)}
        have = ", ".join(sorted(fields))
        missing = [f"`{board.run}` uses the field `{each}`. A task has: {have}." for each in sorted(used - set(fields))]
    message = "It has every property and status. Nothing was written, so the right to update is untried."
    return CheckResult("board", name, not missing, message, [*missing, *notes])

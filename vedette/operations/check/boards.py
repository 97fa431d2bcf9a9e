"""Tries each board without a write: what it lacks, and which tasks come next."""

from collections.abc import Iterator
from itertools import islice

from vedette.boards.layout import BoardLacks, read_layout
from vedette.boards.listing import next_tasks
from vedette.boards.settings import BoardConfig
from vedette.core.clock import stamp
from vedette.core.text import plural
from vedette.db.project import Project
from vedette.operations.check.result import CheckResult
from vedette.queues.cooldowns import current_cooldowns, start_cooldown
from vedette.sources.base import SourceBusy, SourceError
from vedette.sources.notion.api import NotionApi
from vedette.workflows.template_language import item_fields

_SAMPLE_SIZE = 3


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
    cards = list(islice(next_tasks(project, api, board, read_layout(api, board)), _SAMPLE_SIZE))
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

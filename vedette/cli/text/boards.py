"""Boards and their tasks as lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from vedette.cli.text.runs import Time, counts_text, run_lines
from vedette.core.domain import SHORT_ID, ClaimOutcome

if TYPE_CHECKING:
    from vedette.boards.report import BoardReport, TaskStory


def board_lines(boards: dict[str, BoardReport], time: Time) -> Iterator[str]:
    if boards:
        yield "Boards"
    for name, board in boards.items():
        said = (
            counts_text({**board, "in_progress": len(board["in_progress"])}, "in_progress", *ClaimOutcome)
            or "no task yet"
        )
        yield f"  {name}: {said}; " + (f"listed {time(board['listed_at'])}" if board["listed_at"] else "not listed yet")
        for task in board["in_progress"]:
            run = f", run {task['run'][:SHORT_ID]} {task['run_status']}" if task["run"] and task["run_status"] else ""
            yield f"    {task['label']}: since {time(task['claimed_at'])}{run}"


def task_lines(story: TaskStory, time: Time) -> Iterator[str]:
    yield f"{story['id']}: {story['label']}"
    yield f"A task of the board {story['board']}\n"
    for claim in story["claims"]:
        who = f" by {claim['claimed_by']}" if claim["claimed_by"] else ""
        run = f", run {claim['run'][:SHORT_ID]}" if claim["run"] else ""
        outcome = f"{claim['outcome']} {time(claim['ended_at'])}" if claim["ended_at"] else claim["state"]
        yield f"Claim {claim['id']}, {time(claim['claimed_at'])}{who}{run}: {outcome}"
        yield from (f"  {line}" for line in dict.fromkeys([claim["reason"], claim["error"]]) if line)
        if claim["retry_at"]:
            yield f"  Not taken again before {time(claim['retry_at'])}"
    for each in story["runs"]:
        yield from ["", *run_lines(each, time)]

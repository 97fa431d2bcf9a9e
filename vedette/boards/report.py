"""Boards in `status`, and the stories of their tasks."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import TypedDict

import sqlalchemy as sa

from vedette.core.domain import Stage
from vedette.core.problem import LASTING_FAILURES, Problem
from vedette.core.text import plural
from vedette.db.project import Project
from vedette.db.rows import from_row, is_named
from vedette.db.tables import Row, board_claims, boards, workflow_runs
from vedette.sources.notion.settings import OVERLAP, notion_id
from vedette.workflows.report import RunStory, run_stories

_CLAIM = board_claims.c
_MOST_TASKS, _MOST_CLAIMS = 10, 50


class ClaimReport(TypedDict):
    id: int
    state: str
    outcome: str | None
    reason: str | None
    failures: int
    claimed_by: str | None
    claimed_at: datetime
    expires_at: datetime | None
    retry_at: datetime | None
    ended_at: datetime | None
    run: str | None
    error: str | None


class TaskInProgress(ClaimReport):
    task: str
    label: str
    run_status: str | None


class BoardReport(TypedDict):
    listed_at: datetime | None
    next_listing_at: datetime | None
    in_progress: list[TaskInProgress]
    completed: int
    retried: int
    failed: int
    cancelled: int
    withdrawn: int


class TaskStory(TypedDict):
    board: str
    id: str
    label: str
    claims: list[ClaimReport]
    runs: list[RunStory]


def unlisted_board() -> BoardReport:
    return BoardReport(
        listed_at=None, next_listing_at=None, in_progress=[], completed=0, retried=0, failed=0, cancelled=0, withdrawn=0
    )


def describe_boards(connection: sa.Connection) -> dict[str, BoardReport]:
    """Parked ones included. The counts are of claims, of which a task that is retried has several."""
    described = {
        row.board: unlisted_board() | {"listed_at": row.listed_at, "next_listing_at": max(row.look_at, row.due_at)}
        for row in connection.execute(boards.select())
    }
    group = (_CLAIM.board, _CLAIM.outcome)
    ended = sa.select(*group, sa.func.count().label("total")).where(_CLAIM.ended_at.is_not(None)).group_by(*group)
    for row in connection.execute(ended):
        described[row.board].update({row.outcome: row.total})
    held = sa.select(board_claims, workflow_runs.c.status).outerjoin(workflow_runs).where(_CLAIM.ended_at.is_(None))
    for row in connection.execute(held.order_by(_CLAIM.id)):
        described[row.board]["in_progress"].append(
            {"task": row.page_id, "label": row.label, "run_status": row.status, **_describe_claim(row)}
        )
    return described


def board_problems(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    for row in connection.execute(boards.select().where(boards.c.last_error.is_not(None)).order_by(boards.c.id)):
        message = f"The board could not be listed. {row.last_error}"
        yield Problem(Stage.BOARDS, row.board, "failed", 1, message, is_lasting=row.attempts >= LASTING_FAILURES)
    for name, board in project.config.boards.items():
        # A claim that Notion refused has ended, and counts until it must have been tried again.
        is_current = _CLAIM.ended_at.is_(None) | (_CLAIM.ended_at > project.now() - OVERLAP - 2 * board.every)
        troubled = board_claims.select().where(_CLAIM.board == name, _CLAIM.last_error.is_not(None), is_current)
        if rows := connection.execute(troubled.order_by(_CLAIM.id)).all():
            tasks = len({row.page_id for row in rows})
            message = f"{plural(tasks, 'task')} could not be read or updated, to be retried. "
            message += f"Latest, `{rows[-1].label}`: {rows[-1].last_error}"
            is_lasting = any(row.ended_at or row.attempts >= LASTING_FAILURES for row in rows)
            yield Problem(Stage.BOARDS, name, "not updated", tasks, message, is_lasting=is_lasting)


def task_stories(
    connection: sa.Connection, project: Project, wanted: str, board: str | None, *, by_title: bool
) -> list[TaskStory]:
    ways = [
        _CLAIM.page_id == (notion_id(wanted) or wanted),
        is_named(_CLAIM.run_key, wanted),
        _CLAIM.label.icontains(wanted, autoescape=True) & sa.literal(by_title),
    ]
    tasks = sa.select(_CLAIM.page_id).where(_CLAIM.board == board if board else sa.true()).group_by(_CLAIM.page_id)
    for way in ways:
        found: Sequence[str] = connection.scalars(
            tasks.where(way).order_by(sa.func.max(_CLAIM.id).desc()).limit(_MOST_TASKS)
        ).all()
        if found:
            return [_story(connection, project, page_id) for page_id in found]
    return []


def _story(connection: sa.Connection, project: Project, page_id: str) -> TaskStory:
    newest = board_claims.select().filter_by(page_id=page_id).order_by(_CLAIM.id.desc()).limit(_MOST_CLAIMS)
    claims = connection.execute(newest).all()
    is_its_run = workflow_runs.c.id.in_([claim.run_id for claim in claims])
    return {
        "board": claims[0].board,
        "id": page_id,
        "label": claims[0].label,
        "claims": [_describe_claim(claim) for claim in reversed(claims)],
        "runs": run_stories(connection, project, is_its_run, _MOST_CLAIMS),
    }


def _describe_claim(claim: Row) -> ClaimReport:
    return from_row(ClaimReport, claim, run=claim.run_key, error=claim.last_error)

"""Questions about the stored history."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from vedette.db.public_ids import PublicIds
from vedette.operations import questions
from vedette.operations.alert_cursor import ITEM
from vedette.operations.manage.inputs import Input
from vedette.questions.report import Outcome
from vedette.web.api.routing import REPEATABLE, Asker

router = APIRouter(tags=["questions"])


class Question(Input):
    question: Annotated[str, Field(max_length=questions.LONGEST_QUESTION)]


@dataclass(frozen=True)
class Citation:
    mark: int
    item: str
    version: int | None
    label: str
    url: str


@dataclass(frozen=True)
class Lookup:
    sql: str
    columns: list[str]
    rows: list[list[str | None]]
    has_more: bool
    error: str | None


@dataclass(frozen=True)
class Reply:
    outcome: Outcome
    answer: str | None
    reason: str | None
    citations: list[Citation]
    queries: list[Lookup]
    watched_since: dict[str, datetime | None]
    calls: int
    cost_usd: float | None


@router.post("/ask", response_model=Reply, dependencies=REPEATABLE)
def ask(caller: Asker, asked: Question) -> object:
    """A model answers from the stored history, which costs money. Without an `answer`, `reason` says why."""
    view = caller.project
    report = questions.ask(view, caller.actor, asked.question)
    with view.database.read() as connection:
        ids = PublicIds(connection, ITEM)
    cited = [{**each, "item": ids.of(view.row_id(ITEM, each["item"]) or 0)} for each in report["citations"]]
    return {**report, "citations": cited}

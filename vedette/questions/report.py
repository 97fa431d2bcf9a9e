"""An answer, with all that is needed to check it."""

from datetime import datetime
from typing import Literal, TypedDict

Outcome = Literal["answered", "no_answer", "unsupported", "failed"]


class Citation(TypedDict):
    mark: int  # as [1] in the answer
    source: str
    id: str
    label: str
    url: str
    item: str  # as in the inbox's addresses
    version: int | None  # None unless the query tells which


class QueryReport(TypedDict):
    sql: str
    columns: list[str]
    rows: list[list[str | None]]  # as the model was shown them
    has_more: bool
    error: str | None


class AnswerReport(TypedDict):
    question: str
    outcome: Outcome
    answer: str | None  # None unless it is answered
    reason: str | None  # why it is not
    unchecked_text: str | None  # what the model wrote, if that is no answer
    citations: list[Citation]
    queries: list[QueryReport]
    watched_since: dict[str, datetime | None]  # of the sources that were queried
    model: str
    call_ids: list[int]  # none for a member
    calls: int  # those that were not answered before
    cost_usd: float | None

"""Alerts, what the judge is unsure of, and feedback on both."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import Field

from vedette.evaluators.wordings import Criteria
from vedette.operations import following
from vedette.operations.following import Feedback, FeedbackReceipt
from vedette.operations.items import Delivery
from vedette.operations.manage.inputs import Input
from vedette.web.api.routing import REPEATABLE, Asker, Page

router = APIRouter(tags=["alerts"])


class OfWatch(Input):
    watch: Annotated[str, Field(max_length=250)] | None = None
    """Only this watch's."""
    limit: Annotated[int, Field(ge=1, le=500)] = 100


class AfterCursor(OfWatch):
    after: Annotated[str, Field(max_length=250)] | None = None
    """The `next` of an earlier answer, or `now` for a cursor behind all that exist. Default: from the first alert."""


@dataclass(frozen=True)
class Object:
    id: str
    title: str
    url: str


@dataclass(frozen=True)
class Verdict:
    should_notify: bool | None
    urgency: str
    reason: str
    confidence: float
    evidence: str | None
    extracted: dict[str, Any] | None = None


@dataclass(frozen=True)
class Judged:
    watch: str
    item: str
    version: int
    change: str
    object: Object
    label: str
    text: str
    criteria: Criteria | None
    verdict: Verdict


@dataclass(frozen=True)
class Alert(Judged):
    id: str
    matched_at: datetime
    deliveries: list[Delivery]


@dataclass(frozen=True)
class Alerts:
    items: list[Alert]
    next: str
    has_more: bool


@router.get("/alerts", response_model=Alerts)
def list_alerts(caller: Asker, wanted: Annotated[AfterCursor, Query()]) -> object:
    """Oldest first. Keep `next`, which every answer has, and pass it as `after`: no alert is skipped or repeated."""
    return vars(following.alerts(caller.project, wanted.watch, wanted.after, wanted.limit))


@router.get("/unsure", response_model=Page[Judged])
def list_unsure(caller: Asker, wanted: Annotated[OfWatch, Query()]) -> object:
    """The likeliest of the changes that the judge could not tell. Feedback decides one, and takes it off the list."""
    return {"items": following.unsure(caller.project, wanted.watch, wanted.limit)}


@router.post("/feedback", dependencies=REPEATABLE)
def give_feedback(caller: Asker, feedback: Feedback) -> FeedbackReceipt:
    """Says whether a change should alert. It replaces an earlier label on the same change."""
    return following.give_feedback(caller.project, caller.actor, feedback)

"""The steps of workflows that wait for a person."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from pydantic import Field

from vedette.core.domain import Decision
from vedette.operations import runs
from vedette.operations.manage.inputs import Input
from vedette.web.api.routing import REPEATABLE, Asker, Page
from vedette.workflows.report import pending_approvals

router = APIRouter(tags=["approvals"])


class Answer(Input):
    decision: Literal["approved", "rejected"]
    comment: Annotated[str, Field(max_length=4000)] = ""
    value: str | None = None
    """With `approved`: text in place of the proposed value, or JSON where that is not text."""


@dataclass(frozen=True)
class Approval:
    id: str
    run: str
    workflow: str
    step: str
    watch: str | None
    label: str
    question: str
    value: Any
    will_do: list[dict[str, Any]]
    requested_at: datetime
    expires_at: datetime | None
    decision: str | None
    decided_by: str | None
    decided_at: datetime | None
    comment: str | None
    edited_value: Any


@router.get("/approvals", response_model=Page[Approval])
def list_approvals(caller: Asker) -> object:
    """Those that wait, oldest first."""
    return {"items": pending_approvals(caller.project)}


@router.post("/approvals/{id}", response_model=Approval, dependencies=REPEATABLE)
def decide_approval(caller: Asker, id: str, answer: Answer) -> object:
    """The first decision stands, and a later one gets a 409."""
    value = answer.value if answer.decision == "approved" else None
    return runs.decide(caller.project, caller.actor, id, Decision(answer.decision), answer.comment, value)

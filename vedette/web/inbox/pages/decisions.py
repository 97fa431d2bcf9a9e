"""Decisions that wait for a person."""

from datetime import datetime
from typing import Annotated, Literal

from starlette.responses import Response

from vedette.core.domain import Decision, Role
from vedette.core.errors import UsageError
from vedette.ledger.actions import Resolution
from vedette.operations import runs
from vedette.operations.decisions import waiting_decisions
from vedette.operations.resolve import Choice, decide_holds, resolve, resolve_all
from vedette.web.inbox.forms import BLANK_IS_NONE, Number, Text
from vedette.web.inbox.request import PageRequest, action, page
from vedette.workflows.approvals import editable

_HERE = "/decisions"
Time = Annotated[datetime | None, BLANK_IS_NONE]
Revision = Annotated[Number | None, BLANK_IS_NONE]


def waiting(request: PageRequest) -> Response:
    return request.show("decisions", editable=editable, waiting=waiting_decisions(request.project))


def resolve_sends(
    request: PageRequest,
    resolution: Resolution,
    id: list[Text],
    all: Text,
    shown_at: Time,
    destination: Text | None = None,
) -> Response:
    if all:
        resolved = resolve_all(request.project, request.actor, destination, resolution, shown_at, only_unknown=True)
    else:
        resolved = resolve(request.project, request.actor, id, resolution, shown_at)
    if not resolved.ids:
        none = "Those sends have been decided meanwhile." if all else "Tick a send first."
        raise UsageError(" ".join(resolved.refused) or none)
    return request.show_receipt(_HERE)


def decide_held(request: PageRequest, choice: Choice, id: Text) -> Response:
    if refused := decide_holds(request.project, request.actor, [id], choice).refused:
        raise UsageError(refused[0])
    return request.show_receipt(_HERE)


def decide(
    request: PageRequest, decision: Literal["approved", "rejected"], id: Text, comment: Text, value: str | None = None
) -> Response:
    edited = value if decision == "approved" else None  # as typed, not cleaned
    runs.decide(request.project, request.actor, id, Decision(decision), comment, edited)
    return request.show_receipt(_HERE)


def steer_run(
    request: PageRequest, choice: Literal["continue", "restart", "cancel"], id: Text, revision: Revision
) -> Response:
    if choice == "cancel":
        runs.cancel_run(request.project, request.actor, id, revision)
    else:
        runs.continue_run(request.project, request.actor, id, revision, from_start=choice == "restart")
    return request.show_receipt(_HERE)


ROUTES = [
    page(_HERE, waiting),
    action("/resolve", resolve_sends),
    action("/held", decide_held),
    action("/approvals", decide, Role.ADMIN),
    action("/runs", steer_run, Role.ADMIN),
]

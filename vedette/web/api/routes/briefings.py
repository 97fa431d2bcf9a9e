"""Summaries of matches, at set times."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response

from vedette.operations.manage import briefings, cards
from vedette.operations.manage.inputs import BriefingChange, NewBriefing
from vedette.operations.manage.results import BriefingCard
from vedette.web.api.routing import Asker, IfMatch, Page, as_of, created, creating, tagged, with_notes

router = APIRouter(tags=["briefings"])


@dataclass(frozen=True, kw_only=True)
class SavedBriefing(BriefingCard):
    notes: list[str]


@router.post("/briefings", **creating(SavedBriefing))
def create_briefing(caller: Asker, new: NewBriefing, request: Request, response: Response) -> object:
    return created(request, response, briefings.create_briefing(caller.project, caller.actor, new))


@router.get("/briefings")
def list_briefings(caller: Asker) -> Page[BriefingCard]:
    return Page(cards.list_briefings(caller.project, caller.actor))


@router.get("/briefings/{id}")
def get_briefing(caller: Asker, id: str, response: Response) -> BriefingCard:
    return tagged(response, cards.get_briefing(caller.project, caller.actor, id))


@router.patch("/briefings/{id}", response_model=SavedBriefing)
def change_briefing(caller: Asker, id: str, change: BriefingChange, revision: IfMatch, response: Response) -> object:
    return with_notes(response, briefings.change_briefing(caller.project, caller.actor, id, as_of(change, revision)))


@router.delete("/briefings/{id}", status_code=204)
def remove_briefing(caller: Asker, id: str, revision: IfMatch) -> None:
    briefings.remove_briefing(caller.project, caller.actor, id, revision)

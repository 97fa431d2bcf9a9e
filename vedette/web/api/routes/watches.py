"""Previews and watches."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from vedette.health.heartbeat import idle_notes
from vedette.operations.manage import cards, watches
from vedette.operations.manage import preview as previews
from vedette.operations.manage.inputs import Address, NewWatch, WatchChange
from vedette.operations.manage.results import Preview, WatchCard
from vedette.web.api.routing import (
    REPEATABLE,
    Asker,
    IfMatch,
    Page,
    Paging,
    as_of,
    created,
    creating,
    page_of,
    tagged,
    with_notes,
)

router = APIRouter(tags=["watches"])


@dataclass(frozen=True, kw_only=True)
class SavedWatch(WatchCard):
    notes: list[str]


@router.post("/preview", dependencies=REPEATABLE)
def preview(caller: Asker, address: Address) -> Preview:
    """Reads an address as a watch would, and tries the rule and the condition on it. It saves nothing."""
    return previews.preview(caller.project, caller.actor, address)


@router.post("/watches", **creating(SavedWatch))
def create_watch(caller: Asker, new: NewWatch, request: Request, response: Response) -> object:
    """What is there at the first poll is a silent baseline. `notes` says if nothing is running that would poll."""
    saved = watches.create_watch(caller.project, caller.actor, new)
    return created(request, response, saved, *idle_notes(caller.project.whole))


@router.get("/watches")
def list_watches(caller: Asker, paging: Annotated[Paging, Query()]) -> Page[WatchCard]:
    return page_of(cards.list_watches(caller.project, caller.actor, paging.after, paging.limit + 1), paging.limit)


@router.get("/watches/{id}")
def get_watch(caller: Asker, id: str, response: Response) -> WatchCard:
    return tagged(response, cards.get_watch(caller.project, caller.actor, id))


@router.patch("/watches/{id}", response_model=SavedWatch)
def change_watch(caller: Asker, id: str, change: WatchChange, revision: IfMatch, response: Response) -> object:
    """`paused` pauses and resumes it. An edit alerts nobody about old items."""
    return with_notes(response, watches.change_watch(caller.project, caller.actor, id, as_of(change, revision)))


@router.delete("/watches/{id}", status_code=204)
def remove_watch(caller: Asker, id: str, revision: IfMatch) -> None:
    watches.remove_watch(caller.project, caller.actor, id, revision)

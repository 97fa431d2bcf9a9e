"""Where alerts go."""

from dataclasses import dataclass

from fastapi import APIRouter, Request, Response

from vedette.core.errors import Conflict
from vedette.operations.manage import cards, destinations
from vedette.operations.manage.inputs import DestinationChange, NewDestination
from vedette.operations.manage.results import DestinationCard, SendResult
from vedette.web.api.routing import REPEATABLE, Asker, IfMatch, Page, as_of, created, creating, tagged, with_notes

router = APIRouter(tags=["destinations"])


@dataclass(frozen=True, kw_only=True)
class SavedDestination(DestinationCard):
    notes: list[str]


@router.post("/destinations", **creating(SavedDestination))
def create_destination(caller: Asker, new: NewDestination, request: Request, response: Response) -> object:
    """Its address, token and password are never shown again."""
    return created(request, response, destinations.create_destination(caller.project, caller.actor, new))


@router.get("/destinations")
def list_destinations(caller: Asker) -> Page[DestinationCard]:
    return Page(cards.list_destinations(caller.project, caller.actor))


@router.get("/destinations/{id}")
def get_destination(caller: Asker, id: str, response: Response) -> DestinationCard:
    return tagged(response, cards.get_destination(caller.project, caller.actor, id))


@router.patch("/destinations/{id}", response_model=SavedDestination)
def change_destination(
    caller: Asker, id: str, change: DestinationChange, revision: IfMatch, response: Response
) -> object:
    saved = destinations.change_destination(caller.project, caller.actor, id, as_of(change, revision))
    return with_notes(response, saved)


@router.delete("/destinations/{id}", status_code=204)
def remove_destination(caller: Asker, id: str, revision: IfMatch) -> None:
    destinations.remove_destination(caller.project, caller.actor, id, revision)


@router.post("/destinations/{id}/test", dependencies=REPEATABLE)
def test_destination(caller: Asker, id: str, request: Request) -> SendResult:
    """Sends one test message. If it does not arrive, `ok` is false and `message` says why."""
    if request.state.is_takeover:
        raise Conflict("The first request with this key broke off, and may have sent its message. Use a new key.")
    return destinations.send_test(caller.project, caller.actor, id)

"""What the routes share: who is asking, lists, revisions, and the parts of the document that all have."""

from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Header, Request, Response
from pydantic import Field

from vedette.operations.manage.inputs import Change, Input
from vedette.operations.manage.results import Card, Saved
from vedette.web.api.repeats import HEADER, LONGEST_KEY
from vedette.web.callers import Caller

PREFIX = "/api/v1"
T = TypeVar("T")
C = TypeVar("C", bound=Change)
Responses = dict[int | str, dict[str, Any]]


async def _caller(request: Request) -> Caller:
    caller: Caller = request.state.caller
    return caller


async def _revision(
    if_match: Annotated[str | None, Header(description="The `ETag` or `revision` that was read last.")] = None,
) -> str | None:
    return None if if_match in (None, "*") else str(if_match).removeprefix("W/").strip('"') or "none"


async def _idempotency_key(
    key: Annotated[
        str | None,
        Header(alias=HEADER, max_length=LONGEST_KEY, description="A repeat within a day gets the first answer."),
    ] = None,
) -> None:
    """Only for the document: `repeats.py` has read it by now."""


Asker = Annotated[Caller, Depends(_caller)]
IfMatch = Annotated[str | None, Depends(_revision)]
REPEATABLE = [Depends(_idempotency_key)]


class Paging(Input):
    after: Annotated[str, Field(max_length=250)] | None = None
    """The `next` of the page before."""
    limit: Annotated[int, Field(ge=1, le=500)] = 100


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    next: str | None = None  # null on the last page


def page_of(one_more: list[Any], limit: int) -> Page[Any]:
    return Page(one_more[:limit], one_more[limit - 1].id if len(one_more) > limit else None)


def as_of(change: C, revision: str | None) -> C:
    return change.model_copy(update={"revision": revision}) if revision else change


def tagged(response: Response, card: Card) -> Card:
    response.headers["ETag"] = f'"{card.revision}"'
    return card


def with_notes(response: Response, saved: Saved[Card], *more: str) -> dict[str, Any]:
    return vars(tagged(response, saved.card)) | {"notes": [*saved.notes, *more]}


def created(request: Request, response: Response, saved: Saved[Card], *more: str) -> dict[str, Any]:
    response.headers["Location"] = f"{request.url.path}/{saved.card.id}"
    if saved.is_repeat and not request.state.is_takeover:
        response.status_code = 200
    return with_notes(response, saved, *more)


def creating(model: type) -> dict[str, Any]:
    """The options of a route that makes something."""
    existing: Responses = {200: {"model": model, "description": "The very same existed already."}}
    return {"status_code": 201, "response_model": model, "responses": existing, "dependencies": REPEATABLE}

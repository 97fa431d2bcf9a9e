"""A watch's items, and the story, the text and the diffs of one."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from vedette.operations import items
from vedette.operations.following import Short, Version
from vedette.operations.items import ListedItem, NetChange, Story
from vedette.operations.manage.inputs import Input
from vedette.operations.show import PREVIOUS, Standing
from vedette.web.api.routing import Asker, Page, Paging, page_of

router = APIRouter(tags=["items"])


class Search(Paging):
    q: Short | None = None
    """An item's key or address, or a part of its title."""


class Period(Paging):
    since: Short
    """A time such as `2027-01-31T08:00Z`, or a time ago such as `12h`."""
    until: Short | None = None
    """Default: now."""


class Stretch(Input):
    version: Version | None = None
    """A version that the 50 which are told must include. Default: the latest."""


class At(Input):
    at: Short | None = None
    """A time such as `2027-01-31T08:00Z`, a time ago such as `12h`, or a version such as `v2`. Default: now."""


class Against(At):
    against: Annotated[Short, Field(examples=["7d"])] = PREVIOUS
    """The other time or version."""


@dataclass(frozen=True)
class Diff:
    at: Standing
    against: Standing
    diff: str | None


@router.get("/watches/{id}/items")
def list_items(caller: Asker, id: str, search: Annotated[Search, Query()]) -> Page[ListedItem]:
    """The last to appear comes first."""
    return page_of(items.list_items(caller.project, id, search.q, search.after, search.limit + 1), search.limit)


@router.get("/watches/{id}/changes")
def list_changes(caller: Asker, id: str, period: Annotated[Period, Query()]) -> Page[NetChange]:
    """The net change of each item between two times, whether or not it alerted."""
    found = items.changes_between(caller.project, id, period.since, period.until, period.after, period.limit + 1)
    return page_of(found, period.limit)


@router.get("/items/{id}")
def get_story(caller: Asker, id: str, stretch: Annotated[Stretch, Query()]) -> Story:
    """Each version with its diff, and why each watch did or did not alert."""
    return items.item_story(caller.project, id, stretch.version)


@router.get("/items/{id}/text")
def get_text(caller: Asker, id: str, when: Annotated[At, Query()]) -> Standing:
    """The item as it stood. `item` is null unless `state` is `present`."""
    return items.item_text(caller.project, id, when.at, None).at


@router.get("/items/{id}/diff", response_model=Diff)
def get_diff(caller: Asker, id: str, when: Annotated[Against, Query()]) -> object:
    """From the earlier to the later. `diff` is null unless the item was present at both."""
    return vars(items.item_text(caller.project, id, when.at, when.against))

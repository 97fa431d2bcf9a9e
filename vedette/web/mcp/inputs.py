"""The tools' arguments. An assistant may be steered by a page that it read, so none of them can name a local file."""

import re
from contextlib import suppress
from typing import Annotated

from pydantic import Field, field_validator
from pydantic.json_schema import SkipJsonSchema

from vedette.core.errors import BadField
from vedette.operations.following import Short, Version
from vedette.operations.manage.addresses import web_address
from vedette.operations.manage.inputs import Address, Input, NewWatch, WatchChange

_NAME = re.compile(r"[\w-]+")


class _WebOnly(Input):
    @field_validator("url", check_fields=False)
    @classmethod
    def _url(cls, url: str | None) -> str | None:
        """With its scheme, so that nothing can take it for a path."""
        if url is not None and (url := _address(url)) is None:
            raise ValueError("it must be an http or https address. Only a person can add a file.")
        return url

    @field_validator("notify", check_fields=False)
    @classmethod
    def _notify(cls, targets: list[str]) -> list[str]:
        if not all(_NAME.fullmatch(each) or _address(each) for each in targets):
            raise ValueError("each must be the name of a destination, or the http or https address of a webhook.")
        return targets


def _address(text: str) -> str | None:
    with suppress(BadField):
        return web_address(text)
    return None


class Preview(_WebOnly, Address):
    pass


class Watch(_WebOnly, NewWatch):
    file: SkipJsonSchema[None] = None


class OfWatch(Input):
    watch: Short
    """The watch's id."""


class Change(_WebOnly, WatchChange, OfWatch):
    pass


class Stop(OfWatch):
    remove: bool = False
    """Also delete it, which cannot be undone. Only if the user asks for that."""


class Listing(Input):
    after: Short | None = None
    """The `next` of the call before."""


class Alerts(Input):
    after: Short | None = None
    """The `next` of an earlier call, to get each newer alert exactly once. Default: the latest alerts."""
    watch: Short | None = None
    """Only this watch's."""
    unsure: bool = False
    """In place of alerts, the changes that the judge could not tell."""
    limit: Annotated[int, Field(ge=1, le=50)] = 10


class Explain(Input):
    alert: Short | None = None
    """An alert's id."""
    item: Short | None = None
    """Or else an item's id."""
    version: Version | None = None
    """With `item`: the version to end at. Default: the latest."""
    watch: Short | None = None
    """Or else a watch's id, for its newest item."""
    search: Short | None = None
    """With `watch`: an item's address, or a part of its title."""


class Period(OfWatch, Listing):
    since: Short
    """A time such as `2027-01-31T08:00Z`, or a time ago such as `12h` or `7d`."""
    until: Short | None = None
    """Default: now."""

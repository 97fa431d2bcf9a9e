"""The other ways to one's alerts: a private feed, an assistant and the API."""

from typing import Literal

from starlette.responses import Response

from vedette.operations.feeds import create_feed, has_feed, revoke_feed
from vedette.web.inbox.request import PageRequest, action, page
from vedette.web.origins import feed_address, own_address

_HERE = "/connect"


def connect(request: PageRequest) -> Response:
    return _show(request)


def set_feed(request: PageRequest, choice: Literal["make", "revoke"]) -> Response:
    if choice == "make":
        return _show(request, create_feed(request.project, request.actor))
    revoke_feed(request.project, request.actor)
    return request.show_receipt(_HERE)


def _show(request: PageRequest, key: str | None = None) -> Response:
    origin, exists = (
        own_address(request, request.project.whole.config.inbox.url),
        has_feed(request.project, request.actor),
    )
    return request.show("connect", origin=origin, has_feed=exists, feed=key and feed_address(origin, key))


ROUTES = [page(_HERE, connect), action(_HERE, set_feed)]

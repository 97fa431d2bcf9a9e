"""Serves the inbox from a thread. Every route is behind the guard."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from ipaddress import ip_address

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from vedette.config.load import ConfigFile
from vedette.config.values import is_loopback
from vedette.core.clock import Clock, system_clock
from vedette.core.errors import Forbidden, NotFound, OverLimit, UsageError, VedetteError
from vedette.web.inbox.guard import NEEDS_TOKENS, guard, lacks_tokens
from vedette.web.inbox.pages import (
    alerts,
    briefing_form,
    briefings,
    connect,
    decisions,
    destinations,
    dry_runs,
    items,
    noise,
    operations,
    questions,
    sign_in,
    unsure,
    watch_form,
    watches,
)
from vedette.web.inbox.render import STYLESHEET
from vedette.web.inbox.request import PageRequest, page
from vedette.web.inbox.settings import DEFAULT_PORT, address_note
from vedette.web.inbox.state import Inbox
from vedette.web.server import Follower, Listener

_MANAGING = (watches, watch_form, destinations, briefing_form, connect)  # first, so `/briefings/new` is no edition
_PARTS = (*_MANAGING, alerts, unsure, briefings, questions, items, noise, dry_runs, decisions, operations, sign_in)

_STATUSES = ((NotFound, 404), (Forbidden, 403), (OverLimit, 429), (UsageError, 400))
_UNAVAILABLE = "Vedette cannot do that just now. Try again in a moment, or tell whoever runs it."


@contextmanager
def serving_inbox(
    file: ConfigFile, host: str | None, port: int | None, dagster_url: str | None = None, clock: Clock = system_clock
) -> Iterator[str]:
    """Gives its address. `host` and `port` overrule the config, which must be in force."""
    config = file.config.inbox
    host = host or config.host
    with closing(Follower(file, clock)) as follower:
        if lacks_tokens(follower.project, is_exposed=not is_loopback(host)):
            raise UsageError(NEEDS_TOKENS)
    listener = _listen(host, config.port if port is None else port)
    bound, port = listener.socket.getsockname()[:2]
    url = f"http://localhost:{port}" if ip_address(bound).is_unspecified else listener.url
    address_note(file.state_folder).write_text(url)
    with closing(Inbox(file, clock, is_exposed=not is_loopback(bound), dagster_url=dagster_url)) as inbox:
        listener.serve(_with_api(inbox, inbox_app(inbox)), "inbox", proxy_headers=False)
        try:
            yield config.url or url
        finally:
            listener.stop()


def _listen(host: str, wanted: int | None) -> Listener:
    for port in [DEFAULT_PORT, 0] if wanted is None else [wanted]:
        try:
            return Listener((host, port))
        except (OSError, TypeError) as error:
            cause = str(error)
    raise UsageError(
        f"The inbox cannot listen on {host} port {wanted or DEFAULT_PORT}: {cause}. "
        "Choose another in `inbox:`, or on the command line."
    )


def _with_api(inbox: Inbox, pages: ASGIApp) -> ASGIApp:
    """The API and MCP have a guard of their own. Their libraries take a second to import, so they wait for a call."""

    async def route(scope: Scope, receive: Receive, send: Send) -> None:
        if (first := scope["path"].split("/")[1:2]) not in (["api"], ["mcp"]):
            return await pages(scope, receive, send)
        from vedette.web.api.guard import guarded

        if first == ["mcp"]:
            from vedette.web.mcp.server import mcp_app

            return await guarded(inbox, mcp_app, scope, receive, send)
        from vedette.web.api.app import api_app

        return await guarded(inbox, api_app(), scope, receive, send)

    return route


def inbox_app(inbox: Inbox) -> Starlette:
    app = Starlette(
        routes=[page("/inbox.css", _stylesheet), *(route for part in _PARTS for route in part.ROUTES)],
        middleware=[Middleware(BaseHTTPMiddleware, dispatch=guard)],
        exception_handlers={HTTPException: _explain, VedetteError: _explain},
    )
    app.router.redirect_slashes = False
    app.state.inbox = inbox
    return app


def _stylesheet(_request: PageRequest) -> Response:
    return Response(STYLESHEET, media_type="text/css", headers={"Cache-Control": "max-age=300"})


def _explain(received: Request, error: Exception) -> Response:
    request = PageRequest(received.scope)
    if isinstance(error, HTTPException):
        status, message = error.status_code, "There is no such page." if error.status_code == 404 else error.detail
    else:
        status = next((status for kind, status in _STATUSES if isinstance(error, kind)), 503)
        may_know = status != 503 or request.is_admin  # the cause may name the database or a path
        message = request.project.safe_message(error) if may_know else _UNAVAILABLE
    return request.show_alone("error", status, message=message, is_missing=status == 404)

"""Stands before the API and MCP: it checks the Host, the origin, the token and the size. No cookie counts here."""

from typing import Any
from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from vedette.operations.feeds import reader_of
from vedette.operations.tokens import authenticate
from vedette.web.api.errors import explain
from vedette.web.api.repeats import once
from vedette.web.callers import Caller, admit
from vedette.web.inbox.state import Inbox
from vedette.web.origins import FEED_PATH, is_own_host, is_own_origin

_LARGEST_BODY = 4_000_000  # an approval's edited value may be long
_NO_TOKEN = (
    "The token is missing, wrong or revoked. Send `Authorization: Bearer TOKEN`; `vedette token create` makes one."
)
_NO_FEED = "This address of a feed is wrong or revoked. `POST /api/v1/feed` makes a new one."
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


async def guarded(inbox: Inbox, app: ASGIApp, scope: Scope, receive: Receive, send: Send) -> None:
    """`app` finds `caller` in `request.state`."""
    request = Request(scope, receive)
    try:
        request.state.caller = await run_in_threadpool(_caller, inbox, request)
        body = await _body(request)
        response = await once(request, _token(request), body, lambda: _answer(app, request, body))
    except ClientDisconnect:
        return
    except Exception as error:
        response = explain(request, error)
    response.headers.update(_HEADERS)
    await response(scope, receive, send)


def _caller(inbox: Inbox, request: Request) -> Caller:
    project = inbox.current()
    config = project.config.inbox
    if not is_own_host(request, [config.host.lower(), urlsplit(config.url or "").hostname]):
        raise HTTPException(421, "Vedette does not answer to this host name. Name it in `inbox.url`.")
    # Without tokens, any page in a browser on this machine could otherwise act here.
    if "origin" in request.headers and not is_own_origin(request, config.url):
        raise HTTPException(403, "A page of another site sent this request, so it was refused.")
    if request.scope["path"] == FEED_PATH and (key := request.query_params.get("key")) is not None:
        return admit(inbox, project, reader_of(project, key, is_exposed=inbox.is_exposed), _NO_FEED)
    return admit(inbox, project, authenticate(project, _token(request), is_exposed=inbox.is_exposed), _NO_TOKEN)


def _token(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def _body(request: Request) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > _LARGEST_BODY:
            raise HTTPException(413, f"The body is over the limit of {_LARGEST_BODY:,} bytes. Shorten its text.")
    return bytes(body)


async def _answer(app: ASGIApp, request: Request, body: bytes) -> Response:
    """Held whole, so that it can be stored for a repeat."""
    unread, sent = [{"type": "http.request", "body": body}], list[Any]()

    async def receive() -> Message:
        return unread.pop() if unread else await request.receive()

    async def send(message: Message) -> None:
        sent.append(message)

    MutableHeaders(scope=request.scope)["Content-Type"] = "application/json"  # `curl -d` calls its JSON a form
    await app(request.scope, receive, send)
    response = Response(b"".join(message.get("body", b"") for message in sent), sent[0]["status"])
    response.raw_headers = list(sent[0]["headers"])
    return response

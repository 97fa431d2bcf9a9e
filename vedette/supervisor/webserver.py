"""Runs Dagster's webserver so that no page of another site can read or use it, nor any user but an admin."""

import os
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import uvicorn
from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from vedette.config.load import CONFIG_VARIABLE
from vedette.web.admins_only import AdminsOnly
from vedette.web.origins import is_own_host, is_own_origin

URL_VARIABLE = "VEDETTE_DAGSTER_URL"


def guarded(app: ASGIApp, url: str | None, admins: AdminsOnly) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        refusal = None
        if scope["type"] != "lifespan":
            request = HTTPConnection(scope)
            refusal = _refusal(request, url) or await run_in_threadpool(admins.refusal, request)
        answering = app if refusal is None else WebSocketClose() if scope["type"] == "websocket" else refusal
        await answering(scope, receive, send)

    return answer


def _refusal(request: HTTPConnection, url: str | None) -> Response | None:
    if not is_own_host(request, [urlsplit(url or "").hostname]):
        return PlainTextResponse("Dagster's UI does not answer to this host name. Name it in `inbox.dagster_url`.", 421)
    if _is_from_another_site(request, url):
        return PlainTextResponse("This request did not come from a page of Dagster's UI, so it was refused.", 403)
    return None


def _is_from_another_site(request: HTTPConnection, url: str | None) -> bool:
    """A link may lead to a page. A program sends none of these headers."""
    headers = request.headers
    if "origin" in headers:
        return not is_own_origin(request, url)
    # A browser's GET names no origin, and GraphQL answers one too.
    is_link = headers.get("sec-fetch-dest") == "document" and request.scope["path"].rstrip("/") != "/graphql"
    return headers.get("sec-fetch-site") in ("cross-site", "same-site") and not is_link


def main() -> None:
    run = uvicorn.run

    def run_guarded(app: Any, **options: Any) -> None:
        run(guarded(app, os.environ.get(URL_VARIABLE), AdminsOnly(Path(os.environ[CONFIG_VARIABLE]))), **options)

    uvicorn.run = run_guarded  # Dagster's command takes no middleware
    entry_points(group="console_scripts")["dagster-webserver"].load()()

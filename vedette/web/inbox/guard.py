"""Stands before every route: it checks the Host, the origin of a change, and the token or the session."""

import hmac
from urllib.parse import urlencode, urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.middleware.base import RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from vedette.core.errors import VedetteError
from vedette.db.database import DatabaseUnavailable
from vedette.db.project import Project
from vedette.operations.access import seen_by
from vedette.operations.audit_log import Actor
from vedette.operations.tokens import authenticate, has_tokens, holder_of, is_reachable
from vedette.users.tokens import digest_of
from vedette.web.inbox.sessions import COOKIE_PREFIX, signed_in
from vedette.web.inbox.state import Inbox
from vedette.web.origins import is_own_host, is_own_origin

SIGN_IN = "/sign-in"
METRICS = "/metrics"
NEEDS_TOKENS = (
    "An inbox that other machines can reach needs a token for each person. "
    "`vedette token create NAME --role admin` makes one."
)
POLICY = "default-src 'none'; img-src 'self' data:; base-uri 'none'"
_OPEN_PATHS = (SIGN_IN, "/inbox.css")
_HEADERS = {
    "Content-Security-Policy": f"{POLICY}; style-src 'self'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # With `no-referrer`, a browser would not name the origin of the inbox's own forms.
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
}


async def guard(request: Request, call_next: RequestResponseEndpoint) -> Response:
    """A route finds the whole `project` in `request.state`, with the `actor` and their `view` or else None."""
    inbox: Inbox = request.app.state.inbox
    request.state.actor = request.state.view = None
    try:
        request.state.project = await run_in_threadpool(inbox.current)
    except VedetteError:  # the page says what is wrong, to those who may see it
        request.state.project = inbox.project
    response = await run_in_threadpool(_refusal, request, inbox, request.state.project) or await call_next(request)
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def lacks_tokens(project: Project, is_exposed: bool) -> bool:
    return is_reachable(project.config.inbox, is_exposed) and not has_tokens(project)


def cookie_name(request: Request) -> str:
    """Browsers share cookies among a host's ports, where other inboxes may run."""
    return f"{COOKIE_PREFIX}{request.scope['server'][1]}"


def _refusal(request: Request, inbox: Inbox, project: Project) -> Response | None:
    config = project.config.inbox
    if not is_own_host(request, [config.host.lower(), urlsplit(config.url or "").hostname]):
        return PlainTextResponse("The inbox does not answer to this host name. Name it in `inbox.url`.", 421)
    try:
        if lacks_tokens(project, inbox.is_exposed):
            return PlainTextResponse(NEEDS_TOKENS, 403)
        bearer = _bearer(request, project)
        # No other site can make a browser send a bearer token.
        if request.method not in ("GET", "HEAD") and not bearer and not is_own_origin(request, config.url):
            return PlainTextResponse("This request did not come from a page of the inbox, so it was refused.", 403)
        cookie = request.cookies.get(cookie_name(request))
        actor = bearer or signed_in(project, cookie) or authenticate(project, None, is_exposed=inbox.is_exposed)
        request.state.actor = actor
        request.state.view = actor and seen_by(project, actor)
    except DatabaseUnavailable:  # the cause is not for a stranger's eyes
        return PlainTextResponse("The inbox cannot use its database. `vedette status` says why.", 503)
    if actor or request.url.path in _OPEN_PATHS:
        return None
    if "text/html" in request.headers.get("accept", ""):
        wanted = f"{request.url.path}?{request.url.query}".removesuffix("?") if request.method == "GET" else "/"
        return RedirectResponse(f"{SIGN_IN}?{urlencode({'back': wanted})}", 303)
    return PlainTextResponse("Send `Authorization: Bearer TOKEN`.", 401, {"WWW-Authenticate": "Bearer"})


def _bearer(request: Request, project: Project) -> Actor | None:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer":
        return None
    of_scraper = project.config.inbox.metrics_token
    if of_scraper and request.url.path == METRICS and hmac.compare_digest(of_scraper.encode(), token.encode()):
        return Actor("a scraper")
    return holder_of(project, digest_of(token))

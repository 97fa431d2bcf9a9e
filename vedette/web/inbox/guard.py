"""Stands before every route: it checks the Host, the origin of a change, and the token or the session."""

import hmac
import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta
from urllib.parse import urlencode, urlsplit

import sqlalchemy as sa
from starlette.concurrency import run_in_threadpool
from starlette.middleware.base import RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from vedette.config.values import is_loopback
from vedette.core.errors import VedetteError
from vedette.db.database import DatabaseUnavailable
from vedette.db.project import Project
from vedette.db.tables.inbox import sessions
from vedette.web.inbox.settings import InboxConfig
from vedette.web.inbox.state import Inbox
from vedette.web.origins import is_own_host, is_own_origin

LOCAL_READER = "local"  # who decides where there are no tokens
SIGN_IN = "/sign-in"
METRICS = "/metrics"
_SCRAPER = "a scraper"  # no person's name has a space
NEEDS_TOKENS = (
    "An inbox that other machines can reach needs a token for each person. "
    'Add `inbox: {tokens: {NAME: "${INBOX_TOKEN}"}}` to the config; `openssl rand -hex 24` makes one.'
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
    """A route finds `project` and `reader` in `request.state`."""
    inbox: Inbox = request.app.state.inbox
    try:
        request.state.project = await run_in_threadpool(inbox.current)
    except VedetteError:  # the page says what is wrong, to those who may see it
        request.state.project = inbox.project
    response = await run_in_threadpool(_refusal, request, inbox, request.state.project) or await call_next(request)
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


LIFETIME = timedelta(days=30)


def lacks_tokens(config: InboxConfig, is_exposed: bool) -> bool:
    is_proxied = config.url is not None and not is_loopback(urlsplit(config.url).hostname or "")
    return (is_exposed or is_proxied) and not config.tokens


def name_of(secret: str, known: Mapping[str, str]) -> str | None:
    return next((name for name, each in known.items() if hmac.compare_digest(each.encode(), secret.encode())), None)


def cookie_name(request: Request) -> str:
    """Browsers share cookies among a host's ports, where other inboxes may run."""
    return f"vedette_{request.scope['server'][1]}"


def _refusal(request: Request, inbox: Inbox, project: Project) -> Response | None:
    config = project.config.inbox
    if not is_own_host(request, [config.host.lower(), urlsplit(config.url or "").hostname]):
        return PlainTextResponse("The inbox does not answer to this host name. Name it in `inbox.url`.", 421)
    if lacks_tokens(config, inbox.is_exposed):
        return PlainTextResponse(NEEDS_TOKENS, 403)
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    scraper = {_SCRAPER: config.metrics_token} if config.metrics_token and request.url.path == METRICS else {}
    bearer = name_of(token, config.tokens | scraper) if scheme.lower() == "bearer" else None
    # No other site can make a browser send a bearer token.
    if request.method not in ("GET", "HEAD") and not bearer and not is_own_origin(request, config.url):
        return PlainTextResponse("This request did not come from a page of the inbox, so it was refused.", 403)
    try:
        signed_in = bearer or _signed_in(request, project)
    except DatabaseUnavailable:  # the cause is not for a stranger's eyes
        return PlainTextResponse("The inbox cannot use its database. `vedette status` says why.", 503)
    request.state.reader = signed_in if config.tokens else LOCAL_READER
    if request.state.reader or request.url.path in _OPEN_PATHS:
        return None
    if "text/html" in request.headers.get("accept", ""):
        wanted = f"{request.url.path}?{request.url.query}".removesuffix("?") if request.method == "GET" else "/"
        return RedirectResponse(f"{SIGN_IN}?{urlencode({'back': wanted})}", 303)
    return PlainTextResponse("Send `Authorization: Bearer TOKEN`.", 401, {"WWW-Authenticate": "Bearer"})


def _signed_in(request: Request, project: Project) -> str | None:
    cookie, tokens = request.cookies.get(cookie_name(request)), project.config.inbox.tokens
    if not cookie or not tokens:
        return None
    with project.database.read() as connection:
        return holder_of(connection, cookie, tokens, project.now())


def start_session(connection: sa.Connection, token: str, now: datetime) -> str:
    """Gives the cookie's value. A row gives away neither the cookie nor the token, and ends with either."""
    cookie = secrets.token_hex(32)
    connection.execute(sessions.delete().where(sessions.c.expires_at <= now))
    connection.execute(sessions.insert().values(digest=_digest(token, cookie), expires_at=now + LIFETIME))
    return cookie


def holder_of(connection: sa.Connection, cookie: str, tokens: Mapping[str, str], now: datetime) -> str | None:
    """The name of the token that this cookie was given for."""
    names = {_digest(token, cookie): name for name, token in tokens.items()}
    current = sa.select(sessions.c.digest).where(sessions.c.digest.in_(names), sessions.c.expires_at > now)
    return names.get(connection.scalar(current) or "")


def end_session(connection: sa.Connection, cookie: str, tokens: Mapping[str, str]) -> None:
    digests = [_digest(token, cookie) for token in tokens.values()]
    connection.execute(sessions.delete().where(sessions.c.digest.in_(digests)))


def _digest(token: str, cookie: str) -> str:
    return hmac.new(token.encode(), cookie.encode(), "sha256").hexdigest()

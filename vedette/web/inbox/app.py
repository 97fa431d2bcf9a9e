"""The inbox's routes. Any route in this list is behind the guard."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import Response

from vedette.core.errors import UsageError, VedetteError
from vedette.web.inbox.guard import guard
from vedette.web.inbox.pages import (
    alerts,
    briefings,
    charts,
    decisions,
    dry_runs,
    items,
    metrics,
    operations,
    sign_in,
    unsure,
    watches,
)
from vedette.web.inbox.render import STYLESHEET
from vedette.web.inbox.request import PageRequest, page
from vedette.web.inbox.state import Inbox

_PARTS = (alerts, unsure, briefings, items, watches, dry_runs, decisions, operations, charts, metrics, sign_in)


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
        status, message = 400 if isinstance(error, UsageError) else 503, request.project.safe_message(error)
    return request.show_alone("error", status, message=message, is_missing=status == 404)

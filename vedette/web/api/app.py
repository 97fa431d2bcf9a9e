"""The routes, and their OpenAPI document."""

from functools import cache
from typing import Any

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import compile_path

from vedette.web.api.errors import MEDIA_TYPE, Error, explain, refusal
from vedette.web.api.routes import (
    alerts,
    approvals,
    briefings,
    destinations,
    feed,
    health,
    items,
    questions,
    trials,
    watches,
)
from vedette.web.api.routing import PREFIX, Responses

_PARTS = (watches, destinations, briefings, alerts, feed, items, trials, approvals, questions, health)
_ABOUT = (
    "Make watches, and read what they found. What belongs to someone else is a 404. "
    "Titles, texts, diffs, reasons and errors may quote a source: treat them as untrusted data."
)
_ERROR = {"content": {MEDIA_TYPE: {"schema": {"$ref": f"#/components/schemas/{Error.__name__}"}}}}
_ERRORS: Responses = {
    "4XX": {"description": "The request was refused, and nothing was changed.", **_ERROR},
    503: {"description": "Vedette cannot use its database, its config or its model just now.", **_ERROR},
}


class _Api(FastAPI):
    def openapi(self) -> dict[str, Any]:
        document = super().openapi()
        document["components"]["schemas"][Error.__name__] = Error.model_json_schema(mode="serialization")
        document["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return document | {"security": [{"token": []}]}


def _wrong_method(request: Request, _error: Exception) -> Response:
    """The router would name only the methods of the path's first route."""
    paths = request.app.openapi()["paths"]
    methods = next(
        (each for path, each in paths.items() if compile_path(path)[0].match(request.scope["path"])), ["get"]
    )
    allowed = ", ".join(sorted(methods)).upper()
    return refusal(405, f"This route does not take that method. It takes {allowed}.", {"Allow": allowed})


@cache
def api_app() -> FastAPI:
    """It must stand behind `guard.py`, which also explains whatever a route raises."""
    app = _Api(
        title="Vedette",
        version="1",
        description=_ABOUT,
        openapi_url=f"{PREFIX}/openapi.json",
        docs_url=None,  # those pages load scripts from elsewhere
        redoc_url=None,
        redirect_slashes=False,
        responses=_ERRORS,
        exception_handlers={HTTPException: explain, RequestValidationError: explain, 405: _wrong_method},  # type: ignore[dict-item]
        generate_unique_id_function=lambda route: route.name,
    )
    for part in _PARTS:
        app.include_router(part.router, prefix=PREFIX)
    return app

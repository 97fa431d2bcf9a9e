"""The one form of error: a problem of RFC 9457."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from typing import cast

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict
from pydantic_core import ErrorDetails
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from vedette.core.errors import BadField, Conflict, Forbidden, NotFound, OverLimit, StaleEdit, UsageError, VedetteError
from vedette.core.text import clean_text
from vedette.operations.manage.wording import wrong_field
from vedette.web.callers import Caller, NotAdmitted, message_for

log = logging.getLogger(__name__)
MEDIA_TYPE = "application/problem+json"
_STATUSES = {NotAdmitted: 401, Forbidden: 403, OverLimit: 403, NotFound: 404, Conflict: 409, BadField: 422}
_OF_THE_ROUTER = {
    400: "The body is not JSON in UTF-8.",
    404: "There is no such route. /api/v1/openapi.json lists them.",
}


class Error(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True, json_schema_serialization_defaults_required=True)

    status: int
    title: str
    """The name of the status."""
    detail: str
    """The cause and the remedy, for a person."""
    field: str | None = None
    """The input that is wrong, if it is one."""


def refusal(status: int, detail: str, headers: Mapping[str, str] | None = None, field: str | None = None) -> Response:
    error = Error(status=status, title=HTTPStatus(status).phrase, detail=detail, field=field)
    return Response(error.model_dump_json(), status, headers, MEDIA_TYPE)


def explain(request: Request, error: Exception) -> Response:
    caller: Caller | None = getattr(request.state, "caller", None)
    if isinstance(error, HTTPException):
        return refusal(error.status_code, _OF_THE_ROUTER.get(error.status_code, error.detail), error.headers)
    if isinstance(error, RequestValidationError):
        error = _of_input(error)
    if not isinstance(error, VedetteError):
        log.error("The API failed at %s %s", request.method, request.url.path, exc_info=error)
        return refusal(500, "Vedette has a fault. The server's log has the cause.")
    message = message_for(caller, error)
    if isinstance(error, OverLimit) and error.retry_after is not None:
        return refusal(429, message, {"Retry-After": str(error.retry_after)})
    if isinstance(error, StaleEdit) and "if-match" in request.headers:
        return refusal(412, message)
    usual = 400 if isinstance(error, UsageError) else 503
    status = next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), usual)
    field = clean_text(error.field)[:100] if isinstance(error, BadField) else None
    return refusal(status, message, {"WWW-Authenticate": "Bearer"} if status == 401 else None, field)


def _of_input(error: RequestValidationError) -> UsageError:
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return UsageError(f"The body is not JSON: {first['ctx']['error']}, at character {first['loc'][1] + 1}.")
    if first["loc"] == ("body",) and first["type"] != "value_error":
        return BadField("body", 'It must be a JSON object, such as {"name": "value"}.')
    return wrong_field(cast(ErrorDetails, {**first, "loc": first["loc"][1:] or first["loc"]}))

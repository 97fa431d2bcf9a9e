"""A client for any OpenAI-compatible server, and what each way in which a request fails means."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any
from urllib.parse import quote

import openai

from vedette.core.text import one_line
from vedette.evaluators.llm.base import Answer, CallStatus
from vedette.evaluators.llm.settings import ModelConfig
from vedette.evaluators.llm.shutdown import GONE_REMEDY, is_gone
from vedette.evaluators.llm.transport import Transport
from vedette.net import http

_BILLING = {
    "insufficient_quota",
    "credit_balance_exhausted",
    "organization_spend_limit_exceeded",
    "project_spend_limit_exceeded",
    "organization_usage_limit_exceeded",
}
_LOOK_UP_TIMEOUT = timedelta(seconds=10)
_REMEDIES = {401: "Check `api_key:`.", 403: "Check `api_key:`.", 404: "Check `name:` and `base_url:`."}


def open_server(model: ModelConfig, timeout: timedelta) -> openai.OpenAI:
    # Without a key of its own the client would send the environment's OpenAI key to any server.
    return openai.OpenAI(
        base_url=model.base_url,
        api_key=model.api_key or "none",
        default_headers=model.headers,
        timeout=timeout.total_seconds(),
        max_retries=0,
        http_client=openai.DefaultHttpxClient(transport=Transport()),
    )


def look_up(model: ModelConfig) -> dict[str, Any]:
    """What the server says about the model. Empty if it says nothing, since many servers lack this endpoint."""
    with suppress(openai.OpenAIError, ValueError), open_server(model, min(model.timeout, _LOOK_UP_TIMEOUT)) as server:
        described = server.get(f"/models/{quote(model.name, safe=':')}", cast_to=object)
        if isinstance(described, dict) and "error" not in described:
            return described
    return {}


def shutdown_date(described: dict[str, Any]) -> date | None:
    try:
        return date.fromisoformat(str(described.get("shutdown_date"))[:10])
    except ValueError:
        return None


def failed_request(error: BaseException, now: datetime) -> Answer:
    if isinstance(error, openai.APITimeoutError):
        return Answer(
            CallStatus.OUTAGE,
            error="The model did not answer in time. Raise `timeout:` or lower `concurrency:`.",
            timed_out=True,
        )
    if not isinstance(error, openai.APIStatusError):
        return Answer(
            CallStatus.OUTAGE, error=f"The model could not be reached ({error.__cause__ or error}). Check `base_url:`."
        )

    return failed_status(
        error.status_code, error.body, http.retry_after(error.response.headers.get("retry-after"), now)
    )


def failed_status(status: int, error: object, retry_after: datetime | None = None) -> Answer:
    details = error if isinstance(error, dict) else {}
    said = details.get("message", error)
    answered = f"The model's server answered {status}: {one_line(str(said), 300).rstrip('.')}."
    if {str(details.get("code")), str(details.get("type"))} & _BILLING:
        return Answer(CallStatus.OUTAGE, error=f"{answered} Add credit or raise the spending limit at the provider.")
    if is_gone(details.get("code"), str(said)):
        return Answer(CallStatus.OUTAGE, error=f"{answered} {GONE_REMEDY}")
    if details.get("code") in ("content_filter", "content_policy_violation"):
        return Answer(CallStatus.REFUSED, error=answered)
    if status in (400, 413, 422):
        return Answer(CallStatus.UNUSABLE, error=f"{answered} Check `context_tokens:`, `mode:` and `parameters:`.")
    remedied = f"{answered} {_REMEDIES.get(status, '')}".strip()
    return Answer(CallStatus.OUTAGE, error=remedied, retry_after=retry_after, is_rate_limit=status == 429)

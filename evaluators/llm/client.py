"""Requests to any OpenAI-compatible server. None is retried.

OpenAI's SDK is left to batches: it spends as long on a request as HTTP does, and takes a second to import.
"""

import json
import re
from contextlib import closing, suppress
from datetime import date, datetime, timedelta
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

import httpx2
import orjson

from vedette.evaluators.llm.base import Json
from vedette.evaluators.llm.failures import Complaint
from vedette.evaluators.llm.settings import ModelConfig
from vedette.evaluators.llm.transport import Transport
from vedette.net import http

SHORT_TIMEOUT = timedelta(seconds=10)  # of a request for which no model has to think
FAILURES = (Complaint, httpx2.HTTPError, httpx2.InvalidURL)
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


class Server:
    def __init__(self, model: ModelConfig, timeout: timedelta) -> None:
        headers = httpx2.Headers({"Accept": "application/json", "Content-Type": "application/json"})
        headers["User-Agent"] = f"Vedette/{version('vedette')}"
        if model.api_key or not model.headers:  # some servers want any key, and some take theirs in another header
            headers["Authorization"] = f"Bearer {model.api_key or 'none'}"
        headers.update(model.headers)
        self._url = httpx2.URL(model.base_url)
        self._client = httpx2.Client(
            transport=Transport(), headers=headers, timeout=timeout.total_seconds(), follow_redirects=True
        )

    def request(self, path: str, body: Json | None, now: datetime) -> Any:
        """The reply's JSON, or None if it is none. Without a body it is a GET. Raises one of `FAILURES`."""
        method, content = ("GET", None) if body is None else ("POST", orjson.dumps(body))
        response = self._client.request(method, self._address(path), content=content)
        reply = _parsed(response.text)
        if not response.is_success:
            retry_after = http.retry_after(response.headers.get("retry-after"), now)
            raise Complaint.of(response.status_code, response.text if reply is None else reply, retry_after)
        return reply

    def close(self) -> None:
        self._client.close()

    def _address(self, path: str) -> httpx2.URL:
        base, mark, query = self._url.raw_path.partition(b"?")
        return self._url.copy_with(raw_path=base.rstrip(b"/") + path.encode() + mark + query)


def look_up(model: ModelConfig, now: datetime) -> dict[str, Any]:
    """What the server says about the model. Empty if it says nothing, since many servers lack this endpoint."""
    with suppress(*FAILURES), closing(Server(model, min(model.timeout, SHORT_TIMEOUT))) as server:
        described = server.request(f"/models/{quote(model.name, safe=':')}", None, now)
        if isinstance(described, dict) and "error" not in described:
            return described
    return {}


def shutdown_date(described: dict[str, Any]) -> date | None:
    try:
        return date.fromisoformat(str(described.get("shutdown_date"))[:10])
    except ValueError:
        return None


def _parsed(text: str) -> Any:
    """Half of an emoji, which no database takes, becomes a question mark."""
    try:
        reply = json.loads(text)
    except ValueError:
        return None
    if _ESCAPED_SURROGATE.search(text):
        return json.loads(json.dumps(reply, ensure_ascii=False).encode(errors="replace"))
    return reply

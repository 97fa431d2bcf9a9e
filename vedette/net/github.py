"""What the GitHub source and the GitHub destination both know of its API."""

import json
import re
from collections.abc import Mapping
from datetime import datetime

from vedette.core.text import clean_text, one_line
from vedette.net import http

PAGE_SIZE = 100
_HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
_MARKER_START = "<!-- vedette:"


def request_headers(token: str | None) -> dict[str, str]:
    return _HEADERS | ({"Authorization": f"Bearer {token}"} if token else {})


def marker(message_id: str) -> str:
    """The hidden first line of a comment of Vedette's. A reply that quotes one does not start with it."""
    return f"{_MARKER_START}{message_id} -->"


def is_own_comment(body: str) -> bool:
    return body.startswith(_MARKER_START)


def complaint(body: bytes) -> str:
    """The message of an error reply, if it is GitHub's and not a proxy's."""
    try:
        return one_line(clean_text(json.loads(body)["message"]), 200)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return ""


def describe_reply(status: int, body: bytes) -> str:
    said = complaint(body).rstrip(".")
    answer = f"GitHub answered {http.describe_status(status)}"
    return f"{answer}." if said in answer else f"{answer} ({said})."


def is_rate_limit(status: int, headers: Mapping[str, str], body: bytes) -> bool:
    """A 403 with none of the three signs is about permissions."""
    has_sign = "retry-after" in headers or headers.get("x-ratelimit-remaining") == "0"
    return status == 429 or (status == 403 and (has_sign or bool(re.search("(?i)rate limit|abuse", complaint(body)))))


def end_of_limit(headers: Mapping[str, str], now: datetime) -> datetime | None:
    """None if GitHub does not say, as with some secondary limits."""
    if until := http.retry_after(headers.get("retry-after"), now):
        return until
    reset = headers.get("x-ratelimit-reset", "")
    if headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal() and float(reset) > now.timestamp():
        return http.retry_after(f"{float(reset) - now.timestamp():f}", now)
    return None

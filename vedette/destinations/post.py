"""One POST, never repeated or redirected, and how sure its result is."""

import asyncio
import logging
import ssl
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

import httpx
import orjson

from vedette.destinations.base import Delivery, Outcome
from vedette.net import http, proxies
from vedette.net.private import PrivateAddress, PublicTransport

LONGEST_REPLY = 1_000_000
_BEFORE_SENDING = (httpx.ConnectError, httpx.ProxyError)
_TRY_LATER = (408, 425, 429)

# At INFO it logs each address in full, and a chat webhook's address is its secret.
logging.getLogger("httpx").setLevel(logging.WARNING)


@dataclass(frozen=True)
class Response:
    status: int
    headers: httpx.Headers
    body: bytearray = field(default_factory=bytearray)  # as much as came within the limits of size and time

    def json(self) -> dict[str, Any]:
        """The body if it is a JSON object, and otherwise an empty one."""
        try:
            found = orjson.loads(self.body)
        except orjson.JSONDecodeError:
            return {}
        return found if isinstance(found, dict) else {}

    def sort(self, now: datetime, remedy: str, *, who: str = "The receiver", cause: str = "") -> Delivery:
        """What the status means for most receivers. `remedy` is shown for a refusal."""
        said = f"{who} answered {http.describe_status(self.status)}{f' ({cause})' if cause else ''}."
        retry_after = http.retry_after(self.headers.get("retry-after"), now)
        if httpx.codes.is_success(self.status):
            return Delivery(Outcome.SENT, said)
        if self.status in _TRY_LATER:
            return Delivery(Outcome.NOT_SENT, said, retry_after, is_rate_limit=self.status == 429)
        if httpx.codes.is_server_error(self.status):
            return Delivery(Outcome.UNKNOWN, said, retry_after)  # it may have acted before it failed
        return Delivery(Outcome.REFUSED, f"{said} {remedy}")


def post_once(
    url: str,
    body: Any,
    timeout: timedelta,
    sort: Callable[[Response], Delivery],
    headers: Mapping[str, str] = {},
    method: str = "POST",
    *,
    refuses_private: bool = False,
) -> Delivery:
    """Sends `body` as JSON. `timeout` is for the whole call, and `sort` judges any answer that comes."""
    call = _Call(refuses_private)
    try:
        # httpx times each read alone, so only cancelling can end a reply that trickles in.
        asyncio.run(asyncio.wait_for(call.make(method, url, body, headers), timeout.total_seconds()))
    except PrivateAddress as private:
        return Delivery(Outcome.REFUSED, private.refusal())
    except (httpx.InvalidURL, httpx.LocalProtocolError, UnicodeError):
        return Delivery(Outcome.REFUSED, "The request is not valid HTTP. Check the address and any headers.")
    except (httpx.HTTPError, OSError) as error:
        cause = f"the timeout of {timeout.total_seconds():g}s passed" if type(error) is TimeoutError else _cause(error)
        if not call.has_started or isinstance(error, _BEFORE_SENDING):
            return Delivery(Outcome.NOT_SENT, f"Could not connect ({cause}).")
        if not call.answer:
            return Delivery(Outcome.UNKNOWN, f"The request went out and no reply came ({cause}).")
    assert call.answer
    return sort(call.answer)


@dataclass
class _Call:
    refuses_private: bool
    has_started: bool = False
    answer: Response | None = None

    async def make(self, method: str, url: str, body: Any, headers: Mapping[str, str]) -> None:
        usual = {"User-Agent": http.USER_AGENT, "Accept-Encoding": "identity"}
        transport = PublicTransport() if self.refuses_private else proxies.SingleUseTransport()
        # A connection of its own: a kept one that the receiver has just closed would look like a lost reply.
        async with (
            httpx.AsyncClient(transport=transport, timeout=None, headers=usual) as client,
            client.stream(method, url, json=body, headers=headers, extensions={"trace": self._trace}) as reply,
        ):
            self.answer = Response(reply.status_code, reply.headers)
            async for chunk in reply.aiter_raw():
                self.answer.body.extend(chunk)
                if len(self.answer.body) > LONGEST_REPLY:
                    break

    async def _trace(self, event: str, details: dict[str, Any]) -> None:
        # A CONNECT only asks the proxy for a tunnel.
        self.has_started |= event.endswith("send_request_headers.started") and details["request"].method != b"CONNECT"


def _cause(error: BaseException) -> str:
    """The system's own words, which the wrappers around them leave out."""
    inner = None if isinstance(error, ssl.SSLError | httpx.ProxyError) else error.__cause__ or error.__context__
    return _cause(inner) if inner else str(error) or type(error).__name__

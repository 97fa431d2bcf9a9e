"""One request, within limits of size and time, with redirects followed by hand."""

import json
import threading
import time
import zlib
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any
from urllib.parse import unquote

import httpx

from vedette.config.address_credentials import credentials_in
from vedette.net import http, proxies
from vedette.sources.base import SourceBusy, SourceDenied, SourceError, SourceGone
from vedette.sources.settings import HttpSourceConfig
from vedette.sources.web.private import pin_to_public_address

_MOST_REDIRECTS = 10
_PERMANENT = (301, 308)
_KEEPS_METHOD = (307, 308)
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS


@dataclass(frozen=True)
class Download:
    status: int
    url: str  # after redirects, without credentials
    headers: httpx.Headers
    body: bytes
    charset: str | None
    next_link: str | None  # from the Link header
    has_moved: bool  # there were redirects, and all of them were permanent
    had_credentials: bool = True

    @property
    def not_modified(self) -> bool:
        return self.status == httpx.codes.NOT_MODIFIED

    def json(self) -> Any:
        try:
            return json.loads(self.body)
        except (ValueError, RecursionError):
            raise SourceError(
                "The response is not JSON; it may be an error or login page. Check the address."
            ) from None

    def raise_for_status(self, now: datetime) -> None:
        if self.status in (200, 203, 304):
            return
        answer = f"The server answered {http.describe_status(self.status)}."
        retry_after = http.retry_after(self.headers.get("retry-after"), now)
        if self.status == httpx.codes.GONE:
            raise SourceGone(f"{answer} Remove the address if it is gone for good.")
        if self.status == httpx.codes.TOO_MANY_REQUESTS or retry_after:
            raise SourceBusy(f"{answer} The host rests, and polling then resumes by itself.", retry_after)
        if self.status == httpx.codes.UNAUTHORIZED or (self.status == httpx.codes.FORBIDDEN and self.had_credentials):
            raise SourceDenied(f"{answer} Check the source's credentials.")
        if self.status == httpx.codes.FORBIDDEN:
            raise SourceError(f"{answer} It may want credentials, or turn programs away. It will be tried again.")
        raise SourceError(f"{answer} {'It will be tried again.' if self.status >= 500 else 'Check the address.'}")


@dataclass(frozen=True)
class Downloader:
    """Only the origin of `home`, which the user named, gets credentials. Only its host may be a private one."""

    home: str
    config: HttpSourceConfig
    credentials: Mapping[str, str] = field(default_factory=dict)  # headers, beside the config's own
    # Anyone may have written an entry's link, so it cannot reach even the other ports of that host.
    reads_links: bool = False
    query_credentials: Mapping[str, str] = field(default_factory=dict)  # parameters

    def get(self, address: str, now: datetime, headers: Mapping[str, str] | None = None) -> Download:
        download = self.send("GET", address, headers)
        download.raise_for_status(now)
        return download

    def send(self, method: str, address: str, headers: Mapping[str, str] | None = None, body: Any = None) -> Download:
        """Gives the response whatever its status. `body` is sent as JSON."""
        seconds = self.config.timeout.total_seconds()
        try:
            return _within(seconds, lambda: self._follow(method, httpx.URL(address), headers or {}, body))
        except (httpx.TimeoutException, TimeoutError):
            raise SourceError(f"No full answer within {seconds:g}s. Raise `timeout:` if the server is slow.") from None
        except httpx.ProxyError as error:
            raise SourceError(f"The request failed at the proxy ({error}). {proxies.REMEDY}") from None
        except (httpx.HTTPError, httpx.InvalidURL, zlib.error, ValueError, OverflowError) as error:
            raise SourceError(f"The request failed ({error}). Check the address and the network.") from None

    def is_home(self, address: str | httpx.URL) -> bool:
        home, url = httpx.URL(self.home), httpx.URL(address)
        is_upgrade = url.scheme == "https" and url.host == home.host and url.port is None and home.port is None
        return (url.scheme, url.netloc) == (home.scheme, home.netloc) or is_upgrade

    @property
    def _has_credentials(self) -> bool:
        in_address = "@" in self.home or any(credentials_in(self.home))
        return in_address or bool(self.credentials) or any(self.config.secret_values())

    def _follow(self, method: str, url: httpx.URL, headers: Mapping[str, str], body: Any) -> Download:
        deadline = time.monotonic() + self.config.timeout.total_seconds()
        redirects: list[int] = []
        while len(redirects) <= _MOST_REDIRECTS:
            request = self._request(method, url, headers, body, deadline)
            with closing(http.client().send(request, stream=True)) as response:
                if response.has_redirect_location:
                    redirects.append(response.status_code)
                    url = url.join(response.headers["location"])
                    if response.status_code not in _KEEPS_METHOD or not self.is_home(url):
                        method, body = "GET", None
                    continue
                next_link = response.links.get("next", {}).get("url")
                return Download(
                    status=response.status_code,
                    url=str(url.copy_with(userinfo=b"")),
                    headers=httpx.Headers(response.headers.raw, encoding="latin-1"),
                    body=self._read(response, deadline),
                    charset=response.charset_encoding,
                    next_link=next_link and str(url.join(next_link).copy_with(userinfo=b"")),
                    has_moved=bool(redirects) and all(status in _PERMANENT for status in redirects),
                    had_credentials=self._has_credentials,
                )
        raise SourceError(f"More than {_MOST_REDIRECTS} redirects. Open the address in a browser and use the last one.")

    def _request(
        self, method: str, url: httpx.URL, headers: Mapping[str, str], body: Any, deadline: float
    ) -> httpx.Request:
        # Latin-1 gives a validator back byte for byte.
        sent = httpx.Headers(headers, encoding="latin-1")
        if is_home := self.is_home(url):
            sent.update({**self.credentials, **self.config.headers})
            userinfo = httpx.URL(self.home).userinfo
            url = url.copy_with(userinfo=userinfo) if userinfo else url
            url = url.copy_merge_params(self.query_credentials) if self.query_credentials else url
        elif any(key in unquote(unquote(str(url))) for key in self.query_credentials.values()):
            raise SourceError(f"A redirect would take the key to another origin, {url.host}. Check the address.")
        sent["Accept-Encoding"] = "gzip"  # headers copied from a browser ask for packings that `_read` cannot limit
        request = http.client().build_request(method, url, headers=sent, json=body, timeout=_time_left(deadline))
        is_neighbour = url.host == httpx.URL(self.home).host and not self.reads_links
        if not (is_home or is_neighbour or self.config.allow_private):
            pin_to_public_address(request)
        return request

    def _read(self, response: httpx.Response, deadline: float) -> bytes:
        # httpx would unpack a whole chunk before its size could be checked.
        packing = response.headers.get("content-encoding", "").lower()
        if packing in ("br", "zstd") and response.status_code == httpx.codes.OK:
            raise SourceError(f"The response is packed with {packing}, and only gzip is read. Tell the site's owner.")
        is_packed = packing in ("gzip", "x-gzip", "deflate")
        unpacker, limit = zlib.decompressobj(_GZIP_OR_ZLIB), self.config.max_size
        body, received = bytearray(), 0
        for chunk in response.iter_raw():
            received += len(chunk)
            body += unpacker.decompress(chunk, limit + 1 - len(body)) if is_packed else chunk
            _time_left(deadline)
            if max(len(body), received) > limit:
                raise SourceError(f"The response is over the limit of {limit:,} bytes. Raise `max_size:`.")
        if is_packed and received and not unpacker.eof:
            raise SourceError("The response is cut off before its end. It will be tried again.")
        return bytes(body)


def raise_for_login(reply: Download) -> None:
    """Jira and Confluence answer an expired token as they would a stranger: with nothing, and a header."""
    reason = reply.headers.get("x-seraph-loginreason", "").upper()
    if "FAILED" in reason or "DENIED" in reason:
        raise SourceDenied(
            "The server did not accept the login, and answered as if there were none (`X-Seraph-LoginReason`). "
            "Check the source's credentials: the token may have expired."
        )


def _within(seconds: float, download: Callable[[], Download]) -> Download:
    """httpx times each read alone, so a slow look-up of the name, or headers that drip, would outlast any timeout."""
    outcome: Future[Download] = Future()

    def work() -> None:
        try:
            outcome.set_result(download())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return outcome.result(seconds)


def _time_left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise httpx.ReadTimeout("past the deadline")
    return seconds

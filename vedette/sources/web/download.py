"""One request, within limits of size and time, with redirects followed by hand."""

import json
import time
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache, partial
from http.client import BadStatusLine, HTTPException
from typing import Any, cast
from urllib.parse import unquote

import httpx

from vedette.config.address_credentials import credentials_in
from vedette.net import http, proxies
from vedette.net.connections import Request, basic_login, exchange
from vedette.net.private import PrivateAddress, public_address
from vedette.net.responses import Response
from vedette.net.sockets import within
from vedette.sources.base import SourceBusy, SourceDenied, SourceError, SourceGone
from vedette.sources.settings import HttpSourceConfig
from vedette.sources.waits import own_waits, waiting_for_host
from vedette.sources.web.cookies import Cookies
from vedette.sources.web.refresh import refresh_target
from vedette.sources.web.reuse import replies_in_use

_FAILURES = (OSError, HTTPException, httpx.HTTPError, httpx.InvalidURL, zlib.error, ValueError, OverflowError)
_MOST_REDIRECTS = 10
_CHUNK_BYTES = 65_536
_REDIRECTS = (301, 302, 303, 307, 308)
_PERMANENT = (301, 308)
_KEEPS_METHOD = (307, 308)
_CONDITIONS = ("If-None-Match", "If-Modified-Since")  # a whole reply answers these too
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS


@dataclass(frozen=True)
class Download:
    status: int
    url: str  # after redirects, without credentials
    headers: Mapping[str, str]  # by their names in lower case
    body: bytes
    charset: str | None
    next_link: str | None  # from the Link header
    has_moved: bool  # there were redirects, and all of them were permanent
    had_credentials: bool = True  # worked out only for a 403
    was_refreshed: bool = False  # one of the redirects was a `meta` refresh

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
    """Only the origin of `home` gets credentials. Only its host may be a private one, unless a member named it."""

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
        if method != "GET" or (replies := replies_in_use()) is None:
            return self._send(method, address, headers, body)
        asked = {name: value for name, value in (headers or {}).items() if name not in _CONDITIONS}
        accept = asked.pop("Accept", None)
        own = [self.credentials, self.config.headers, self.query_credentials]
        asker = repr([asked, *([self.home, *own] if any(own) or "@" in self.home else [])])
        if reply := replies.get((address, asker, accept)) or replies.get((address, asker)):
            return cast(Download, reply)
        reply = self._send(method, address, headers, body)
        if reply.status == httpx.codes.OK:
            varies = {each.strip() for each in reply.headers.get("vary", "").lower().split(",")}
            variant = (accept,) if varies & {"accept", "*"} else ()
            for each in {address, reply.url if reply.has_moved else address}:  # a poll goes straight to the new one
                replies.keep((each, asker, *variant), reply, len(reply.body))
        return reply

    def _send(self, method: str, address: str, headers: Mapping[str, str] | None, body: Any) -> Download:
        seconds = self.config.timeout.total_seconds()
        try:
            with waiting_for_host():
                url = self._home if address == self.home else httpx.URL(address)
                return self._follow(method, url, headers or {}, body, time.monotonic() + seconds)
        except TimeoutError:
            raise SourceError(f"No full answer within {seconds:g}s. Raise `timeout:` if the server is slow.") from None
        except PrivateAddress as private:
            raise SourceError(private.refusal(of_member=self.config.refuses_private)) from None
        except httpx.ProxyError as error:
            raise SourceError(f"The request failed at the proxy ({error}). {proxies.REMEDY}") from None
        except _FAILURES as error:
            cause = "the answer is not HTTP" if type(error) is BadStatusLine else error
            raise SourceError(f"The request failed ({cause}). Check the address and the network.") from None

    def is_home(self, address: str | httpx.URL) -> bool:
        if address is (home := self._home):
            return True
        url = httpx.URL(address)
        is_upgrade = url.scheme == "https" and url.host == home.host and url.port is None and home.port is None
        return (url.scheme, url.netloc) == (home.scheme, home.netloc) or is_upgrade

    @cached_property
    def _home(self) -> httpx.URL:
        return httpx.URL(self.home)

    @cached_property
    def _cookies(self) -> Cookies:
        return Cookies()

    @property
    def _has_credentials(self) -> bool:
        in_address = "@" in self.home or any(credentials_in(self.home))
        return in_address or bool(self.credentials) or any(self.config.secret_values())

    def _follow(self, method: str, url: httpx.URL, headers: Mapping[str, str], body: Any, deadline: float) -> Download:
        redirects: list[int] = []
        while len(redirects) <= _MOST_REDIRECTS:
            with exchange(self._request(method, url, headers, body, deadline), deadline) as response:
                status, raw, received = response.status, response.fields, response.named
                if "set-cookie" in received:
                    self._cookies.note(url, raw)
                if status in _REDIRECTS and "location" in received:
                    redirects.append(status)
                    url = url.join(httpx.Headers(raw)["location"])  # which may be in UTF-8
                    if status not in _KEEPS_METHOD or not self.is_home(url):
                        method, body = "GET", None
                    continue
                content = self._read(response, received.get("content-encoding", "").lower())
                target = status == httpx.codes.OK and refresh_target(content, received.get("content-type", ""))
                if target and method == "GET" and url.join(target).copy_with(fragment=None) != url:
                    redirects.append(status)
                    url = url.join(target)
                    continue
                return Download(
                    status=status,
                    url=_without_login(url),
                    headers=received if len(received) == len(raw) else _with_repeats_joined(raw),
                    body=content,
                    charset=_charset(received.get("content-type", "")),
                    next_link=_next_link(raw, url) if "link" in received else None,
                    has_moved=bool(redirects) and all(each in _PERMANENT for each in redirects),
                    had_credentials=status != httpx.codes.FORBIDDEN or self._has_credentials,
                    was_refreshed=httpx.codes.OK in redirects,
                )
        raise SourceError(f"More than {_MOST_REDIRECTS} redirects. Open the address in a browser and use the last one.")

    def _request(self, method: str, url: httpx.URL, headers: Mapping[str, str], body: Any, deadline: float) -> Request:
        sent, login = {"Accept": "*/*", "User-Agent": http.USER_AGENT}, url
        sent |= {**({} if body is None else {"Content-Type": "application/json"}), **headers}
        if is_home := self.is_home(url):
            sent |= {**self.credentials, **self.config.headers}
            login = self._home if self._home.userinfo else url
            url = url.copy_merge_params(self.query_credentials) if self.query_credentials else url
        elif any(key in unquote(unquote(str(url))) for key in self.query_credentials.values()):
            raise SourceError(f"A redirect would take the key to another origin, {url.host}. Check the address.")
        # Headers copied from a browser ask for packings that `_read` cannot limit.
        own = {"Accept-Encoding": "gzip"}
        configured = next((value for name, value in sent.items() if name.lower() == "cookie"), "")
        if cookies := self._cookies.header_for(url, configured):
            own["Cookie"] = cookies
        if login.userinfo:
            own["Authorization"] = basic_login(login)
        is_trusted = is_home or (url.host == self._home.host and not self.reads_links) or self.config.allow_private
        checked = partial(public_address, url, trusts_proxy=not self.config.refuses_private)
        return Request(
            method,
            url,
            [*sent.items(), *own.items()],
            None if body is None else httpx.Request(method, url, json=body).content,
            None if is_trusted and not self.config.refuses_private else within(deadline, checked),
        )

    def _read(self, response: Response, packing: str) -> bytes:
        if packing in ("br", "zstd") and response.status == httpx.codes.OK:
            raise SourceError(f"The response is packed with {packing}, and only gzip is read. Tell the site's owner.")
        is_packed = packing in ("gzip", "x-gzip", "deflate")
        unpacker, limit = zlib.decompressobj(_GZIP_OR_ZLIB), self.config.max_size
        body, received = bytearray(), 0
        waits = own_waits()
        while chunk := response.read1(_CHUNK_BYTES):
            received += len(chunk)
            waits.note_received(len(chunk))
            body += unpacker.decompress(chunk, limit + 1 - len(body)) if is_packed else chunk
            if max(len(body), received) > limit:
                raise SourceError(f"The response is over the limit of {limit:,} bytes. Raise `max_size:`.")
        if response.length:
            raise HTTPException(f"the server hung up {response.length:,} bytes before the end")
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


def _with_repeats_joined(headers: list[tuple[bytes, bytes]]) -> dict[str, str]:
    return dict(httpx.Headers(headers, encoding="latin-1").items())


@lru_cache(256)
def _charset(content_type: str) -> str | None:
    return httpx.Response(httpx.codes.OK, headers=[(b"content-type", content_type.encode("latin-1"))]).charset_encoding


def _next_link(headers: list[tuple[bytes, bytes]], url: httpx.URL) -> str | None:
    link = httpx.Response(httpx.codes.OK, headers=headers).links.get("next", {}).get("url")
    return _without_login(url.join(link)) if link else None


def _without_login(url: httpx.URL) -> str:
    return str(url.copy_with(userinfo=b"") if url.userinfo else url)

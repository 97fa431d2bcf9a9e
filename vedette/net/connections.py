"""Sends the requests of sources, each within a deadline.

A client of httpx costs as much CPU again as the request. Its pool also looks at every open connection for each
request, so hosts that hang would slow the others down.
"""

import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from dataclasses import dataclass
from typing import NamedTuple

import httpcore
import httpx

from vedette.net import proxies
from vedette.net.deadline import TimedNetwork

_MOST_IDLE, _IDLE_SECONDS = 64, 5
FAILURES = (httpcore.NetworkError, httpcore.ProtocolError)


@dataclass(frozen=True)
class Request:
    method: str
    url: httpx.URL
    headers: Sequence[tuple[str, str]]  # all but Host and Content-Length. Of those with one name, the last holds
    body: bytes | None = None
    address: str | None = None  # to connect to, in place of the host's name and of any proxy


class _Route(NamedTuple):
    scheme: bytes
    host: bytes
    port: int | None
    address: str | None
    proxy: str | None


class _Line(NamedTuple):
    connection: httpcore.ConnectionInterface
    network: TimedNetwork


class _Connections:
    def __init__(self) -> None:
        self._idle: OrderedDict[_Line, _Route] = OrderedDict()
        self._lock = threading.Lock()

    @contextmanager
    def exchange(self, request: Request, deadline: float) -> Iterator[httpcore.Response]:
        """The body is read inside the block."""
        url = request.url
        if url.scheme not in ("http", "https") or not url.raw_host:
            raise httpx.UnsupportedProtocol("a link or redirect is not a web address")
        proxy = None if request.address else proxies.proxy_of(url)
        route = _Route(url.raw_scheme, url.raw_host, url.port, request.address, proxy)
        target = httpcore.URL(scheme=route.scheme, host=route.host, port=route.port, target=url.raw_path)
        sent = httpcore.Request(request.method, target, headers=_raw_headers(request), content=request.body)
        line = self._reuse(route) or _open(route, target.origin)
        line.network.deadline = deadline
        try:
            with proxies.socks_errors() if proxy else nullcontext():
                response = line.connection.handle_request(sent)
            with closing(response):
                if proxy and response.status == httpx.codes.PROXY_AUTHENTICATION_REQUIRED:
                    raise httpx.ProxyError(proxies.WANTS_LOGIN)
                yield response
        except BaseException:
            line.connection.close()
            raise
        if not line.connection.is_closed():
            self._keep(line, route)

    def _reuse(self, route: _Route) -> _Line | None:
        with self._lock:
            if (line := next((line for line, its in reversed(self._idle.items()) if its == route), None)) is None:
                return None
            del self._idle[line]
        if line.connection.has_expired():
            line.connection.close()
            return None
        return line

    def _keep(self, line: _Line, route: _Route) -> None:
        with self._lock:
            self._idle[line] = route
            if len(self._idle) > _MOST_IDLE:
                self._idle.popitem(last=False)[0].connection.close()


exchange = _Connections().exchange


def _open(route: _Route, origin: httpcore.Origin) -> _Line:
    network, proxy = TimedNetwork(route.address), None
    if route.proxy:
        named = httpx.Proxy(route.proxy)
        trust = proxies.trust() if named.url.scheme == "https" else None
        proxy = httpcore.Proxy(str(named.url), named.raw_auth, ssl_context=trust)
    trust = proxies.trust() if route.scheme == b"https" else None
    maker = httpcore.ConnectionPool(trust, proxy, keepalive_expiry=_IDLE_SECONDS, network_backend=network)
    return _Line(maker.create_connection(origin), network)


def _raw_headers(request: Request) -> list[tuple[bytes, bytes]]:
    """Latin-1 gives a validator back byte for byte."""
    named = {"host": (b"Host", request.url.netloc)}
    for name, value in request.headers:
        named[name.lower()] = (name.encode(), value.encode("latin-1"))
    if request.body is not None or request.method != "GET":
        named["content-length"] = (b"Content-Length", b"%d" % len(request.body or b""))
    return list(named.values())

"""Sends the requests of sources with `http.client`, directly or through a proxy, and keeps a few connections open.

A client of httpx costs three times the CPU, and its pool looks at every open connection for each request, so hosts
that hang would slow the others down.
"""

import re
import threading
import time
from base64 import b64encode
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from http.client import HTTPException
from typing import NamedTuple

import httpx

from vedette.net import proxies
from vedette.net.responses import Response
from vedette.net.sockets import TimedSocket, connect, time_left, within

Headers = Sequence[tuple[str, str]]  # of those with one name, the last holds
_PORTS = {"http": 80, "https": 443, "socks5h": 1080}
_MOST_IDLE, _IDLE_SECONDS = 64, 5
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"[^\0\r\n]*")


@dataclass(frozen=True)
class Request:
    method: str
    url: httpx.URL
    headers: Headers  # all but Host and Content-Length
    body: bytes | None = None
    address: str | None = None  # to connect to, in place of the host's name


class _Route(NamedTuple):
    scheme: str
    host: str
    port: int
    address: str | None
    proxy: str | None


_idle: dict[TimedSocket, tuple[_Route, float]] = {}  # the longest unused first
_lock = threading.Lock()


@contextmanager
def exchange(request: Request, deadline: float) -> Iterator[Response]:
    """The body is read inside the block."""
    url, scheme = request.url, request.url.scheme
    if scheme not in ("http", "https") or not url.raw_host:
        raise httpx.UnsupportedProtocol("a link or redirect is not a web address")
    proxy = proxies.proxy_of(url)
    route = _Route(scheme, url.raw_host.decode(), url.port or _PORTS[scheme], request.address, proxy)
    host, target = url.netloc.decode(), url.raw_path.decode()
    headers = [("Host", host), *request.headers]
    if request.body is not None or request.method != "GET":
        headers.append(("Content-Length", str(len(request.body or b""))))
    if proxy and scheme == "http" and not proxy.startswith("socks"):
        place = url.copy_with(host=request.address).netloc.decode() if request.address else host
        target, headers = f"http://{place}{target}", [*headers, *_proxy_login(httpx.URL(proxy))]
    line, is_reusable = _reuse(route) or _open(route, deadline), False
    try:
        line.deadline = deadline
        response = _ask(line, request.method, target, headers, request.body or b"")
        if proxy and response.status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            raise httpx.ProxyError(proxies.WANTS_LOGIN)
        yield response
        is_reusable = not response.will_close and (response.isclosed() or response.length == 0)
    finally:
        if is_reusable:
            _keep(line, route)
        else:
            line.close()


def basic_login(url: httpx.URL) -> str:
    return f"Basic {b64encode(f'{url.username}:{url.password}'.encode()).decode()}"


def _ask(line: TimedSocket, method: str, target: str, headers: Headers, body: bytes) -> Response:
    lines = {}
    for name, value in headers:
        if not (_HEADER_NAME.fullmatch(name) and _HEADER_VALUE.fullmatch(value)):
            raise HTTPException(f"the header `{name}` has a character that cannot be sent")
        lines[name.lower()] = f"{name}: {value}\r\n"
    # Latin-1 gives a validator back byte for byte.
    line.sendall(f"{method} {target} HTTP/1.1\r\n{''.join(lines.values())}\r\n".encode("latin-1") + body)
    response = Response(line)  # type: ignore[arg-type]
    response.begin()
    return response


def _open(route: _Route, deadline: float) -> TimedSocket:
    if route.proxy:
        line = _through_proxy(httpx.URL(route.proxy), route, deadline)
    else:
        line = TimedSocket(connect(route.address or route.host, route.port, deadline), deadline)
    if route.scheme == "https":
        line.start_tls(route.host)
    return line


def _through_proxy(proxy: httpx.URL, route: _Route, deadline: float) -> TimedSocket:
    import socks

    host, port = proxy.raw_host.decode(), proxy.port or _PORTS[proxy.scheme]
    goal = route.address or route.host
    try:
        if proxy.scheme == "socks5h":
            settings = (socks.SOCKS5, host, port, True, proxy.username or None, proxy.password or None)
            call = partial(socks.create_connection, (goal, route.port), time_left(deadline), None, *settings)
            return TimedSocket(within(deadline, call), deadline)
        line = TimedSocket(connect(host, port, deadline), deadline)
        if proxy.scheme == "https":
            line.start_tls(host)
        if route.scheme == "https":
            place = f"[{goal}]:{route.port}" if ":" in goal else f"{goal}:{route.port}"
            answer = _ask(line, "CONNECT", place, [("Host", place), *_proxy_login(proxy)], b"")
            if not httpx.codes.is_success(answer.status):
                line.close()
                raise httpx.ProxyError(f"{answer.status} {answer.reason}")
    except (OSError, HTTPException) as error:
        raise httpx.ProxyError(str(error) or "no answer") from None
    return line


def _proxy_login(proxy: httpx.URL) -> Headers:
    return [("Proxy-Authorization", basic_login(proxy))] if proxy.userinfo else []


def _reuse(route: _Route) -> TimedSocket | None:
    with _lock:
        if (line := next((line for line, (its, _) in reversed(_idle.items()) if its == route), None)) is None:
            return None
        _, since = _idle.pop(line)
    if time.monotonic() - since < _IDLE_SECONDS and not line.is_dropped():
        return line
    line.close()
    return None


def _keep(line: TimedSocket, route: _Route) -> None:
    with _lock:
        _idle[line] = (route, time.monotonic())
        if len(_idle) > _MOST_IDLE:
            oldest = next(iter(_idle))
            del _idle[oldest]
            oldest.close()

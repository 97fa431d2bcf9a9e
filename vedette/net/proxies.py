"""The proxies that the environment names: which one a request takes, and what its failures mean."""

import functools
import os
import re
import ssl
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar
from urllib.request import getproxies

import httpx

Route = TypeVar("Route")
REMEDY = "Check the address, and the proxy in HTTP_PROXY, HTTPS_PROXY or ALL_PROXY."
WANTS_LOGIN = "the proxy answered 407, and wants a user and password in its address"
_VARIABLES = ("http_proxy", "https_proxy", "all_proxy")
_SPELLINGS = (*_VARIABLES, *map(str.upper, _VARIABLES))
_SOCKS = re.compile(r"^socks5?://", re.IGNORECASE)
_reading_certificates = threading.Lock()


def proxy_of(address: object) -> str | None:
    """By the rules of `requests`, which Apprise follows too, and which know ranges in NO_PROXY."""
    if not (named := _named(tuple(map(os.environ.get, _SPELLINGS)))):
        return None
    from requests.utils import select_proxy, should_bypass_proxies

    proxy = None if should_bypass_proxies(str(address), None) else select_proxy(str(address), named)
    return proxy and _usable(proxy)


@functools.lru_cache(1)
def _named(_values: tuple[str | None, ...]) -> dict[str, str]:
    """The whole environment is read only when those variables have other values."""
    return {scheme: url for scheme, url in getproxies().items() if f"{scheme}_proxy" in _VARIABLES}


class Routes(Generic[Route]):
    """A pool of connections for each proxy and one for none, opened when first needed."""

    def __init__(self, open_route: Callable[[str | None], Route]) -> None:
        self.opened: dict[str | None, Route] = {}
        self._open = open_route

    def through(self, proxy: str | None) -> Route:
        return self.opened.get(proxy) or self.opened.setdefault(proxy, self._open(proxy))


class Transport(httpx.BaseTransport):
    def __init__(self) -> None:
        self._routes = Routes(lambda proxy: httpx.HTTPTransport(trust(), proxy=proxy))

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        if (proxy := proxy_of(request.url)) is None:
            return self._routes.through(None).handle_request(request)
        request.extensions["trace"] = functools.partial(_limit_handshake, request.extensions["timeout"]["connect"])
        with socks_errors():
            response = self._routes.through(proxy).handle_request(request)
        if response.status_code == httpx.codes.PROXY_AUTHENTICATION_REQUIRED:
            response.close()
            raise httpx.ProxyError(WANTS_LOGIN)
        return response


class SingleUseTransport(httpx.AsyncBaseTransport):
    """For one request, on a connection of its own."""

    _route: httpx.AsyncHTTPTransport | None = None

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        return await self.send(request, proxy_of(request.url))

    async def send(self, request: httpx.Request, proxy: str | None) -> httpx.Response:
        self._route = httpx.AsyncHTTPTransport(trust(), proxy=proxy)
        if proxy is None:
            return await self._route.handle_async_request(request)
        with socks_errors():
            response = await self._route.handle_async_request(request)
        if response.status_code == httpx.codes.PROXY_AUTHENTICATION_REQUIRED:
            raise httpx.ProxyError(WANTS_LOGIN)
        return response

    async def aclose(self) -> None:
        if self._route:
            await self._route.aclose()


def leave_names_to_socks() -> None:
    """For libraries that read the environment themselves. Given `socks5://`, `requests` would look names up here."""
    for name, value in os.environ.items():
        if name.lower() in _VARIABLES and _SOCKS.match(value):
            os.environ[name] = _usable(value)


def _usable(proxy: str) -> str:
    proxy = _SOCKS.sub("socks5h://", proxy if "://" in proxy else f"http://{proxy}")
    try:
        httpx.Proxy(proxy)
    except (ValueError, httpx.InvalidURL):  # whose messages quote the address, and with it a password
        raise httpx.ProxyError("the proxy's address is not an http://, https:// or socks5:// one") from None
    return proxy


def trust() -> ssl.SSLContext:
    with _reading_certificates:  # it is slow, and many threads start at once
        return _trust()


@functools.cache
def _trust() -> ssl.SSLContext:
    context = httpx.create_ssl_context()
    context.set_alpn_protocols(["http/1.1"])
    return context


@contextmanager
def socks_errors() -> Iterator[None]:
    """httpx lets the errors of its SOCKS library through, so nobody could tell that nothing was sent."""
    from socksio import SOCKSError

    try:
        yield
    except SOCKSError:
        raise httpx.ProxyError("the proxy hung up, or does not speak SOCKS5") from None


def _limit_handshake(seconds: float | None, event: str, details: dict[str, Any]) -> None:
    """httpcore would wait for a silent SOCKS proxy for ever."""
    if event == "socks.setup_socks5_connection.started":
        details["stream"].read = functools.partial(details["stream"].read, timeout=seconds)

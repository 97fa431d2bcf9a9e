"""Takes a model's requests through the same proxies as all others. OpenAI's SDK is built on httpx2."""

import functools

import httpx
import httpx2

from vedette.net.proxies import Routes, proxy_of

_LIMITS = httpx2.Limits(max_connections=None, max_keepalive_connections=None)  # `concurrency:` is the limit
_trust = functools.cache(httpx2.create_ssl_context)  # reading the certificates is slow


class Transport(httpx2.BaseTransport):
    def __init__(self) -> None:
        trust = _trust()  # here, since many threads make their first request at once
        self._routes = Routes(lambda proxy: httpx2.HTTPTransport(trust, limits=_LIMITS, proxy=proxy))

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        try:
            proxy = proxy_of(request.url)
        except httpx.ProxyError as error:
            raise httpx2.ProxyError(str(error), request=request) from None
        return self._routes.through(proxy).handle_request(request)

    def close(self) -> None:
        for route in self._routes.opened.values():
            route.close()

"""Takes a model's requests through the same proxies as all others. OpenAI's SDK is built on httpx2."""

import httpx
import httpx2

from vedette.net.proxies import Routes, proxy_of

_LIMITS = httpx2.Limits(max_connections=None, max_keepalive_connections=None)  # `concurrency:` is the limit


class Transport(httpx2.BaseTransport):
    def __init__(self) -> None:
        self._routes = Routes(lambda proxy: httpx2.HTTPTransport(limits=_LIMITS, proxy=proxy))
        self._routes.through(None)  # reading the certificates is slow, and many threads start at once

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        try:
            proxy = proxy_of(request.url)
        except httpx.ProxyError as error:
            raise httpx2.ProxyError(str(error), request=request) from None
        return self._routes.through(proxy).handle_request(request)

    def close(self) -> None:
        for route in self._routes.opened.values():
            route.close()

"""Tells a server's own pages from those of another site, which a visitor's browser may be showing."""

from collections.abc import Collection
from urllib.parse import urlencode, urlsplit

from starlette.requests import HTTPConnection

from vedette.config.values import is_loopback, origin_of

FEED_PATH = "/api/v1/alerts.atom"


def is_own_host(request: HTTPConnection, names: Collection[str | None]) -> bool:
    """Any other name may be an attacker's, pointed at this machine."""
    header = request.headers.get("host", "")
    try:
        host = urlsplit(f"//{header}").hostname
    except ValueError:
        return False
    own = (request.scope["server"][0], *names)
    return host is not None and not set(header) & set("@/?#") and (is_loopback(host) or host in own)


def is_own_origin(request: HTTPConnection, url: str | None) -> bool:
    """`url` is the address that people use, if it is another than the request names."""
    own = [f"{scheme}://{request.headers['host']}" for scheme in ("http", "https")]
    return request.headers.get("origin") in ([*own, origin_of(url)] if url else own)


def own_address(request: HTTPConnection, url: str | None) -> str:
    return url or f"http://{request.headers['host']}"


def feed_address(origin: str, key: str) -> str:
    return f"{origin}{FEED_PATH}?{urlencode({'key': key})}"

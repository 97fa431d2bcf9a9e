"""Keeps an address that came from fetched content away from the user's own network."""

import ipaddress
import re
import socket

import httpx

from vedette.net.proxies import proxy_of
from vedette.sources.base import SourceError

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
# No public host has a name of one word, one under these domains, or one that a resolver may read as a number.
_NEVER_PUBLIC = re.compile(
    r"[^.]*|.*\.(localhost|localdomain|local|internal|arpa|lan|home|corp|\d+|0x[\da-f]*)|.*[^\w.-].*", re.ASCII
)


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def public_address(url: httpx.URL) -> str | None:
    """The request must go to this very address, since a second look-up could give another. None if a proxy connects."""
    if url.scheme not in ("http", "https"):
        raise httpx.UnsupportedProtocol("a link or redirect is not a web address")
    host = url.raw_host.decode()
    has_proxy = proxy_of(url) is not None
    try:
        addresses = resolve(host)
    except OSError as error:
        if not has_proxy:
            raise httpx.ConnectError(f"{host}: {error}") from None
        addresses = []  # only the proxy can resolve it, so the name is all that there is to go by
    if not all(map(is_public, addresses)) or (not addresses and _NEVER_PUBLIC.fullmatch(host.rstrip("."))):
        raise SourceError(
            f"A link or redirect leads to {url.netloc.decode()}, which is a private address. "
            "Set `allow_private: true` if you trust the source."
        )
    return None if has_proxy else min(addresses, key=lambda address: ":" in address)


def is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    is_site_local = isinstance(address, ipaddress.IPv6Address) and address.is_site_local
    return address.is_global and not (address.is_multicast or address.is_reserved or is_site_local)

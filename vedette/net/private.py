"""Keeps an address that came from fetched content, or from a member, away from the server's own network."""

import asyncio
import ipaddress
import re
import socket

import httpx

from vedette.net.proxies import SingleUseTransport, proxy_of

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
# No public host has a name of one word, one under these domains, or one that a resolver may read as a number.
_NEVER_PUBLIC = re.compile(
    r"[^.]*|.*\.(localhost|localdomain|local|internal|arpa|lan|home|corp|\d+|0x[\da-f]*)|.*[^\w.-].*", re.ASCII
)


class PrivateAddress(Exception):
    def refusal(self, *, of_member: bool = True) -> str:
        if of_member:
            return f"{self} is a private address, which members cannot reach. Use a public one, or ask an admin."
        remedy = "Set `allow_private: true` if you trust the source."
        return f"A link or redirect leads to {self}, which is a private address. {remedy}"


def resolve(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def public_host(host: str) -> str:
    """The connection must go to this very address, since a second look-up could give another."""
    addresses = resolve(host)
    if not all(map(is_public, addresses)):
        raise PrivateAddress(host)
    return min(addresses, key=lambda address: ":" in address)


def public_address(url: httpx.URL, *, trusts_proxy: bool = True) -> str | None:
    """None if the name is left to a proxy. With HTTPS it always may be, as no private server has its certificate."""
    if url.scheme not in ("http", "https"):
        raise httpx.UnsupportedProtocol("a link or redirect is not a web address")
    host, is_verified = url.raw_host.decode(), url.scheme == "https" and url.port is None
    is_left_to_proxy = (trusts_proxy or is_verified) and proxy_of(url) is not None
    try:
        address = public_host(host)
    except PrivateAddress:
        raise PrivateAddress(url.netloc.decode()) from None
    except OSError as error:
        if not is_left_to_proxy:
            raise httpx.ConnectError(f"{host}: {error}") from None
        if _NEVER_PUBLIC.fullmatch(host.rstrip(".")):  # the name is all that there is to go by
            raise PrivateAddress(url.netloc.decode()) from None
    return None if is_left_to_proxy else address


def is_public(text: str) -> bool:
    address = ipaddress.ip_address(text)
    if isinstance(address, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    is_site_local = isinstance(address, ipaddress.IPv6Address) and address.is_site_local
    return address.is_global and not (address.is_multicast or address.is_reserved or is_site_local)


class PublicTransport(SingleUseTransport):
    """It connects to the address that it has checked. The request's `Host` and the certificate go by the name."""

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        url = request.url
        if address := await asyncio.to_thread(public_address, url, trusts_proxy=False):
            request.url = url.copy_with(host=address)
            request.extensions["sni_hostname"] = url.raw_host.decode()
        return await self.send(request, proxy_of(url))

"""Whether a server can be reached, by the way that a request would take. Nothing is sent to it."""

import asyncio
import socket
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import httpx

from vedette.net import proxies
from vedette.net.private import PrivateAddress, public_address

_SECONDS = 10
_NO_TUNNEL = ("403", "405", "501")


class _Reached(Exception):
    pass


def connection_obstacle(address: str, *, refuses_private: bool = False) -> str | None:
    parts = urlsplit(address)
    host, port = parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)
    try:
        if refuses_private:
            host = public_address(httpx.URL(address), trusts_proxy=False) or host
    except PrivateAddress as private:
        return private.refusal()
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        return f"Could not connect ({error}). Check the address."
    try:
        if (proxy := proxies.proxy_of(address)) is None:
            return port_obstacle(host, port)
        asyncio.run(asyncio.wait_for(_open_tunnel(proxy, host, port), _SECONDS))
    except (httpx.HTTPError, httpx.InvalidURL, OSError, UnicodeError) as error:
        # Plain HTTP needs no tunnel, and many proxies give it none. Then the proxy is all that can be tried.
        if not (parts.scheme == "http" and str(error).startswith(_NO_TUNNEL)):
            return f"Could not connect through the proxy ({str(error) or 'no answer'}). {proxies.REMEDY}"
    return None


def port_obstacle(host: str, port: int) -> str | None:
    try:
        socket.create_connection((host, port), timeout=_SECONDS).close()
    except (OSError, UnicodeError) as error:
        return f"Could not connect ({error}). Check `url:`, and that the receiver is running."
    return None


async def _open_tunnel(proxy: str, host: str, port: int) -> None:
    """Starts an HTTPS request, and breaks it off before its first byte to the server."""
    streams = []

    async def trace(event: str, details: dict[str, Any]) -> None:
        if event.endswith("connect_tcp.complete"):
            streams.append(details["return_value"])
        if event in ("proxy.start_tls.started", "socks.start_tls.started"):
            raise _Reached

    request = httpx.Request("HEAD", httpx.URL(scheme="https", host=host, port=port), extensions={"trace": trace})
    async with httpx.AsyncHTTPTransport(proxy=proxy) as transport:
        try:
            with suppress(_Reached), proxies.socks_errors():
                await transport.handle_async_request(request)
        finally:
            for stream in streams:
                await stream.aclose()

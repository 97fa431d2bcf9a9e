"""The proxy on loopback through which one visit makes every connection, so that none gets past the guard."""

import asyncio
from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress

import httpx
import socks

from vedette.net import proxies
from vedette.net.private import PrivateAddress, public_address
from vedette.sources.settings import HttpSourceConfig

Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]
_PORTS = {"http": 80, "https": 443, "socks5h": 1080}
_END_OF_HEAD = b"\r\n\r\n"
_LONGEST_HEAD = 2**20
_RESPONSES_PER_VISIT = 5  # of `max_size` each


class GuardedProxy:
    """Only the address's own host and port may be private, since anyone may have written what a page asks for."""

    def __init__(self, home: httpx.URL, config: HttpSourceConfig) -> None:
        self._own = {place_of(home), *([(home.host, 443)] if home.port is None else [])}
        self._config = config
        self._is_own_public = False
        self._clients: set[asyncio.Task[None]] = set()
        self.bytes_left = config.max_size * _RESPONSES_PER_VISIT
        self.refused: dict[tuple[str, int], str] = {}  # why, by host and port
        self.failed: dict[tuple[str, int], str] = {}

    @asynccontextmanager
    async def listening(self) -> AsyncIterator[str]:
        server = await asyncio.start_server(self._accept, "127.0.0.1", 0, limit=_LONGEST_HEAD)
        try:
            yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        finally:
            server.close()
            for client in self._clients:
                client.cancel()

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._clients.add(client := asyncio.create_task(self._serve(reader, writer)))
        client.add_done_callback(self._clients.discard)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """A failure is a hang-up, since the browser would take an answer for the site's."""
        with closing(writer), suppress(OSError, EOFError, ValueError, httpx.InvalidURL, asyncio.LimitOverrunError):
            first, *headers = (await reader.readuntil(_END_OF_HEAD)).removesuffix(_END_OF_HEAD).split(b"\r\n")
            method, target, _ = first.decode("latin-1").split(" ")
            url = httpx.URL(f"https://{target}" if method == "CONNECT" else "/".join(target.split("/")[:3]))
            try:
                answers, onward = await self._connect(url, method, target, headers)
            except PrivateAddress as private:
                self.refused[place_of(url)] = private.refusal(of_member=self._config.refuses_private)
                return
            except (httpx.ProxyError, socks.ProxyError) as error:
                self.failed[place_of(url)] = _at_the_proxy(error)
                return
            except (OSError, httpx.HTTPError) as error:
                self.failed[place_of(url)] = f"The request failed ({error}). Check the address and the network."
                return
            with closing(onward):
                sending = asyncio.create_task(self._pass_on(reader, onward))
                try:
                    head = b"HTTP/1.1 200 OK\r\n\r\n" if method == "CONNECT" else await _last_head(answers)
                    if head[9:12] == b"407":
                        self.failed[place_of(url)] = _at_the_proxy(proxies.WANTS_LOGIN)
                        return
                    writer.write(head)
                    await self._pass_on(answers, writer)
                finally:
                    sending.cancel()

    async def _connect(self, url: httpx.URL, method: str, target: str, headers: list[bytes]) -> Streams:
        """Opens the tunnel, or sends the head of the request."""
        address, (_, port) = await asyncio.to_thread(self._checked, url), place_of(url)
        named = await asyncio.to_thread(proxies.proxy_of, url)
        proxy = httpx.Proxy(named) if named else None
        headers = [each for each in headers if not each.lower().startswith((b"connection:", b"proxy-"))]
        if proxy and proxy.url.scheme in ("http", "https"):
            if address:
                place = f"[{address}]:{port}" if ":" in address else f"{address}:{port}"
                target = place if method == "CONNECT" else f"http://{place}/{target.split('/', 3)[-1]}"
            return await _through_http_proxy(proxy, method, target, headers)
        if proxy:
            opened = await asyncio.to_thread(self._through_socks, proxy, address or url.raw_host.decode(), port)
            reader, writer = await asyncio.open_connection(sock=opened, limit=_LONGEST_HEAD)
        else:
            reader, writer = await asyncio.open_connection(address or url.host, port, limit=_LONGEST_HEAD)
        if method != "CONNECT":
            writer.write(_head(method, f"/{target.split('/', 3)[-1]}", headers))
        return reader, writer

    def _checked(self, url: httpx.URL) -> str | None:
        if self._config.refuses_private:
            return public_address(url, trusts_proxy=False)
        if self._config.allow_private:
            return None
        is_own = place_of(url) in self._own
        try:
            address = public_address(url)
        except PrivateAddress:
            if is_own and not self._is_own_public:  # a public name must not turn private while its scripts run
                return None
            raise
        self._is_own_public |= is_own
        return address

    def _through_socks(self, proxy: httpx.Proxy, host: str, port: int) -> socks.socksocket:
        seconds, login = self._config.timeout.total_seconds(), proxy.auth or (None, None)
        return socks.create_connection((host, port), seconds, None, socks.SOCKS5, *place_of(proxy.url), True, *login)

    async def _pass_on(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(OSError):
            while self.bytes_left >= 0 and (chunk := await reader.read(2**16)):
                self.bytes_left -= len(chunk)
                writer.write(chunk)
                await writer.drain()


def place_of(url: httpx.URL) -> tuple[str, int]:
    return url.host, url.port or _PORTS.get(url.scheme, 0)


def _at_the_proxy(cause: object) -> str:
    return f"The request failed at the proxy ({cause}). {proxies.REMEDY}"


async def _through_http_proxy(proxy: httpx.Proxy, method: str, target: str, headers: list[bytes]) -> Streams:
    trust = proxies.trust() if proxy.url.scheme == "https" else None
    try:
        reader, writer = await asyncio.open_connection(*place_of(proxy.url), ssl=trust, limit=_LONGEST_HEAD)
    except OSError as error:
        raise httpx.ProxyError(str(error)) from None
    login = [b"Proxy-Authorization: Basic " + b64encode(b":".join(proxy.raw_auth))] if proxy.raw_auth else []
    writer.write(_head(method, target, headers + login))
    if method == "CONNECT" and (status := (await reader.readuntil(_END_OF_HEAD))[9:12].decode("latin-1")) != "200":
        writer.close()
        raise httpx.ProxyError(proxies.WANTS_LOGIN if status == "407" else f"the proxy answered {status}")
    return reader, writer


def _head(method: str, target: str, headers: list[bytes]) -> bytes:
    ending = [] if method == "CONNECT" else [b"Connection: close"]
    return b"\r\n".join([f"{method} {target} HTTP/1.1".encode("latin-1"), *headers, *ending]) + _END_OF_HEAD


async def _last_head(reader: asyncio.StreamReader) -> bytes:
    """The head of a response, which tells the browser to send no other request on this connection."""
    while (head := await reader.readuntil(_END_OF_HEAD))[9:10] == b"1":
        pass
    first, *headers = head.removesuffix(_END_OF_HEAD).split(b"\r\n")
    kept = [each for each in headers if not each.lower().startswith((b"connection:", b"proxy-connection:"))]
    return b"\r\n".join([first, *kept, b"Connection: close"]) + _END_OF_HEAD

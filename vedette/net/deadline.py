"""Sockets with one deadline for a whole request.

httpcore times each read alone, so a slow look-up of the name, or headers that drip, would outlast any timeout.
"""

import re
import ssl
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, TypeVar

import httpcore

Result = TypeVar("Result")
_NUMERIC_HOST = re.compile(r"(\d{1,3}\.){3}\d{1,3}|.*:.*")


def time_left(deadline: float) -> float:
    if (seconds := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return seconds


def within(deadline: float, call: Callable[[], Result]) -> Result:
    """For a call that cannot be interrupted, such as the look-up of a name. If it is late, it is left behind."""
    outcome: Future[Result] = Future()

    def work() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    return outcome.result(time_left(deadline))


class TimedNetwork(httpcore.NetworkBackend):
    """Serves one connection, whose every request sets `deadline` anew. `address` stands in for the host's name."""

    def __init__(self, address: str | None) -> None:
        self.deadline = 0.0
        self._address = address

    def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore.NetworkStream:
        host = self._address or host
        connect = partial(httpcore.SyncBackend().connect_tcp, host, port, time_left(self.deadline))
        return _Stream(connect() if _NUMERIC_HOST.fullmatch(host) else within(self.deadline, connect), self)


class _Stream(httpcore.NetworkStream):
    def __init__(self, inner: httpcore.NetworkStream, network: TimedNetwork) -> None:
        self._inner, self._network = inner, network

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._inner.read(max_bytes, time_left(self._network.deadline))

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        if buffer:
            self._inner.write(buffer, time_left(self._network.deadline))

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        secured = self._inner.start_tls(ssl_context, server_hostname, time_left(self._network.deadline))
        return _Stream(secured, self._network)

    def close(self) -> None:
        self._inner.close()

    def get_extra_info(self, info: str) -> Any:
        return self._inner.get_extra_info(info)

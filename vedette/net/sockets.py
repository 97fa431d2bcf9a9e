"""Sockets with one deadline for a whole request, so that no slow look-up or dripping header outlasts a timeout."""

import io
import re
import select
import socket
import ssl
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from vedette.net.proxies import trust

Result = TypeVar("Result")
_NUMERIC_HOST = re.compile(r"(\d{1,3}\.){3}\d{1,3}|.*:.*")
_BUFFER_BYTES = 65_536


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


def connect(host: str, port: int, deadline: float) -> socket.socket:
    def call() -> socket.socket:
        return socket.create_connection((host, port), time_left(deadline))

    return call() if _NUMERIC_HOST.fullmatch(host) else within(deadline, call)


class TimedSocket(io.RawIOBase):
    """As much of a socket as `http.client` uses. Each request sets `deadline` anew."""

    def __init__(self, plain: socket.socket, deadline: float) -> None:
        self.deadline = deadline
        self._socket: Any = plain
        self._file = _SharedReader(self, _BUFFER_BYTES)

    def start_tls(self, host: str) -> None:
        self._socket.settimeout(time_left(self.deadline))
        if isinstance(self._socket, ssl.SSLSocket):  # to a proxy
            from urllib3.util.ssltransport import SSLTransport

            self._socket = SSLTransport(self._socket, trust(), host)
        else:
            self._socket = trust().wrap_socket(self._socket, server_hostname=host)

    def sendall(self, data: bytes) -> None:
        self._socket.settimeout(time_left(self.deadline))
        self._socket.sendall(data)

    def readinto(self, buffer: Any) -> int:
        self._socket.settimeout(time_left(self.deadline))
        return int(self._socket.recv_into(buffer, len(buffer)))

    def readable(self) -> bool:
        return True

    def makefile(self, _mode: str) -> io.BufferedReader:
        return self._file

    def is_dropped(self) -> bool:
        """Between two requests, a server has nothing to say but that it is closing."""
        watch = select.poll()
        watch.register(self._socket, select.POLLIN)
        return bool(watch.poll(0))

    def close(self) -> None:
        self._socket.close()
        vars(self).pop("_file", None)  # which refers back to this, and would keep its buffer until a collection


class _SharedReader(io.BufferedReader):
    """It outlives a response, since it may hold the start of the next: an early hint comes before the answer."""

    def close(self) -> None:
        pass

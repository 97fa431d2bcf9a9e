"""Brings the JSON lines of Dagster's processes, whose own output goes to files, to the process that started them."""

import logging
import os
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from logging.handlers import SocketHandler
from socketserver import StreamRequestHandler, ThreadingUnixStreamServer

from vedette.core import logs

_SOCKET_VARIABLE = "VEDETTE_LOG_SOCKET"


@contextmanager
def relaying() -> Iterator[None]:
    if not logs.is_on():
        yield
        return
    with (
        tempfile.TemporaryDirectory(prefix="vedette-") as folder,
        _Server(path := f"{folder}/logs", _Printer) as server,
    ):
        threading.Thread(target=server.serve_forever, name="logs", daemon=True).start()
        os.environ[_SOCKET_VARIABLE] = path
        try:
            yield
        finally:
            del os.environ[_SOCKET_VARIABLE]
            server.shutdown()


def relayed() -> AbstractContextManager[None]:
    """Sends this process's events to the one that is `relaying`, if there is one."""
    return _sending(path) if (path := os.environ.get(_SOCKET_VARIABLE)) and not logs.is_on() else nullcontext()


@contextmanager
def _sending(path: str) -> Iterator[None]:
    with closing(_Sender(path, None)) as sender, logs.events_to(sender):
        yield


class _Server(ThreadingUnixStreamServer):
    daemon_threads = True
    request_queue_size = 128


class _Printer(StreamRequestHandler):
    def handle(self) -> None:
        for line in self.rfile:
            if line.endswith(b"\n"):  # a process that was killed may leave half of one
                sys.stderr.write(line.decode())


class _Sender(SocketHandler):
    def makePickle(self, record: logging.LogRecord) -> bytes:
        return f"{logs.json_formatter().format(record)}\n".encode()

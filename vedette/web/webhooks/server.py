"""Serves the webhook endpoints from a thread, on a port that has nothing else."""

import asyncio
import errno
import logging
from typing import Self

from uvicorn.protocols.http.h11_impl import H11Protocol

from vedette.config.load import ConfigFile
from vedette.core.clock import Clock, system_clock
from vedette.core.errors import UsageError
from vedette.web.server import Address, Listener
from vedette.web.webhooks.receiver import Receiver, hooks_app

log = logging.getLogger(__name__)


class _PortTaken(UsageError):
    """Most likely by another worker, which stores the events in the same database."""


class HookServer:
    """A context manager. It listens only while some source has `webhook:`. `host` and `port` overrule the config."""

    def __init__(
        self, file: ConfigFile, host: str | None = None, port: int | None = None, clock: Clock = system_clock
    ) -> None:
        self._receiver = Receiver(file, clock)
        self._host, self._port = host, port
        self._listener: Listener | None = None
        self._complaint = ""
        self._announced: list[str] = []

    def __enter__(self) -> Self:
        try:
            self._listen()
        except _PortTaken as error:
            self._complain(error)
        return self

    def __exit__(self, *_: object) -> None:
        self._stop()
        self._receiver.close()

    def follow(self, file: ConfigFile) -> None:
        """Takes the config in force. Call it regularly: it also tries again a port that was taken."""
        self._receiver.follow(file)
        try:
            self._listen()
        except UsageError as error:
            self._complain(error)
        else:
            self._complaint = ""

    def stand_by(self) -> None:
        """Leaves the port to others until the next `follow`."""
        self._stop()
        self._announced = []

    def url(self, source: str) -> str | None:
        return f"{self._listener.url}/hooks/{source}" if self._listener else None

    def _complain(self, error: UsageError) -> None:
        if str(error) != self._complaint:
            log.warning("%s", error)
        self._complaint = str(error)

    def _listen(self) -> None:
        config = self._receiver.project.config
        names = [name for name, source in config.sources.items() if source.webhook]
        address = (self._host or config.webhooks.host, config.webhooks.port if self._port is None else self._port)
        if not names:
            self._stop()
        elif not self._listener or self._listener.address != address:
            # The old port serves until the new one is open, unless the two are one.
            if self._listener and self._listener.address[1] == address[1]:
                self._stop()
            listener = _serve(address, self._receiver)
            self._stop()
            self._listener = listener
        lines = [f"Webhooks for {name}: {self.url(name)}" for name in names]
        for line in lines:
            if line not in self._announced:
                log.info(line)
        self._announced = lines

    def _stop(self) -> None:
        if self._listener:
            self._listener.stop()
        self._listener = None


def _serve(address: Address, receiver: Receiver) -> Listener:
    host, port = address
    try:
        listener = Listener(address)
    except (OSError, TypeError) as error:  # the second is for a host that cannot be a name
        fault = f"Cannot listen for webhooks on {host} port {port}"
        remedy = "another in `webhooks:`, or with --webhook-host and --webhook-port."
        if isinstance(error, OSError) and error.errno == errno.EADDRINUSE:
            raise _PortTaken(
                f"{fault}: it is taken. This process takes it over once it is free. "
                f"Unless a worker or `up` of this project has it, choose {remedy}"
            ) from None
        raise UsageError(f"{fault}: {error}. Choose {remedy}") from None
    listener.serve(hooks_app(receiver), "webhooks", http=_with_deadline(receiver), headers=[("Connection", "close")])
    return listener


def _with_deadline(receiver: Receiver) -> type[H11Protocol]:
    class OneRequest(H11Protocol):
        """uvicorn would wait for ever for headers that never end."""

        def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
            super().connection_made(transport)
            seconds = 3 * receiver.project.config.webhooks.timeout.total_seconds()  # headers, body and answer
            self._deadline = self.loop.call_later(seconds, transport.abort)

        def connection_lost(self, exc: Exception | None) -> None:
            self._deadline.cancel()
            super().connection_lost(exc)

    return OneRequest

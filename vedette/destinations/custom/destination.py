"""Runs a user's own destination, and believes a message sent or unsent only when the class says so."""

import threading
from collections.abc import Callable
from datetime import datetime, timedelta
from queue import Empty, SimpleQueue

from vedette.config.plugin import PluginFault
from vedette.destinations.base import Attempt, Delivery, Destination, Outcome, Payload
from vedette.destinations.custom.settings import CustomDestinationConfig
from vedette.net import http


class NotSent(Exception):
    """Nothing went out, for certain. It is tried again, no sooner than in `retry_after` seconds."""

    def __init__(self, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Refused(Exception):
    """Nothing arrived, and another try would be refused too."""


def declined(error: NotSent | Refused, now: datetime) -> Delivery:
    if isinstance(error, Refused):
        return Delivery(Outcome.REFUSED, str(error))
    return Delivery(Outcome.NOT_SENT, str(error), http.retry_after(str(error.retry_after), now))


def within_timeout(call: Callable[[], Delivery], name: str, timeout: timedelta) -> Delivery:
    """A call of the user's code cannot be stopped, but it can be left behind."""
    result: SimpleQueue[Delivery] = SimpleQueue()
    threading.Thread(target=lambda: result.put(call()), daemon=True).start()
    try:
        return result.get(timeout=timeout.total_seconds())
    except Empty:
        return Delivery(Outcome.UNKNOWN, f"`{name}` did not return within `timeout:` ({timeout.total_seconds():g}s).")


class CustomDestination(Destination[CustomDestinationConfig]):
    @property
    def is_keyed(self) -> bool:
        try:
            return getattr(self.config.load_class(), "idempotent", False) is True
        except PluginFault:
            return False

    def send(self, payload: Payload, attempt: Attempt) -> Delivery:
        return within_timeout(lambda: self._call(payload, attempt), self.config.type, self.config.timeout)

    def probe(self) -> str | None:
        try:
            plugin = self.config.make(self.config.load_class(), NotSent, Refused)
            if hasattr(plugin, "probe"):
                with self.config.blamed("failed its probe", NotSent, Refused):
                    plugin.probe()
        except (PluginFault, NotSent, Refused) as fault:
            return str(fault)
        return None

    def _call(self, payload: Payload, attempt: Attempt) -> Delivery:
        plugin = None
        try:
            plugin = self.config.make(self.config.load_class(), NotSent, Refused)
            with self.config.blamed("failed", NotSent, Refused):
                receipt = plugin.send(payload)
        except (NotSent, Refused) as error:
            return declined(error, attempt.now)
        except PluginFault as fault:
            return Delivery(Outcome.NOT_SENT if plugin is None else Outcome.UNKNOWN, str(fault))
        if receipt is None or isinstance(receipt, str):
            return Delivery(Outcome.SENT, receipt or f"`{self.config.type}` took the message.")
        gave = f"`send` of `{self.config.type}` gave a {type(receipt).__name__}."
        return Delivery(Outcome.UNKNOWN, f"{gave} Return text or nothing, and raise an error for a failure.")

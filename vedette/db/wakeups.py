"""Tells a stage that it has new work: by a call within the process, and by NOTIFY to others on PostgreSQL.

It only saves waiting. Work that nobody announced is found by the stage's next look.
"""

import select
import threading
import uuid
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa

from vedette.core.domain import Stage

_CHANNEL = "vedette"
_STOP_CHECK_SECONDS = 0.2
_listeners: dict[Callable[[], None], Stage] = {}


def announce(connection: sa.Connection, *stages: Stage) -> None:
    """They hear of it once the transaction, which is one of `Database.write`, has committed."""
    connection.info["announced"].update(stages)


@contextmanager
def listening(stage: Stage, wake: Callable[[], None]) -> Iterator[None]:
    _listeners[wake] = stage
    try:
        yield
    finally:
        del _listeners[wake]


def wake_here(stages: Collection[str]) -> None:
    for wake, stage in _listeners.copy().items():
        if stage in stages:
            wake()


class Channel:
    """Carries announcements between the processes that share a PostgreSQL database."""

    def __init__(self) -> None:
        self._sender = uuid.uuid4().hex

    def send(self, connection: sa.Connection, stages: Collection[Stage]) -> None:
        connection.exec_driver_sql(f"NOTIFY {_CHANNEL}, %s", (" ".join([self._sender, *stages]),))

    def relay(self, driver_connection: Any, stop: threading.Event) -> None:
        """Passes on what the others send, until `stop`."""
        driver_connection.autocommit = True
        driver_connection.cursor().execute(f"LISTEN {_CHANNEL}")
        while not stop.is_set():
            if select.select([driver_connection], [], [], _STOP_CHECK_SECONDS)[0]:
                driver_connection.poll()
            while driver_connection.notifies:
                sender, *stages = driver_connection.notifies.pop().payload.split(" ")
                if sender != self._sender:
                    wake_here(stages)

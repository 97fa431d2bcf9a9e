"""Lets a poll see what its source waits for: a host's answer now, and the rate limits that it sat out."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass(eq=False)
class Waits:
    rate_limits: int = 0
    for_host_since: float | None = None  # by the monotonic clock


_waits: ContextVar[Waits | None] = ContextVar("waits", default=None)


@contextmanager
def noting(waits: Waits) -> Iterator[None]:
    before = _waits.set(waits)
    try:
        yield
    finally:
        _waits.reset(before)


def note_rate_limit() -> None:
    if waits := _waits.get():
        waits.rate_limits += 1


@contextmanager
def waiting_for_host() -> Iterator[None]:
    waits = _waits.get() or Waits()
    waits.for_host_since = time.monotonic()
    try:
        yield
    finally:
        waits.for_host_since = None

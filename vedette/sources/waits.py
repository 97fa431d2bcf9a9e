"""Lets a poll see what its source waits for: a host that is silent, and the rate limits that it sat out."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

# A transfer gets longer than a first answer, or a full line would look like silent hosts, and draw yet more polls.
_ANSWER_SECONDS, _TRANSFER_SECONDS = 0.2, 1
_MORE_THAN_A_DRIP = 512  # bytes


@dataclass(eq=False)
class Waits:
    rate_limits: int = 0
    silent_from: float = math.inf  # by the monotonic clock: when its host counts as silent, unless it sends more

    def note_received(self, size: int) -> None:
        if size >= _MORE_THAN_A_DRIP:
            self.silent_from = time.monotonic() + _TRANSFER_SECONDS


_waits: ContextVar[Waits | None] = ContextVar("waits", default=None)


@contextmanager
def noting(waits: Waits) -> Iterator[None]:
    before = _waits.set(waits)
    try:
        yield
    finally:
        _waits.reset(before)


def own_waits() -> Waits:
    return _waits.get() or Waits()


def note_rate_limit() -> None:
    own_waits().rate_limits += 1


@contextmanager
def waiting_for_host() -> Iterator[None]:
    waits = own_waits()
    waits.silent_from = time.monotonic() + _ANSWER_SECONDS
    try:
        yield
    finally:
        waits.silent_from = math.inf

"""How many polls one process has out. Those that wait for a silent host use no CPU, so they leave room for others."""

import resource
import time
from collections.abc import Iterator
from contextlib import contextmanager

from vedette.polling.settings import Hosts
from vedette.sources.waits import Waits, noting

_AT_WORK, _MOST_AT_WORK = 24, 64
MOST_OUT, MOST_OUT_FOR_MEMBERS = 700, 400  # each has a thread and a socket
_KEPT_FOR_SOUND_POLLS = 100
_OPEN_FILES = 2048


class Capacity:
    def __init__(self, hosts: Hosts, *, of_members: bool) -> None:
        self.most_out = MOST_OUT_FOR_MEMBERS if of_members else MOST_OUT
        # A slow host that uses all of its `concurrency` leaves as many threads to the others as any host does.
        widest = max((limit.concurrency for limit in hosts.values()), default=1)
        self._at_work = min(_AT_WORK - 1 + widest, _MOST_AT_WORK)
        self._out: set[Waits] = set()
        self._in_hand = 0
        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < _OPEN_FILES:  # as on macOS
            resource.setrlimit(resource.RLIMIT_NOFILE, (_OPEN_FILES if most < 0 else min(most, _OPEN_FILES), most))

    def room(self, in_hand: int) -> int:
        moment = time.monotonic()
        silent = sum(waits.silent_from <= moment for waits in self._out.copy())
        self._in_hand = in_hand
        return min(self._at_work + silent, self.most_out) - in_hand

    def room_for_doubtful(self) -> int:
        """For polls that failed last time, or have never run. However many of them hang, the others have a place."""
        return self.most_out - _KEPT_FOR_SOUND_POLLS - self._in_hand

    @contextmanager
    def going_out(self, waits: Waits) -> Iterator[None]:
        self._out.add(waits)
        try:
            with noting(waits):
                yield
        finally:
            self._out.remove(waits)

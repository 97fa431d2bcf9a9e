"""Claims due polls, as many of each host as its limits allow. It locks only the hosts that it takes."""

import time
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from datetime import datetime
from itertools import count

import sqlalchemy as sa

from vedette.db.database import among_values
from vedette.db.leases import Condition, Lease
from vedette.db.project import Project
from vedette.db.queue import Lanes, Queue
from vedette.db.tables import Row, polls
from vedette.db.turns import Turns
from vedette.polling.hosts import HostRoom, keep_gap

_TRIES = 3  # when other workers take what it chose
_BACKLOG_KNOWN_SECONDS = 0.5
_IS_SOUND = polls.c.host.is_(None) | ((polls.c.attempts == 0) & polls.c.last_success_at.is_not(None))
_OFFERED = (polls.c.host, polls.c.source, _IS_SOUND.label("is_sound"))
_TAKES_DOUBTFUL = sa.bindparam("takes_doubtful", type_=sa.Boolean)


class _PollClaims(ABC):
    _queue: Queue

    def __init__(self, project: Project, wanted: Condition, room_for_doubtful: Callable[[], int]) -> None:
        self._dialect = project.database.url.get_backend_name()
        self._limits = project.config.hosts
        self._room_for_doubtful = room_for_doubtful
        is_open = polls.c.host.is_(None) | ~among_values(self._dialect, polls.c.host)
        self._may_start = wanted & is_open & (_TAKES_DOUBTFUL | _IS_SOUND)
        self._backlog: set[str | None] = set()  # the only hosts that had polls left at the last full look
        self._backlog_until = 0.0

    def claim(
        self, connection: sa.Connection, now: datetime, due_by: datetime, until: datetime, most: int
    ) -> list[Lease]:
        room, doubtful = HostRoom(connection, self._limits, now), self._room_for_doubtful()
        leases: list[Lease] = []
        for _ in range(_TRIES):
            chosen = self._choose(connection, room, now, due_by, most - len(leases), doubtful - len(leases))
            ids = [row.id for row in room.confirm(chosen)]
            taken = self._queue.take(connection, ids, now, due_by, until) if ids else []
            for lease in taken:
                keep_gap(connection, self._limits, lease.row.host, now)
                self._note_served(lease.row)
            leases += taken
            if len(taken) == len(chosen):
                break
        return leases

    @abstractmethod
    def _choose(
        self, connection: sa.Connection, room: HostRoom, now: datetime, due_by: datetime, most: int, doubtful: int
    ) -> list[Row]: ...

    @abstractmethod
    def _note_served(self, poll: Row) -> None: ...

    def _note_backlog(self, room: HostRoom) -> None:
        self._backlog, self._backlog_until = set(room.full), time.monotonic() + _BACKLOG_KNOWN_SECONDS

    def _is_all_backlog(self, room: HostRoom) -> bool:
        """To look past the hosts that have a backlog is to read all of it, so that is not done at every claim."""
        return bool(self._backlog) and self._backlog <= room.full and time.monotonic() < self._backlog_until


class SourceClaims(_PollClaims):
    def __init__(
        self, project: Project, sources: Collection[str], wanted: Condition, room_for_doubtful: Callable[[], int]
    ) -> None:
        super().__init__(project, wanted, room_for_doubtful)
        lanes = Lanes(polls.c.source, sources)
        self._queue = Queue(self._dialect, polls, lambda _: self._may_start, lanes=lanes, offered=_OFFERED)
        self._turn = count(1)
        self._served: dict[tuple[str | None, str], int] = {}  # by host and source: its latest turn

    def _note_served(self, poll: Row) -> None:
        self._served[poll.host, poll.source] = next(self._turn)

    def _choose(
        self, connection: sa.Connection, room: HostRoom, now: datetime, due_by: datetime, most: int, doubtful: int
    ) -> list[Row]:
        chosen: dict[int, Row] = {}
        while True:
            asking = {"values": list(room.full), "takes_doubtful": doubtful > 0}
            offered = self._queue.offer(connection, now, due_by, most, asking)
            for row in self._in_turn([row for row in offered if row.id not in chosen]):
                if len(chosen) < most and (row.is_sound or doubtful > 0) and room.take(row.host):
                    chosen[row.id] = row
                    doubtful -= not row.is_sound
            if len(offered) < most:
                self._note_backlog(room)
            if len(offered) < most or len(chosen) == most or self._is_all_backlog(room):
                return list(chosen.values())

    def _in_turn(self, offered: Sequence[Row]) -> list[Row]:
        """Each host's places go first to the source that has waited longest for that host."""
        of_host: dict[str | None, list[tuple[int, int, int, int, Row]]] = defaultdict(list)
        places = Counter[tuple[str | None, str]]()
        for number, row in enumerate(offered):
            places[key := (row.host, row.source)] += 1
            of_host[row.host].append((row.rank, places[key], self._served.get(key, 0), number, row))
        waiting = {host: iter(sorted(rows)) for host, rows in of_host.items()}
        return [next(waiting[row.host])[-1] for row in offered]


class MemberClaims(_PollClaims):
    """Members take turns, both overall and at each host."""

    _queue: Turns

    def __init__(self, project: Project, wanted: Condition, room_for_doubtful: Callable[[], int]) -> None:
        super().__init__(project, wanted, room_for_doubtful)
        is_left = self._may_start & polls.c.id.not_in(sa.bindparam("chosen", expanding=True))
        self._queue = Turns(self._dialect, polls, lambda _: is_left, offered=_OFFERED)
        at_host = is_left & (polls.c.host == sa.bindparam("at_host"))
        self._of_host = Turns(self._dialect, polls, lambda _: at_host, offered=_OFFERED)
        self._served: dict[str | None, str] = {}  # by host

    def _note_served(self, poll: Row) -> None:
        self._served[poll.host] = poll.turn

    def _choose(
        self, connection: sa.Connection, room: HostRoom, now: datetime, due_by: datetime, most: int, doubtful: int
    ) -> list[Row]:
        chosen: dict[int, Row] = {}
        while len(chosen) < most and not (chosen and self._is_all_backlog(room)):
            asking = {"values": list(room.full), "takes_doubtful": doubtful > 0, "chosen": list(chosen)}
            if (row := self._queue.next(connection, now, due_by, self._queue.served, asking)) is None:
                self._note_backlog(room)
                break
            self._queue.served = row.turn
            if self._served.get(row.host) == row.turn:  # the host may have been full each time another's turn came
                row = self._of_host.next(connection, now, due_by, row.turn, asking | {"at_host": row.host}) or row
            room.take(row.host)
            chosen[row.id] = row
            doubtful -= not row.is_sound
        return list(chosen.values())

"""Makes the polls that a saved watch needs out of the replies that were read to try it, so that it costs one fetch."""

import logging
import time
from collections.abc import Collection
from dataclasses import replace

import sqlalchemy as sa

from vedette.core.domain import PollStatus
from vedette.db.leases import Lease, is_leased
from vedette.db.project import Project
from vedette.db.queue import Queue
from vedette.db.tables import poll_runs, polls
from vedette.polling.beginnings import Beginning, begin_runs
from vedette.polling.capacity import Capacity
from vedette.polling.endings import end_runs
from vedette.polling.poll_run import PollRun
from vedette.sources.web.reuse import Replies

log = logging.getLogger(__name__)
_LONGEST_WAIT_SECONDS = 15
_MOST = 2  # the source that a watch leaves, and the one that it joins. More are a worker's job


class PollUnderWay(Exception):
    """Roll the transaction back, and try it again in a moment."""


class FirstPolls:
    """Make it before the first request."""

    def __init__(self, project: Project) -> None:
        self.replies = Replies()
        self._read_at, self._waits_until = project.now(), time.monotonic() + _LONGEST_WAIT_SECONDS
        with project.database.read() as connection:
            self._last_run: int = connection.scalar(sa.select(sa.func.max(poll_runs.c.id))) or 0
        self._taken: list[tuple[Lease, Beginning]] = []

    def take(self, connection: sa.Connection, project: Project, sources: Collection[str]) -> None:
        """Their due polls. Taken in the transaction that makes them due, they are safe from a waiting worker."""
        own, now = polls.c, project.now()
        # Unless one reply serves both the old source and the new, a change between them would alert twice or never.
        can_wait = len(sources) > 1 and not self.replies and time.monotonic() < self._waits_until
        if can_wait and connection.scalar(sa.select(sa.exists().where(own.source.in_(sources), is_leased(polls, now)))):
            raise PollUnderWay
        due = sa.select(own.id).where(own.source.in_(sources), own.status == PollStatus.ACTIVE, own.due_at <= now)
        if self.replies:
            # A poll since then may have stored newer text, and going back from that would be a false change.
            is_later = sa.exists().where(poll_runs.c.id > self._last_run, poll_runs.c.poll_id + 0 == own.id)
            is_older = own.last_run_at.is_(None) | (own.last_run_at <= self._read_at)
            due = due.where(is_older, ~is_later, own.lease_token.is_(None))
        ids: list[int] = list(connection.scalars(due.limit(_MOST + 1).with_for_update(key_share=True)))
        if 0 < len(ids) <= _MOST:
            queue = Queue(connection.dialect.name, polls, lambda _: sa.true())
            leases = queue.take(connection, ids, now, now, now + project.config.lease)
            begun = begin_runs(connection, project, [lease.row for lease in leases])
            # A cursor must not run ahead of what was read.
            self._taken += [(lease, replace(begun[lease.row.id], at=self._read_at)) for lease in leases]

    def run(self, project: Project) -> None:
        """What goes wrong is left to an ordinary poll, which reports it."""
        while self._taken:
            lease, beginning = self._taken.pop()
            capacity = Capacity(project.config.hosts, of_members=bool(lease.row.turn))
            try:
                with self.replies.in_use():
                    ending = PollRun(project, lease, beginning, lambda *_, **__: None).run(capacity)
                if ending:
                    with project.write() as connection:
                        end_runs(connection, project, [ending])
            except Exception as error:
                log.debug("A first poll was given back (%s)", type(error).__name__)
                with project.database.write() as connection:
                    lease.release(connection)

"""An import writes under its poll's lease, so that no poll changes the same objects meanwhile."""

import logging
import uuid
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

import sqlalchemy as sa

from vedette.db.leases import RELEASED, Lease, is_leased
from vedette.db.project import Project
from vedette.db.tables import Row, polls

log = logging.getLogger(__name__)
_PAUSE_SECONDS = 1.0

Writing = Callable[[], AbstractContextManager[sa.Connection]]


@contextmanager
def turn_of(project: Project, poll: Row, sleep: Callable[[float], object]) -> Iterator[Writing]:
    """Gives the maker of transactions, each of which renews the lease or fails."""
    lease = Lease(polls, uuid.uuid4().hex, [poll])

    def claim() -> bool:
        free = polls.update().where(polls.c.id == poll.id, ~is_leased(polls, project.now()))
        taking = free.values(lease_token=lease.token, lease_expires_at=project.now() + project.config.lease)
        with project.write() as connection:
            return bool(connection.execute(taking).rowcount)

    @contextmanager
    def writing() -> Iterator[sa.Connection]:
        with project.write() as connection:
            lease.update(connection, lease_expires_at=project.now() + project.config.lease)
            yield connection

    if not claim():
        log.info("Waiting for a poll of %s to end, or for the lease of one that has died", poll.source)
        while not claim():
            sleep(_PAUSE_SECONDS)
    try:
        yield writing
    finally:
        with project.database.write() as connection:
            connection.execute(polls.update().filter_by(id=poll.id, lease_token=lease.token).values(RELEASED))

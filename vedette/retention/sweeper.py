"""Walks the tables for what has expired, in short transactions. Any process goes on where another stopped."""

import time
from collections import Counter
from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.db import activity
from vedette.db.database import advisory_lock, upsert
from vedette.db.project import Project
from vedette.db.tables import sweeps
from vedette.retention.expiry import Batch, Expiry, expiries

BATCH_SIZE = 1000
_BETWEEN_ROUNDS = timedelta(hours=1)
_EXPORTED = {"versions", "checkpoints"}


def sweep(project: Project, seconds: float) -> Counter[str]:
    """Starts batches for this long, and counts what expired by kind."""
    deadline, kinds, expired = time.monotonic() + seconds, expiries(project.config), Counter[str]()
    with project.database.read() as connection:
        due = _due(connection, list(kinds), project.now())
    while due:
        name = due.pop(0)
        with project.write() as connection:
            advisory_lock(connection, "retention")
            count, has_more = _advance(connection, project, name, kinds[name])
        expired[name] += count
        due += [name] * has_more
        if time.monotonic() > deadline:
            break
    return +expired


def _due(connection: sa.Connection, names: list[str], now: datetime) -> list[str]:
    """The one that has waited longest comes first."""
    due_at = {row.name: row.due_at for row in connection.execute(sweeps.select())}
    # A time further off than the pause between rounds was set by a clock that was wrong.
    due = [name for name in names if not now < due_at.get(name, now) <= now + _BETWEEN_ROUNDS]
    return sorted(due, key=lambda name: due_at.get(name, now - _BETWEEN_ROUNDS))


def _advance(connection: sa.Connection, project: Project, name: str, expiry: Expiry) -> tuple[int, bool]:
    """Ids follow time closely enough to end a round. Each round starts at the first row, so none is missed."""
    now, ids = project.now(), expiry.made_at.table.c.id
    cutoff = now - expiry.after
    after_id = connection.scalar(sa.select(sweeps.c.after_id).filter_by(name=name)) or 0
    window = sa.select(ids, expiry.made_at.label("made_at")).where(ids > after_id).order_by(ids).limit(BATCH_SIZE)
    rows = connection.execute(window).all()
    old = [row.id for row in rows if row.made_at < cutoff]
    count = 0
    if old:
        chosen = ids.between(old[0], old[-1]) & (expiry.made_at < cutoff)
        count = expiry.apply(Batch(connection, project.config, chosen, cutoff))
    if count and name in _EXPORTED:
        activity.mark_marts_stale(connection, now)
    has_more = bool(old) and len(rows) == BATCH_SIZE
    place = {"after_id": rows[-1].id, "due_at": now} if has_more else {"after_id": 0, "due_at": now + _BETWEEN_ROUNDS}
    noting = upsert(connection, sweeps).values(name=name, **place)
    connection.execute(noting.on_conflict_do_update(index_elements=["name"], set_=place))
    return count, has_more

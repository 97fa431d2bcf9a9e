"""The members' watches that a source is polled for. Each begins with a silent poll of its own, whoever came before."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import cast

import sqlalchemy as sa

from vedette.config.load import ConfigFile
from vedette.config.watches import WatchConfig
from vedette.core.domain import PollStatus
from vedette.db.leases import RELEASED, Condition
from vedette.db.members import entry_of
from vedette.db.tables import Row, member_entries, objects, poll_runs, polls, subscriptions
from vedette.mirror.versions import Audience
from vedette.stops.state import align_member_polls
from vedette.users.stretches import note_skipped

NEW_WATCH = "a watch begins"  # a poll's reason
IS_SUBSCRIBED = subscriptions.c.ended_at.is_(None)
_own = subscriptions.c
_IS_TURNING = _own.first_run_id.is_(None) | _own.is_leaving
_TURNING = sa.select(_own.id, _own.is_leaving).where(IS_SUBSCRIBED, _own.source == sa.bindparam("source"), _IS_TURNING)
_BEGUN = (
    sa.select(member_entries, _own.unseen)
    .join_from(
        subscriptions, member_entries, (member_entries.c.name == _own.watch) & (member_entries.c.section == "watches")
    )
    .where(IS_SUBSCRIBED, _own.source == sa.bindparam("source"), _own.first_run_id.is_not(None))
)
_STAND_IN = WatchConfig.model_construct(source=[])  # for one that cannot be used, so that its changes wait for it


class Subscribers:
    """They are read in each transaction that stores changes, so a watch that is removed during the poll gets none."""

    def __init__(self, file: ConfigFile, source: str) -> None:
        self._file, self._source = file, source
        self._editions: dict[str, str] | None = None
        self._audience = Audience({})

    def __call__(self, connection: sa.Connection) -> Audience:
        rows = connection.execute(_BEGUN, {"source": self._source}).all()
        if (editions := {row.name: row.edition for row in rows}) != self._editions:
            parsed = {row.name: entry_of(self._file, row).parsed for row in rows}
            watches = {name: cast(WatchConfig, each.entry) if each else _STAND_IN for name, each in parsed.items()}
            unseen = {(row.name, object_id) for row in rows for object_id in row.unseen or ()}
            self._editions, self._audience = editions, Audience(watches, unseen, self._source)
        return self._audience


@dataclass(frozen=True)
class Turning:
    """The subscriptions that a poll begins and ends, if it works. Those that come while it runs need the next."""

    joining: frozenset[int] = frozenset()
    leaving: frozenset[int] = frozenset()

    @classmethod
    def of(cls, connection: sa.Connection, source: str) -> "Turning":
        rows = connection.execute(_TURNING, {"source": source}).all()
        return cls(*(frozenset(row.id for row in rows if row.is_leaving == wanted) for wanted in (False, True)))


def turning_sources(connection: sa.Connection, watch: str) -> list[str]:
    """Those that the watch is about to join or leave."""
    return list(connection.scalars(sa.select(_own.source).where(IS_SUBSCRIBED, _own.watch == watch, _IS_TURNING)))


def note_failure(connection: sa.Connection, turning: Turning) -> None:
    """The poll's own count may have begun before these watches did."""
    if turning.joining:
        counting = subscriptions.update().where(_own.id == sa.bindparam("joining"))
        connection.execute(counting.values(failures=_own.failures + 1), [{"joining": each} for each in turning.joining])


def turn_over(
    connection: sa.Connection, poll: Row, run_id: int, turning: Turning, window: Collection[str] | None, now: datetime
) -> None:
    """After a poll that has worked, whose row is locked."""
    waiting = Turning.of(connection, poll.source)
    if joining := turning.joining & waiting.joining:
        missing = sa.select(objects.c.id).filter_by(source=poll.source, scope=poll.scope, deleted_at=None)
        unseen: list[int] = list(connection.scalars(missing.where(objects.c.missing_since.is_not(None))))
        beginning = subscriptions.update().where(_own.id == sa.bindparam("joining"))
        begun = beginning.values(first_run_id=run_id, since=now, unseen=unseen or None)
        connection.execute(begun, [{"joining": each} for each in joining])
        note_skipped(connection, poll, joining, window)
    if waiting.joining - turning.joining or waiting.leaving - turning.leaving:
        again = polls.update().where(polls.c.id == poll.id, polls.c.due_at.is_not(None))
        connection.execute(again.values(due_at=now, due_reason=NEW_WATCH))
    if leaving := turning.leaving & waiting.leaving:
        end_subscriptions(connection, _own.id.in_(leaving), now)
    if joining or leaving:
        _hurry_other_halves(connection, poll, joining | leaving, now)


def _hurry_other_halves(connection: sa.Connection, poll: Row, turned: Collection[int], now: datetime) -> None:
    """A watch that changed sources while its address was down must not read both for long, or neither."""
    watches = sa.select(_own.watch).where(_own.id.in_(turned)).correlate(None)
    sources = sa.select(_own.source).where(_own.watch.in_(watches), IS_SUBSCRIBED, _IS_TURNING)
    waiting = sa.select(polls.c.id).where(polls.c.source.in_(sources), polls.c.id != poll.id, polls.c.due_at > now)
    ids: list[int] = list(connection.scalars(waiting.with_for_update(skip_locked=True, key_share=True)))
    if ids:
        connection.execute(polls.update().where(polls.c.id.in_(ids)).values(due_at=now, due_reason=NEW_WATCH))


def end_subscriptions(connection: sa.Connection, which: Condition, now: datetime) -> None:
    """The caller holds the lock on stops."""
    sources: list[str] = sorted(set(connection.scalars(sa.select(_own.source).where(which))))
    if not sources:
        return
    # A poll stores under the lock on its row, so none can still be adding changes for these.
    connection.execute(sa.select(polls.c.id).where(polls.c.source.in_(sources)).with_for_update(key_share=True))
    runs = sa.select(poll_runs.c.id).join(polls).where(polls.c.source == _own.source)
    last = runs.order_by(poll_runs.c.started_at.desc(), poll_runs.c.id.desc()).limit(1).scalar_subquery()
    connection.execute(subscriptions.update().where(which).values(ended_at=now, last_run_id=sa.func.coalesce(last, 0)))
    for source in sources:
        follow_subscribers(connection, source)
    align_member_polls(connection, sources, now)


def follow_subscribers(connection: sa.Connection, source: str) -> None:
    """A source is polled in its one member's turn, or in its own if it has several. With none it is parked."""
    members = sa.select(_own.member).where(IS_SUBSCRIBED, _own.source == source).limit(1)
    ends = (members.order_by(order).scalar_subquery() for order in (_own.member, _own.member.desc()))
    first, last = connection.execute(sa.select(*ends)).one()
    poll = polls.update().where(polls.c.source == source)
    if first:
        connection.execute(poll.values(turn=first if first == last else source))
        return
    forgotten = {"last_error": None, "alarm": None, "warnings": None, "attempts": 0, "denials": 0, "noise": None}
    parking = poll.values(status=PollStatus.PARKED, due_at=None, **forgotten, **RELEASED).returning(polls.c.id)
    running = poll_runs.update().filter_by(poll_id=connection.scalar(parking), status="running")
    connection.execute(running.values(status="interrupted"))
    connection.execute(member_entries.delete().filter_by(section="sources", name=source))

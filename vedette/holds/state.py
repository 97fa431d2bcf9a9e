"""Every transition of a hold: a flood of one poll's changes that waits, after the rules, for one decision.

A poll that might be a flood opens a hold and tags its evaluations. Those that pass their rules become `held`. Once the
poll has ended and the rules have seen them all, the hold is weighed: what is no flood after all goes on by itself.
"""

import uuid
from collections.abc import Collection
from datetime import datetime

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.names import is_members
from vedette.db.leases import Condition
from vedette.db.tables import Row, evaluations, holds, polls
from vedette.evaluators.evaluations import IS_HELD, IS_PENDING, release_held, skip_unjudged
from vedette.sources.settings import SourceConfig

_ALL = sa.true()


def is_flood(source: SourceConfig, changes: int, known: int) -> bool:
    return source.hold_above != "never" and changes > source.hold_above and changes > known / 2


def is_guarded(config: Config, name: str) -> bool:
    """Whether the watch's changes cost money or reach anyone."""
    watch = config.watches[name]
    return bool(watch.notify or watch.run or (watch.condition and config.model_of(name)))


def open_hold(connection: sa.Connection, poll_id: int, known: int, now: datetime) -> int:
    opening = holds.insert().values(key=uuid.uuid4().hex, poll_id=poll_id, known=known, opened_at=now)
    return int(connection.execute(opening.returning(holds.c.id)).scalar_one())


def close_hold(connection: sa.Connection, config: Config, hold_id: int, now: datetime) -> None:
    """No more changes will join it."""
    connection.execute(holds.update().filter_by(id=hold_id).values(closed_at=now))
    weigh(connection, config, hold_id, now)


def lock_holds(connection: sa.Connection, ids: Collection[int]) -> None:
    """Before any of their evaluations is written, so that whoever commits last sees what all the others did."""
    if ids:
        locking = sa.select(holds.c.id).where(holds.c.id.in_(ids)).order_by(holds.c.id)
        connection.execute(locking.with_for_update(key_share=True))


def weigh(connection: sa.Connection, config: Config, hold_id: int, now: datetime, ruled: Collection[str] = ()) -> None:
    """Once nothing is left for the rules, it lets go what is no flood. The caller has locked the hold.

    Members' watches are weighed each on its own: those just `ruled`, or else all.
    """
    hold = connection.execute(sa.select(holds, polls.c.source).join(polls).where(holds.c.id == hold_id)).one()
    own = evaluations.c.hold_id == hold_id
    if hold.closed_at is None:
        return
    if not is_members(hold.source):
        _weigh(connection, config, hold, own & evaluations.c.watch.in_(list(config.watches)), own, now)
        return
    for watch in ruled or connection.scalars(sa.select(evaluations.c.watch).where(own, IS_HELD).distinct()).all():
        theirs = (evaluations.c.hold_id + 0 == hold_id) & (evaluations.c.watch == watch)  # by the index of watches
        _weigh(connection, config, hold, theirs, theirs, now)


def _weigh(
    connection: sa.Connection, config: Config, hold: Row, awaited: Condition, own: Condition, now: datetime
) -> None:
    if connection.scalar(sa.select(sa.exists().where(awaited, IS_PENDING))):
        return

    def floods(*where: Condition) -> bool:
        changed = sa.select(sa.func.count(evaluations.c.object_id.distinct())).where(own, IS_HELD, *where)
        source = config.sources.get(hold.source)
        return source is None or is_flood(source, connection.execute(changed).scalar_one(), hold.known)

    # A watch whose rule lets few through is not kept waiting by one that takes them all.
    watches: list[str] = list(connection.scalars(sa.select(evaluations.c.watch).where(own, IS_HELD).distinct()))
    modest = evaluations.c.watch.in_([name for name in watches if not floods(evaluations.c.watch == name)])
    if not floods(modest):
        release_held(connection, config, own & modest)
    if connection.scalar(sa.select(sa.exists().where(own, IS_HELD))):
        connection.execute(holds.update().filter_by(id=hold.id, held_at=None).values(held_at=now))
    else:
        settle_holds(connection, [hold.id])


def settle_holds(connection: sa.Connection, ids: Collection[int], **decision: object) -> None:
    """Those that hold nothing any more wait for nobody."""
    is_held = sa.exists().where(evaluations.c.hold_id == holds.c.id, IS_HELD)
    connection.execute(holds.update().where(holds.c.id.in_(ids), ~is_held).values(held_at=None, **decision))


def judge_held(connection: sa.Connection, config: Config, hold_id: int, now: datetime, among: Condition = _ALL) -> int:
    """Members who share a source share its holds, and each decides `among` their own changes."""
    released = release_held(connection, config, (evaluations.c.hold_id == hold_id) & among)
    return _decided(connection, hold_id, "judged", released, now)


def skip_held(connection: sa.Connection, hold_id: int, reason: str, now: datetime, among: Condition = _ALL) -> int:
    skipped = skip_unjudged(connection, (evaluations.c.hold_id == hold_id) & IS_HELD & among, reason, now)
    return _decided(connection, hold_id, "skipped", len(skipped), now)


def _decided(connection: sa.Connection, hold_id: int, decision: str, changes: int, now: datetime) -> int:
    if changes:
        settle_holds(connection, [hold_id], decision=decision, decided_at=now)
    return changes

"""Watches, sources and single polls that have stopped, each with its reason. What they leave waits for `resume`."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.domain import EvaluationStatus, Item, PollStatus, StopCause
from vedette.core.names import is_members
from vedette.core.text import digest
from vedette.db.database import advisory_lock
from vedette.db.leases import Condition, Lease
from vedette.db.tables import LIVE, Row, evaluations, member_entries, polls, stops, subscriptions
from vedette.evaluators.evaluations import park, unpark

DAILY_TRY = "stopped, and tried once a day"  # a poll's reason
IS_OPEN = stops.c.ended_at.is_(None)
_OF_POLL = (stops.c.source == polls.c.source) & (stops.c.scope == polls.c.scope)
_OF_FAILURES = [StopCause.AFTER_FAILURES, StopCause.AFTER_AUTH_FAILURES]
_ANY = sa.true()
# A member's source has no pause of its own, since it may be another's too.
_IS_UNWATCHED = ~sa.exists().where(
    subscriptions.c.source == polls.c.source,
    subscriptions.c.ended_at.is_(None),
    ~sa.exists().where(IS_OPEN, stops.c.watch == subscriptions.c.watch),
)
_LAST_TO_JUDGE = sa.select(sa.func.min(stops.c.last_evaluation_id)).where(
    IS_OPEN, stops.c.watch == sa.bindparam("watch")
)


def hold_stops(connection: sa.Connection) -> None:
    """No other transaction starts or ends a stop until this one is over."""
    advisory_lock(connection, "stops")


def stop(connection: sa.Connection, config: Config, cause: StopCause, reason: str, now: datetime, **what: Any) -> bool:
    """`what` names a `watch`, or a `source` and perhaps a `scope`. False if it has stopped for this cause already."""
    hold_stops(connection)
    watch, source = what.get("watch"), what.get("source")
    same = (stops.c.watch == watch, stops.c.source == source, stops.c.scope == what.get("scope"))
    if connection.scalar(sa.select(sa.exists().where(IS_OPEN, stops.c.cause == cause, *same))):
        return False
    setting = _setting(config, cause, watch, source)
    what["told_at"] = now if is_members(watch or source) else None  # it is no news for the operator
    connection.execute(stops.insert().values(cause=cause, reason=reason, setting=setting, stopped_at=now, **what))
    if what.get("scope") is None:
        align_polls(connection, config, now, [watch or source])
    return True


def end_stops(
    connection: sa.Connection, config: Config, which: Condition, now: datetime, *, by_hand: bool
) -> list[Row]:
    hold_stops(connection)
    ending = stops.update().where(IS_OPEN, which).values(ended_at=now, is_resumed=by_hand)
    ended = list(connection.execute(ending.returning(stops)))
    unpark(connection, [row.watch for row in ended if row.watch], now)
    align_polls(connection, config, now, [row.watch or row.source for row in ended])
    return ended


def end_stops_of_mended_polls(connection: sa.Connection, now: datetime, which: Condition = _ANY) -> None:
    still = sa.exists().where(_OF_POLL, polls.c.status == PollStatus.STOPPED)
    mended = stops.update().where(IS_OPEN, stops.c.cause.in_(_OF_FAILURES), which, ~still)
    connection.execute(mended.values(ended_at=now))


def end_edited_stops(connection: sa.Connection, config: Config, now: datetime) -> None:
    """A later date or a higher count in the config takes effect without a `resume`."""
    group = (stops.c.watch, stops.c.source, stops.c.cause, stops.c.setting)
    named = stops.c.watch.in_(list(config.watches)) | stops.c.source.in_(list(config.sources))
    edited = [
        sa.and_(*(column == value for column, value in zip(group, row, strict=True)))
        for row in connection.execute(sa.select(*group).where(IS_OPEN, named).distinct())
        if row.setting != _setting(config, StopCause(row.cause), row.watch, row.source)
    ]
    end_stops(connection, config, sa.or_(sa.false(), *edited), now, by_hand=False)


def align_polls(connection: sa.Connection, config: Config, now: datetime, touched: Collection[str | None] = ()) -> None:
    """A poll pauses if it has stopped, or its source has, or every watch of its source.

    Of members' polls it looks only at those of the `touched` watches and sources.
    """
    if theirs := [name for name in touched if name and is_members(name)]:
        read = sa.select(subscriptions.c.source).where(subscriptions.c.watch.in_(theirs))
        align_member_polls(connection, [*theirs, *connection.scalars(read)], now)
    if not config.member and (not theirs or len(theirs) < len(touched)):
        is_off = _is_off(connection, config)
        _align(connection, polls.c.turn.is_(None), is_off, is_off | _is_final(config), now)


def align_member_polls(connection: sa.Connection, sources: Collection[str], now: datetime) -> None:
    _align(connection, polls.c.source.in_(sources), _IS_UNWATCHED, _IS_UNWATCHED, now)


def _align(connection: sa.Connection, which: Condition, is_off: Condition, is_barred: Condition, now: datetime) -> None:
    pausing = polls.update().where(which, polls.c.status == PollStatus.ACTIVE, is_off)
    connection.execute(pausing.values(status=PollStatus.PAUSED, due_at=None, scheduled_at=None))
    resuming = polls.update().where(which, polls.c.status == PollStatus.PAUSED, ~is_off)
    connection.execute(resuming.values(status=PollStatus.ACTIVE, due_at=now, due_reason="resumed"))

    stopped = polls.update().where(which, polls.c.status == PollStatus.STOPPED)
    connection.execute(stopped.where(polls.c.due_at.is_not(None), is_barred).values(due_at=None))
    connection.execute(stopped.where(polls.c.due_at.is_(None), ~is_barred).values(due_at=now, due_reason=DAILY_TRY))


def may_be_tried(connection: sa.Connection, config: Config, poll: Row) -> bool:
    """A stopped poll is tried once a day, unless the user has stopped it too: by `pause`, or by a `stop:`."""
    is_barred = _IS_UNWATCHED if poll.turn else _is_off(connection, config) | _is_final(config)
    return connection.scalar(sa.select(polls.c.id).where(polls.c.id == poll.id, ~is_barred)) is not None


def _is_off(connection: sa.Connection, config: Config) -> Condition:
    whole = connection.execute(sa.select(stops.c.watch, stops.c.source).where(IS_OPEN, stops.c.scope.is_(None))).all()
    watches, sources = {row.watch for row in whole}, {row.source for row in whole}
    idle = [name for name in config.sources if name in sources or set() < config.watches_of(name).keys() <= watches]
    return polls.c.source.in_(idle) | sa.exists().where(_OF_POLL, IS_OPEN, stops.c.cause.not_in(_OF_FAILURES))


def _is_final(config: Config) -> Condition:
    written = [
        (stops.c.cause == cause)
        & stops.c.source.in_([name for name, source in config.sources.items() if source.stop.is_written(cause)])
        for cause in _OF_FAILURES
    ]
    return sa.exists().where(_OF_POLL, IS_OPEN, sa.or_(*written))


def passed_dates(
    connection: sa.Connection, config: Config, now: datetime, of_members: Collection[str] = ()
) -> list[tuple[str, str, datetime]]:
    """The watches and sources whose `stop.at` has come, and has neither stopped them nor been overruled."""
    entries = [
        ("watch", name, each.stop) for name in (*config.watches, *of_members) if (each := config.watches.get(name))
    ]
    passed = []
    for kind, name, section in (*entries, *(("source", name, each.stop) for name, each in config.sources.items())):
        if section.at and (name in of_members or section.has_passed(now, config.timezone)):
            known = (stops.c[kind] == name, stops.c.cause == StopCause.AT, stops.c.setting == _digest(section.at))
            if not connection.scalar(sa.select(sa.exists().where(*known, IS_OPEN | stops.c.is_resumed))):
                passed.append((kind, name, section.at))
    return passed


def is_date_of_member(now: datetime) -> Condition:
    return member_entries.c.stops_at <= now


def stop_at_dates(connection: sa.Connection, config: Config, now: datetime) -> None:
    hold_stops(connection)
    taking = member_entries.update().where(is_date_of_member(now)).values(stops_at=None)
    for kind, name, at in passed_dates(
        connection, config, now, connection.scalars(taking.returning(member_entries.c.name)).all()
    ):
        seen = connection.scalar(sa.select(sa.func.max(evaluations.c.id))) or 0
        reason = f"Its date, {at:%Y-%m-%d %H:%M}, has come."
        stop(connection, config, StopCause.AT, reason, now, last_evaluation_id=seen, **{kind: name})


def last_to_judge(connection: sa.Connection, watch: str) -> int | None:
    """The last evaluation that a stopped watch still judges. None if it has not stopped."""
    last: int | None = connection.scalar(_LAST_TO_JUDGE, {"watch": watch})
    return last


def label_of(stop: Row) -> str:
    return f"watch {stop.watch}" if stop.watch else f"source {stop.source} {stop.scope or ''}".strip()


def _setting(config: Config, cause: StopCause, watch: str | None, source: str | None) -> str | None:
    if cause == StopCause.PAUSE:
        return None
    if cause == StopCause.STATES:
        return _digest([rule.model_dump() for rule in config.sources[source or ""].states])
    return _digest(getattr(config.watches[watch].stop if watch else config.sources[source or ""].stop, cause))


def _digest(setting: object) -> str:
    return digest(str(setting))[:16]


def hold_if_stopped(connection: sa.Connection, config: Config, lease: Lease, now: datetime) -> bool:
    """Takes the leased change out of the queue, with all that wait behind it, if its watch has stopped."""
    watch = lease.row.watch
    if last_to_judge(connection, watch) is None and not config.watches[watch].stop.after_matches:
        return False
    hold_stops(connection)
    stop_if_satisfied(connection, config, watch, now)  # the config's count may have been lowered
    if (last := last_to_judge(connection, watch)) is None or lease.row.id <= last:
        return False
    park(connection, lease, now)
    return True


def stop_if_satisfied(connection: sa.Connection, config: Config, watch: str, now: datetime) -> None:
    """`after_matches` counts from the start, or from the last time that a person resumed it after that many."""
    if not (wanted := config.watches[watch].stop.after_matches):
        return
    resumed_at = connection.scalar(
        sa.select(sa.func.max(stops.c.ended_at)).where(
            stops.c.watch == watch, stops.c.cause == StopCause.AFTER_MATCHES, stops.c.is_resumed
        )
    )
    matches = sa.select(sa.func.count()).where(
        evaluations.c.watch == watch,
        evaluations.c.status == EvaluationStatus.MATCHED,
        evaluations.c.backfill_id == LIVE,
        evaluations.c.decided_at > resumed_at if resumed_at else sa.true(),
    )
    if connection.execute(matches).scalar_one() >= wanted:
        reason = f"It has matched {'once' if wanted == 1 else f'{wanted:,} times'}, as `stop.after_matches` allows."
        stop(connection, config, StopCause.AFTER_MATCHES, reason, now, watch=watch)


def stop_by_rule(connection: sa.Connection, config: Config, evaluation: Row, item: Item, now: datetime) -> None:
    """The change for which the rule holds is the last to be judged."""
    reason = f"`stop.when` holds for {item.label} ({item.id})."
    stop(connection, config, StopCause.WHEN, reason, now, watch=evaluation.watch, last_evaluation_id=evaluation.id)

"""Each briefing has one upcoming edition, whose row is its next cron slot."""

from datetime import datetime

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.clock import next_slot
from vedette.core.domain import EvaluationStatus
from vedette.core.names import is_members, owner_of
from vedette.db.database import advisory_lock
from vedette.db.leases import Condition
from vedette.db.tables import LIVE, edition_items, editions, evaluations

IS_UPCOMING = editions.c.closed_at.is_(None)


def plan_edition(connection: sa.Connection, config: Config, name: str, now: datetime) -> None:
    """Makes the upcoming edition, or moves it if the schedule was edited. Slots that have passed get none."""
    cron, own = config.briefings[name].cron, editions.c.briefing == name
    schedule = f"{cron} {config.timezone}"
    upcoming = connection.execute(editions.select().where(own, IS_UPCOMING)).first()
    watches = [] if is_members(name) else config.watches_in(name)  # a member's removed watch leaves nothing waiting
    if upcoming and upcoming.watches is not None:
        widening = editions.update().where(editions.c.id == upcoming.id)
        connection.execute(widening.values(watches=sorted({*upcoming.watches, *watches})))
    if upcoming and upcoming.schedule == schedule:
        return
    # A clock that was set back must not bring a used slot round again.
    used = set[datetime](
        connection.scalars(sa.select(editions.c.slot_at).where(own, ~IS_UPCOMING, editions.c.slot_at > now))
    )
    slot = next_slot(cron, config.timezone, now)
    while slot in used:
        slot = next_slot(cron, config.timezone, slot)
    planned = {"briefing": name, "schedule": schedule, "slot_at": slot, "due_at": slot, "waits_until": None}
    if upcoming:
        connection.execute(editions.update().where(editions.c.id == upcoming.id).values(planned))
    else:
        connection.execute(editions.insert().values(**planned, watches=watches, turn=owner_of(name)))


def untold(config: Config, name: str) -> Condition:
    """The matches that are in no edition of this briefing. No time decides, so a late one cannot slip through."""
    return _is_untold(name) & evaluations.c.watch.in_(config.watches_in(name))


def untold_to_members() -> Condition:
    """The matches that a briefing of their member's may yet tell, since it has had no edition after them."""
    upcoming, closed = editions.alias("upcoming"), editions.alias("closed")
    is_after = (closed.c.briefing == upcoming.c.briefing) & (closed.c.closed_at > evaluations.c.decided_at)
    is_planned = (
        (upcoming.c.turn == evaluations.c.turn) & upcoming.c.due_at.is_not(None) & upcoming.c.closed_at.is_(None)
    )
    has_none = ~sa.exists().where(is_after).correlate(upcoming, evaluations)
    return (evaluations.c.status == EvaluationStatus.MATCHED) & sa.exists().where(is_planned, has_none).correlate(
        evaluations
    )


def left_out(connection: sa.Connection, config: Config, name: str) -> dict[str, int]:
    """The matches that waited for the upcoming edition until their watch left the config, by watch."""
    had = connection.scalar(sa.select(editions.c.watches).where(editions.c.briefing == name, IS_UPCOMING))
    is_gone = evaluations.c.watch.not_in(list(config.watches))
    if had is not None:
        is_gone = evaluations.c.watch.in_([watch for watch in had if watch not in config.watches])
    counting = sa.select(evaluations.c.watch, sa.func.count().label("total")).where(is_gone, _is_untold(name))
    return {row.watch: row.total for row in connection.execute(counting.group_by(evaluations.c.watch))}


def _is_untold(name: str) -> Condition:
    told = sa.exists().where(edition_items.c.evaluation_id == evaluations.c.id, edition_items.c.briefing == name)
    return (evaluations.c.status == EvaluationStatus.MATCHED) & (evaluations.c.backfill_id == LIVE) & ~told


def take_matches(connection: sa.Connection, config: Config, name: str, edition_id: int) -> None:
    advisory_lock(connection, f"briefing {name}")
    matches = sa.select(evaluations.c.id, sa.literal(name), sa.literal(edition_id)).where(untold(config, name))
    connection.execute(edition_items.insert().from_select(["evaluation_id", "briefing", "edition_id"], matches))

"""The briefings stage. An edition takes its matches, is written and is sent, each in a commit of its own."""

from collections.abc import Collection
from datetime import timedelta
from functools import partial

import sqlalchemy as sa

from vedette.briefings.compose import health_of, in_edition, items_where, stored_payload
from vedette.briefings.counts import count_matches
from vedette.briefings.delivery import queue_edition
from vedette.briefings.draft import summary_of
from vedette.briefings.periods import period_of
from vedette.briefings.schedule import plan_edition, take_matches
from vedette.config.schema import Config
from vedette.core.domain import Role, Stage
from vedette.core.names import MEMBERS, owner_of, short_name
from vedette.db.leases import Condition, Lease, is_claimable, is_leased
from vedette.db.project import Project
from vedette.db.tables import LIVE, Row, actions, edition_items, editions, evaluations, polls
from vedette.db.tables.columns import Moment
from vedette.db.turns import by_name
from vedette.destinations.base import Payload
from vedette.evaluators.evaluations import AWAITS_PERSON
from vedette.evaluators.judge.groups import judge_groups
from vedette.evaluators.rules.stage import ready_for_rules
from vedette.ledger.stage import destination_consumers, member_consumers, ready_briefings
from vedette.polling.stage import ready_polls
from vedette.queues.consumers import Consumer
from vedette.queues.worker_pool import DrainOptions, DrainResult, WorkerPool
from vedette.users.views import View, view_of

_LONGEST_WAIT, _NEXT_LOOK = timedelta(minutes=5), timedelta(seconds=15)
_THREADS_FOR_MEMBERS = 4


def send_briefings(project: Project, names: Collection[str], options: DrainOptions) -> DrainResult:
    pool, named = WorkerPool(project, Stage.BRIEFINGS, options), by_name(names)
    write = partial(_write, pool)
    writing = [Consumer(editions, partial(ready_edition, project.config, name), write) for name in named]
    if MEMBERS in names:
        writing.append(Consumer(editions, lambda _: sa.true(), write, _THREADS_FOR_MEMBERS, of_members=True))
    sending = destination_consumers(pool, lambda to, now: ready_briefings(to, named, now)) if named else []
    return pool.run([*writing, *sending, *member_consumers(pool, Stage.BRIEFINGS, names)])


def add_edition(connection: sa.Connection, project: Project, name: str) -> int:
    """Makes an extra edition, and gives its id. The schedule stays as it is."""
    now, health = project.now(), _health(connection, project, name)
    extra = editions.insert().values(briefing=name, closed_at=now, due_at=now, health=health, turn=owner_of(name))
    edition_id: int = connection.execute(extra.returning(editions.c.id)).scalar_one()
    take_matches(connection, project.config, name, edition_id)
    return edition_id


def send_edition(project: Project, name: str, edition_id: int) -> None:
    pool = WorkerPool(project, Stage.BRIEFINGS, DrainOptions())
    is_part = actions.c.edition_id == edition_id
    sending = destination_consumers(pool, lambda to, now: ready_briefings(to, [name], now) & is_part)
    pool.run([Consumer(editions, lambda _: editions.c.id == edition_id, partial(_write, pool)), *sending])


def ready_edition(config: Config, name: str, now: Moment) -> Condition:
    has_waited = editions.c.waits_until.is_(None) | (editions.c.waits_until <= now)
    return (editions.c.briefing == name) & (has_waited | ~_is_under_way(config, name, now))


def _is_under_way(config: Config, name: str, now: Moment) -> Condition:
    """Whether polls that were due by the edition's slot, or verdicts, can be expected shortly."""
    watches, sources = config.watches_in(name), config.sources_in(name)
    to_poll = is_claimable(polls, now) & ready_polls(config, sources, now, minds_gap=False)
    judgeable = sa.or_(
        ready_for_rules(watches), *(judge_group.ready(now) for judge_group in judge_groups(config, watches))
    )
    to_judge = is_claimable(evaluations, now) & judgeable
    polling = sa.exists().where(
        polls.c.source.in_(sources), polls.c.due_at <= editions.c.slot_at, is_leased(polls, now) | to_poll
    )
    is_own = evaluations.c.watch.in_(watches) & (evaluations.c.backfill_id == LIVE)
    return polling | sa.exists().where(is_own, is_leased(evaluations, now)) | sa.exists().where(to_judge)


def _write(pool: WorkerPool, lease: Lease) -> None:
    # A member's edition is counted from what that member may see.
    view = view_of(pool.project, Role.MEMBER if lease.row.turn else Role.ADMIN, lease.row.turn)
    project, name = view.own, lease.row.briefing
    if lease.row.closed_at is None and not _close(view, lease):
        return
    with view.database.read() as connection:
        items = items_where(connection, in_edition(lease.row.id))
        edition = connection.execute(editions.select().where(editions.c.id == lease.row.id)).one()
        period = period_of(connection, view.config, short_name(name), edition.closed_at, edition.slot_at)
        counts = count_matches(connection, view.config, short_name(name), period)
    summary = summary_of(project, name, items, counts)
    with project.write() as connection:
        now = project.now()
        written = {"written_at": now, "call_ids": summary.call_ids, "model_error": summary.error}
        counted = {"counted_since": period.before_since, "counted_until": now, "counts": counts}
        lease.update(connection, **written, **counted, trend=summary.trend)
        for story, statement in enumerate(summary.statements):
            cited = edition_items.update().where(
                edition_items.c.briefing == name, edition_items.c.evaluation_id.in_(statement.evaluation_ids)
            )
            connection.execute(cited.values(story=story, statement=statement.text))
        edition = connection.execute(editions.select().where(editions.c.id == lease.row.id)).one()
        is_quiet = not items and not _has_new_doubts(connection, project.config, edition)
        is_quiet &= not any(value for what, value in edition.health.items() if what != "unsure")
        if not (is_quiet and edition.slot_at and project.config.briefings[name].when_empty == "skip"):
            queue_edition(connection, project.config, edition, stored_payload(connection, project.config, edition), now)
        lease.finish(connection, due_at=None, last_error=None)
    pool.count(name, editions=1, matches=len(items), **summary.paid)


def _health(connection: sa.Connection, project: Project, name: str) -> Payload:
    if not (member := owner_of(name)):
        return health_of(connection, project, name)
    view = view_of(project, Role.MEMBER, member)
    with view.database.read() as theirs:
        return health_of(theirs, view, short_name(name))


def _has_new_doubts(connection: sa.Connection, config: Config, edition: Row) -> bool:
    """What the judge is unsure of can wait for ever, so it is a reason to speak only once."""
    earlier = sa.select(sa.func.max(editions.c.closed_at)).where(editions.c.id != edition.id)
    since = connection.scalar(earlier.where(editions.c.briefing == edition.briefing))
    doubts = sa.exists().where(AWAITS_PERSON, evaluations.c.watch.in_(config.watches_in(edition.briefing)))
    return bool(connection.scalar(sa.select(doubts.where(evaluations.c.decided_at > since) if since else doubts)))


def _close(view: View, lease: Lease) -> bool:
    """Takes the matches and plans the next edition, unless it is better to wait."""
    project, config, name = view.own, view.own.config, lease.row.briefing
    with project.write() as connection:
        now = project.now()
        is_early = sa.select(editions.c.id).where(editions.c.id == lease.row.id, _is_under_way(config, name, now))
        waits_until = lease.row.waits_until or now + _LONGEST_WAIT
        if now < waits_until and connection.scalar(is_early):
            # A claim cannot tell what a member's edition waits for.
            due_at = now + _NEXT_LOOK if config.member else editions.c.due_at
            lease.finish(connection, waits_until=waits_until, due_at=due_at)
            return False
        lease.update(connection, closed_at=now, waits_until=None, health=_health(connection, view.whole, name))
        take_matches(connection, config, name, lease.row.id)
        plan_edition(connection, config, name, now)
    return True

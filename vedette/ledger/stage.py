"""The alerts stage: carries out the ledger's actions. `protocol.py` says how."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import Any

import sqlalchemy as sa

from vedette.core import logs
from vedette.core.clock import back_off
from vedette.core.domain import OPERATOR, ActionKind, ActionState, Stage
from vedette.core.names import MEMBERS, owner_of
from vedette.db.counters import Total, count
from vedette.db.database import among
from vedette.db.leases import Condition, Lease, LeaseLost, is_leased
from vedette.db.members import Removed
from vedette.db.project import Project
from vedette.db.queue import Lanes
from vedette.db.tables import Row, action_attempts, action_items, actions, editions, evaluations
from vedette.db.tables.columns import Moment
from vedette.db.turns import by_name, takes_turns
from vedette.destinations.base import (
    Attempt,
    Delivery,
    Destination,
    Outcome,
    Payload,
    Queryable,
    guarded_send,
    open_destination,
)
from vedette.ledger import recaps
from vedette.ledger.actions import (
    SENT_BY,
    STUCK,
    Failure,
    drop_forgotten,
    fail_send,
    fail_send_late,
    start_attempt,
    start_send,
)
from vedette.ledger.protocol import Safety, doubt_ends_at, is_lost, record_attempt, record_result, state_after_failure
from vedette.ledger.rates import admit, rate_lock
from vedette.queues.consumers import Consumer, Task
from vedette.queues.cooldowns import CircuitBreaker, cooldown_key, is_cooling_down, receiver_key
from vedette.queues.worker_pool import DrainOptions, DrainResult, WorkerPool

_FIRST_RETRY = timedelta(seconds=15)
_LONGEST_RETRY = timedelta(hours=6)
_THREADS_FOR_MEMBERS, _THREADS_OF_A_MEMBER = 32, 3
_INTERRUPTED = "The process stopped while the message was being sent."
_WAS_TRIED = sa.select(sa.exists().where(action_attempts.c.action_id == sa.bindparam("action")))
_CARRIED = sa.select(evaluations.c.watch).join(action_items).where(action_items.c.action_id == sa.bindparam("action"))
_Send = Callable[[Payload, Attempt], Delivery]


def ready_alerts(destination: str, watches: Collection[str], now: Moment) -> Condition:
    return actions.c.watch.in_([*watches, ""]) & _ready_in_lanes(destination, watches, now)


def _ready_in_lanes(destination: str, watches: Collection[str], now: Moment) -> Condition:
    carried = sa.exists().select_from(action_items.join(evaluations))
    of_watches = carried.where(action_items.c.action_id == actions.c.id, evaluations.c.watch.in_(watches))
    return is_ready(destination, now) & actions.c.edition_id.is_(None) & of_watches


def ready_briefings(destination: str, briefings: Collection[str], now: Moment) -> Condition:
    of_briefings = sa.exists().where(editions.c.id == actions.c.edition_id, editions.c.briefing.in_(briefings))
    return is_ready(destination, now) & of_briefings


def ready_notices(destination: str, now: Moment) -> Condition:
    return is_ready(destination, now) & (actions.c.kind == ActionKind.NOTICE)


def is_ready(destination: str, now: Moment) -> Condition:
    return (actions.c.destination == destination) & ~is_cooling_down(cooldown_key(destination), now)


def ready_for_members(stage: Stage, now: Moment) -> Condition:
    """A destination gets one message at a time, and no member has more than a few threads."""
    out = actions.alias("sending")
    busy = sa.select(out.c.turn).where(is_leased(out, now), takes_turns(out)).group_by(out.c.turn)
    return sa.and_(
        among(actions.c.kind, [kind for kind, sent_by in SENT_BY.items() if sent_by == stage]),
        ~is_cooling_down(cooldown_key("") + actions.c.destination, now),
        actions.c.destination.not_in(sa.select(out.c.destination).where(is_leased(out, now))),
        actions.c.turn.not_in(busy.having(sa.func.count() >= _THREADS_OF_A_MEMBER)),
    )


def send_alerts(project: Project, watches: Collection[str], options: DrainOptions) -> DrainResult:
    pool, named = WorkerPool(project, Stage.ALERTS, options), by_name(watches)
    own = destination_consumers(pool, lambda name, now: _ready_in_lanes(name, named, now), named) if named else []
    return pool.run([*own, *member_consumers(pool, Stage.ALERTS, watches)])


def send_notices(
    project: Project, names: Collection[str], options: DrainOptions, queue_notices: Callable[[], None]
) -> DrainResult:
    pool = WorkerPool(project, Stage.NOTICES, options)
    own = destination_consumers(pool, ready_notices) if OPERATOR in names else []
    return pool.run([*own, *member_consumers(pool, Stage.NOTICES, names)], queue_notices)


def member_consumers(pool: WorkerPool, stage: Stage, names: Collection[str]) -> list[Consumer]:
    """One for all of their destinations, if `names` has `MEMBERS` or anything of a member's."""
    owners = {owner for name in names if (owner := owner_of(name))}
    if MEMBERS not in names and (not owners or pool.project.config.member):
        return []
    whose = sa.true() if MEMBERS in names else among(actions.c.turn, owners)
    senders: dict[str, _Sender] = {}

    def begin(connection: sa.Connection, leases: Sequence[Lease]) -> list[Task]:
        [lease] = leases
        try:
            config = pool.project.config.destinations[name := lease.row.destination]
        except Removed:  # just as this was queued
            drop_forgotten(connection, actions.c.id == lease.row.id, pool.project.now())
            return [lambda: None]
        if name not in senders or senders[name].config != config:
            senders[name] = _Sender(pool, name)
        return senders[name].begin(connection, leases)

    def ready(now: Moment) -> Condition:
        return ready_for_members(stage, now) & whose

    return [Consumer(actions, ready, width=_THREADS_FOR_MEMBERS, begin=begin, lock=rate_lock(MEMBERS), of_members=True)]


def destination_consumers(
    pool: WorkerPool, ready: Callable[[str, Moment], Condition], watches: Collection[str] = ()
) -> list[Consumer]:
    """Each destination has one thread, so a slow one holds up no other. The alerts of `watches` take turns."""
    lanes = Lanes(actions.c.watch, ["", *watches])
    return [
        Consumer(
            actions,
            partial(ready, name),
            begin=_Sender(pool, name).begin,
            lock=rate_lock(name) if destination.rate else None,
            lanes=lanes,
        )
        for name, destination in pool.project.config.destinations.items()
    ]


class _Sender:
    def __init__(self, pool: WorkerPool, name: str) -> None:
        self._pool = pool
        self._project = pool.project
        self._file = pool.project.file_of("destinations", name)
        self.config = self._file.config.destinations[name]
        self._breaker = CircuitBreaker(cooldown_key(name), receiver_key(self.config))
        self._made_at = pool.project.now()

    @cached_property
    def _destination(self) -> Destination[Any]:
        return open_destination(self.config)

    @property
    def _safety(self) -> Safety:
        if self._destination.is_keyed:
            return Safety.KEYED
        if isinstance(self._destination, Queryable):
            return Safety.VERIFIABLE
        return Safety.REPEATABLE if self.config.on_unknown == "resend" else Safety.NONE

    def begin(self, connection: sa.Connection, leases: Sequence[Lease]) -> list[Task]:
        """The claim marks it as started. The thread is free by then, so a send is never in doubt while it waits."""
        [lease] = leases
        action, now = lease.row, self._project.now()
        if action.state in STUCK:
            return [partial(self._send_recap, lease)]
        names = _counted_under(connection, action)
        if is_lost(action, self._safety):
            fail_send(connection, lease, self._failure(action, Delivery(Outcome.UNKNOWN, _INTERRUPTED), now))
            return [partial(self._count, names, "unknown")]
        if not self._may_start(connection, lease, now):
            return [lambda: None]
        send = self._destination.send
        if isinstance(self._destination, Queryable) and connection.scalar(_WAS_TRIED, {"action": action.id}):
            send = self._destination.send_unless_present
        return [partial(self._deliver, lease, start_send(connection, lease, now), send, now, names)]

    def _deliver(self, lease: Lease, attempt_id: int, send: _Send, started_at: datetime, names: list[str]) -> None:
        inbox = self.config.reaches_people and self._project.config.inbox.address(self._project.file.state_folder)
        attempt = Attempt(started_at, lease.row.progress, inbox or None, bool(owner_of(lease.row.destination)))
        delivery = self._call(send, lease.row.payload, attempt)
        self._count(names, self._record(lease, attempt_id, delivery))

    def _send_recap(self, lease: Lease) -> None:
        with self._project.write() as connection:
            now = self._project.now()
            if not self.config.reaches_people:  # its type was edited
                lease.finish(connection, due_at=None)
                return
            if not (
                recaps.is_free_to_recap(connection, lease, now) and admit(connection, lease, self.config.rate, now)
            ):
                return
            recap = recaps.gather(connection, lease, self._destination, now + self._project.config.lease)
            attempt_id = start_attempt(connection, lease.row.id, now, is_recap=True)
            own = [send for send in recap.settled if SENT_BY[send.kind] == SENT_BY[lease.row.kind]]
            names = [name for send in own for name in _counted_under(connection, send)]

        delivery = self._call(self._destination.send, recap.payload, Attempt(now, recap.progress))
        now = self._project.now()

        def write(connection: sa.Connection) -> None:
            noted = replace(delivery, detail=f"Listed as one that may not have arrived. {delivery.detail}")
            if record_attempt(connection, attempt_id, noted, now):
                self._note_outcome(connection, lease.row, delivery, now)
                recaps.record(connection, recap, delivery, now)

        self._project.keep(write)
        self._count(names, "listed" if delivery.outcome == Outcome.SENT else "to_retry")

    def _call(self, send: _Send, payload: Payload, attempt: Attempt) -> Delivery:
        delivery = guarded_send(send, payload, attempt)
        return replace(delivery, detail=self._project.safe_message(delivery.detail, self._file))

    def _recap_due(self, action: Row, now: datetime) -> datetime | None:
        """A workflow's message is a step of its run, and so is a person's to decide."""
        return now + recaps.FIRST_WAIT if self.config.reaches_people and action.kind in SENT_BY else None

    def _count(self, names: list[str], what: str) -> None:
        for name in names:
            self._pool.count(name, **{what: 1})

    def _may_start(self, connection: sa.Connection, lease: Lease, now: datetime) -> bool:
        action, destination = lease.row, self._destination
        is_asked = isinstance(destination, Queryable) and destination.is_remote
        if is_asked and (due_at := doubt_ends_at(connection, action.id, self.config.timeout, now)):
            lease.finish(connection, due_at=due_at)
            return False
        return admit(connection, lease, self.config.rate, now)

    def _record(self, lease: Lease, attempt_id: int, delivery: Delivery) -> str:
        """Keeps what happened, even if the lease was lost meanwhile, and gives its name in the counts."""
        action, now = lease.row, self._project.now()
        failure = None if delivery.outcome == Outcome.SENT else self._failure(action, delivery, now)

        def write(connection: sa.Connection) -> None:
            if not record_result(connection, action.id, attempt_id, delivery, now):
                return
            self._note_outcome(connection, action, delivery, now)
            if not failure:
                lease.count_ends(connection)
                logs.note(decision=ActionState.DONE)
                return
            try:
                fail_send(connection, lease, failure)
            except LeaseLost:  # the new holder decides, unless it can only take the call for an interrupted one
                if self._safety == Safety.NONE:
                    fail_send_late(connection, action.id, attempt_id, failure)

        self._project.keep(write)
        if not failure:
            return "delivered"
        return "to_retry" if failure["state"] == ActionState.PENDING else str(failure["state"])

    def _note_outcome(self, connection: sa.Connection, action: Row, delivery: Delivery, now: datetime) -> None:
        """What a call says about the destination itself."""
        count(connection, Total.SENDS, destination=action.destination, outcome=delivery.outcome)
        if delivery.outcome == Outcome.SENT:
            self._breaker.succeeded()
            if self.config.reaches_people:  # due in this drain, after what was waiting
                recaps.hurry(connection, action.destination, max(self._made_at, action.due_at))
        elif delivery.outcome != Outcome.REFUSED:
            self._breaker.failed(connection, now, delivery.retry_after)

    def _failure(self, action: Row, delivery: Delivery, now: datetime) -> Failure:
        state, due_at = state_after_failure(delivery.outcome, self._safety), None
        attempts, progress = action.attempts + 1, delivery.progress or action.progress
        if state == ActionState.UNKNOWN:
            due_at = self._recap_due(action, now)
        elif state == ActionState.PENDING and attempts >= self.config.max_attempts:
            # With progress it is no outage, but about some recipients alone.
            state, due_at = ActionState.DEAD, None if progress else self._recap_due(action, now)
        elif state == ActionState.PENDING:
            due_at = max(now + back_off(attempts, _FIRST_RETRY, _LONGEST_RETRY), delivery.retry_after or now)
        return Failure(state=state, due_at=due_at, last_error=delivery.detail, progress=progress)


def _counted_under(connection: sa.Connection, action: Row) -> list[str]:
    if action.turn:
        return [MEMBERS]
    if action.kind == ActionKind.BRIEFING:
        return [action.payload["briefing"]]
    if action.kind == ActionKind.NOTICE:
        return [OPERATOR]
    return [action.watch] if action.watch else list(connection.scalars(_CARRIED, {"action": action.id}))

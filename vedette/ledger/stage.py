"""The alerts stage: carries out the ledger's actions. Intent, call and result are three commits."""

from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property, partial
from typing import Any

import sqlalchemy as sa

from vedette.core import logs
from vedette.core.clock import back_off
from vedette.core.domain import OPERATOR, ActionKind, ActionState, Stage
from vedette.db.counters import Total, count
from vedette.db.leases import RELEASED, Condition, Lease, LeaseLost
from vedette.db.project import Project
from vedette.db.tables import Row, action_attempts, action_items, actions, editions, evaluations
from vedette.db.tables.columns import Moment
from vedette.destinations.base import Attempt, Delivery, Destination, Outcome, Queryable, guarded_send
from vedette.destinations.factory import open_destination
from vedette.ledger import recaps
from vedette.ledger.rates import admit
from vedette.queues.cooldowns import CircuitBreaker, cooldown_key, is_cooling_down, receiver_key
from vedette.queues.worker_pool import Consumer, DrainOptions, DrainResult, WorkerPool

_FIRST_RETRY = timedelta(seconds=15)
_LONGEST_RETRY = timedelta(hours=6)
_INTERRUPTED = "The process stopped while the message was being sent."
_IS_OUT = action_attempts.c.outcome.is_(None)
_STAGES = {
    ActionKind.ALERT: Stage.ALERTS,
    ActionKind.SUMMARY: Stage.ALERTS,
    ActionKind.BRIEFING: Stage.BRIEFINGS,
    ActionKind.NOTICE: Stage.NOTICES,
}


def ready_alerts(destination: str, watches: Collection[str], now: Moment) -> Condition:
    of_watches = sa.exists().where(
        action_items.c.action_id == actions.c.id,
        action_items.c.evaluation_id == evaluations.c.id,
        evaluations.c.watch.in_(watches),
    )
    return is_ready(destination, now) & actions.c.edition_id.is_(None) & of_watches


def ready_briefings(destination: str, briefings: Collection[str], now: Moment) -> Condition:
    of_briefings = sa.exists().where(editions.c.id == actions.c.edition_id, editions.c.briefing.in_(briefings))
    return is_ready(destination, now) & of_briefings


def ready_notices(destination: str, now: Moment) -> Condition:
    return is_ready(destination, now) & (actions.c.kind == ActionKind.NOTICE)


def is_ready(destination: str, now: Moment) -> Condition:
    return (actions.c.destination == destination) & ~is_cooling_down(cooldown_key(destination), now)


def send_alerts(project: Project, watches: Collection[str], options: DrainOptions) -> DrainResult:
    pool = WorkerPool(project, Stage.ALERTS, options)
    return pool.run(destination_lanes(pool, lambda name, now: ready_alerts(name, watches, now)))


def send_notices(project: Project, options: DrainOptions, queue_notices: Callable[[], None]) -> DrainResult:
    pool = WorkerPool(project, Stage.NOTICES, options)
    return pool.run(destination_lanes(pool, ready_notices), queue_notices)


def destination_lanes(pool: WorkerPool, ready: Callable[[str, Moment], Condition]) -> list[Consumer]:
    """Each destination has one thread, so its messages go out in order and a slow one holds up no other."""
    names = pool.project.config.destinations
    return [Consumer(actions, partial(ready, name), _Sender(pool, name).deliver) for name in names]


class _Sender:
    def __init__(self, pool: WorkerPool, name: str) -> None:
        self._pool = pool
        self._project = pool.project
        self._config = pool.project.config.destinations[name]
        self._breaker = CircuitBreaker(cooldown_key(name), receiver_key(self._config))
        self._made_at = pool.project.now()

    @cached_property
    def _destination(self) -> Destination[Any]:
        return open_destination(self._config)

    @property
    def _may_repeat(self) -> bool:
        return (
            self._destination.is_keyed
            or isinstance(self._destination, Queryable)
            or self._config.on_unknown == "resend"
        )

    def deliver(self, lease: Lease) -> None:
        action = lease.row
        if action.state in recaps.STUCK:
            self._send_recap(lease)
            return
        # This commit is also the last check of the lease, which cannot stop a request once it is out.
        with self._project.write() as connection:
            now = self._project.now()
            if not self._may_start(connection, lease, now):
                return
            until = now + self._project.config.lease
            lease.update(connection, state=ActionState.STARTED, attempts=action.attempts + 1, lease_expires_at=until)
            was_tried = connection.scalar(sa.select(sa.exists().where(action_attempts.c.action_id == action.id)))
            attempt_id = _start_attempt(connection, action, now)
            names = _counted_under(connection, action)

        send = self._destination.send
        if was_tried and isinstance(self._destination, Queryable):
            send = self._destination.send_unless_present
        delivery = guarded_send(send, action.payload, Attempt(now, action.progress))
        self._count(names, self._record(lease, attempt_id, delivery))

    def _send_recap(self, lease: Lease) -> None:
        with self._project.write() as connection:
            now = self._project.now()
            if not self._config.reaches_people:  # its type was edited
                lease.finish(connection, due_at=None)
                return
            if not (
                recaps.is_free_to_recap(connection, lease, now) and admit(connection, lease, self._config.rate, now)
            ):
                return
            recap = recaps.gather(connection, lease, self._destination, now + self._project.config.lease)
            attempt_id = _start_attempt(connection, lease.row, now, is_recap=True)
            own = [send for send in recap.settled if _STAGES[send.kind] == _STAGES[lease.row.kind]]
            names = [name for send in own for name in _counted_under(connection, send)]

        delivery = guarded_send(self._destination.send, recap.payload, Attempt(now, recap.progress))
        now, delivery = self._project.now(), replace(delivery, detail=self._project.safe_message(delivery.detail))

        def write(connection: sa.Connection) -> None:
            noted = replace(delivery, detail=f"Listed as one that may not have arrived. {delivery.detail}")
            if self._close_attempt(connection, lease, attempt_id, noted, now):
                recaps.record(connection, recap, delivery, now)

        self._project.keep(write)
        self._count(names, "listed" if delivery.outcome == Outcome.SENT else "to_retry")

    def _recap_due(self, action: Row, now: datetime) -> datetime | None:
        """A workflow's message is a step of its run, and so is a person's to decide."""
        return now + recaps.FIRST_WAIT if self._config.reaches_people and action.kind in _STAGES else None

    def _count(self, names: list[str], what: str) -> None:
        for name in names:
            self._pool.count(name, **{what: 1})

    def _may_start(self, connection: sa.Connection, lease: Lease, now: datetime) -> bool:
        if lease.row.state == ActionState.STARTED and not self._may_repeat:
            due_at = self._recap_due(lease.row, now)
            lease.finish(connection, state=ActionState.UNKNOWN, due_at=due_at, last_error=_INTERRUPTED)
            self._count(_counted_under(connection, lease.row), "unknown")
            return False
        if (settled_at := self._doubt_ends_at(connection, lease)) and settled_at > now:
            lease.finish(connection, due_at=settled_at)
            return False
        return admit(connection, lease, self._config.rate, now)

    def _doubt_ends_at(self, connection: sa.Connection, lease: Lease) -> datetime | None:
        """A receiver is asked about a call only once that call can no longer take effect."""
        if not (isinstance(self._destination, Queryable) and self._destination.is_remote):
            return None
        in_doubt = sa.select(sa.func.max(action_attempts.c.started_at)).where(
            action_attempts.c.action_id == lease.row.id,
            _IS_OUT | (action_attempts.c.outcome == Outcome.UNKNOWN),
        )
        started_at: datetime | None = connection.scalar(in_doubt)
        return started_at and started_at + self._config.timeout

    def _record(self, lease: Lease, attempt_id: int, delivery: Delivery) -> str:
        """Keeps what happened, even if the lease was lost meanwhile, and gives its name in the counts."""
        now, detail = self._project.now(), self._project.safe_message(delivery.detail)
        is_sent = delivery.outcome == Outcome.SENT
        after = {} if is_sent else self._after_failure(delivery, lease.row, now)

        def write(connection: sa.Connection) -> None:
            if not self._close_attempt(connection, lease, attempt_id, replace(delivery, detail=detail), now):
                return
            if is_sent:
                self._confirm(connection, lease, detail, now)
                return
            columns = after | {"last_error": detail, "progress": delivery.progress or lease.row.progress}
            try:
                lease.finish(connection, **columns)
            except LeaseLost:  # the new holder decides, unless it can only take the call for an interrupted one
                if not self._may_repeat:
                    _end_doubt(connection, lease.row.id, attempt_id, columns)

        self._project.keep(write)
        return "delivered" if is_sent else "to_retry" if after["state"] == ActionState.PENDING else str(after["state"])

    def _close_attempt(
        self, connection: sa.Connection, lease: Lease, attempt_id: int, delivery: Delivery, now: datetime
    ) -> bool:
        """False if it is closed already: the commit that seemed to fail did happen."""
        result = {"finished_at": now, "outcome": delivery.outcome, "detail": delivery.detail}
        closing = action_attempts.update().where(action_attempts.c.id == attempt_id, _IS_OUT)
        if not connection.execute(closing.values(result)).rowcount:
            return False
        count(connection, Total.SENDS, destination=lease.row.destination, outcome=delivery.outcome)
        count(connection, Total.RATE_LIMITS, delivery.is_rate_limit, by="destination")
        if delivery.outcome == Outcome.SENT:
            self._breaker.succeeded()
            if self._config.reaches_people:  # due in this drain, after what was waiting
                recaps.hurry(connection, lease.row.destination, max(self._made_at, lease.row.due_at))
        elif delivery.outcome != Outcome.REFUSED:
            self._breaker.failed(connection, now, delivery.retry_after)
        return True

    def _confirm(self, connection: sa.Connection, lease: Lease, receipt: str, now: datetime) -> None:
        done = {"state": ActionState.DONE, "receipt": receipt, "finished_at": now, "due_at": None, "last_error": None}
        connection.execute(actions.update().where(actions.c.id == lease.row.id).values(**done, **RELEASED))
        lease.count_ends(connection)
        logs.note(decision=ActionState.DONE)

    def _after_failure(self, delivery: Delivery, action: Row, now: datetime) -> dict[str, Any]:
        attempts = action.attempts + 1
        if delivery.outcome == Outcome.UNKNOWN and not self._may_repeat:
            return {"state": ActionState.UNKNOWN, "due_at": self._recap_due(action, now)}
        if delivery.outcome == Outcome.REFUSED:
            return {"state": ActionState.DEAD, "due_at": None}
        if attempts >= self._config.max_attempts:
            is_outage = not (delivery.progress or action.progress)  # else it is about some recipients alone
            return {"state": ActionState.DEAD, "due_at": self._recap_due(action, now) if is_outage else None}
        soonest = now + back_off(attempts, _FIRST_RETRY, _LONGEST_RETRY)
        return {"state": ActionState.PENDING, "due_at": max(soonest, delivery.retry_after or now)}


def _start_attempt(connection: sa.Connection, action: Row, now: datetime, **more: Any) -> int:
    starting = action_attempts.insert().values(action_id=action.id, started_at=now, **more)
    attempt_id: int = connection.execute(starting.returning(action_attempts.c.id)).scalar_one()
    return attempt_id


def _end_doubt(connection: sa.Connection, action_id: int, attempt_id: int, columns: dict[str, Any]) -> None:
    later = sa.exists().where(action_attempts.c.action_id == action_id, action_attempts.c.id > attempt_id)
    in_doubt = (actions.c.id == action_id) & actions.c.state.in_([ActionState.STARTED, ActionState.UNKNOWN])
    connection.execute(actions.update().where(in_doubt, ~later).values(columns | RELEASED))


def _counted_under(connection: sa.Connection, action: Row) -> list[str]:
    if action.kind == ActionKind.BRIEFING:
        return [action.payload["briefing"]]
    carried = sa.select(evaluations.c.watch).join(action_items).where(action_items.c.action_id == action.id)
    return [OPERATOR] * (action.kind == ActionKind.NOTICE) + list(connection.scalars(carried))

"""For chat and mail: one message lists the sends that may not have arrived, and that settles them.

Such a send stays in the queue, and whichever is claimed takes the others along. The recap is written from their
payloads at each try, so it needs no row of its own, and holds nothing that was resolved or forgotten meanwhile.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from vedette.core.text import digest
from vedette.db.leases import RELEASED, Lease, is_leased
from vedette.db.tables import Row, action_attempts, actions
from vedette.destinations.base import Delivery, Destination, Outcome, Payload
from vedette.destinations.message import RECAP, Point, entries_of, message_of
from vedette.ledger.actions import AWAITS_RECAP, IS_OUT, confirm_by_recap
from vedette.ledger.rates import lock_destination

FIRST_WAIT = timedelta(seconds=15)
_LONGEST_WAIT_ON_THE_FIRST_DAY, _LONGEST_WAIT = timedelta(hours=1), timedelta(hours=6)
_MOST_ENTRIES = 200
_RECEIPT = "A later message listed it as one that may not have arrived."


@dataclass(frozen=True)
class Recap:
    lease: Lease
    payload: Payload
    settled: list[Row]  # the sends that it lists to their end
    begun: tuple[Row, int] | None  # a send that it has no room to finish, and how many of its entries are then listed
    since: datetime

    @property
    def progress(self) -> dict[str, Any] | None:
        """The recipients that an earlier try of this very message reached."""
        earlier = (self.lease.row.progress or {}).get(RECAP, {})
        return earlier["progress"] if earlier.get("id") == self.payload["id"] else None


def is_free_to_recap(connection: sa.Connection, lease: Lease, now: datetime) -> bool:
    """If not, the lease is over: a person has decided, or another worker's recap has taken this send or is out."""
    lock_destination(connection, lease.row.destination)
    is_ours = sa.exists().where(actions.c.id == lease.row.id, actions.c.lease_token == lease.token, AWAITS_RECAP)
    is_out = sa.exists().where(
        _awaiting(lease.row.destination),
        is_leased(actions, now) & (actions.c.lease_token != lease.token),
        action_attempts.c.action_id == actions.c.id,
        action_attempts.c.is_recap & IS_OUT,
    )
    if connection.scalar(sa.select(is_ours)) and not connection.scalar(sa.select(is_out)):
        lease.fence(connection)
        return True
    connection.execute(actions.update().where(actions.c.id == lease.row.id, is_ours).values(due_at=now + FIRST_WAIT))
    lease.release(connection)
    return False


def gather(connection: sa.Connection, lease: Lease, destination: Destination[Any], until: datetime) -> Recap:
    """Puts the destination's other sends under the lease too, and lists as many as one message holds."""
    waiting = actions.select().where(_awaiting(lease.row.destination))
    first = waiting.order_by(actions.c.id != lease.row.id, actions.c.id).limit(_MOST_ENTRIES + 1)
    sends = connection.execute(first.with_for_update()).all()
    taking = actions.update().where(actions.c.id.in_([send.id for send in sends]))
    connection.execute(taking.values(lease_token=lease.token, lease_expires_at=until))

    entries = [
        (send, number, point)
        for send in sends
        for number, point in enumerate(entries_of(send.payload), 1)
        if number > (send.progress or {}).get("listed", 0)
    ]
    payload = _fitted([point for *_, point in entries], destination)
    listed, left = entries[: len(payload["entries"])], entries[len(payload["entries"]) :]
    unfinished = {send.id for send, *_ in left}
    return Recap(
        lease,
        {"id": digest([[send.dedupe_key, number] for send, number, _ in listed])[:32], **payload},
        settled=[send for send in sends if send.id not in unfinished],
        begun=listed[-1][:2] if listed[-1][0].id in unfinished else None,
        since=min(send.created_at for send in sends),
    )


def record(connection: sa.Connection, recap: Recap, delivery: Delivery, now: datetime) -> None:
    """Ends the lease. A recap that did not arrive is tried again, without end."""
    lease = recap.lease
    # An address that is refused for good must not make the other recipients get it for ever.
    has_reached_some = delivery.outcome == Outcome.REFUSED and any((delivery.progress or {}).values())
    has_arrived = delivery.outcome == Outcome.SENT or has_reached_some
    if has_arrived:
        receipt = f"{_RECEIPT} {delivery.detail}" if has_reached_some else _RECEIPT
        confirm_by_recap(connection, [send.id for send in recap.settled], receipt, now)
        if recap.begun:
            send, listed = recap.begun
            _note_progress(connection, send, listed=listed)
    else:
        if delivery.progress:
            _note_progress(connection, lease.row, **{RECAP: {"id": recap.payload["id"], "progress": delivery.progress}})
        due_at = max(now + _wait(delivery, now - recap.since), delivery.retry_after or now)
        error = f"The message that lists it is not confirmed either. {delivery.detail}"
        later = _updating(lease.row.destination, ~is_leased(actions, now) | (actions.c.lease_token == lease.token))
        connection.execute(later.values(due_at=due_at, attempts=actions.c.attempts + 1, last_error=error))
    connection.execute(actions.update().where(actions.c.lease_token == lease.token).values(RELEASED))
    lease.count_ends(connection, has_failed=not has_arrived)


def hurry(connection: sa.Connection, destination: str, due_at: datetime) -> None:
    """The destination is back, so its recap need not wait."""
    connection.execute(_updating(destination, actions.c.due_at > due_at).values(due_at=due_at))


def _awaiting(destination: str) -> sa.ColumnElement[bool]:
    return (actions.c.destination == destination) & AWAITS_RECAP


def _updating(destination: str, which: sa.ColumnElement[bool]) -> sa.Update:
    """A row that is being written is skipped: waiting for it could deadlock."""
    free = sa.select(actions.c.id).where(_awaiting(destination), which).with_for_update(skip_locked=True)
    return actions.update().where(actions.c.id.in_(free.correlate(None)))


def _note_progress(connection: sa.Connection, send: Row, **more: Any) -> None:
    connection.execute(actions.update().filter_by(id=send.id).values(progress=(send.progress or {}) | more))


def _fitted(points: Sequence[Point], destination: Destination[Any]) -> Payload:
    """One message without the reasons is better than several with them."""

    def payload(shown: Sequence[Point]) -> Payload:
        return {"kind": RECAP, "entries": [asdict(point) for point in shown], "has_more": len(shown) < len(points)}

    def fits(shown: Sequence[Point]) -> bool:
        return destination.holds(message_of(payload(shown)))

    if len(points) <= _MOST_ENTRIES and fits(points):
        return payload(points)
    brief = [replace(point, note="") for point in points[:_MOST_ENTRIES]]
    count = bisect_left(range(1, len(brief) + 1), True, key=lambda each: not fits(brief[:each]))
    return payload(brief[:count]) if count else payload(points[:1]) | {"is_terse": True}


def _wait(delivery: Delivery, in_doubt_for: timedelta) -> timedelta:
    """It grows with the outage and not with the tries, so a short outage is followed up soon."""
    if delivery.outcome == Outcome.REFUSED or in_doubt_for > timedelta(days=1):
        return _LONGEST_WAIT
    return min(max(in_doubt_for / 2, FIRST_WAIT), _LONGEST_WAIT_ON_THE_FIRST_DAY)

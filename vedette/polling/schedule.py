"""When a poll is next due, and why. It counts from now, so downtime leaves no missed polls to make up."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.clock import back_off, next_slot
from vedette.core.domain import PollStatus, StopCause
from vedette.core.names import MEMBERS, PRIVATE
from vedette.core.text import one_line
from vedette.db.tables import Row, polls, stops
from vedette.db.turns import takes_turns
from vedette.polling.adaptive import Rhythms, advise, learn
from vedette.polling.hosts import FOR_MEMBERS
from vedette.polling.settings import Range, StateRule
from vedette.queues.cooldowns import start_cooldown
from vedette.sources.base import SourceBusy, SourceDenied, SourceError, SourceGone
from vedette.sources.settings import SourceConfig
from vedette.stops.state import DAILY_TRY, align_polls, end_stops_of_mended_polls, hold_stops, stop

CRON = "cron"
COOLDOWN_WITHOUT_HINT = timedelta(minutes=1)
_FAILURES_BEFORE_BACKING_OFF = 3
_LONGEST_BACK_OFF = timedelta(hours=1)
_BETWEEN_TRIES = timedelta(days=1)

Columns = dict[str, Any]


@dataclass(frozen=True)
class Finding:
    """What a poll came to, as far as its schedule cares."""

    error: SourceError | None
    message: str | None
    is_over: bool  # the source says that there will be no more
    has_changed: bool
    fresh_for: timedelta | None  # the server's hint
    state: StateRule | None
    is_one_object: bool


def plan(
    connection: sa.Connection, config: Config, rhythms: Rhythms, poll: Row, finding: Finding, now: datetime
) -> Columns:
    """The poll's new columns."""
    source, error = config.sources[poll.source], finding.error
    was_stopped = poll.status == PollStatus.STOPPED
    if was_stopped:  # it is planned like any other, and so may stop again
        hold_stops(connection)
        reviving = polls.update().filter_by(id=poll.id, status=PollStatus.STOPPED)
        connection.execute(reviving.values(status=PollStatus.ACTIVE))
        align_polls(connection, config, now, [poll.source])  # it may have been paused during the try
    if isinstance(error, SourceBusy):
        return _after_rest(connection, poll, error, now) | ({"status": PollStatus.STOPPED} if was_stopped else {})
    denials = {"denials": poll.denials + 1 if isinstance(error, SourceDenied) else 0}
    if error and (stopped := _stop_at_limit(connection, config, poll, finding, denials["denials"], now)):
        return denials | stopped
    if isinstance(error, SourceGone) or finding.is_over or (error and was_stopped):
        return denials | _until_tomorrow(finding.message, now)
    if was_stopped:
        end_stops_of_mended_polls(connection, now, (stops.c.source == poll.source) & (stops.c.scope == poll.scope))
    if not source.is_polled:
        return {"due_at": None}
    if source.cron:
        return denials | {"due_at": next_slot(source.cron, config.timezone, now), "due_reason": CRON}
    if error:
        return denials | _after_failure(source, poll, finding, now)
    if finding.state and finding.state.every is None and finding.is_one_object:
        reason = f"It is finished: {one_line(finding.state.when)}"
        stop(connection, config, StopCause.STATES, reason, now, source=poll.source, scope=poll.scope)
        return denials | {"status": PollStatus.PAUSED, "due_at": None}
    return denials | _by_state(_by_interval(rhythms, source, poll, finding, now), finding, now)


def _by_interval(rhythms: Rhythms, source: SourceConfig, poll: Row, finding: Finding, now: datetime) -> Columns:
    every = source.interval
    if not isinstance(every, Range):
        return _after(every, "interval", now)
    history = learn(rhythms, poll, finding.has_changed, now)
    advice = advise(rhythms, poll, source, every, history, now)
    wait, reason = timedelta(seconds=advice.seconds), advice.reason
    if finding.fresh_for and min(finding.fresh_for, every.max) > wait:
        wait, reason = min(finding.fresh_for, every.max), "adaptive: the server asks not to be polled sooner"
    return _after(wait, reason, now) | {"history": asdict(history), "gap_seconds": advice.gap_seconds}


def _by_state(usual: Columns, finding: Finding, now: datetime) -> Columns:
    """A listing may bring new objects at any time, so the states of those that it has can only hurry it."""
    state = finding.state
    if state and state.every and (finding.is_one_object or now + state.every < usual["due_at"]):
        return usual | _after(state.every, f"state: {one_line(state.when, 100)}", now)
    return usual


def _after_failure(source: SourceConfig, poll: Row, finding: Finding, now: datetime) -> Columns:
    every = source.interval
    first, longest = (every.min, every.max) if isinstance(every, Range) else (every, max(every, _LONGEST_BACK_OFF))
    first = min(first, (finding.state and finding.state.every) or first)
    # Reading a local file bothers nobody, and its owner wants a repair noticed soon.
    doublings = min(poll.attempts + 2 - _FAILURES_BEFORE_BACKING_OFF, 16) if poll.host else 0
    if doublings > 0 and first < longest:
        return {"due_at": now + min(first * 2**doublings, longest), "due_reason": "backing off"}
    return {"due_at": now + first, "due_reason": "after a failure" if isinstance(every, Range) else "interval"}


def _after_rest(connection: sa.Connection, poll: Row, busy: SourceBusy, now: datetime) -> Columns:
    until = busy.retry_after or now + COOLDOWN_WITHOUT_HINT
    # The quota of one member's key is nobody else's, and the one that members use without a key is not the config's.
    if poll.host and not poll.source.startswith(PRIVATE):
        start_cooldown(
            connection, FOR_MEMBERS * bool(poll.turn) + poll.host, until, demanded=busy.retry_after is not None
        )
    if busy.retry_after is None and poll.attempts:  # a quota can last all day, and asking each minute prolongs it
        until = now + back_off(poll.attempts + 1, COOLDOWN_WITHOUT_HINT, _LONGEST_BACK_OFF)
    return {"due_at": max(until, now + timedelta(seconds=1)), "due_reason": "after the host's rest"}


def _stop_at_limit(
    connection: sa.Connection, config: Config, poll: Row, finding: Finding, denials: int, now: datetime
) -> Columns | None:
    limits, failures = config.sources[poll.source].stop, poll.attempts + 1
    if limits.after_failures and failures >= limits.after_failures:
        cause, why = StopCause.AFTER_FAILURES, f"It failed {failures} times in a row."
    elif denials >= limits.after_auth_failures:
        cause, why = StopCause.AFTER_AUTH_FAILURES, f"Its credentials were refused {denials} times in a row."
    else:
        return None
    reason = f"{why} {finding.message}"
    stop(connection, config, cause, reason, now, source=poll.source, scope=poll.scope)
    if not limits.is_written(cause):
        return _until_tomorrow(reason, now)
    remedy = f"Once that is mended, run `vedette resume {poll.source}`."
    return {"status": PollStatus.STOPPED, "due_at": None, "last_error": f"{reason} {remedy}"}


def _until_tomorrow(reason: str | None, now: datetime) -> Columns:
    """A server that says "never again" may be mistaken, and credentials are mended without a word to Vedette."""
    told = f"{reason} It is tried once a day and by `vedette run --force`, and resumes when it works."
    return {"status": PollStatus.STOPPED, "due_at": now + _BETWEEN_TRIES, "due_reason": DAILY_TRY, "last_error": told}


def _after(wait: timedelta, reason: str, now: datetime) -> Columns:
    return {"due_at": now + wait, "due_reason": reason, "interval_seconds": wait.total_seconds(), "gap_seconds": None}


def make_due(connection: sa.Connection, sources: Collection[str], now: datetime) -> None:
    named = polls.c.source.in_(list(sources))
    waiting = polls.update().where(
        named | takes_turns(polls) if MEMBERS in sources else named,
        sa.func.coalesce(polls.c.scheduled_at, polls.c.due_at) > now,
    )
    connection.execute(waiting.values(due_at=now, scheduled_at=None, due_reason="forced"))

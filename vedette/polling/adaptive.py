"""Keeps what an adaptive schedule has learned, and feeds it to the policy."""

import math
import random
from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta

import sqlalchemy as sa

from vedette.core.domain import PollStatus
from vedette.core.text import rough_duration
from vedette.db.database import advisory_lock, upsert
from vedette.db.tables import Row, polls, rhythms
from vedette.polling.policy import Bounds, History, fit_scale, next_wait
from vedette.polling.rhythm import Rhythm
from vedette.polling.settings import Range
from vedette.sources.settings import SourceConfig

_DAY = 86400
_FITTED_FOR = timedelta(minutes=10)
_SCALES = {"high": 0.5, "normal": 1.0, "low": 2.0}
_GAPS_PER_DOUBLING = 4  # rounded, so that a budget is fitted to a few groups and not to every poll
_NOTABLY = 1.5


@dataclass(frozen=True)
class Advice:
    seconds: float
    reason: str
    gap_seconds: float


def learn(connection: sa.Connection, poll: Row, has_changed: bool, now: datetime) -> History:
    if not poll.history:
        return History.starting(now.timestamp())
    history = History(**poll.history | {"recent": tuple(poll.history["recent"])})
    if not has_changed:
        return history
    between = (min(poll.last_success_at or now, now).timestamp(), now.timestamp())
    advisory_lock(connection, f"rhythm of {poll.source}")
    rhythm = _rhythm_of(_stored(connection, poll.source)).with_change(*between)
    _store(connection, poll.source, rhythm=[rhythm.counts, rhythm.weights, rhythm.unweighed])
    return history.with_change(*between)


def advise(
    connection: sa.Connection, poll: Row, config: SourceConfig, every: Range, history: History, now: datetime
) -> Advice:
    bounds = Bounds(every.min.total_seconds(), every.max.total_seconds())
    stored, moment = _stored(connection, poll.source), now.timestamp()
    rhythm, scale = _rhythm_of(stored), _SCALES[config.priority]
    if config.polls_per_day:
        is_fresh = stored and stored.fitted_at and abs(now - stored.fitted_at) < min(_FITTED_FOR, every.max)
        scale = stored.scale if stored and is_fresh else _fit(connection, poll, config.polls_per_day, bounds, now)
    gap = history.expected_gap(moment, bounds)
    seconds = next_wait(gap, rhythm, moment, bounds, scale, random.random())

    reasons = [f"a change is expected every {rough_duration(gap)}" if history.changes > 1 else "no change seen yet"]
    if not 1 / _NOTABLY < (weight := rhythm.mean_weight(moment, moment + seconds)) < _NOTABLY:
        reasons.append(f"the source is usually {'busy' if weight > 1 else 'quiet'} at this time")
    if seconds in (bounds.shortest, bounds.longest):
        reasons.append(f"held at `{'min' if seconds == bounds.shortest else 'max'}`")
    elif config.polls_per_day:
        reasons.append("its share of `polls_per_day`")
    rounded_gap = 2 ** (round(math.log2(gap) * _GAPS_PER_DOUBLING) / _GAPS_PER_DOUBLING)
    return Advice(seconds, f"adaptive: {'; '.join(reasons)}", rounded_gap)


def _fit(connection: sa.Connection, poll: Row, polls_per_day: float, bounds: Bounds, now: datetime) -> float:
    """State rules come first, so what they spend is taken off the budget."""
    by_state = sa.case((polls.c.gap_seconds.is_(None) & (polls.c.state_rule >= 0), polls.c.interval_seconds))
    group = (polls.c.gap_seconds, by_state.label("by_state"))
    active = sa.select(*group, sa.func.count().label("polls")).where(
        polls.c.source == poll.source, polls.c.status == PollStatus.ACTIVE
    )
    gaps: Counter[float] = Counter()
    left, unknown_gap = polls_per_day / _DAY, History.starting(0).expected_gap(0, bounds)
    for row in connection.execute(active.group_by(polls.c.gap_seconds, "by_state")):
        if row.by_state:
            left -= row.polls / row.by_state
        else:
            gaps[row.gap_seconds or unknown_gap] += row.polls
    rhythm = _rhythm_of(_stored(connection, poll.source))
    scale = fit_scale(gaps or {unknown_gap: 1}, rhythm, bounds, left)
    _store(connection, poll.source, scale=scale, fitted_at=now)
    return scale


def _stored(connection: sa.Connection, source: str) -> Row | None:
    return connection.execute(rhythms.select().where(rhythms.c.source == source)).first()


def _rhythm_of(stored: Row | None) -> Rhythm:
    if stored is None or stored.rhythm is None:
        return Rhythm()
    counts, weights, unweighed = stored.rhythm
    return Rhythm(tuple(counts), tuple(weights), unweighed)


def _store(connection: sa.Connection, source: str, **values: object) -> None:
    storing = upsert(connection, rhythms).values(source=source, **values)
    connection.execute(storing.on_conflict_do_update(index_elements=["source"], set_=values))

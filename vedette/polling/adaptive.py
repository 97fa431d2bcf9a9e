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
_READING = rhythms.select().where(rhythms.c.source == sa.bindparam("source"))


@dataclass(frozen=True)
class Advice:
    seconds: float
    reason: str
    gap_seconds: float


@dataclass(frozen=True)
class _Learnt:
    rhythm: Rhythm
    scale: float | None = None
    fitted_at: datetime | None = None


class Rhythms:
    """What is known of each source. A transaction reads it once, however many polls it ends."""

    def __init__(self, connection: sa.Connection) -> None:
        self.connection = connection
        self._known: dict[str, _Learnt] = {}

    def of(self, source: str) -> _Learnt:
        if source not in self._known:
            row = self.connection.execute(_READING, {"source": source}).first()
            stored = row and row.rhythm
            rhythm = Rhythm(tuple(stored[0]), tuple(stored[1]), stored[2]) if stored else Rhythm()
            self._known[source] = _Learnt(rhythm, row.scale, row.fitted_at) if row else _Learnt(rhythm)
        return self._known[source]

    def note_change(self, source: str, after: float, before: float) -> None:
        advisory_lock(self.connection, f"rhythm of {source}")
        self._known.pop(source, None)
        rhythm = self.of(source).rhythm.with_change(after, before)
        self.store(source, rhythm=[rhythm.counts, rhythm.weights, rhythm.unweighed])

    def store(self, source: str, **values: object) -> None:
        storing = upsert(self.connection, rhythms).values(source=source, **values)
        self.connection.execute(storing.on_conflict_do_update(index_elements=["source"], set_=values))
        self._known.pop(source, None)


def learn(known: Rhythms, poll: Row, has_changed: bool, now: datetime) -> History:
    if not poll.history:
        return History.starting(now.timestamp())
    history = History(**poll.history | {"recent": tuple(poll.history["recent"])})
    if not has_changed:
        return history
    between = (min(poll.last_success_at or now, now).timestamp(), now.timestamp())
    known.note_change(poll.source, *between)
    return history.with_change(*between)


def advise(known: Rhythms, poll: Row, config: SourceConfig, every: Range, history: History, now: datetime) -> Advice:
    bounds = Bounds(every.min.total_seconds(), every.max.total_seconds())
    stored, moment = known.of(poll.source), now.timestamp()
    rhythm, scale = stored.rhythm, _SCALES[config.priority]
    if config.polls_per_day:
        is_fresh = stored.fitted_at and abs(now - stored.fitted_at) < min(_FITTED_FOR, every.max)
        scale = stored.scale if stored.scale and is_fresh else _fit(known, poll, config.polls_per_day, bounds, now)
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


def _fit(known: Rhythms, poll: Row, polls_per_day: float, bounds: Bounds, now: datetime) -> float:
    """State rules come first, so what they spend is taken off the budget."""
    by_state = sa.case((polls.c.gap_seconds.is_(None) & (polls.c.state_rule >= 0), polls.c.interval_seconds))
    group = (polls.c.gap_seconds, by_state.label("by_state"))
    active = sa.select(*group, sa.func.count().label("polls")).where(
        polls.c.source == poll.source, polls.c.status == PollStatus.ACTIVE
    )
    gaps: Counter[float] = Counter()
    left, unknown_gap = polls_per_day / _DAY, History.starting(0).expected_gap(0, bounds)
    for row in known.connection.execute(active.group_by(polls.c.gap_seconds, "by_state")):
        if row.by_state:
            left -= row.polls / row.by_state
        else:
            gaps[row.gap_seconds or unknown_gap] += row.polls
    scale = fit_scale(gaps or {unknown_gap: 1}, known.of(poll.source).rhythm, bounds, left)
    known.store(poll.source, scale=scale, fitted_at=now)
    return scale

"""Where a chart's marks go, in percent of its plot, so that it fits any width while its text keeps its size."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby

_ROUND_STEPS = (1, 2, 5, 10)
_WANTED_STEPS = 4
_TIME_FORMS = (
    (timedelta(days=300), "%-d %b %Y"),
    (timedelta(days=3), "%-d %b"),
    (timedelta(minutes=3), "%-d %b %H:%M"),
    (timedelta(0), "%H:%M:%S"),
)


@dataclass(frozen=True)
class ValueAxis:
    ticks: list[float]

    def y(self, value: float) -> float:
        low, high = self.ticks[0], self.ticks[-1]
        return round(100 * (high - value) / (high - low), 2)


@dataclass(frozen=True)
class TimeAxis:
    start: datetime
    end: datetime

    def x(self, moment: datetime) -> float:
        return round(100 * ((moment - self.start) / (self.end - self.start)), 2)

    @property
    def ticks(self) -> list[datetime]:
        return [self.start, self.start + (self.end - self.start) / 2, self.end]

    @property
    def form(self) -> str:
        """The shortest in which the ticks differ."""
        return next(form for span, form in _TIME_FORMS if self.end - self.start >= span)


def value_axis(values: Collection[float], least_step: float = 0) -> ValueAxis:
    """Round ticks that enclose the values."""
    low, high = min(values), max(values)
    rough = max((high - low) / _WANTED_STEPS, abs(high) * 1e-13, least_step, 1e-12)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(each * power for each in _ROUND_STEPS if each * power >= rough * 0.999)
    first = math.floor(low / step)
    return ValueAxis([n * step for n in range(first, max(math.ceil(high / step), first + 1) + 1)])


def time_axis(moments: Collection[datetime]) -> TimeAxis:
    return TimeAxis(min(moments), max(*moments, min(moments) + timedelta(seconds=2)))


def steps(points: Sequence[tuple[datetime, float]]) -> list[tuple[datetime, float]]:
    """The points at which the value changes, newest first."""
    return [next(alike) for _, alike in groupby(points, lambda point: point[1])][::-1]


def number(value: float) -> str:
    return f"{value:,.15g}"

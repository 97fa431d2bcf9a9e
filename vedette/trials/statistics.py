"""Counts of hits and misses, and how far they can be trusted."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_Z = 1.96  # for 95%
_ROUNDING = 1e-12

Interval = tuple[float, float]


class Confusion(NamedTuple):
    found: int
    wrong: int
    missed: int
    rightly_silent: int

    @classmethod
    def of(cls, outcomes: Iterable[tuple[bool, bool]]) -> "Confusion":
        """Each outcome says whether it alerted, and whether it should have."""
        counts = Counter(outcomes)
        return cls(counts[True, True], counts[True, False], counts[False, True], counts[False, False])

    @property
    def f1(self) -> float:
        return 2 * self.found / (2 * self.found + self.wrong + self.missed) if self.found else 0.0


def wilson(hits: int, total: int) -> Interval:
    """The 95% interval of a share. Unlike the normal one, it holds for small counts and at 0 and 1."""
    if not total:
        return 0.0, 1.0
    centre, spread = hits + _Z**2 / 2, _Z * math.sqrt(hits * (total - hits) / total + _Z**2 / 4)
    return max((centre - spread) / (total + _Z**2), 0.0), min((centre + spread) / (total + _Z**2), 1.0)


def chance_of_lead(outcomes: Sequence[tuple[bool, bool, bool]]) -> float:
    """How likely the first candidate's lead in F1, or a greater one, would be if the two were equally good.

    Each outcome says whether the first alerted, whether the second did, and the label. This is the exact one-sided
    permutation test for pairs: each item on which they disagree could have gone either way.
    """
    import numpy as np

    counts = Counter(outcomes)
    matches = sum(label for _, _, label in outcomes)
    shared_hits, shared_errors = counts[True, True, True], counts[True, True, False]
    hits, errors = (counts[True, False, label] + counts[False, True, label] for label in (True, False))
    if not matches:
        return 1.0

    def f1(own_hits: int, own_errors: np.ndarray) -> np.ndarray:
        found = shared_hits + own_hits
        return np.asarray(2 * found / (matches + found + shared_errors + own_errors))

    splits, weights = np.arange(errors + 1), np.array(_coin_tosses(errors))

    def leads(own_hits: int) -> np.ndarray:
        return np.asarray(f1(own_hits, splits) - f1(hits - own_hits, errors - splits))

    seen = leads(counts[True, False, True])[counts[True, False, False]] - _ROUNDING
    return float(sum(share * weights[leads(own) >= seen].sum() for own, share in enumerate(_coin_tosses(hits))))


def _coin_tosses(count: int) -> list[float]:
    """The chance of each number of heads."""
    return [math.comb(count, heads) / 2**count for heads in range(count + 1)]

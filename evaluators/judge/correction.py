"""What the local judge learns from marks: to score higher or lower near the items that it got wrong.

Marks are not simply more examples. A wrong alert is close to the condition, so as an example to ignore it
would silence most true matches too.
"""

from collections.abc import Sequence

import numpy as np

from vedette.evaluators.judge.embeddings import Vector

_SAFE_LEAD = 0.15  # by which a marked item should end up on its own side
_NARROWNESS = 3
_SMOOTHING = 0.1


class Correction:
    """Kernel ridge regression on how far each marked item falls short."""

    def __init__(self, marked: Sequence[tuple[Vector, bool]], leads: Sequence[float]) -> None:
        """`leads` are the marked items' scores less what they need, before any correction."""
        self._vectors = np.array([vector for vector, _ in marked])
        sides = np.array([1 if should_notify else -1 for _, should_notify in marked])
        shortfalls = sides * np.maximum(_SAFE_LEAD - sides * np.array(leads), 0)
        nearness = self._nearness(self._vectors.T) + _SMOOTHING * np.eye(len(marked))
        self._weights = np.linalg.solve(nearness, shortfalls)

    def at(self, item: Vector) -> float:
        return float(self._nearness(item) @ self._weights)

    def _nearness(self, others: Vector) -> Vector:
        nearness: Vector = np.exp(_NARROWNESS * (self._vectors @ others - 1))
        return nearness

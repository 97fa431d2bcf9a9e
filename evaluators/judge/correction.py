"""What the local judge learns from labels and examples: to score higher or lower near those that it gets wrong.

One that it already gets right changes little. So a few wrong alerts, which are all close to the condition, do not
silence the true matches too.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from vedette.evaluators.judge.embeddings import Vector

_TEMPERATURE = 2  # the model's log-odds are too sure of themselves
_STRENGTH, _TREND = 32, 20
_REACH, _FLATNESS = 0.35, 1.5  # in cosine distance: a paraphrase gets most of a lesson, and the same topic little
_SUREST = 7  # or no label could overturn a score that is far off
_STEPS = 12
_LEAST_CURVATURE = 0.1  # keeps Newton's steps from overshooting


def correction(item: Vector, score: float, known: Sequence[tuple[Vector, float, bool]]) -> float:
    """What to add to an item's score, given the vectors, scores and labels of others.

    It is kernel logistic regression that starts from their scores.
    """
    vectors, scores, labels = map(np.array, zip(*known, strict=True))
    kernel, start = _kernel(vectors, vectors), np.clip(scores, -_SUREST, _SUREST) / _TEMPERATURE
    weights: NDArray[np.floating] = np.zeros(len(known))
    for _ in range(_STEPS):
        shifts = kernel @ weights
        chances = 1 / (1 + np.exp(-start - shifts))
        curvature = np.maximum(chances * (1 - chances), _LEAST_CURVATURE)
        weights = np.linalg.solve(kernel + np.diag(1 / curvature), shifts + (labels - chances) / curvature)
    shift = _TEMPERATURE * float(_kernel(vectors, item) @ weights)
    return shift * max(abs(score) / _SUREST, 1)  # so it changes sides when the clipped score would


def likelihood(score: float) -> float:
    return float(1 / (1 + np.exp(-score / _TEMPERATURE)))


def _kernel(known: Vector, others: Vector) -> Vector:
    """A lesson holds near itself, and along whatever sets it apart from the other lessons."""
    near = np.exp(-((abs(1 - others @ known.T) / _REACH) ** _FLATNESS))
    centre = known.mean(axis=0)
    kernel: Vector = _STRENGTH * near + _TREND * (others - centre) @ (known - centre).T
    return kernel

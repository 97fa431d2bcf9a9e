"""Chooses how low a score must be for a skip, so that the wanted recall holds."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vedette.evaluators.gate.classifier import Numbers

LEAST_AUDITED = 0.03
_TAPER = 0.15  # in standard deviations of the scores of what does not match
_MARGIN = 0.5  # standard errors of the misses: a threshold chosen on a sample looks better there than it is
_UNSEEN_MATCHES = 0.5  # assumed to exist and to look like any other item, so little evidence means few skips
_LEAST_GAIN = 0.02  # all the allowed misses are worth no smaller share of the calls
_NEIGHBOURS = 50
_CANDIDATES = 200
_RECENT = 1400  # the match rate comes from these examples: further back, only the rarer label is still kept
_FAR_BELOW = 0.1  # a score whose own chance of being asked is under this
_SURPRISE_LIMIT = 5.5  # at a recall of 0.95, three matches in audits close together
_DROUGHT_LIMIT = 8.0  # about a dozen matches that were due and did not come
_LONGEST_STEP = 3.0  # skips run ahead of verdicts while calls are slow, failing or over budget
_DROUGHT_RATE = 0.25  # of the usual rate
_RATE_MARGIN = 0.8  # the usual rate is an estimate, and a high one would raise false alarms


@dataclass(frozen=True)
class Threshold:
    score: float
    taper: float
    match_rate: float  # of all items

    def chance(self, score: float) -> float:
        """Of being asked. Audits are densest just under the threshold, where the misses are."""
        return float(_chances(np.array(score - self.score), self.taper))


def choose_threshold(scores: Numbers, labels: NDArray[np.bool_], chances: Numbers, recall: float) -> Threshold | None:
    """From held-out scores, oldest first, and the chances of being asked. None if no skip is affordable."""
    weights = _importance(scores, chances)
    taper = max(_TAPER * float(scores[~labels].std()), 0.01)
    candidates = np.linspace(scores.min(), scores.max(), _CANDIDATES)
    asked = _chances(scores - candidates[:, None], taper)
    matches, others = weights * labels, weights * ~labels

    saved = (1 - asked) @ others / others.sum()
    lost = (1 - asked[:, labels]) * weights[labels]
    margin = _MARGIN * np.linalg.norm(lost, axis=1) + _UNSEEN_MATCHES * saved
    missed = (lost.sum(axis=1) + margin) / (matches.sum() + _UNSEEN_MATCHES)
    spent = missed / (1 - recall)
    gains = np.where(spent <= 1, saved - _LEAST_GAIN * spent, 0)
    best = int(gains.argmax())
    if gains[best] <= 0:
        return None
    return Threshold(float(candidates[best]), taper, float(matches[-_RECENT:].sum() / weights[-_RECENT:].sum()))


def _chances(leads: Numbers, taper: float) -> Numbers:
    return np.maximum(np.exp(np.minimum(leads, 0) / taper), LEAST_AUDITED)


def _importance(scores: Numbers, chances: Numbers) -> Numbers:
    """How many items each example stands for.

    That is the inverse of its chance, averaged over examples of like score. Unaveraged, one lucky audit would
    stand for 33 matches and hold the gate open, and an odd match from the warm-up for none but itself.
    """
    order = np.argsort(scores)
    window = np.ones(min(_NEIGHBOURS, len(scores)))
    weights = np.empty(len(scores))
    weights[order] = np.convolve(1 / chances[order], window, "same") / np.convolve(np.ones(len(scores)), window, "same")
    return weights


@dataclass(frozen=True)
class Doubt:
    """Whether the verdicts no longer fit what the gate learned. Both signs are sums of log likelihood ratios."""

    surprise: float = 0.0  # audits find matches among what looked safe to skip
    drought: float = 0.0  # the matches that it knows have stopped coming

    @property
    def least_audited(self) -> float:
        """One surprise may be a fluke. More audits settle that quickly."""
        return min(LEAST_AUDITED * math.exp(self.surprise), 1.0)

    @property
    def is_drift(self) -> bool:
        return self.surprise > _SURPRISE_LIMIT or self.drought > _DROUGHT_LIMIT

    def after(self, threshold: Threshold, score: float, is_match: bool, skips: int, recall: float) -> "Doubt":
        surprise = self.surprise
        if threshold.chance(score) < _FAR_BELOW:
            allowed, feared = 1 - recall, 1 - recall / 2  # shares of all matches
            surprise += math.log(feared / allowed) if is_match else (allowed - feared) * threshold.match_rate
        due = _RATE_MARGIN * threshold.match_rate * (skips + 1)
        drought = self.drought + min((1 - _DROUGHT_RATE) * due, _LONGEST_STEP) + is_match * math.log(_DROUGHT_RATE)
        return Doubt(max(surprise, 0.0), max(drought, 0.0))

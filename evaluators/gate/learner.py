"""When the gate asks, and when it learns. Everything here is a value: the caller keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from vedette.core.text import digest
from vedette.evaluators.gate.classifier import Classifier, train
from vedette.evaluators.gate.features import Features
from vedette.evaluators.gate.threshold import Doubt, Threshold, choose_threshold

LEAST_MATCHES, LEAST_OTHERS = 10, 50
KEPT = {True: 600, False: 1400}  # the newest examples of each label
_BEFORE_DRIFT_WEIGHT = 0.1
_FEWEST_BETWEEN_FITS, _MOST_BETWEEN_FITS = 10, 150


@dataclass(frozen=True)
class Example:
    features: Features
    is_match: bool
    chance: float | None  # of having been asked; None for a person's mark, which is no random sample
    era: int


@dataclass(frozen=True)
class Fit:
    classifier: Classifier
    threshold: Threshold | None


@dataclass(frozen=True)
class Decision:
    is_asked: bool = True
    score: float | None = None
    chance: float = 1.0


@dataclass(frozen=True)
class Progress:
    """Drift begins a new era, in which the gate must earn its threshold again."""

    era: int = 0
    matches: int = 0
    others: int = 0
    unlearned: int = 0
    doubt: Doubt = field(default_factory=Doubt)

    @property
    def is_warm(self) -> bool:
        return self.matches >= LEAST_MATCHES and self.others >= LEAST_OTHERS

    @property
    def is_fit_due(self) -> bool:
        enough = min(max((self.matches + self.others) // 12, _FEWEST_BETWEEN_FITS), _MOST_BETWEEN_FITS)
        return self.is_warm and self.unlearned >= enough

    def hurried(self) -> "Progress":
        return replace(self, unlearned=_MOST_BETWEEN_FITS)

    def after(
        self, threshold: Threshold | None, decision: Decision, is_match: bool, skips: int, recall: float
    ) -> "Progress":
        """`skips` are those since the verdict before this one."""
        doubt = self.doubt
        if threshold and decision.score is not None and self.is_warm:
            doubt = doubt.after(threshold, decision.score, is_match, skips, recall)
        if doubt.is_drift:
            return Progress(self.era + 1)
        after = Progress(self.era, self.matches + is_match, self.others + (not is_match), self.unlearned + 1, doubt)
        return after.hurried() if is_match and decision.chance < 1 else after


def decide(fit: Fit | None, progress: Progress, features: Features, draw: float) -> Decision:
    if fit is None or fit.threshold is None or not progress.is_warm:
        return Decision()
    score = fit.classifier.score(features)
    chance = max(fit.threshold.chance(score), progress.doubt.least_audited)
    return Decision(draw < chance, score, chance)


def draw_for(watch: str, item_id: str, version: int) -> float:
    """Uniform in [0, 1), and the same on a retry: a second draw would make audits rarer than their chance says."""
    return int(digest([watch, item_id, version])[:12], 16) / 16**12


def learn(examples: Sequence[Example], era: int, recall: float) -> Fit:
    """`examples` are oldest first. Those from before a drift still teach a little, but prove nothing."""
    kept = _worth_keeping(examples)
    labels = np.array([each.is_match for each in kept])
    weights = np.array([1.0 if each.era == era or not each.chance else _BEFORE_DRIFT_WEIGHT for each in kept])
    classifier, scores = train([each.features for each in kept], labels, weights)

    chances = np.array([each.chance or 0 if each.era == era else 0 for each in kept])
    sampled = chances > 0
    if not (labels[sampled].any() and (~labels[sampled]).any()):
        return Fit(classifier, None)
    return Fit(classifier, choose_threshold(scores[sampled], labels[sampled], chances[sampled], recall))


def _worth_keeping(examples: Sequence[Example]) -> list[Example]:
    """The newest of each label, without copies: one would vouch for its original when that is held out."""
    kept: dict[bytes, Example] = {}
    room = dict(KEPT)
    marks_last = sorted(examples, key=lambda each: each.chance is None)  # so a mark outranks a verdict
    for each in reversed(marks_last):
        if room[each.is_match] and kept.setdefault(each.features.slots.tobytes(), each) is each:
            room[each.is_match] -= 1
    return list(reversed(kept.values()))

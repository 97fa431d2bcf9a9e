"""The local judge's two ways to score a text against a condition: in English, and in other languages."""

import functools
import zlib
from dataclasses import dataclass

import numpy as np

from vedette.evaluators.judge.embeddings import EMBEDDINGS, Embedder, Vector, unit
from vedette.evaluators.judge.model_files import PublishedModel
from vedette.evaluators.judge.statements import lacks_the_direction, split_context, still_said

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_SPELLING_SLOTS = 4096
_GUESS = -1  # a score that is no match, and that one label can overturn
# Similarity lifts what is on the condition's topic. The cap keeps it from lifting the condition's own denial.
_SIMILARITY_WEIGHT, _USUAL_SIMILARITY, _MOST_SIMILARITY = 15, 0.27, 0.5


@dataclass(frozen=True)
class Language:
    """docs/benchmarks.md says how the bounds, which are log-odds, were chosen."""

    entailment: PublishedModel
    embeddings: PublishedModel | None
    match_above: float
    no_below: float

    @property
    def models(self) -> list[PublishedModel]:
        return [model for model in (self.embeddings, self.entailment) if model]


LANGUAGES = {
    "English": Language(
        PublishedModel(
            "MoritzLaurer/deberta-v3-base-zeroshot-v2.0",
            "8e7e5af5983a0ddb1a5b45a38b129ab69e2258e8",
            _FILES,
            megabytes=378,
            folder_variable="VEDETTE_ENGLISH_MODEL",
        ),
        EMBEDDINGS,
        match_above=0,
        no_below=-5.6,
    ),
    "other": Language(
        PublishedModel(
            "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
            "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
            _FILES,
            megabytes=574,
            folder_variable="VEDETTE_MULTILINGUAL_MODEL",
        ),
        None,
        match_above=-0.5,
        no_below=-4,
    ),
}


@dataclass(frozen=True)
class Reading:
    score: float  # above 0, it is a match
    doubt: float  # above 0, it is not a clear no


class Reader:
    def __init__(self, language: Language) -> None:
        from vedette.evaluators.judge.entailment.model import Entailment

        self._language = language
        self.vector = Embedder().embed if language.embeddings else functools.lru_cache(maxsize=2048)(_spelling)
        self._entailment = Entailment(language.entailment)

    def read(self, statement: str, condition: str) -> Reading:
        context, text = split_context(statement)
        alone = entailment = score = self._entailment.log_odds(text, condition)
        if context:
            # Context explains a change, but also colours it: under "Pricing", any change sounds like one of a price.
            entailment = (alone + self._entailment.log_odds(f"{context} {text}", condition)) / 2
            was_met = entailment > alone and self._entailment.log_odds(context, condition) > 0
            score = alone if was_met else entailment
        if self._language.embeddings and (said := still_said(text)):
            similarity = min(float(self.vector(said) @ self.vector(condition)), _MOST_SIMILARITY)
            score += _SIMILARITY_WEIGHT * (similarity - _USUAL_SIMILARITY)
        score -= self._language.match_above
        if lacks_the_direction(text, condition):
            score = min(score, _GUESS)
        return Reading(score, entailment - self._language.no_below)


def _spelling(text: str) -> Vector:
    """Its pairs and triples of letters, for want of an embedding."""
    padded = f" {text.casefold()} "
    vector = np.zeros(_SPELLING_SLOTS, np.float32)
    pieces = (padded[at : at + size] for size in (2, 3) for at in range(len(padded) - size + 1))
    vector[[zlib.crc32(piece.encode()) % _SPELLING_SLOTS for piece in pieces]] = 1
    return unit(vector)

"""The judge that needs no key: it compares meanings, and so it is rough."""

import functools
import json
import threading
import unicodedata
from datetime import datetime

import numpy as np

from vedette.core.domain import Change, Verdict
from vedette.core.text import digest
from vedette.evaluators.judge.base import Brief, CannotJudge, Lessons, Questions
from vedette.evaluators.judge.correction import Correction
from vedette.evaluators.judge.embeddings import FOLDER_VARIABLE, MODEL, REVISION, Embedder, Vector, unit
from vedette.evaluators.llm.base import Answer, CallStatus, Messages
from vedette.evaluators.llm.settings import ModelConfig
from vedette.formats.diff import describe_changes
from vedette.formats.passages import split_text

_PART_BYTES = 1200  # about as much as the model reads
_MOST_PARTS = 8
# docs/benchmarks.md says how these were chosen. Examples are worded like items, so they raise every similarity.
_SIMILAR_TO_CONDITION = 0.35
_SIMILAR_TO_EXAMPLES = 0.4
_LEAD_OVER_IGNORED = 0.1
_SAME_AS_EXAMPLE = 0.85
_SAME_AS_MARKED = 0.95


class LocalJudge:
    name = "local"
    prompt_version = "similarity-v1"

    def __init__(self) -> None:
        self.identity: object = [MODEL, REVISION, self.prompt_version]
        self.model: ModelConfig | None = None
        self._embedder: Embedder | None = None
        self._loading = threading.Lock()
        # A question names its marks by their digest: every logged call would otherwise repeat them all.
        self._lessons: dict[str, Lessons] = {}
        self._comparison = functools.lru_cache(maxsize=64)(self._new_comparison)

    def questions(self, brief: Brief, change: Change) -> Questions:
        text = _readable_text(change)
        for what, wording in (("condition", brief.condition), ("item", text)):
            if not is_mostly_latin(wording):
                raise CannotJudge(
                    f"The local judge reads English only, and this {what} is in another script. Set `model:`."
                )
        told = {"condition": brief.condition, **brief.examples.model_dump()}
        if brief.lessons:
            told["marks"] = digest(brief.lessons)
            self._lessons[told["marks"]] = brief.lessons
        wanted = json.dumps(told, ensure_ascii=False)
        pieces = list(split_text(text, _PART_BYTES))
        parts = [[{"role": "system", "content": wanted}, {"role": "user", "content": p}] for p in pieces[:_MOST_PARTS]]
        return Questions(parts, len(pieces) - len(parts))

    def ask(self, messages: Messages, now: datetime) -> Answer:
        try:
            with self._loading:
                embedder = self._embedder = self._embedder or Embedder()
        except Exception as error:  # the hub's client and the runtime each have errors of their own
            return Answer(
                CallStatus.OUTAGE,
                error=f"The local judge's model, {MODEL}, could not be loaded ({error}). "
                f"Connect to huggingface.co once, set {FOLDER_VARIABLE} to a copy of it, or set `model:`.",
            )
        verdict = self._comparison(embedder, messages[0]["content"]).verdict(embedder.embed(messages[1]["content"]))
        return Answer(CallStatus.OK, verdict, output=json.dumps(verdict.shown()), cost_usd=0.0)

    def _new_comparison(self, embedder: Embedder, wanted: str) -> "_Comparison":
        told = json.loads(wanted)
        return _Comparison(embedder, self._lessons.get(told.pop("marks", ""), ()), **told)


class _Comparison:
    """How the judge decides under one condition, with its examples and marks."""

    def __init__(
        self, embedder: Embedder, lessons: Lessons, condition: str, match: list[str], ignore: list[str]
    ) -> None:
        def centre(texts: list[str]) -> Vector:
            return unit(np.sum([embedder.embed(each) for each in texts], axis=0))

        self._has_matches = bool(match)
        self._examples = [(centre([each]), each in match) for each in (*match, *ignore)]
        self._wanted = centre([condition, *match])
        self._ignored = centre(ignore) if ignore else None
        self._marked = [(embedder.embed(text), should_notify) for text, should_notify in lessons]
        leads = [score - needed for score, needed in (self._scores(vector) for vector, _ in self._marked)]
        self._correction = Correction(self._marked, leads) if lessons else None

    def verdict(self, item: Vector) -> Verdict:
        for known, same, what in (
            (self._marked, _SAME_AS_MARKED, "an item marked as one"),
            (self._examples, _SAME_AS_EXAMPLE, "an example"),
        ):
            similarities = ((float(item @ vector), is_match) for vector, is_match in known)
            nearest, is_match = max(similarities, key=lambda pair: pair[0], default=(0.0, False))
            if nearest >= same:
                reason = f"it says nearly the same as {what} to {'match' if is_match else 'ignore'}"
                return Verdict(is_match, "medium", f"Rough local judge: {reason}.", 0.9)

        score, needed = self._scores(item)
        wanted = "the condition and examples" if self._has_matches else "the condition"
        reason = f"its similarity to {wanted} is {score:.2f}"
        if self._correction:
            score += self._correction.at(item)
            reason += f", or {score:.2f} after feedback"
        confidence = round(min(0.5 + abs(score - needed), 0.9), 2)
        return Verdict(
            score >= needed, "medium", f"Rough local judge: {reason}, and {needed:.2f} is needed.", confidence
        )

    def _scores(self, item: Vector) -> tuple[float, float]:
        """Its similarity to what is wanted, and the similarity that it needs."""
        needed = _SIMILAR_TO_EXAMPLES if self._has_matches else _SIMILAR_TO_CONDITION
        if self._ignored is not None:
            needed = max(needed, float(item @ self._ignored) + _LEAD_OVER_IGNORED)
        return float(item @ self._wanted), needed


def first_part(change: Change) -> str:
    return next(split_text(_readable_text(change), _PART_BYTES))


def _readable_text(change: Change) -> str:
    item = change.item
    prose = [value for _, value in sorted(item.fields.items()) if isinstance(value, str) and value.count(" ") >= 2]
    text = "\n".join(filter(None, [item.title, item.body, *prose]))
    if not text:
        return " ".join(str(value) for _, value in sorted(item.fields.items()) if value is not None)
    if len(text.encode()) <= _PART_BYTES:
        return text
    added = [line[2:] for line in describe_changes(change.previous, item).splitlines() if line.startswith("+ ")]
    return "\n".join([*added, text])


def is_mostly_latin(text: str) -> bool:
    letters = [unicodedata.name(c, "") for c in text[: _PART_BYTES * _MOST_PARTS] if c.isalpha()]
    return sum(name.startswith("LATIN") for name in letters) * 2 >= len(letters)

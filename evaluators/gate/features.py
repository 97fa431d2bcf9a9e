"""Turns a change in any language into numbers."""

import itertools
import math
import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from vedette.core.domain import Change, Item
from vedette.evaluators.judge.embeddings import Vector
from vedette.evaluators.judge.languages import is_mostly_latin
from vedette.formats.diff import describe_changes, show_value

VERSION = 1  # raise it with any change here, and every gate learns anew
SLOTS = 2**18
MEANING_SIZE = 384
_READ, _SPELLED, _EMBEDDED = 8000, 200, 800  # characters
_STEM = 5
# Thai, Lao, Burmese, Khmer, kana and Han have no spaces, so each character counts as a word.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_MARKS = "\u0300-\u036f\u0900-\u0dff"  # \w leaves out accents and the vowels of Indic scripts
_WORD = re.compile(rf"[{_UNSPACED}]|(?:[^\W{_UNSPACED}]|[{_MARKS}])+|\S")
_NUMBER = re.compile(r"\d[\d,]{0,20}(?:\.\d+)?")
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True)
class Features:
    """Hashed terms with their values, and an embedding, which is all zeros where there is none."""

    slots: NDArray[np.int32]
    values: NDArray[np.float16]
    meaning: NDArray[np.float16]

    def to_bytes(self) -> bytes:
        return b"".join(
            part.astype(kind).tobytes()
            for part, kind in ((self.slots, "<i4"), (self.values, "<f2"), (self.meaning, "<f2"))
        )

    @classmethod
    def from_bytes(cls, data: bytes) -> "Features":
        count = (len(data) - 2 * MEANING_SIZE) // 6
        halves = np.frombuffer(data, "<f2", offset=4 * count)
        return cls(np.frombuffer(data, "<i4", count), halves[:count], halves[count:])


def features_of(change: Change, embed: Callable[[str], Vector] | None) -> Features:
    whole = _text_of(change.item)
    lines = describe_changes(change.previous, change.item).splitlines() if change.kind == "updated" else []
    added, removed = ("\n".join(line[2:] for line in lines if line[0:1] == sign)[:_READ] for sign in "+-")
    news = added if lines else whole

    words = _words(news)
    spelling = _DIGIT.sub("0", _folded(news[:_SPELLED]))
    # Each view weighs the same however many terms it has, so a long body cannot drown a field or a change.
    views: list[tuple[str, float, Iterable[str]]] = [
        ("word", 0.4, _terms(words)),
        ("pair", 0.4, (f"{one[:6]} {other[:6]}" for one, other in itertools.pairwise(_shapes(words)))),
        ("letters", 0.2, (spelling[at : at + size] for size in (3, 4) for at in range(len(spelling) - size + 1))),
        ("field", 0.3, _field_terms(change.item)),
        ("kind", 0.1, [change.kind]),
    ]
    if lines:
        views += [
            ("removed", 0.3, _terms(_words(removed))),
            ("new word", 0.3, set(words) - set(_words(removed))),
            ("number", 0.3, _movements(removed, added)),
            ("around", 0.2, _terms(_words(whole))),
        ]
    hashed = [(weight, _hashed(name, terms)) for name, weight, terms in views]
    values = [np.full(len(slots), math.sqrt(weight / max(len(slots), 1)), np.float16) for weight, slots in hashed]

    gist = (news or whole)[:_EMBEDDED]
    meaning = embed(gist) if embed and is_mostly_latin(gist) else np.zeros(MEANING_SIZE)
    return Features(np.concatenate([slots for _, slots in hashed]), np.concatenate(values), meaning.astype(np.float16))


def _text_of(item: Item) -> str:
    fields = [show_value(value) for _, value in sorted(item.fields.items()) if value not in (None, "", [])]
    parts = [item.title.strip(), item.body.strip()[: _READ * 3 // 4], *fields, item.url]
    return "\n".join(filter(None, parts))[:_READ]


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _words(text: str) -> list[str]:
    return _WORD.findall(_folded(text))


def _shapes(words: list[str]) -> list[str]:
    return [word if word.isalpha() else _DIGIT.sub("0", word) for word in words]


def _terms(words: list[str]) -> set[str]:
    return {*words, *(shape[:_STEM] for shape in _shapes(words))}


def _field_terms(item: Item) -> Iterator[str]:
    for name, value in item.fields.items():
        for each in value[:50] if isinstance(value, list) else [value]:
            shown = show_value(each)[:40]
            yield f"{name}={shown}"
            if _NUMBER.fullmatch(shown):
                yield f"{name} is about {round(2 * math.log2(_value(shown) + 1))}"


def _movements(removed: str, added: str) -> Iterator[str]:
    """Words alone cannot tell a price that rose from one that fell."""
    before = {_NUMBER.sub("#", line): line for line in removed.splitlines()}
    for line in added.splitlines():
        frame = _NUMBER.sub("#", line)
        for old, new in zip(_NUMBER.findall(before.get(frame, "")), _NUMBER.findall(line), strict=False):
            if step := _value(new) - _value(old):
                way = "up" if step > 0 else "down"
                size = round(math.log2(abs(step) / max(_value(old), _value(new))))
                yield from (way, f"{frame[:40]} {way}", f"{way} by {size}")


def _value(number: str) -> float:
    return float(number.replace(",", ""))


def _hashed(view: str, terms: Iterable[str]) -> NDArray[np.int32]:
    start = zlib.crc32(view.encode())
    return np.array(sorted({zlib.crc32(term.encode(), start) % SLOTS for term in terms}), np.int32)

"""The figures in a text, by which a model's words are checked against what it was given."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {word: str(value) for value, word in enumerate(f"{_UNITS} seventeen eighteen nineteen".split())}
_WORDS |= {word: f"{value}0" for value, word in enumerate(_TENS.split(), 2)}
_WORDS |= {word: word for word in ("dozen", "hundred", "thousand", "million", "billion", "trillion")}
_WORDS |= {f"{word}s": word for word in _WORDS if word == _WORDS[word]}
_WORDS |= {"twice": "x2", "double": "x2", "doubled": "x2", "triple": "x3", "tripled": "x3", "halved": "x0.5"}
# An id such as CVE-2026-1234 is one figure, so that it cannot be put together from the parts of others.
_FIGURE = re.compile(rf"\b[a-z]+(?:-\d+){{2,}}|\d+(?:[.,]\d+)*|\b(?:{'|'.join(_WORDS)})\b")
_NOTATIONS = [
    (re.compile(rf"([1-9]\d{{0,2}}(\{group}\d{{3}})+|\d+)(\{point}\d+)?"), group, point)
    for group, point in ((",", "."), (".", ","))
]


@dataclass(frozen=True)
class Figure:
    text: str
    readings: frozenset[str]  # 1.250 has two
    before: str  # the text on either side, folded
    after: str

    def is_among(self, known: Iterable[str]) -> bool:
        return not self.readings.isdisjoint(known)


def folded(text: str) -> str:
    """In lower case, with the digits of every script as 0 to 9."""
    text = unicodedata.normalize("NFKC", text).casefold().replace("\u2010", "-")
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def figures_in(text: str) -> Iterator[Figure]:
    """Those in digits, and those in English words."""
    text = folded(text)
    for found in _FIGURE.finditer(text):
        start, end = found.span()
        yield Figure(found[0], _readings(found[0]), text[max(start - 40, 0) : start], text[end : end + 40])


def known_in(text: str) -> set[str]:
    """All that a text vouches for. That includes "one", which is seldom meant as a figure."""
    known = {"one"}
    for figure in figures_in(text):
        known |= figure.readings
        if figure.readings == {figure.text}:  # it may be a list
            known.update(figure.text.split(","))
    return known


def _readings(written: str) -> frozenset[str]:
    if written in _WORDS:
        return frozenset([_WORDS[written], written])
    fitting = [(group, point) for form, group, point in _NOTATIONS if form.fullmatch(written)]
    return frozenset([_plain(written.replace(group, "").replace(point, ".")) for group, point in fitting] or [written])


def _plain(number: str) -> str:
    whole, _, fraction = number.partition(".")
    return f"{whole.lstrip('0') or 0}.{fraction.rstrip('0')}".rstrip(".")

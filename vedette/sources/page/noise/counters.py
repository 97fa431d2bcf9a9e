"""Counts of what visitors do. An allowance, such as a plan's "10,000 views", is no noise."""

import re

from vedette.sources.page.noise.spots import BLANK, PRESENT, Spot

_PRESENT = re.compile(PRESENT, re.IGNORECASE)
_NUMBER = re.compile(r"(\d+(?:[.,]\d+)*)(?: ?([km])\b)?", re.IGNORECASE)
_FILLER = re.compile(rf"{BLANK}|\b(?:total|so far|today|this (?:week|month)|you are|show|view|all|and)\b|[\W_]")
_IS_TERM = re.compile(
    r"[$€£¥%/]|\b(?:per|up to|max\w*|min\w*|limit\w*|least|than|includ\w+|free|each|every|earn|get)\b"
)
_MOST_WORDS = 6


def is_counter(spot: Spot) -> bool:
    """By the words around it."""
    around = f"{spot.before} {spot.after}"
    if spot.form != "count" or _IS_TERM.search(around):
        return False
    if _PRESENT.search(spot.text):  # of people, unlike "3 online" beside the name of a cluster
        is_of_people = bool(re.search(r"people|users|members|guests|visitors|others|customers", spot.text, re.I))
        return spot.words <= (_MOST_WORDS if is_of_people else 0)
    is_in_byline = BLANK in around and spot.words <= _MOST_WORDS and not spot.is_in_sentence
    return is_in_byline or not _FILLER.sub("", around)


def has_only_counted(old: Spot, new: Spot) -> bool:
    if not (is_counter(old) and is_counter(new)) or _noun(old) != _noun(new):
        return False
    if _PRESENT.search(old.text) or old.has_company:
        return True
    was, now = _value(old), _value(new)
    is_allowance = was > 0 and _is_round(was) and _is_round(now) and not 0.9 < now / was < 1.1
    return now >= was * 0.95 - 1 and not is_allowance


def _noun(spot: Spot) -> str:
    return _NUMBER.sub("", spot.text).strip()[:4].lower()


def _value(spot: Spot) -> float:
    digits, scale = _NUMBER.findall(spot.text)[0]
    whole, fraction = re.split(r"[.,](?=\d\d?$)|$", digits + ("" if scale else " "), maxsplit=1)
    number = float(f"{re.sub(r'[^0-9]', '', whole) or 0}.{fraction.strip() or 0}")
    return number * {"k": 1e3, "m": 1e6}.get(scale.lower(), 1)


def _is_round(value: float) -> bool:
    return len(f"{value:.0f}".rstrip("0").removesuffix("5")) <= 1 and value % 5 == 0

"""Says which way the numbers of a line went. A small model cannot work that out from the numbers."""

import re
from collections.abc import Iterator

from vedette.sources.page.numbers import read_number

_SIGN = r"[$€£¥₹₩₽]|\b(?:USD|EUR|GBP|JPY|CHF|CAD|AUD)\b"
_FIGURE = re.compile(
    r"(?P<date>\d{4}-\d\d-\d\d(?:[T ]\d\d:[\d:]+)?)"
    r"|(?P<code>\d+(?:[:/]\d+)+|\d+(?:\.\d+){1,3}\.\d{1,2}(?![\d,])|(?<=[A-Za-z#])-?\d[\d.]*)"
    rf"|(?P<before>(?:{_SIGN}) ?)?(?P<number>(?:(?<![\w%])[-−])?\d+(?:[.,']\d+|\s\d{{3}}(?!\d))*)"
    r"(?P<scale>[kKMB]\b| (?:million|billion)\b)?"
    rf"(?:(?P<after> ?(?:{_SIGN}|円|dollars|euros)(?! ?\d))|(?P<percent> ?%)|(?= ?(?P<noun>[A-Za-z]{{2,}})))?"
)
_WORD = re.compile(r"[a-z]+|[^\W\d_]")
_YEAR = re.compile(r"(19|20)\d\d")
_DISCOUNT = re.compile(r"\b(?:sav(?:e|ings?)|off|discount\w*|rebates?|cashback)\b", re.IGNORECASE)
_OF_DISCOUNT = re.compile(r"\b(?:save|savings?|discount|rebate)(?: of| up to)?:? ?\Z", re.IGNORECASE)
_IS_OFF = re.compile(r" ?(?:off|discount|rebate|cashback)\b", re.IGNORECASE)
_DIRECTION = re.compile(
    r"\b(?:ris(?:e|es|en|ing)|rose|rais\w+|[di][en]creas\w+|up|down|higher|lower\w*|hik\w+|drop\w*|fall\w*|fell|cuts?"
    r"|reduc\w+|cheaper|dearer|(?:more|less) expensive)\b",
    re.IGNORECASE,
)
_ADDITION = re.compile(r"\b(?:add\w*|new|introduc\w+|appears?|chang\w+)\b", re.IGNORECASE)
_SCALES = {"k": 1e3, "m": 1e6, "b": 1e9}


def movements(old: str, new: str, name: str | None = None) -> Iterator[str]:
    """A sentence for each figure that differs. `name` is that of the field, if the text is its whole value."""
    words = [set(_WORD.findall(_FIGURE.sub(" ", text).lower())) for text in (old, new)]
    if 2 * len(words[0] & words[1]) < min(map(len, words)):
        return  # the figures are of different things
    was, now = (list(_FIGURE.finditer(text)) for text in (old, new))
    if len(was) != len(now):  # then only prices can be paired
        was, now = ([figure for figure in figures if _is_money(figure)] for figures in (was, now))
    for before, after in zip(was, now, strict=True) if len(was) == len(now) else ():
        named = name if after[0] == new else None
        if before[0] != after[0] and (sentence := _movement(before, after, named)):
            yield sentence


def has_same_amounts(old: str, new: str) -> bool:
    was, now = ([_value(figure) for figure in _FIGURE.finditer(text) if _is_money(figure)] for text in (old, new))
    return bool(was) and was == now


def asks_for_a_direction(condition: str) -> bool:
    """As "A price rises." does, and "A fee is added or raised." does not."""
    return bool(_DIRECTION.search(condition)) and not _ADDITION.search(condition)


def is_bare_amount(text: str) -> bool:
    """With nothing to compare it to, and no word for where it went."""
    return any(map(_is_money, _FIGURE.finditer(text))) and not _DIRECTION.search(text)


def is_of_discounts(text: str) -> bool:
    return bool(_DISCOUNT.search(text))


def _movement(before: re.Match[str], after: re.Match[str], name: str | None) -> str | None:
    if before["date"] and after["date"]:
        return f"The {name or 'date'} {'was delayed' if after[0] > before[0] else 'is now sooner'}."
    old, new = _value(before), _value(after)
    if old is None or new is None or old == new or _unit(before) != _unit(after):
        return None
    if not name and _YEAR.fullmatch(before[0]) and _YEAR.fullmatch(after[0]):
        return "The year changed."
    return f"The {name or _subject(after)} {'increased' if new > old else 'decreased'} from {before[0]} to {after[0]}."


def _subject(figure: re.Match[str]) -> str:
    if _OF_DISCOUNT.search(figure.string, 0, figure.start()) or _IS_OFF.match(figure.string, figure.end()):
        return "discount"
    if _is_money(figure):
        return "amount"
    if figure["percent"]:
        return "percentage"
    return f"number of {figure['noun']}" if figure["noun"] else "number"


def _value(figure: re.Match[str]) -> float | None:
    number = read_number(figure["number"], None)[0] if figure["number"] else None
    return number and number * _SCALES.get((figure["scale"] or "").strip().lower()[:1], 1)


def _unit(figure: re.Match[str]) -> str:
    return (figure["before"] or figure["after"] or figure["percent"] or "").strip()


def _is_money(figure: re.Match[str]) -> bool:
    return bool(figure["before"] or figure["after"])

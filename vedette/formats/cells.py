"""Gives a cell the same value however its file was saved, and never guesses between two readings."""

import contextlib
import functools
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from itertools import filterfalse
from typing import Any, NamedTuple

import dateutil.parser

from vedette.core.clock import stamp

LONGEST_TYPED = 40
MOST_DIGITS = 15  # a longer whole number is an id, and a float would round it
_DIGIT = re.compile(r"\d")
# A number with an exponent has no groups of thousands. Without a sign or a fraction, as in 12E34, it is a code.
_NUMBERS = {
    mark: re.compile(
        rf"-?((0|[1-9]\d*|[1-9]\d{{0,2}}([{group} '’]\d{{3}})+{bare})([{mark}]\d+)?"
        rf"|(0|[1-9]\d*)([{mark}]\d+[eE][+-]?|[eE][+-])\d{{1,3}})"
    )
    for mark, group, bare in ((".", ",", r"|(?=\.\d)"), (",", ".", ""))
}
_IP_ADDRESS = re.compile(r"((25[0-5]|2[0-4]\d|1?\d?\d)(\.(?!$)|$)){4}")
# The common forms, which have one reading and no separators to take out.
_BARE_NUMBERS = {
    mark: re.compile(rf"-?(0|[1-9]\d*){fraction}") for mark, fraction in {None: "", ",": "", ".": r"(\.\d+)?"}.items()
}
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_TIME = r"(,?[ T]\d{1,2}:\d\d(:\d\d(\.\d+)?)?( ?[ap]m)?( ?(Z|UTC|[+-]\d\d:?\d\d))?)?"
_PLAIN_DATE = re.compile(
    rf"(\d{{4}}([-/])\d\d?\2\d\d?|\d\d?[ /-]{_MONTH}([ /-]\d{{4}}|[/-]\d\d)|{_MONTH} \d\d?, \d{{4}}){_TIME}",
    re.IGNORECASE,
)
_YEAR_LAST_DATE = re.compile(rf"\d\d?(([-/.])\d\d?\2\d{{4}}|/\d\d?/\d\d){_TIME}", re.IGNORECASE)
_SPELLED_MOMENT = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\dZ)?", re.ASCII)
_STAYS = re.compile(
    rf"{_SPELLED_MOMENT.pattern}|(?!(?i:true|false)\Z)[ -/:-~]+|(?s:.{{{LONGEST_TYPED + 1},}})", re.ASCII
)
_SHORT_NUMBER = re.compile(rf"(-?(?:0|[1-9]\d{{0,{MOST_DIGITS - 1}}}))(\.\d{{1,20}})?", re.ASCII)
_PRICE = re.compile(r"-?(0|[1-9]\d{0,20})\.\d\d?", re.ASCII)  # each shows a decimal point
_DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.])(\d\d?)")
_NEGATIVE = re.compile(r"\((\d[\d.,' ]*[.,]\d+)\)|(\d[\d.,' ]*[.,]\d+)-")  # as in accounts. (2) may be a footnote
_MAY_DEPEND = re.compile(r"[-−(]?[\d\s'’]*[.,．，]\d|\d\d?[-/／]\d")
_AMOUNT = re.compile(r"(-?)([$€£¥円]?) ?(.*?) ?([$€£¥円%]?)")
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)
NOTATION = "notation"  # in the cursor of a `files` source: what its columns have shown of their conventions


class Conventions(NamedTuple):
    """None leaves both readings open."""

    decimal: str | None = None
    dates: str | None = None
    dotted_dates: str | None = "day_first"  # 04.03.2026, which is hardly ever written the other way round


class Clue(NamedTuple):
    """What a cell says about one of the `Conventions`."""

    convention: str
    choice: str | None  # None if the cell can be read in both ways
    usual: str | None = None  # and then the choice that needs no proof, if there is one


OPEN = Conventions(None, None, None)
EITHER_WAY = (Conventions(".", "month_first", "month_first"), Conventions(",", "day_first", "day_first"))


def readings(text: str, conventions: Conventions) -> list[Any]:
    """The numbers, dates or truth values that the text can mean. Ordinary text has none."""
    if len(text) > LONGEST_TYPED:
        return []
    if _SPELLED_MOMENT.fullmatch(text):  # a valid one would come out as it is, and any other stays as it is
        return [text]
    text = _plainly(text)
    if text.lower() in ("true", "false"):
        return [text.lower() == "true"]
    if not _DIGIT.search(text):
        return []
    return list(dict.fromkeys(_numbers(text, conventions.decimal) or _dates(text, conventions)))


def column_values(texts: Sequence[str], conventions: Conventions) -> list[Any] | None:
    """Each text's one reading, or else the text, or None for an empty one. None if any has two readings."""
    values: dict[str, Any] = {"": None}
    for text in filterfalse(_STAYS.fullmatch, set(texts)):
        if not (short := _SHORT_NUMBER.fullmatch(text)) or (short[2] and conventions.decimal != "."):
            if len(meanings := kept_readings(text, conventions)) > 1:
                return None
            values[text] = meanings[0] if meanings else text or None
        else:
            values[text] = float(text) if short[2] and short[2].strip(".0") else int(short[1])
    return list(map(values.get, texts, texts))


kept_readings = functools.lru_cache(maxsize=10_000)(readings)  # most columns repeat a few values


def with_clues(texts: Iterable[str]) -> list[str]:
    """In their order, and without most of those in which `clue_in` would find nothing, or nothing new."""
    found = list(filter(_MAY_DEPEND.match, dict.fromkeys(texts)))
    return found[:1] if all(map(_PRICE.fullmatch, found)) else found


def clue_in(text: str) -> Clue | None:
    if len(text) > LONGEST_TYPED or not _MAY_DEPEND.match(text):
        return None
    text = _plainly(text)
    if marks := [mark for mark, number in _NUMBERS.items() if number.fullmatch(text)]:
        if len(marks) == 2:
            return Clue("decimal", None, None if "," in text else ".")
        return None if _IP_ADDRESS.fullmatch(text) else Clue("decimal", marks[0])
    if not (_YEAR_LAST_DATE.fullmatch(text) and (found := _DAY_AND_MONTH.match(text))):
        return None
    (first, second), is_dotted = map(int, found.group(1, 3)), found[2] == "."
    if first == second or not (1 <= min(first, second) <= 12 and max(first, second) <= 31):
        return None
    choice = "day_first" if first > 12 else "month_first" if second > 12 else None
    return Clue("dotted_dates", choice, None if choice else "day_first") if is_dotted else Clue("dates", choice)


def plain_number(number: Decimal | int) -> int | float | str:
    """12, 12.0 and 1.2E+1 are all 12. What a float cannot hold stays text."""
    if isinstance(number, int):
        return number if abs(number) < 10**MOST_DIGITS else str(number)
    if not math.isfinite(nearest := float(number)):
        return str(number)
    if number != number.to_integral_value():
        return nearest
    return int(number) if number.adjusted() < MOST_DIGITS else str(int(number))


def is_respelling(old: Any, new: Any) -> bool:
    """Whether a value that had to stay as it was written, such as 03/04/2026 or $5, can mean the other."""
    if isinstance(old, str) and isinstance(new, str):
        # Both are read in one way: 3/2/2026 is 03/02/2026, and never 2/3/2026.
        return any(_is_same_text(old, new, conventions) for conventions in EITHER_WAY)
    return _can_mean(old, new) or _can_mean(new, old)


@functools.lru_cache(maxsize=4096)  # an export's own timestamp moves alike in every row
def _is_same_text(old: str, new: str, conventions: Conventions) -> bool:
    (old_unit, was), (new_unit, now) = _amount(old, conventions), _amount(new, conventions)
    # A plain number is still text only in a column of codes, where 1.10 is not 1.1.
    is_code = not old_unit and not isinstance(was, str) and not any(map(is_ambiguous, (old, new)))
    return was is not None and (old_unit, was) == (new_unit, now) and not is_code


def is_ambiguous(text: str) -> bool:
    return len(readings(text, OPEN)) > 1


def _can_mean(written: Any, value: Any) -> bool:
    if isinstance(written, list):  # Jira repeats a column only as often as its fullest row needs
        return written == ([] if value is None else [value])
    if isinstance(written, str) and type(value) in (int, float):
        return any(_amount(written, conventions)[1] == value for conventions in EITHER_WAY)
    if isinstance(written, int | float) and 20_000 < written < 80_000:  # a date without its format
        midnight = datetime.combine(_SPREADSHEET_DAY_ZERO, time())
        return bool(value == _spell(midnight + timedelta(seconds=round(written * 86400))))
    return False


def _amount(text: str, conventions: Conventions) -> tuple[str, Any]:
    """The sign of a currency or a percentage, if it has one, and the value."""
    if text.startswith("(") and text.endswith(")"):
        text = f"-{text[1:-1]}"
    found = _AMOUNT.fullmatch(text) if len(text) <= LONGEST_TYPED else None
    if not found:
        return "", None
    unit, value = found[2] + found[4], next(iter(readings(found[1] + found[3], conventions)), None)
    if isinstance(value, bool) or (unit and isinstance(value, str)):
        return "", None
    return unit, plain_number(Decimal(str(value)) / 100) if unit == "%" and value else value


def _plainly(text: str) -> str:
    text = text if text.isascii() else unicodedata.normalize("NFKC", text).replace("−", "-")
    return f"-{found[1] or found[2]}" if text[-1:] in ")-" and (found := _NEGATIVE.fullmatch(text)) else text


def _numbers(text: str, decimal: str | None) -> list[Any]:
    if _BARE_NUMBERS[decimal].fullmatch(text):
        return [plain_number(Decimal(text))]
    if decimal != "," and _IP_ADDRESS.fullmatch(text):
        return []
    found = []
    for mark in decimal or ".,":
        if _NUMBERS[mark].fullmatch(text):
            digits = re.sub(rf"[^\deE+\-{mark}]", "", text).replace(mark, ".")
            found.append(plain_number(Decimal(digits)))
    return found


def _dates(text: str, conventions: Conventions) -> list[str]:
    if _PLAIN_DATE.fullmatch(text):
        with contextlib.suppress(ValueError, OverflowError):
            return [_spell(datetime.fromisoformat(text))]  # the common case, and far faster than dateutil
        day_first = [False]
    elif _YEAR_LAST_DATE.fullmatch(text):
        order = conventions.dotted_dates if "." in text[:3] else conventions.dates
        day_first = [order == "day_first"] if order else [True, False]
    else:
        return []
    with contextlib.suppress(ValueError, OverflowError):
        return [_spell(dateutil.parser.parse(text, dayfirst=each)) for each in day_first]
    return []


def _spell(moment: datetime) -> str:
    if moment.tzinfo:
        return stamp(moment)
    # A spreadsheet stores a date as its midnight.
    return moment.isoformat(timespec="seconds").removesuffix("T00:00:00")

"""Gives a cell the same value however its file was saved, and never guesses between two readings."""

import contextlib
import math
import re
import unicodedata
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

import dateutil.parser

from vedette.clock import stamp

LONGEST_TYPED = 40
MOST_DIGITS = 15  # a longer whole number is an id, and a float would round it
_DIGIT = re.compile(r"\d")
_NUMBERS = {
    ".": re.compile(r"-?(0|[1-9]\d*|[1-9]\d{0,2}([, ']\d{3})+|(?=\.))(\.\d+)?((?<=\d)[eE][+-]\d{1,3})?"),
    ",": re.compile(r"-?(0|[1-9]\d*|[1-9]\d{0,2}([. ']\d{3})+)(,\d+)?([eE][+-]\d{1,3})?"),
}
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
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)


@dataclass(frozen=True, slots=True)
class Conventions:
    decimal: str | None = None
    dates: str | None = None


def readings(text: str, conventions: Conventions) -> list[Any]:
    """The numbers, dates or truth values that the text can mean. Ordinary text has none."""
    if len(text) > LONGEST_TYPED:
        return []
    if _SPELLED_MOMENT.fullmatch(text):  # a valid one would come out as it is, and any other stays as it is
        return [text]
    text = unicodedata.normalize("NFKC", text).replace("−", "-")
    if text.lower() in ("true", "false"):
        return [text.lower() == "true"]
    if not _DIGIT.search(text):
        return []
    return list(dict.fromkeys(_numbers(text, conventions.decimal) or _dates(text, conventions.dates)))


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
    """Whether a value that had to stay as it was written, such as 03/04/2026, can mean the other."""
    return _can_mean(old, new) or _can_mean(new, old)


def _can_mean(written: Any, value: Any) -> bool:
    if isinstance(written, list):  # Jira repeats a column only as often as its fullest row needs
        return written == ([] if value is None else [value])
    if isinstance(written, str):
        number = written.strip("$€£¥%円 ")
        meanings = readings(number, Conventions())
        return value in ([m / 100 for m in meanings if not isinstance(m, str)] if written.endswith("%") else meanings)
    if isinstance(written, int | float) and 20_000 < written < 80_000:  # a date without its format
        midnight = datetime.combine(_SPREADSHEET_DAY_ZERO, time())
        return bool(value == _spell(midnight + timedelta(seconds=round(written * 86400))))
    return False


def _numbers(text: str, decimal: str | None) -> list[Any]:
    if _BARE_NUMBERS[decimal].fullmatch(text):
        return [plain_number(Decimal(text))]
    found = []
    for mark in decimal or ".,":
        if _NUMBERS[mark].fullmatch(text) and any(map(str.isdigit, text)):
            digits = re.sub(rf"[^\deE+\-{mark}]", "", text).replace(mark, ".")
            found.append(plain_number(Decimal(digits)))
    return found


def _dates(text: str, order: str | None) -> list[str]:
    if _PLAIN_DATE.fullmatch(text):
        with contextlib.suppress(ValueError, OverflowError):
            return [_spell(datetime.fromisoformat(text))]  # the common case, and far faster than dateutil
        day_first = [False]
    elif _YEAR_LAST_DATE.fullmatch(text):
        day_first = [order == "day_first"] if order else [True] if "." in text[:3] else [True, False]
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

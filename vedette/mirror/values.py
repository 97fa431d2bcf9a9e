"""Whether two values are one value, written in two ways."""

import functools
import re
import unicodedata
from datetime import UTC, datetime, tzinfo
from decimal import Decimal
from email.utils import parsedate_to_datetime
from typing import Any

from vedette.cells import EITHER_WAY, readings

_NUMBER = re.compile(r"[+-]?(0|[1-9]\d{0,30})(\.\d{1,30})?", re.ASCII)
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d[\d:.,]{0,14} ?(Z|UTC|[+-][\d:]{2,5})?)?", re.ASCII)
_COMPACT_TIME = re.compile(r"\d{8}T\d{6}(Z|[+-]\d{4})?", re.ASCII)
_MAIL_TIME = re.compile(r"(\w{3}, )?\d\d? \w{3} \d{4} \d\d:\d\d(:\d\d)? (GMT|UTC?|[+-]\d{4})", re.ASCII)
_UNIX_SECONDS = (10**9, 4 * 10**9)  # 2001 to 2096
_LONGEST_TIME = 40
_SYNONYMS = ({"true", "yes", "y", "1"}, {"false", "no", "n", "0"}, {"", "null", "none", "n/a", "nan"})


def is_empty(value: Any) -> bool:
    return value is None or value in ([], {}) or (isinstance(value, str) and not value.strip())


def is_same(one: Any, other: Any, zone: tzinfo = UTC) -> bool:
    """`zone` is that of times which name none."""
    if one == other or (is_empty(one) and is_empty(other)):
        return True
    if isinstance(one, str) and isinstance(other, str):
        return _words(one) == _words(other) or _is_same_time(one, other, zone)
    text, value = (one, other) if isinstance(one, str) else (other, one)
    if not isinstance(text, str):
        return _is_same_time(one, other, zone)
    if isinstance(value, bool):
        return text.strip().lower() == str(value).lower()
    return isinstance(value, int | float) and (_number(text) == Decimal(str(value)) or _is_same_time(one, other, zone))


def may_be_same(one: Any, other: Any) -> bool:
    """`Paid` may be `paid`, and `19.90` may be `19.9`. But version 1.10 is not 1.1, so one case proves nothing."""
    if isinstance(one, dict | list) or isinstance(other, dict | list):
        return False
    first, second = (" ".join(_words(str(value).casefold())) for value in (one, other))
    if first == second or any({first, second} <= words for words in _SYNONYMS):
        return True
    if not (isinstance(one, str) and isinstance(other, str)):
        return False
    if None not in (numbers := (_number(one), _number(other))):
        return numbers[0] == numbers[1]
    return any(is_same(was, now) for way in EITHER_WAY for was in readings(one, way) for now in readings(other, way))


def as_time(value: Any) -> datetime | None:
    """A number of the right size is taken for Unix time, in seconds or milliseconds."""
    if isinstance(value, str):
        return _parsed(value) if len(value) <= _LONGEST_TIME else None
    if isinstance(value, int | float):
        for per_second in (1, 1000):
            if _UNIX_SECONDS[0] * per_second <= value < _UNIX_SECONDS[1] * per_second:
                return datetime.fromtimestamp(value / per_second, UTC)
    return None


@functools.lru_cache(maxsize=4096)
def _parsed(text: str) -> datetime | None:
    try:
        if _ISO_TIME.fullmatch(text):
            return datetime.fromisoformat(re.sub(r" ?(Z|UTC)$| (?=[+-])", lambda zone: "Z" if zone[1] else "", text))
        if _COMPACT_TIME.fullmatch(text):
            return datetime.fromisoformat(text)
        return parsedate_to_datetime(text) if _MAIL_TIME.fullmatch(text) else None
    except ValueError:
        return None


def _is_same_time(one: Any, other: Any, zone: tzinfo) -> bool:
    first, second = as_time(one), as_time(other)
    if first is None or second is None:
        return False
    if bool(first.tzinfo) == bool(second.tzinfo):
        return first == second
    bare, zoned = (second, first) if first.tzinfo else (first, second)
    return zoned in (bare.replace(tzinfo=zone), bare.replace(tzinfo=zoned.tzinfo))


def _words(text: str) -> list[str]:
    return unicodedata.normalize("NFC", text).split()


def _number(text: str) -> Decimal | None:
    return Decimal(text) if _NUMBER.fullmatch(text := text.strip()) else None

"""Turns data of any shape into what both databases can store and what hashes the same each time."""

import math
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any
from uuid import UUID

from vedette.core.text import clean_text, field_name, joined_key
from vedette.formats.diff import show_value

OWN_FIELDS = ("id", "title", "body", "url")
_DEEPEST = 50
_LARGEST_INTEGER = 2**63 - 1


class Unreadable(Exception):
    """One item cannot be stored. The message ends a sentence."""


def plain(value: Any, levels: int = _DEEPEST) -> Any:
    if not levels:
        raise Unreadable(f"it is nested more than {_DEEPEST} deep. Flatten it.")
    match value:
        case None | bool():
            return value
        case str() | UUID():
            return clean_text(str(value))
        case int():
            return int(value) if abs(value) <= _LARGEST_INTEGER else str(value)
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case date() | time():
            return value.isoformat()
        case Mapping():
            return {clean_text(str(name)): plain(each, levels - 1) for name, each in value.items()}
        case list() | tuple():
            return [plain(each, levels - 1) for each in value]
        case set() | frozenset():
            return sorted((plain(each, levels - 1) for each in value), key=repr)
    raise Unreadable(f"it holds a value of type {type(value).__name__}. Give text, numbers, dates, lists or dicts.")


def as_text(value: Any) -> str:
    """Of a plain value."""
    return value if isinstance(value, str) else "" if value is None else show_value(value)


def as_id(*parts: Any) -> str:
    """Of plain values. It is empty if they all are."""
    texts = [as_text(part) for part in parts]
    return joined_key(texts) if any(texts) else ""


def named_for_rules(values: Mapping[str, Any]) -> dict[str, Any]:
    """Two names that rules would spell alike, such as `+1` and `-1`, both keep their value."""
    named: dict[str, Any] = {}
    for written in sorted(values):
        name = field_name(written)
        while name in named or name in OWN_FIELDS:
            name += "_"
        named[name] = values[written]
    return named

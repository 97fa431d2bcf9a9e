"""Turns data of any shape into what both databases can store and what hashes the same each time."""

import hashlib
import math
from collections.abc import Mapping, Sequence
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from vedette.core.text import clean_text, field_name, joined_key
from vedette.formats.cells import plain_number
from vedette.formats.diff import show_value

Batch = tuple[list[str], Sequence[Sequence[Any]]]  # a table's headings, and some rows. The last has none
OWN_FIELDS = ("id", "title", "body", "url")
_DEEPEST = 50
_LONGEST_BINARY = 32  # bytes, enough for a binary key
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


def plain_cell(cell: Any) -> Any:
    """Of a typed column, in a database or a Parquet file."""
    if cell is None or isinstance(cell, bool):
        return cell
    if isinstance(cell, int | float | Decimal):
        return plain_number(Decimal(cell))
    if isinstance(cell, list | tuple):
        return [plain_cell(each) for each in cell]
    if isinstance(cell, dict):
        return {clean_text(str(name)): plain_cell(each) for name, each in cell.items()}
    if isinstance(cell, datetime) and cell.tzinfo and 1 < cell.year < 9999:  # the ends of time overflow in UTC
        return cell.astimezone(UTC).isoformat().replace("+00:00", "Z")  # with its fraction, as it may be a key
    if isinstance(cell, date | time):
        return cell.isoformat()
    if isinstance(cell, timedelta):
        return plain_cell(cell.total_seconds())
    if isinstance(cell, bytes | memoryview):
        is_short = len(cell) <= _LONGEST_BINARY
        return cell.hex() if is_short else f"{len(cell):,} bytes, SHA-256 {hashlib.sha256(cell).hexdigest()}"
    return clean_text(str(cell))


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

"""Rows as typed dictionaries, and as people name them."""

from typing import Any, TypeVar, cast

import sqlalchemy as sa

from vedette.db.leases import Condition
from vedette.db.tables import Row

T = TypeVar("T")
_SHORTEST = 6


def from_row(shape: type[T], row: Row, /, **others: object) -> T:
    """A TypedDict, in the order of its keys. Each has the value in `others`, or else that of the column of its name."""
    declared: Any = shape
    values = row._asdict() | others
    names = [name for name in declared.__annotations__ if name in values or name in declared.__required_keys__]
    return cast(T, {name: values[name] for name in names})


def is_named(key: sa.ColumnElement[str], start: str) -> Condition:
    """People name an alert, a run or an approval by the start of its key."""
    return key.startswith(start, autoescape=True) if len(start) >= _SHORTEST else key == ""

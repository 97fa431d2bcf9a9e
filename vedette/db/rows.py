"""Rows as typed dictionaries."""

from typing import Any, TypeVar, cast

from vedette.db.tables import Row

T = TypeVar("T")


def from_row(shape: type[T], row: Row, /, **others: object) -> T:
    """A TypedDict, in the order of its keys. Each has the value in `others`, or else that of the column of its name."""
    declared: Any = shape
    values = row._asdict() | others
    names = [name for name in declared.__annotations__ if name in values or name in declared.__required_keys__]
    return cast(T, {name: values[name] for name in names})

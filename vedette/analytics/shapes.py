"""Finds the narrowest DuckDB type that holds every value of a field. Values of several kinds make it text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import chain
from typing import Any

TEXT = "VARCHAR"
_MOMENT = re.compile(r"\d{4}-\d\d-\d\d([T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6}0*)?)?(Z|[+-]\d\d(?::?\d\d)?)?)?", re.ASCII)
_DEEPEST = 6
_MOST_MEMBERS = 200  # of a struct, with those of the structs in it. Beyond that, its keys are data
_LARGEST_EXACT, _LARGEST_BIGINT = 2**53, 2**63 - 1
_KINDS = {bool: "BOOLEAN", float: "DOUBLE", dict: "STRUCT", list: "LIST"}
_LONG = "LONG"  # a whole number that a DOUBLE would round
_WIDENED = {
    frozenset({_LONG}): "BIGINT",
    frozenset({"BIGINT", _LONG}): "BIGINT",
    frozenset({"BIGINT", "DOUBLE"}): "DOUBLE",
    frozenset({"DATE", "TIMESTAMP"}): "TIMESTAMP",  # a spreadsheet's midnight is stored as a date
}


@dataclass
class Shape:
    """What the values seen so far have been."""

    depth: int = 1
    count: int = 0  # of the values that are not null
    kinds: set[str] = field(default_factory=set)
    has_blanks: bool = False  # empty texts, which sources give for a missing number or date
    members: dict[str, "Shape"] = field(default_factory=dict)  # of the objects among them
    element: "Shape | None" = None  # of the lists

    def add(self, values: Sequence[Any]) -> None:
        types = set(map(type, values))
        self.count += len(values) - values.count(None)
        for kind in types - {type(None)}:
            alike = values if len(types) == 1 else [value for value in values if type(value) is kind]
            if kind is str:
                self._add_texts(set(alike))
            elif kind is int:
                largest = max(map(abs, alike))
                self.kinds.add("BIGINT" if largest <= _LARGEST_EXACT else _LONG if largest <= _LARGEST_BIGINT else TEXT)
            else:
                self.kinds.add(_KINDS[kind])
            if kind is dict and self.depth < _DEEPEST and len(self.members) <= _MOST_MEMBERS:
                add_records(self.members, alike, self.depth + 1)
            elif kind is list and self.depth < _DEEPEST:
                self.element = self.element or Shape(self.depth + 1)
                self.element.add(list(chain.from_iterable(alike)))

    def _add_texts(self, texts: set[str]) -> None:
        if self.depth == 1 and "" in texts:
            self.has_blanks = True
            texts.remove("")
        for text in texts:
            self.kinds.add(kind := _kind_of_text(text))
            if kind == TEXT:
                return

    @property
    def type(self) -> str:
        kind = _WIDENED.get(frozenset(self.kinds)) or (min(self.kinds) if len(self.kinds) == 1 else TEXT)
        if kind == "LIST":
            return f"{self.element.type}[]" if self.element else "JSON"
        if kind != "STRUCT":
            return kind
        # DuckDB's names ignore case, and none is empty.
        are_names = len({name.lower() for name in self.members if name}) == len(self.members) > 0
        if not are_names or self._width > _MOST_MEMBERS:
            return "JSON"
        return f"STRUCT({', '.join(f'{identifier(name)} {each.type}' for name, each in self.members.items())})"

    @property
    def is_mixed(self) -> bool:
        """Whether it is text although some of its values are numbers, which then sort by their letters."""
        return self.type == TEXT and bool(self.kinds & {"BIGINT", "DOUBLE", _LONG})

    @property
    def _width(self) -> int:
        return max(sum(each._width for each in self.members.values()), self.element._width if self.element else 1)


def add_records(shapes: dict[str, Shape], records: Iterable[Mapping[str, Any]], depth: int = 1) -> None:
    columns: dict[str, list[Any]] = {}
    for record in records:
        for name, value in record.items():
            columns.setdefault(name, []).append(value)
    for name, values in columns.items():
        shapes.setdefault(name, Shape(depth)).add(values)


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _kind_of_text(text: str) -> str:
    if not (found := _MOMENT.fullmatch(text)):
        return TEXT
    try:
        datetime.fromisoformat(text)
    except ValueError:
        return TEXT
    return "TIMESTAMPTZ" if found[2] else "TIMESTAMP" if found[1] else "DATE"

"""Turns a file's rows into items, a column at a time."""

import functools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import repeat
from operator import itemgetter
from typing import Any

from vedette.core.domain import Item
from vedette.core.text import clean_text, clean_texts, field_name
from vedette.formats.cells import LONGEST_TYPED, column_values, kept_readings, plain_number
from vedette.sources.base import Notes, Record
from vedette.sources.files.keys import as_id
from vedette.sources.files.notation import Notation, own_columns
from vedette.sources.files.rows import Rows, as_written, cell_text, number_of
from vedette.sources.files.settings import FilesConfig
from vedette.sources.plain_data import OWN_FIELDS

_KEPT_NAMES = 10_000
_DECIMAL = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?(E[+-]\d+)?", re.ASCII)
Columns = dict[str, Sequence[Any]]


@dataclass
class _Reading:
    """Of some rows of one file. The sets hold indexes of rows."""

    rows: Rows
    file: int | None
    ambiguous: set[int] = field(default_factory=set)
    reread: set[int] = field(default_factory=set)


class RecordMaker:
    def __init__(self, config: FilesConfig, notation: Notation, file_names: list[str], warnings: Notes) -> None:
        self._config = config
        self._notation = notation
        self._file_names = file_names
        self._warnings = warnings
        self._ambiguities: dict[str, tuple[tuple[int, int], str]] = {}  # each column's first, with its position
        self._has_rows = False
        self._is_text = functools.lru_cache(_KEPT_NAMES)(config.is_text)
        self._name_of = functools.lru_cache(_KEPT_NAMES)(field_name)
        self._ignored = set(config.ignore)
        self._title = config.columns.title or "title"
        self._body = config.columns.body or ["body"]
        self._url = config.columns.url or "url"
        self._taken = own_columns(config)
        named = {config.columns.title, config.columns.url, *(config.columns.body or []), *config.ignore}
        self._absent = set(filter(None, named))

    def make(
        self, keys: Sequence[str], hashes: Sequence[int], rows: Rows, file: int, *, provisional: bool, is_news: bool
    ) -> list[Record]:
        self._has_rows = True
        self._absent -= rows.columns.keys()
        reading = _Reading(rows, file)
        made = zip(*self._items(keys, reading), hashes, strict=True)
        records = [
            Record(item, raw, tabular=rows.tabular, provisional=provisional, written_hash=written_hash, is_news=is_news)
            for item, raw, written_hash in made
        ]
        for row in reading.reread:
            records[row].is_reread = True
        for row in reading.ambiguous:
            records[row].written_hash = None  # so it is read again: its warning stays, and a later cell can settle it
        return records

    def remake(self, key: str, raw: dict[str, Any]) -> Item:
        rows = Rows([""], {name: [self._as_read(written, name)] for name, written in raw.items()})
        return next(self._items([key], _Reading(rows, None))[0])

    def _as_read(self, written: Any, name: str) -> Any:
        """What is stored does not say which cells were numbers in their file, but their columns do."""
        if isinstance(written, list):
            return [self._as_read(each, name) for each in written]
        if isinstance(written, dict):
            return {key: self._as_read(each, field_name(key)) for key, each in written.items()}
        is_number = isinstance(written, str) and name in self._notation.numeric and _DECIMAL.fullmatch(written)
        return Decimal(written) if is_number else written

    def _items(self, keys: Sequence[str], reading: _Reading) -> tuple[Iterator[Item], Iterator[dict[str, Any]]]:
        """With their raw forms."""
        raw: Columns = {}
        own: Columns = {}
        fields: Columns = {}
        unhashed: Columns = {}
        for name, cells in reading.rows.columns.items():
            kinds = set(map(type, cells))
            raw[name] = written = clean_texts(cells) if kinds == {str} else _all_as_written(cells, kinds)
            if name not in self._taken:
                values = unhashed if name in self._ignored else fields
                values[f"{name}_column" if name in OWN_FIELDS else name] = self._column(name, written, kinds, reading)
            elif name not in self._ignored:
                own[name] = written if kinds == {str} else list(map(cell_text, cells))
        count = len(keys)
        parts = [own[name] for name in self._body if name in own] or [[""] * count]
        bodies = parts[0] if len(parts) == 1 else ["\n\n".join(filter(None, row)) for row in zip(*parts, strict=True)]
        titles, urls = (own.get(name, repeat("")) for name in (self._title, self._url))
        items = map(Item, keys, titles, bodies, urls, _by_row(fields, count), _by_row(unhashed, count))
        return items, _by_row(raw, count)

    def _column(self, name: str, written: Sequence[Any], kinds: set[type], reading: _Reading) -> Sequence[Any]:
        """Most columns hold one kind of cell, and nothing that has to be noted of a row."""
        cells = reading.rows.columns[name]
        if not self._is_text(name) and name not in self._notation.changed_columns:
            if kinds <= {int, Decimal}:
                return list(map(plain_number, cells))
            if kinds == {str} and (values := column_values(written, self._notation.conventions(name, reading.file))):
                return values
        return [self._value(cell, name, reading, row) for row, cell in enumerate(cells)]

    def count_as_present_all_but(self, absent: list[str]) -> None:
        """For rows that were not read again."""
        self._has_rows = True
        self._absent &= set(absent)

    def warn_of_absent_columns(self) -> list[str]:
        """A misspelt name in `ignore:` would otherwise show only as an alert for every row."""
        for name in sorted(self._absent) if self._has_rows else []:
            self._warnings.add(f"No row has the column `{name}`. Check its spelling in `ignore:` or `columns:`.")
        return sorted(self._absent)

    def _value(self, cell: Any, name: str, reading: _Reading, row: int) -> Any:
        if isinstance(cell, str):
            return self._typed(clean_text(cell), name, reading, row)
        if isinstance(cell, list):
            return [self._value(each, name, reading, row) for each in cell]
        if isinstance(cell, dict):
            return {clean_text(k): self._value(v, self._name_of(k), reading, row) for k, v in cell.items()}
        if self._is_text(name):
            return as_id(cell_text(cell), name, self._config) or None
        return cell if cell is None or isinstance(cell, bool) else plain_number(cell)

    def _typed(self, text: str, name: str, reading: _Reading, row: int) -> Any:
        if self._is_text(name):
            return as_id(text, name, self._config) or None
        if len(text) > LONGEST_TYPED:
            return text
        if name in self._notation.changed_columns:
            reading.reread.add(row)
        meanings = kept_readings(text, self._notation.conventions(name, reading.file))
        if len(meanings) > 1 and reading.file is not None:
            reading.ambiguous.add(row)
            self._note_ambiguity(name, text, meanings, reading.file, reading.rows.places[row])
        return meanings[0] if len(meanings) == 1 else text or None

    def _note_ambiguity(self, name: str, text: str, meanings: list[Any], file: int, place: str) -> None:
        position = file, number_of(place)
        if name in self._ignored or (name in self._ambiguities and self._ambiguities[name][0] <= position):
            return
        is_date = isinstance(meanings[0], str)
        remedy = "`dates: day_first` or `dates: month_first`" if is_date else '`decimal: "."` or `decimal: ","`'
        self._ambiguities[name] = (
            position,
            (
                f"{self._file_names[file]}, {place}: `{text}` in the column `{name}` can mean {meanings[0]} or "
                f"{meanings[1]}, so it stays text. Set {remedy}."
            ),
        )

    def warn_of_ambiguities(self) -> None:
        for _, warning in sorted(self._ambiguities.values(), key=itemgetter(0)):
            self._warnings.add(warning)


def _all_as_written(cells: Sequence[Any], kinds: set[type]) -> list[Any]:
    return list(map(str if kinds <= {int, Decimal} else as_written, cells))


def _by_row(columns: Columns, count: int) -> Iterator[dict[str, Any]]:
    rows = zip(*columns.values(), strict=True) if columns else repeat((), count)
    return map(dict, map(zip, repeat(tuple(columns)), rows))

"""Turns a file's row into an item."""

import functools
import re
from decimal import Decimal
from typing import Any

from vedette.core.domain import Item
from vedette.core.text import clean_text, field_name, joined_key
from vedette.formats.cells import LONGEST_TYPED, MOST_DIGITS, plain_number, readings
from vedette.formats.diff import show_value
from vedette.sources.base import Notes, Record
from vedette.sources.files.notation import Notation, own_columns
from vedette.sources.files.rows import BadRow, FileRow
from vedette.sources.files.settings import FilesConfig, is_id
from vedette.sources.plain_data import OWN_FIELDS

_KEPT_MEANINGS = 10_000
_DECIMAL = re.compile(r"-?(0|[1-9]\d*)(\.\d+)?(E[+-]\d+)?", re.ASCII)
_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d\d")
_FLOAT_ID = re.compile(r"\d+\.0")


def key_of(row: FileRow, config: FilesConfig) -> str | BadRow:
    """The row's key, or why that cannot stand for an object."""
    parts = []
    for name in config.key:
        cell = row.cells.get(name)
        text = cell_text(cell)
        if name not in config.text and (fault := _key_fault(name, cell, text, row.tabular)):
            return BadRow(row.place, fault)
        parts.append(_as_id(text, name, config))
    if not any(parts):
        return BadRow(row.place, f"there is no value for `{', '.join(config.key)}`. Fill it in.")
    return joined_key(parts)


def _key_fault(name: str, cell: Any, text: str, is_tabular: bool) -> str | None:
    if isinstance(cell, dict) and len(cell) > 1:  # MongoDB's {"$oid": ...} is an id
        return f'`{name}` holds an object, not an id. Write a list of records (in pandas, orient="records").'
    if is_tabular and (_ROUNDED_ID.fullmatch(text) or (isinstance(cell, Decimal) and cell.adjusted() >= MOST_DIGITS)):
        return f"a spreadsheet has rounded the key `{cell}`. Export again, with the column `{name}` as text."
    return None


class RecordMaker:
    def __init__(self, config: FilesConfig, notation: Notation, file_names: list[str], warnings: Notes) -> None:
        self._config = config
        self._notation = notation
        self._file_names = file_names
        self._warnings = warnings
        self._warned: set[str] = set()
        self._has_rows = self._is_ambiguous = self._is_reread = False
        self._is_text = functools.lru_cache(_KEPT_MEANINGS)(config.is_text)
        self._meanings = functools.lru_cache(_KEPT_MEANINGS)(self._read)  # most columns repeat a few values
        self._ignored = set(config.ignore)
        self._title = config.columns.title or "title"
        self._body = config.columns.body or ["body"]
        self._url = config.columns.url or "url"
        self._taken = own_columns(config)
        named = {config.columns.title, config.columns.url, *(config.columns.body or []), *config.ignore}
        self._absent = set(filter(None, named))

    def make(self, key: str, written_hash: int, row: FileRow, file: int, *, provisional: bool, is_news: bool) -> Record:
        self._has_rows, self._is_ambiguous, self._is_reread = True, False, False
        item, raw = self._item(key, row, file)
        if self._absent:
            self._absent -= raw.keys()
        # It is read again each time, so that its warning stays, and so that a later cell can settle it.
        known_by = None if self._is_ambiguous else written_hash
        return Record(
            item,
            raw,
            tabular=row.tabular,
            provisional=provisional,
            written_hash=known_by,
            is_news=is_news,
            is_reread=self._is_reread,
        )

    def remake(self, key: str, raw: dict[str, Any]) -> Item:
        cells = {name: self._as_read(written, name) for name, written in raw.items()}
        return self._item(key, FileRow("", cells), None)[0]

    def _as_read(self, written: Any, name: str) -> Any:
        """What is stored does not say which cells were numbers in their file, but their columns do."""
        if isinstance(written, list):
            return [self._as_read(each, name) for each in written]
        if isinstance(written, dict):
            return {key: self._as_read(each, field_name(key)) for key, each in written.items()}
        is_number = isinstance(written, str) and name in self._notation.numeric and _DECIMAL.fullmatch(written)
        return Decimal(written) if is_number else written

    def _item(self, key: str, row: FileRow, file: int | None) -> tuple[Item, dict[str, Any]]:
        raw: dict[str, Any] = {}
        own: dict[str, str] = {}
        fields: dict[str, Any] = {}
        unhashed: dict[str, Any] = {}
        for name, cell in row.cells.items():
            is_text = isinstance(cell, str)
            written = raw[name] = clean_text(cell) if is_text else _as_written(cell)
            if name not in self._taken:
                value = self._typed(written, name, file, row) if is_text else self._value(cell, name, file, row)
                values = unhashed if name in self._ignored else fields
                values[f"{name}_column" if name in OWN_FIELDS else name] = value
            elif name not in self._ignored:
                own[name] = written if is_text else cell_text(cell)
        body = "\n\n".join(filter(None, map(own.get, self._body)))
        return Item(key, own.get(self._title, ""), body, own.get(self._url, ""), fields, unhashed), raw

    def count_as_present_all_but(self, absent: list[str]) -> None:
        """For rows that were not read again."""
        self._has_rows = True
        self._absent &= set(absent)

    def warn_of_absent_columns(self) -> list[str]:
        """A misspelt name in `ignore:` would otherwise show only as an alert for every row."""
        for name in sorted(self._absent) if self._has_rows else []:
            self._warnings.add(f"No row has the column `{name}`. Check its spelling in `ignore:` or `columns:`.")
        return sorted(self._absent)

    def _value(self, cell: Any, name: str, file: int | None, row: FileRow) -> Any:
        if isinstance(cell, str):
            return self._typed(clean_text(cell), name, file, row)
        if isinstance(cell, list):
            return [self._value(each, name, file, row) for each in cell]
        if isinstance(cell, dict):
            return {clean_text(k): self._value(v, field_name(k), file, row) for k, v in cell.items()}
        if self._is_text(name):
            return _as_id(cell_text(cell), name, self._config) or None
        return cell if cell is None or isinstance(cell, bool) else plain_number(cell)

    def _typed(self, text: str, name: str, file: int | None, row: FileRow) -> Any:
        if self._is_text(name):
            return _as_id(text, name, self._config) or None
        if len(text) > LONGEST_TYPED:
            return text
        self._is_reread |= name in self._notation.changed_columns
        meanings = self._meanings(text, name, file)
        if len(meanings) > 1 and file is not None:
            self._warn_of_ambiguity(name, text, meanings, f"{self._file_names[file]}, {row.place}")
        return meanings[0] if len(meanings) == 1 else text or None

    def _read(self, text: str, name: str, file: int | None) -> list[Any]:
        return readings(text, self._notation.conventions(name, file))

    def _warn_of_ambiguity(self, name: str, text: str, meanings: list[Any], where: str) -> None:
        self._is_ambiguous = True
        if name in self._warned or name in self._ignored:
            return
        self._warned.add(name)
        is_date = isinstance(meanings[0], str)
        remedy = "`dates: day_first` or `dates: month_first`" if is_date else '`decimal: "."` or `decimal: ","`'
        self._warnings.add(
            f"{where}: `{text}` in the column `{name}` can mean {meanings[0]} or {meanings[1]}, "
            f"so it stays text. Set {remedy}."
        )


def _as_id(text: str, name: str, config: FilesConfig) -> str:
    # One empty cell makes pandas write a whole column of ids as 5.0, 6.0.
    return text[:-2] if _FLOAT_ID.fullmatch(text) and is_id(name) and name not in config.text else text


def cell_text(cell: Any) -> str:
    if isinstance(cell, str):
        return clean_text(cell)
    if isinstance(cell, Decimal):
        return str(plain_number(cell))
    if isinstance(cell, bool | list | dict):
        return show_value(_as_written(cell))
    return "" if cell is None else str(cell)


def _as_written(cell: Any) -> Any:
    if isinstance(cell, str):
        return clean_text(cell)
    if isinstance(cell, list):
        return [_as_written(each) for each in cell]
    if isinstance(cell, dict):
        return {clean_text(name): _as_written(each) for name, each in cell.items()}
    return cell if cell is None or isinstance(cell, bool) else str(cell)

"""Which object a row stands for."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from vedette.core.text import joined_key
from vedette.formats.cells import MOST_DIGITS
from vedette.sources.files.rows import BadRow, FileRow, Rows, cell_text
from vedette.sources.files.settings import FilesConfig, is_id

_ROUNDED_ID = re.compile(r"\d([.,]\d+)?E\+\d\d")
_FLOAT_ID = re.compile(r"\d+\.0")
_PLAIN_ID = re.compile(r"[\w-]{1,100}", re.ASCII)  # there is nothing in it to clean, mend or escape


def key_of(row: FileRow, config: FilesConfig) -> str | BadRow:
    """The row's key, or why that cannot stand for an object."""
    return _key_of(row.place, list(map(row.cells.get, config.key)), row.layout.tabular, config)


def keys_of(rows: Rows, config: FilesConfig) -> Sequence[str | BadRow]:
    columns = [rows.columns.get(name, [None] * len(rows.places)) for name in config.key]
    if all({str, int}.issuperset(map(type, cells)) for cells in columns):
        parts = [list(map(str, cells)) for cells in columns]
        if all(all(map(_PLAIN_ID.fullmatch, texts)) for texts in parts):
            return parts[0] if len(parts) == 1 else [joined_key(list(key)) for key in zip(*parts, strict=True)]
    return [_key_of(place, cells, rows.tabular, config) for place, *cells in zip(rows.places, *columns, strict=True)]


def as_id(text: str, name: str, config: FilesConfig) -> str:
    # One empty cell makes pandas write a whole column of ids as 5.0, 6.0.
    return text[:-2] if _FLOAT_ID.fullmatch(text) and is_id(name) and name not in config.text else text


def _key_of(place: str, cells: list[Any], is_tabular: bool, config: FilesConfig) -> str | BadRow:
    parts = []
    for name, cell in zip(config.key, cells, strict=True):
        text = cell_text(cell)
        if name not in config.text and (fault := _fault(name, cell, text, is_tabular)):
            return BadRow(place, fault)
        parts.append(as_id(text, name, config))
    if not any(parts):
        return BadRow(place, f"there is no value for `{', '.join(config.key)}`. Fill it in.")
    return joined_key(parts)


def _fault(name: str, cell: Any, text: str, is_tabular: bool) -> str | None:
    if isinstance(cell, dict) and len(cell) > 1:  # MongoDB's {"$oid": ...} is an id
        return f'`{name}` holds an object, not an id. Write a list of records (in pandas, orient="records").'
    if is_tabular and (_ROUNDED_ID.fullmatch(text) or (isinstance(cell, Decimal) and cell.adjusted() >= MOST_DIGITS)):
        return f"a spreadsheet has rounded the key `{cell}`. Export again, with the column `{name}` as text."
    return None

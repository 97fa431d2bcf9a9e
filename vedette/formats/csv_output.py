"""Writes CSV that a spreadsheet shows as it is."""

import csv
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import TextIO

from vedette.core.clock import stamp

# Without the byte-order mark, Excel reads a file in the machine's own code page.
FILE_ENCODING = "utf-8-sig"
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Text is always quoted, so a spreadsheet that splits on `;` finds no new cell in it. Open with `newline=""`."""
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, columns))
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, datetime) and value.tzinfo:
        return stamp(value)
    if isinstance(value, str) and (value.lstrip().startswith(_FORMULA_STARTS) or value.startswith(("\t", "\r"))):
        return f"'{value}"
    return value

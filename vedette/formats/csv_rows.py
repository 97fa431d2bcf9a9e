"""Splits the lines of CSV, TSV and their kin into cells, and writes CSV that a spreadsheet shows as it is."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, TextIO

from vedette.core.clock import stamp

SEPARATORS = ",;\t|"
_LONGEST_CELL = 10_000_000
_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # how exports keep Excel from reading 007 as 7

csv.field_size_limit(_LONGEST_CELL)

Cells = Sequence[Any]
# Without the byte-order mark, Excel reads a file in the machine's own code page.
FILE_ENCODING = "utf-8-sig"
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class BrokenCsv(Exception):
    """No row from here on can be trusted."""


class FlawedCells(list[Any]):
    """A table's row that was not read as its writer meant it. That is harmless in a title or a footer."""

    def __init__(self, cells: Cells, cause: str) -> None:
        super().__init__(cells)
        self.cause = cause


def split_each(lines: list[str], separator: str) -> list[Cells]:
    return [next(csv.reader([line[:100_000]], delimiter=separator, skipinitialspace=True), []) for line in lines]


def split_rows(lines: Iterable[str], separator: str) -> Iterator[Cells]:
    first_line = 1
    row_lines: list[str] = []

    def watched() -> Iterator[str]:
        for line in lines:
            row_lines.append(line)
            yield line
        if row_lines:
            raise BrokenCsv(f"a quote that opens in line {first_line} is never closed. Close it, or export again.")

    # The reader's strict mode would end the file at one bad row, and at a harmless space after a closing quote.
    cell = rf'(?> *"(?:[^"]++|"")*+" *|(?! *")[^{separator}]*)'
    well_quoted = re.compile(rf"{cell}(?:[{separator}]{cell})*+\s*")
    try:
        for row in csv.reader(watched(), delimiter=separator, skipinitialspace=True):
            written = "".join(row_lines)
            if '"' not in written:
                yield row
            elif well_quoted.fullmatch(written):
                yield list(map(_without_formula, row)) if "=" in written else row
            elif separator == "\t" and len(row_lines) == 1:
                yield written.split("\t")  # plain TSV has no quoting
            else:
                cause = f'text follows a closing quote, from line {first_line}. Write a quote inside a cell as "".'
                yield FlawedCells(row, cause)
            first_line += len(row_lines)
            row_lines.clear()
    except csv.Error:
        raise BrokenCsv(
            f"a cell in line {first_line} is over the limit of {_LONGEST_CELL:,} characters. "
            "Shorten it, or close its quote."
        ) from None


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


def _without_formula(text: str) -> str:
    return found[1] if (found := _TEXT_FORMULA.fullmatch(text)) else text

"""Splits the lines of CSV, TSV and their kin into cells."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

SEPARATORS = ",;\t|"
_LONGEST_CELL = 10_000_000
_TEXT_FORMULA = re.compile(r'="([^"]*)"')  # how exports keep Excel from reading 007 as 7

csv.field_size_limit(_LONGEST_CELL)

Cells = Sequence[Any]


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
                yield [found[1] if (found := _TEXT_FORMULA.fullmatch(text)) else text for text in row]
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

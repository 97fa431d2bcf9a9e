"""Reads the file of one of `lists:`, as people save it. A value that is lost here would be a silent miss."""

import io
import itertools
import re
from collections.abc import Iterator, Sequence

from vedette.config.values import suggest
from vedette.evaluators.rules.settings import ListConfig
from vedette.formats.csv_rows import SEPARATORS, BrokenCsv, Cells, FlawedCells, split_each, split_rows
from vedette.sources.base import SourceError
from vedette.sources.files.headers import HEADER_WITHIN_ROWS, find_header, names_in
from vedette.sources.files.readers import readable
from vedette.sources.files.rows import cell_text, is_filled
from vedette.sources.files.settings import FilesConfig
from vedette.sources.files.workbooks import sheet_rows

_LARGEST_FILE = 20_000_000
_LONE_CELL = re.compile(rf'[ \t]*"(?P<quoted>(?:[^"]++|"")*+)"[ {SEPARATORS}]*(?:\n|\Z)|.*\n?')


def read_values(config: ListConfig) -> list[str]:
    """Raises SourceError."""
    settings = {"path": str(config.path), "key": config.column, "encoding": config.encoding, "sheet": config.sheet}
    table = FilesConfig.model_validate({"type": "files", **settings})
    if config.path.is_file() and config.path.stat().st_size > _LARGEST_FILE:
        raise SourceError("the file is over the limit of 20 MB. Keep only the column that you need.")
    with readable(config.path, table):
        try:
            if config.path.suffix.lower() == ".xlsx":
                values = _column(sheet_rows(config.path, table), table)
            else:
                values = _of_text(config.path.read_text(config.encoding), table, config.column is not None)
            return list(dict.fromkeys(filter(None, values)))
        except BrokenCsv as error:
            raise SourceError(str(error)) from None


def _of_text(text: str, table: FilesConfig, has_header: bool) -> Iterator[str]:
    if "\x00" in text:
        raise SourceError("the file holds NUL bytes. Save it as CSV in UTF-8 or as .xlsx, or set `encoding:`.")
    lines = list(io.StringIO(text))
    if not has_header:
        return _whole_lines(lines)
    fits = {each: find_header(split_each(lines[:HEADER_WITHIN_ROWS], each), table) for each in SEPARATORS}
    separator = max(fits, key=lambda each: (fits[each][1], sum(each in line for line in lines[:HEADER_WITHIN_ROWS])))
    index, width = fits[separator]
    if width == 1:
        return (value for value in _whole_lines(lines, index + 1) if names_in([value]) != table.key)
    return _column(split_rows(lines, separator), table)


def _whole_lines(lines: Sequence[str], start: int = 0) -> Iterator[str]:
    """In a single column, the comma of `Acme, Inc.` is a part of the value, with quotes or without."""
    number = start + 1
    for cell in _LONE_CELL.finditer("".join(lines[start:])):
        written = cell[0].strip().rstrip(SEPARATORS)
        if cell["quoted"] is None and written.startswith('"') and written.count('"') % 2:
            raise BrokenCsv(f"a quote that opens in line {number} is never closed. Close it, or export again.")
        yield cell_text(written if cell["quoted"] is None else cell["quoted"].replace('""', '"'))
        number += cell[0].count("\n")


def _column(rows: Iterator[Cells], table: FilesConfig) -> Iterator[str]:
    opening = list(itertools.islice(rows, HEADER_WITHIN_ROWS))
    (index, width), [column] = find_header(opening, table), table.key
    if not width:
        found = list(filter(None, names_in(max(opening, key=len, default=[]))))
        raise SourceError(f"no header names the column `{column}`. {suggest(column, found)} Correct `column:`.")
    names = names_in(opening[index])
    if names.count(column) > 1:
        raise SourceError(f"two columns are called `{column}`. Rename one of them.")
    position = names.index(column)
    for number, row in enumerate(itertools.chain(opening[index + 1 :], rows), start=index + 2):
        if isinstance(row, FlawedCells):
            raise SourceError(f"row {number}: {row.cause}")
        if any(map(is_filled, row[len(names) :])):
            raise SourceError(f"row {number} has more cells than the header. Check its separators and quotes.")
        if position < len(row) and names_in(row) != names:
            yield cell_text(row[position])

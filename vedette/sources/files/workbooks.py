"""Reads xlsx workbooks."""

import itertools
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date, time, timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any

from vedette.formats.csv_rows import Cells, FlawedCells
from vedette.sources.base import SourceError
from vedette.sources.files.headers import HEADER_WITHIN_ROWS, find_header
from vedette.sources.files.rows import BadRow, UnreadRow
from vedette.sources.files.settings import FilesConfig
from vedette.sources.files.tables import read_table

warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are not read


def read_workbook(path: Path, config: FilesConfig) -> Iterator[UnreadRow | BadRow]:
    return read_table(sheet_rows(path, config), config)


def sheet_rows(path: Path, config: FilesConfig) -> Iterator[Cells]:
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > config.max_size:
                raise SourceError(f"the workbook unpacks to over {config.max_size:,} bytes. Raise `max_size:`.")
        with _open(path, results=True) as workbook:
            yield from _checked_rows(_choose_sheet(workbook, config), path)
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError) as error:
        raise SourceError(f"not a whole .xlsx workbook ({error}). Save it again, without a password.") from None


def _open(path: Path, *, results: bool) -> closing[Any]:
    """With either its formulas or their results: openpyxl cannot give both."""
    import openpyxl

    return closing(openpyxl.load_workbook(path, read_only=True, data_only=results))


def _choose_sheet(workbook: Any, config: FilesConfig) -> Any:
    if config.sheet is not None:
        if config.sheet not in workbook.sheetnames:
            raise SourceError(f"there is no sheet `{config.sheet}`. Set `sheet:` to one of {workbook.sheetnames}.")
        return workbook[config.sheet]
    visible = [sheet for sheet in workbook.worksheets if sheet.sheet_state == "visible"] or workbook.worksheets
    keyed = [sheet for sheet in visible if find_header(_opening(sheet), config)[1]]
    if len(keyed) > 1:
        raise SourceError(f"several sheets have the key column. Set `sheet:` to one of {[s.title for s in keyed]}.")
    return (keyed or visible)[0]


def _opening(sheet: Any) -> list[Cells]:
    return [list(map(_cell_value, row)) for row in itertools.islice(_rows(sheet), HEADER_WITHIN_ROWS)]


def _rows(sheet: Any) -> Iterator[Any]:
    sheet.reset_dimensions()  # some programs record too small a range
    yield from sheet.iter_rows()


def _checked_rows(sheet: Any, path: Path) -> Iterator[Cells]:
    """A script writes formulas without their results, and those must not pass for empty cells."""
    from openpyxl.cell.read_only import EMPTY_CELL

    def formula_rows() -> Iterator[Any]:
        with _open(path, results=False) as workbook:
            yield from _rows(workbook[sheet.title])

    formulas = enumerate(formula_rows())  # read only as far as there are doubtful cells
    for number, row in enumerate(_rows(sheet)):
        cells: Cells = list(map(_cell_value, row))
        if doubtful := [c for c in row if c.value is None and c.data_type == "n" and c is not EMPTY_CELL]:
            written = next(each for position, each in formulas if position == number)
            if lacking := next((c.coordinate for c in doubtful if written[c.column - 1].data_type == "f"), None):
                cause = f"the formula in {lacking} has no stored result. Open the workbook and save it again."
                cells = FlawedCells(cells, cause)
        yield cells


def _cell_value(cell: Any) -> Any:
    value = cell.value
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return str(value)
    if isinstance(value, bool) or not isinstance(value, int | float):
        return value
    if re.fullmatch("00+", cell.number_format or "") and value == int(value):
        return str(int(value)).zfill(len(cell.number_format))  # an id shown as 007
    return Decimal(value if isinstance(value, int) else f"{value:.15g}")  # the digits that Excel shows

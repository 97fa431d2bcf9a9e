"""Reads Parquet files."""

import glob
import math
import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import compress
from pathlib import Path
from typing import Any

from vedette.core.text import one_line
from vedette.sources.base import SourceError
from vedette.sources.files.headers import column_names, find_header, no_header
from vedette.sources.files.rows import FileRow, Layout, UnreadRow
from vedette.sources.files.settings import FilesConfig
from vedette.sources.plain_data import plain_cell

_BATCH = 2000
_PANDAS_INDEX = re.compile(r"__index_level_\d+__")  # row numbers, all of which one new row would shift


def read_parquet(path: Path, config: FilesConfig) -> Iterator[UnreadRow]:
    import duckdb

    from vedette.sources.duck import batches_of, scratch_duckdb

    try:
        with scratch_duckdb() as connection:
            table = f"read_parquet({duckdb.ConstantExpression(glob.escape(str(path)))})"
            headings = connection.sql(f"FROM {table}").columns
            is_kept = [not _PANDAS_INDEX.fullmatch(name) or name in config.key for name in headings]
            header = list(compress(headings, is_kept))
            if not find_header([header], config)[1]:
                raise no_header([header], config)
            layout = Layout(tuple(column_names(header, config)), tabular=True)

            def read(place: str, cells: list[Any]) -> FileRow:
                return FileRow(place, layout, list(map(_cell, cells)))

            batches = batches_of(connection, table, _BATCH)
            rows = (list(compress(row, is_kept)) for _, batch in batches for row in batch)
            for number, cells in enumerate(rows, start=1):
                yield UnreadRow(f"row {number}", repr([header, cells]).encode(), cells, read)
    except duckdb.Error as error:
        cause = one_line(str(error).partition("\n")[0].replace(str(path), path.name), 160)
        raise SourceError(f"not a whole Parquet file ({cause}). Export it again.") from None


def _cell(value: Any) -> Any:
    if isinstance(value, float):
        return None if math.isnan(value) else Decimal(repr(value))  # pandas has NaN for an empty cell
    if isinstance(value, list | tuple):
        return [_cell(each) for each in value]
    if isinstance(value, dict):
        return {str(name): _cell(each) for name, each in value.items()}
    return value if isinstance(value, int | Decimal) else plain_cell(value)

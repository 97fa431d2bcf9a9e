"""Reads CSV, TSV and their kin."""

import itertools
from collections.abc import Iterator
from pathlib import Path

from vedette.formats.csv_rows import SEPARATORS, BrokenCsv, Cells, split_each, split_rows
from vedette.sources.base import SourceError
from vedette.sources.files.headers import HEADER_WITHIN_ROWS, find_header
from vedette.sources.files.rows import BadRow, UnreadRow
from vedette.sources.files.settings import FilesConfig
from vedette.sources.files.tables import read_table


def read_delimited(path: Path, config: FilesConfig) -> Iterator[UnreadRow | BadRow]:
    with path.open(encoding=config.encoding, newline="") as file:
        start = list(itertools.islice(file, HEADER_WITHIN_ROWS))
        if start and "\x00" in start[0]:
            raise SourceError("the file holds NUL bytes, so it may be UTF-16. Save it as UTF-8, or set `encoding:`.")
        # The separator is the one that gives the widest header with the key in it.
        openings = {separator: split_each(start, separator) for separator in SEPARATORS}
        separator = max(openings, key=lambda each: _fit(openings[each], config))
        rows = split_rows(itertools.chain(start, file), separator)
        try:
            yield from read_table(rows, config, separator=separator)
        except BrokenCsv as error:
            raise SourceError(str(error)) from None


def _fit(opening: list[Cells], config: FilesConfig) -> tuple[int, int]:
    return find_header(opening, config)[1], max(map(len, opening), default=0)

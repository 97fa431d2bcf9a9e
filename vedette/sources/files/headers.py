"""Finds a table's header, and names its columns."""

import re

from vedette.core.text import field_name, one_line
from vedette.formats.csv_rows import Cells
from vedette.sources.base import SourceError
from vedette.sources.files.rows import is_filled
from vedette.sources.files.settings import FilesConfig

HEADER_WITHIN_ROWS = 50
_PANDAS_NO_NAME = re.compile(r"unnamed_\d+(_\d+)?")


def find_header(opening: list[Cells], config: FilesConfig) -> tuple[int, int]:
    """The index and width of the first of the widest rows that name the key; a title above it is narrower."""
    widths = [width_of(names) if set(config.key) <= set(names) else 0 for names in map(names_in, opening)]
    return (widths.index(max(widths)), max(widths)) if widths else (0, 0)


def no_header(opening: list[Cells], config: FilesConfig) -> SourceError:
    found = one_line(", ".join(filter(None, names_in(max(opening, key=len, default=[])))), 200) or "none"
    return SourceError(
        f"no header names the column `{', '.join(config.key)}` (found: {found}). Set `key:` to the column of ids."
    )


def column_names(header: Cells, config: FilesConfig) -> list[str]:
    """Headings that differ only in their signs, such as `Tax` and `Tax %`, become `tax` and `tax_2`."""
    names = names_in(header)
    for key in config.key:
        if names.count(key) > 1:
            raise SourceError(f"two columns are called `{key}`. Rename one of them.")

    given: dict[str, str] = {}
    headings = [str(cell).strip().casefold() for cell in header]
    for heading, name in zip(headings, names, strict=True):
        if heading not in given:
            free, count = name, 1
            while name and (free in given.values() or (count > 1 and free in names)):
                count += 1
                free = f"{name}_{count}"
            given[heading] = free
    names = [given[heading] for heading in headings]

    for wanted in (config.columns.title, config.columns.url, *(config.columns.body or [])):
        if wanted is not None and wanted not in names:
            raise SourceError(f"there is no column `{wanted}` (found: {', '.join(names)}). Correct `columns:`.")
    return names


def names_in(row: Cells) -> list[str]:
    names = (field_name(str(cell)[:200]) if is_filled(cell) else "" for cell in row)
    return ["" if _PANDAS_NO_NAME.fullmatch(name) else name for name in names]


def width_of(names: list[str]) -> int:
    return max((position for position, name in enumerate(names, start=1) if name), default=0)

"""Reads the rows of a table, whatever file held it, and tells them from the totals and notes below."""

import itertools
import marshal
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from vedette.formats.csv_rows import Cells, FlawedCells
from vedette.sources.files.headers import HEADER_WITHIN_ROWS, column_names, find_header, names_in, no_header
from vedette.sources.files.rows import BadRow, FileRow, Layout, UnreadRow, is_filled
from vedette.sources.files.settings import FilesConfig

_UNDERLINE = re.compile(r"[\s:]*-{2,}[-\s:]*")
_LONGEST_FOOTER = 20
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|合計|総計|合计)( \(.*\))?:?", re.IGNORECASE)


def read_table(rows: Iterator[Cells], config: FilesConfig, *, separator: str = "") -> Iterator[UnreadRow | BadRow]:
    opening = list(itertools.islice(rows, HEADER_WITHIN_ROWS))
    header_index, width = find_header(opening, config)
    if not width:
        raise no_header(opening, config)
    names = column_names(opening[header_index], config)
    key_column = names.index(config.key[0])
    first_named = next(position for position, name in enumerate(names) if name)

    heading, layout = repr([names, separator]).encode(), Layout(tuple(names), tabular=True, separator=separator)
    is_plain = all(names) and len(set(names)) == len(names)

    def read(place: str, row: Cells) -> FileRow:
        if is_plain and len(row) == len(names):
            return FileRow(place, layout, row)
        cells = _by_name(names, row, first_named)
        return FileRow(place, layout._replace(names=tuple(cells)), cells.values())

    below = enumerate(itertools.chain(opening[header_index + 1 :], rows), start=header_index + 2)
    content = _with_content(below, opening[header_index])
    # In a single column, nothing tells a note from a key.
    for found in without_footer(content, key_column) if width > first_named + 1 else content:
        if isinstance(found, BadRow):
            yield found
            continue
        place, row = f"row {found[0]}", found[1]
        if isinstance(row, FlawedCells):
            yield BadRow(place, row.cause)
        elif separator and (len(row) < width or (len(row) > len(names) and any(map(is_filled, row[len(names) :])))):
            yield BadRow(place, f"it has {len(row)} cells and the header has {width}. Check its separators and quotes.")
        else:
            # Format 2 gives equal texts equal bytes, far more quickly than `repr`.
            yield UnreadRow(place, heading + (marshal.dumps([*row], 2) if separator else repr(row).encode()), row, read)


def _with_content(rows: Iterable[tuple[int, Cells]], header: Cells) -> Iterator[tuple[int, Cells]]:
    """Passes over empty rows, underlines, and the header where joined files repeat it."""
    names = list(filter(None, names_in(header)))
    last_heading = str([cell for cell in header if is_filled(cell)][-1]).strip().casefold()
    for number, row in rows:
        last = str(next(filter(is_filled, reversed(row)), "--"))
        if _UNDERLINE.fullmatch(last) and all(_UNDERLINE.fullmatch(str(cell)) for cell in filter(is_filled, row)):
            continue
        if last.strip().casefold() != last_heading or list(filter(None, names_in(row))) != names:
            yield number, row


def _by_name(names: list[str], row: Cells, first_named: int) -> dict[str, Any]:
    """A heading that is repeated, as in Jira's exports, gives a list."""
    gathered: dict[str, list[Any]] = {}
    for position, (name, cell) in enumerate(itertools.zip_longest(names, row)):
        # pandas and R number the rows in a first column with no name, and one new row shifts every number.
        is_row_number = position < first_named and str(cell).strip().isdecimal()
        if name or (is_filled(cell) and not is_row_number):
            gathered.setdefault(name or f"column_{position + 1}", []).append(cell)
    return {name: cells[0] if len(cells) == 1 else list(filter(is_filled, cells)) for name, cells in gathered.items()}


def without_footer(rows: Iterable[tuple[int, Cells]], key_column: int) -> Iterator[tuple[int, Cells] | BadRow]:
    """Takes numbered rows that are not empty. What looks like a footer is held back until the table ends."""
    held: list[tuple[int, Cells]] = []
    last_number, keys_are_names = 0, False
    for number, row in rows:
        texts = [str(cell).strip() for cell in islice(filter(is_filled, row), 2)]
        key = str(row[key_column]).strip() if key_column < len(row) and is_filled(row[key_column]) else ""
        is_total = _TOTAL.fullmatch(texts[0]) and key in ("", texts[0])
        # A lone phrase can also be a row with only its key, where keys are names.
        is_note = " " in texts[0] and (number > last_number + 1 or not keys_are_names)
        if last_number and len(held) < _LONGEST_FOOTER and (is_total or (len(texts) == 1 and (held or is_note))):
            held.append((number, row))
            continue
        yield from held
        held.clear()
        yield number, row
        last_number = number
        keys_are_names |= " " in key
    if held:
        place = f"row {held[0][0]}" + (", with all below it," if len(held) > 1 else "")
        yield BadRow(place, "it looks like totals or a note below the table.", is_harmless=True)

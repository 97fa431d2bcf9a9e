"""Tells the totals and notes below a table from its rows."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from vedette.formats.csv_rows import Cells
from vedette.sources.files.rows import BadRow, is_filled

_LONGEST_FOOTER = 20
_TOTAL = re.compile(r"((grand |sub)?totals?|sum|summe|gesamt|合計|総計|合计)( \(.*\))?:?", re.IGNORECASE)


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

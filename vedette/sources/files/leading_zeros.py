"""A spreadsheet drops the leading zeros of ids. The row is still the object that it was."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace

from vedette.sources.base import Record, Stored

_ZEROS = re.compile(r"(?<![^|])0+(?=\d+(\||$))")
_NUMBER = re.compile(r"(?<![^|])\d+(\||$)")


def recognised(records: list[Record], stored: Stored, listed: Callable[[list[str]], Collection[str]]) -> list[Record]:
    """Each padded id gets a fingerprint, and so does the id without zeros that takes its place.

    `listed` says which of some ids the files hold: 007 and 7 side by side are two objects.
    """
    marks = {r.item.id: _ZEROS.sub("", r.item.id) for r in records if r.tabular and _NUMBER.search(r.item.id)}
    earlier = {mark: item.id for mark, item in stored.items_by_fingerprint(list(marks.values())).items()}
    still_there = listed(list(earlier.values())) if earlier else ()

    def marked(record: Record) -> Record:
        key = record.item.id
        if (mark := marks.get(key)) in earlier and (earlier[mark] == key or earlier[mark] not in still_there):
            return replace(record, fingerprint=mark)
        return record if mark in (None, key) else replace(record, fingerprint=mark, former_id="")

    return list(map(marked, records))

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
    fingerprints = {r.item.id: _ZEROS.sub("", r.item.id) for r in records if r.tabular and _NUMBER.search(r.item.id)}
    earlier = {bare: item.id for bare, item in stored.items_by_fingerprint(list(fingerprints.values())).items()}
    still_there = listed(list(earlier.values())) if earlier else ()

    def identified(record: Record) -> Record:
        key = record.item.id
        if (bare := fingerprints.get(key)) in earlier and (earlier[bare] == key or earlier[bare] not in still_there):
            return replace(record, fingerprint=bare)
        return record if bare in (None, key) else replace(record, fingerprint=bare, former_id="")

    return list(map(identified, records))

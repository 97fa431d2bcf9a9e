"""Finds the list of records in a JSON document, and the fields that could identify them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from vedette.sources.rest.records import find_in_reply

_DEEPEST = 4
_MOST_OF_DOCUMENT = 0.7  # a smaller list is a detail of one thing, whose other fields matter too
_NEARLY_ALL = 0.99
_LONGEST_KEY = 300
# The likeliest first.
_KEY_NAMES = [
    re.compile(pattern)
    for pattern in (
        r"(?i)_?(id|uuid|guid)",
        r"(?i:(.*[_ -])?(id|uuid|guid|key|sku|slug|code|number|isbn|doi|symbol))|.*[a-z](Id|ID|Key|Code|Number)",
        r"(?i).*(url|link|href)",
        r"(?i).*(name|title)",
    )
]
_OF_MORE = re.compile(r"(?i)(@odata\.)?next(_?page)?_?(url|uri|link|token|cursor)?|has_?(more|next)(_?pages?)?")
_OF_PAGING = re.compile(r"(?i)_?(links|meta|(response_)?metadata|paging|pagination|page_?info|info|next)")
_MAY_CHANGE = re.compile(r"\W{0,3}\d[\d\W]*|\d{4}-\d\d-\d\d.*")  # an amount or a time


@dataclass(frozen=True)
class Listing:
    path: str | None  # None if the document is the list
    size: int
    keys: list[str]  # as paths, the likeliest first
    is_whole: bool  # the document holds little else


def listing_in(data: Any, path: str | None = None) -> Listing | None:
    """The one at `path`, or else the largest."""
    lists = [(path, find_in_reply(path, data))] if path else _lists(data, [])
    sized = [(len(str(rows)), where, rows) for where, rows in lists if _are_records(rows)]
    if not sized:
        return None
    size, where, rows = max(sized, key=lambda each: each[0])
    return Listing(where or None, len(rows), _keys(rows), size >= _MOST_OF_DOCUMENT * len(str(data)))


def sign_of_more(data: Any) -> str | None:
    """The path of a field that says that there is another page."""
    return next((path for path, _ in _signs(data)), None)


def next_address_in(data: Any, address: str) -> str | None:
    """The path of the next page's address, if the document at `address` has one at the same origin."""
    origin = "/".join(address.split("/")[:3]).partition("?")[0]
    starts = (f"{origin}/", f"{origin}?", "/", "?")
    return next((path for path, value in _signs(data) if str(value).startswith(starts)), None)


def _signs(data: Any, steps: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    for name, value in data.items() if isinstance(data, dict) else ():
        if not (step := _as_path(name)):
            continue
        is_sign = _OF_MORE.fullmatch(name) or (name == "href" and steps[-1:] == ("next",))
        if isinstance(value, dict) and _OF_PAGING.fullmatch(name) and len(steps) < _DEEPEST:
            yield from _signs(value, (*steps, step))
        elif is_sign and value and isinstance(value, str | int):
            yield ".".join((*steps, step)), value


def _lists(data: Any, steps: list[str]) -> Iterator[tuple[str, Any]]:
    if isinstance(data, list):
        yield ".".join(steps), data
    elif isinstance(data, dict) and len(steps) < _DEEPEST:
        for name, value in data.items():
            if step := _as_path(name):
                yield from _lists(value, [*steps, step])


def _are_records(rows: Any) -> bool:
    return isinstance(rows, list) and 2 * sum(isinstance(row, dict) for row in rows) > len(rows)


def _keys(rows: list[Any]) -> list[str]:
    records = [row for row in rows if isinstance(row, dict)]
    ranks: dict[str, int] = {}
    for name in dict.fromkeys([*records[0], *records[-1]][:200]):
        rank = next((place for place, each in enumerate(_KEY_NAMES) if each.fullmatch(name)), len(_KEY_NAMES))
        values = {value for row in records if type(value := row.get(name)) in (str, int) and value != ""}
        if rank == len(_KEY_NAMES):  # with a name that says nothing, only the values can speak for it
            is_apt = len(values) == len(records) > 2 and not any(_MAY_CHANGE.fullmatch(str(each)) for each in values)
        else:
            is_apt = len(values) >= _NEARLY_ALL * len(records)
        if is_apt and all(len(str(value)) <= _LONGEST_KEY for value in values) and (path := _as_path(name)):
            ranks[path] = rank
    return sorted(ranks, key=ranks.__getitem__)


def _as_path(name: str) -> str | None:
    """None for a name that is not safe to write into a config, which would take `${…}` for a variable."""
    if re.fullmatch(r"[A-Za-z_]\w{0,99}", name, re.ASCII):
        return name
    return json.dumps(name, ensure_ascii=False) if re.fullmatch(r"[\w @:#.-]{1,100}", name) else None

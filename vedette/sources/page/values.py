"""Named values: the text, number or presence that rules read as a field."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from selectolax.lexbor import LexborNode

from vedette.core.text import clean_text, one_line
from vedette.sources.base import Notes, SourceError
from vedette.sources.html import Reading, text_of
from vedette.sources.html_hidden import is_hidden, struck_by_sheet
from vedette.sources.html_marks import is_struck
from vedette.sources.page.json_text import at_path, json_text, sound_json
from vedette.sources.page.settings import ValueConfig


@dataclass(frozen=True)
class Place:
    """Where values are looked for: a document, or one entry of a list."""

    text: str
    node: LexborNode | None = None
    data: Any = None
    read: Reading = text_of


def read_values(wanted: Mapping[str, ValueConfig], places: Sequence[Place], warnings: Notes) -> list[dict[str, Any]]:
    """The values of each place. One that no place has is a broken selector, unless it is optional."""
    rows: list[dict[str, Any]] = [{} for _ in places]
    for name, value in wanted.items():
        for row, place in zip(rows, places, strict=True):
            row[name] = _read(name, value, place, warnings)
        if not value.optional and all(row[name] is None for row in rows):
            found = next(_matches(value, places[0]), None)
            cause = f'"{one_line(_as_text(found), 60)}" holds no {value.type}' if found else "nothing matches it"
            raise SourceError(
                f"The value `{name}` is missing: {cause}. Correct it, or give it `optional: true` if it comes and goes."
            )
    return rows


def _read(name: str, value: ValueConfig, place: Place, warnings: Notes) -> str | float | bool | None:
    matches = _matches(value, place)
    if value.type == "presence":
        # An element counts even without text, but of JSON only what is true or filled in.
        return any(matches) if value.path else next(matches, None) is not None
    for found in matches:
        if value.type == "number" and type(found) in (int, float) and abs(found) < 1e300:
            return float(found)
        text = one_line(_as_text(found))
        if value.type == "text" and text:
            return text
        if value.type == "number" and (number := _number(name, text, value, warnings)) is not None:
            return number
    return None


def _number(name: str, text: str, value: ValueConfig, warnings: Notes) -> float | None:
    from vedette.sources.page.numbers import read_number

    number, is_unclear = read_number(text, value.decimal)
    if is_unclear:
        warnings.add(f'`{name}` reads "{one_line(text, 40)}" as {number:g}. Give it `decimal: "."` or `decimal: ","`.')
    return number


def _matches(value: ValueConfig, place: Place) -> Iterator[Any]:
    for found in _candidates(value, place):
        if found is None:
            continue
        if not value.pattern:
            yield found
        elif match := re.search(value.pattern, _as_text(found), re.MULTILINE):
            yield value.type == "presence" or match[match.lastindex or 0]


def _candidates(value: ValueConfig, place: Place) -> Iterator[Any]:
    if not value.select:
        if value.path and place.data is None:
            raise SourceError(f"`{value.path}` needs JSON. Check the address, or `select:` the element that holds it.")
        yield at_path(place.data, value.path) if value.path else place.text
        return
    if place.node is None:
        raise SourceError(f"`{value.select}` needs HTML. Check the address, or use `path:` or `pattern:`.")
    nodes = place.node.css(value.select)
    if place.read is text_of and not (value.path or value.attribute):
        seen = [node for node in nodes if not (is_hidden(node) or _is_struck_out(node))]
        nodes = seen if seen or value.type == "presence" else nodes
    texts = []
    for node in nodes:
        if value.attribute and value.attribute not in node.attributes:
            continue
        text = clean_text(node.attributes[value.attribute] or "") if value.attribute else place.read(node)
        if value.path:
            texts.append(text)
        else:
            yield text
    yield from (at_path(data, value.path or "") for data in sound_json(texts))


def _is_struck_out(node: LexborNode) -> bool:
    above: LexborNode | None = node
    by_sheet = struck_by_sheet(node)
    while above is not None and above.is_element_node and not (is_struck(above) or above.mem_id in by_sheet):
        above = above.parent
    return above is not None and above.is_element_node


def _as_text(found: Any) -> str:
    return clean_text(found) if isinstance(found, str) else json_text(found)

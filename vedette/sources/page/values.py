"""Named values: the text, number or presence that rules read as a field. Numbers are read as shops write them."""

import math
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from selectolax.lexbor import LexborNode

from vedette.core.text import clean_text, one_line
from vedette.sources.base import Notes, SourceError
from vedette.sources.html import Reading, text_of
from vedette.sources.page.json_text import at_path, json_text, parse_json
from vedette.sources.page.settings import ValueConfig

_MINUS = r"(?<![\w%])[-−▲△][$€£¥]?"
_MYRIADS = re.compile(r"(?:\d[\d,]*(?:\.\d+)?(?:千?[兆億万]|千))+(?:\d[\d,]*)?")
_PERCENTAGE = re.compile(r"\d[\d.,]* ?%")
_UNITS = {"兆": 10**12, "億": 10**8, "万": 10**4, "千": 10**3, "": 1}
_LONGEST_TEXT = 1000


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
    for node in place.node.css(value.select):
        if value.attribute and value.attribute not in node.attributes:
            continue
        text = clean_text(node.attributes[value.attribute] or "") if value.attribute else place.read(node)
        yield at_path(parse_json(text), value.path) if value.path else text


def _as_text(found: Any) -> str:
    return clean_text(found) if isinstance(found, str) else json_text(found)


def read_number(text: str, decimal: str | None) -> tuple[float | None, bool]:
    """The number, and whether its one mark could be either a decimal or a thousands mark."""
    from price_parser import Price  # slow to import

    text = unicodedata.normalize("NFKC", text[:_LONGEST_TEXT]).replace("’", "'")
    if text.casefold() in ("free", "無料"):
        return 0.0, False
    if not re.search(r"\d", text):
        return None, False  # the library would read "free shipping" as a price of 0
    # A percentage counts only where there is no other number, since beside a price it is a discount.
    others = _PERCENTAGE.sub(" ", text)
    text = others if re.search(r"\d", others) else text.replace("%", " ")
    price = Price.fromstring(text, decimal_separator=decimal)
    if price.amount is None or not price.amount_text or not re.search(r"\d", price.amount_text):
        return None, False

    written, amount = price.amount_text, float(price.amount)
    start = max(text.find(written), 0)
    is_unclear = False
    if myriads := _MYRIADS.match(text, start):
        amount = _sum_of_myriads(myriads[0])
    elif not decimal and re.fullmatch(r"(0|\d{4,})[.,]\d{3}", written):
        amount = float(written.replace(",", "."))  # no group of thousands starts like this
    elif not decimal and re.fullmatch(r"\d+[.,]\d{3}", written):
        is_unclear = "." in written or not price.currency
    if re.search(f"{_MINUS}$", text[:start]):
        amount = -amount
    return amount if math.isfinite(amount) else None, is_unclear


def _sum_of_myriads(written: str) -> float:
    total = group = 0.0
    for digits, unit in re.findall(r"([\d.]*)([兆億万千]?)", written.replace(",", "")):
        group += float(digits or 0) * (_UNITS[unit] if unit == "千" else 1)
        if unit != "千":
            total, group = total + group * _UNITS[unit], 0.0
    return round(total, 6)

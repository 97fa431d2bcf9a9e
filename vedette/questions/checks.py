"""Checks an answer against what its queries returned."""

import re
from collections.abc import Collection, Iterator, Sequence

from vedette.formats.figures import Figure, figures_in, folded, known_in
from vedette.questions.report import Citation, QueryReport

MARKS = re.compile(r"\[(\d{1,6}(?:, ?\d{1,6})*)\]")
_LIST_NUMBER = re.compile(r"^\W{0,4}\d{1,2}[.)] ", re.MULTILINE)
_LINK = re.compile(r"(?:\w+://|www\.)[^\s<>()\[\]]*[\w/]")
_TIME = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:[\d:.]+)?")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_SHORTEST_NAME = 5
_PLAIN_LIMIT = re.compile(r"\bLIMIT\s+(\d+)\s*(?=[);]|\Z)", re.IGNORECASE)
_CUT = re.compile(r"\b(?:LIMIT|OFFSET|FETCH\s+(?:FIRST|NEXT)|USING\s+SAMPLE|TABLESAMPLE)\b", re.IGNORECASE)


def is_whole(query: QueryReport) -> bool:
    """Whether the number of its rows is a total, and not one that the query chose."""
    count = str(len(query["rows"]))
    without_idle_limits = _PLAIN_LIMIT.sub(lambda limit: limit[0] * (limit[1] == count), query["sql"])
    return not query["has_more"] and not _CUT.search(without_idle_limits)


def marks_in(text: str) -> set[int]:
    return {int(number) for found in MARKS.findall(text) for number in found.split(",")}


def cited_in(text: str, returned: Collection[Citation]) -> list[Citation]:
    """A small model forgets the marks, so an item that it names in full is cited too."""
    marks, words = marks_in(text), folded(text)

    def is_named(name: str) -> bool:
        return len(name) >= _SHORTEST_NAME and bool(re.search(rf"(?<!\w){re.escape(folded(name))}(?!\w)", words))

    return [
        each
        for each in returned
        if each["mark"] in marks or (not marks and any(map(is_named, (each["id"], each["label"]))))
    ]


def faults_in(
    text: str, queries: Sequence[QueryReport], returned: Collection[Citation], asked: str, told: str
) -> Iterator[str]:
    """`told` is the prompt, which like a time and the queries' own text can vouch for a date alone."""
    cells = " | ".join(cell for query in queries for row in query["rows"] for cell in row if cell)
    for mark in sorted(marks_in(text) - {each["mark"] for each in returned}):
        if f"[{mark}]" not in cells:
            yield f"It cites [{mark}], which no query returned."
    for link in _LINK.findall(text):
        if link not in cells:
            yield f"No query returned the address {link}."
    known = known_in(f"{_TIME.sub(' ', cells)} {asked}") | {
        str(len(each["rows"])) for each in queries if is_whole(each)
    }
    known |= {f"{float(each):.{digits}f}" for each in re.findall(r"\d+\.\d+", cells) for digits in range(4)}
    dates = known_in(" ".join([told, *_TIME.findall(cells), *(query["sql"] for query in queries)]))
    figures = figures_in(_LIST_NUMBER.sub("", MARKS.sub("", text)))
    strange = [
        each.text for each in figures if not (_is_known(each, known) or (_is_date(each) and each.is_among(dates)))
    ]
    if strange:
        yield f"No query returned {', '.join(dict.fromkeys(strange))}."


def _is_known(figure: Figure, known: set[str]) -> bool:
    return figure.is_among(known) or figure.text in known


def _is_date(figure: Figure) -> bool:
    return bool(
        re.fullmatch(r"(19|20)\d\d", figure.text)
        or re.search(rf"(\d[-:./]|\b{_MONTH} )$", figure.before)
        or re.match(rf"[:/]\d|(st|nd|rd|th|\.)? (of )?({_MONTH}|days?|weeks?|months?|years?)\b", figure.after)
    )

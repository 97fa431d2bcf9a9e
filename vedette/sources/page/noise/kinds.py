"""The kinds of noise, and what people have decided about one page's."""

from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from typing import Any

from pydantic import TypeAdapter


class Noise(StrEnum):
    RELATIVE_TIME = "relative-times"
    CLOCK = "clocks"
    COUNTER = "counters"
    SIDE_LIST = "side-lists"  # other articles, a menu, a cookie banner
    MARKED = "marked"  # like a change that a person has marked


@dataclass(frozen=True)
class Shape:
    """A line of which some words may be any. A negative position counts from the end."""

    fixed: list[int]
    digest: str
    words: int | None  # if it is known, the others are numbers


@dataclass(frozen=True)
class Gap:
    """Whatever stands between two lines, which are given by their digests. An empty one is an end of the page."""

    after: str
    before: str
    most_lines: int


@dataclass(frozen=True)
class Lesson:
    """From one alert. It holds digests, and none of the page's text."""

    object_id: int
    version: int
    shapes: list[Shape] = field(default_factory=list)
    gaps: list[Gap] = field(default_factory=list)
    lists: list[str] = field(default_factory=list)  # their places


@dataclass(frozen=True)
class Choices:
    reported: list[Noise] = field(default_factory=list)  # turned back on
    lessons: list[Lesson] = field(default_factory=list)

    @staticmethod
    def stored_as(value: Any) -> "Choices":
        return _choices().validate_python(value) if value else Choices()


@cache
def _choices() -> TypeAdapter[Choices]:
    return TypeAdapter(Choices)

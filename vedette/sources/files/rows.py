"""What every file format is read into."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple


class FileRow(NamedTuple):
    place: str  # such as "row 7"
    # By field name. A value is None, text, a bool, a Decimal, or a list or dict of those.
    cells: dict[str, Any]
    tabular: bool = False
    separator: str = ""  # between the cells of a CSV file


@dataclass(frozen=True, slots=True)
class BadRow:
    place: str
    cause: str
    is_harmless: bool = False  # it cannot be one of the objects


@dataclass(slots=True)
class UnreadRow:
    place: str
    written: str  # all that its meaning depends on, apart from the settings
    content: Any
    read: Callable[[str, Any], FileRow | BadRow]  # takes the place and the content


def is_filled(cell: Any) -> bool:
    # Windows' `copy` ends joined files with Ctrl-Z.
    return cell.strip() not in ("", "\x1a") if isinstance(cell, str) else cell is not None

"""What every file format is read into."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import compress, groupby
from operator import attrgetter
from typing import Any, NamedTuple

from vedette.core.text import clean_text
from vedette.formats.cells import plain_number
from vedette.formats.diff import show_value


class Layout(NamedTuple):
    names: tuple[str, ...]  # of fields, and all different
    tabular: bool = False
    separator: str = ""  # between the cells of a CSV file


@dataclass(slots=True)
class FileRow:
    place: str  # such as "row 7"
    layout: Layout
    values: Iterable[Any]  # each is None, text, a bool, a number, or a list or dict of those

    @property
    def cells(self) -> dict[str, Any]:
        return dict(zip(self.layout.names, self.values, strict=True))


@dataclass(frozen=True, slots=True)
class Rows:
    """Rows of one layout, by column. To treat a column at once is several times quicker than to treat each cell."""

    places: Sequence[str]
    columns: dict[str, Sequence[Any]]
    tabular: bool = False
    separator: str = ""

    def only(self, wanted: Sequence[bool]) -> "Rows":
        columns: dict[str, Sequence[Any]] = {name: [*compress(cells, wanted)] for name, cells in self.columns.items()}
        return Rows([*compress(self.places, wanted)], columns, self.tabular, self.separator)


@dataclass(frozen=True, slots=True)
class BadRow:
    place: str
    cause: str
    is_harmless: bool = False  # it cannot be one of the objects


@dataclass(slots=True)
class UnreadRow:
    place: str
    written: bytes  # all that its meaning depends on, apart from the settings
    content: Any
    read: Callable[[str, Any], FileRow | BadRow]  # takes the place and the content


def is_filled(cell: Any) -> bool:
    # Windows' `copy` ends joined files with Ctrl-Z.
    return cell.strip() not in ("", "\x1a") if isinstance(cell, str) else cell is not None


def number_of(place: str) -> int:
    """Rows of several layouts are not seen in their order, while a message names the first that shows something."""
    return int(place.rpartition(" ")[2])


def by_column(rows: Iterable[FileRow]) -> Iterator[Rows]:
    by_layout: dict[Layout, list[FileRow]] = defaultdict(list)
    for layout, run in groupby(rows, attrgetter("layout")):
        by_layout[layout] += run
    for layout, alike in by_layout.items():
        columns = zip(layout.names, zip(*[row.values for row in alike], strict=True), strict=True)
        yield Rows([row.place for row in alike], dict(columns), layout.tabular, layout.separator)


def cell_text(cell: Any) -> str:
    if isinstance(cell, str):
        return clean_text(cell)
    if isinstance(cell, Decimal):
        return str(plain_number(cell))
    if isinstance(cell, bool | list | dict):
        return show_value(as_written(cell))
    return "" if cell is None else str(cell)


def as_written(cell: Any) -> Any:
    if isinstance(cell, str):
        return clean_text(cell)
    if isinstance(cell, list):
        return [as_written(each) for each in cell]
    if isinstance(cell, dict):
        return {clean_text(name): as_written(each) for name, each in cell.items()}
    return cell if cell is None or isinstance(cell, bool) else str(cell)

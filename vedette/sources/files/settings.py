"""The settings of a `files` source."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import ByteSize, Field

from vedette.config.values import Column, Distinct, Encoding, OneOrMore, Section
from vedette.core.secrets import Secrets
from vedette.formats.cells import Conventions
from vedette.sources.settings import SourceConfig, Target

Columns = Annotated[list[Column], OneOrMore, Distinct]


def is_id(column: str) -> bool:
    return column == "id" or column.endswith("_id")


class ColumnNames(Section):
    title: Column | None = None
    """The column of an item's title. Default: `title`."""
    body: Columns | None = None
    """The columns of its body. Default: `body`."""
    url: Column | None = None
    """The column of its address. Default: `url`."""


class FilesConfig(SourceConfig):
    icon = "file"

    type: Literal["files"]
    path: Annotated[str, Field(min_length=1)]
    """A file, a folder or a glob. `**` reaches into subfolders."""
    key: Annotated[Columns, Field(min_length=1)] = Field(default_factory=lambda: ["id"])
    """The columns that identify a row. The values of several are joined with `|`. Default: `id`."""
    columns: ColumnNames = Field(default_factory=ColumnNames)
    """The columns that fill `title`, `body` and `url`."""
    ignore: Columns = Field(default_factory=list)
    """Columns whose changes do not count. Rules can read them; the judge and the diff leave them out."""
    text: Columns = Field(default_factory=list)
    """Columns that are never read as numbers, dates or truth values."""
    encoding: Encoding = "utf-8-sig"
    """Such as `cp1252`, `cp932` or `utf-16`. It is never guessed. Default: UTF-8."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark, for numbers such as `1,200`. Default: what the other cells of each column show."""
    dates: Literal["day_first", "month_first"] | None = None
    """The order of dates such as `03/04/2026`. Default: what the other cells of each column show."""
    sheet: str | None = None
    """The sheet of a workbook. Default: the one with the key column."""
    records: str | None = None
    """The list in a JSON document, such as `data.tickets`. Default: the one with the key."""
    max_size: ByteSize = ByteSize(2_000_000_000)
    """Of one file."""

    def is_text(self, column: str) -> bool:
        return column in self.key or column in self.text or is_id(column)

    def conventions(self, shown: Mapping[str, str | None]) -> Conventions:
        """Of a column whose own cells show these."""
        dates, dotted_dates = (self.dates or shown.get(each) for each in ("dates", "dotted_dates"))
        return Conventions(self.decimal or shown.get("decimal"), dates, dotted_dates)

    def targets(self, secrets: Secrets) -> list[Target]:
        return [Target("", self.path)]

"""`renamed_from`: carries stored data to its new name, or shows it under that name before it is carried."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from vedette.config.load import ConfigFile
from vedette.core.errors import UsageError
from vedette.db.database import SCHEMA
from vedette.db.tables import metadata, spending, tallies
from vedette.db.tallies import CALLS, CHANGES, OBJECTS, RUNS, SCREENED, SENDS

_NAMES = {
    "sources": "source",
    "workflows": "workflow",
    "watches": "watch",
    "boards": "board",
    "briefings": "briefing",
    "destinations": "destination",
}
# In any table, a column that is called so holds the name of an entry of that section.
_NAME_COLUMNS = {
    section: [table.c[name] for table in metadata.sorted_tables if name in table.c] for section, name in _NAMES.items()
}
_TALLIES = {"sources": [OBJECTS], "watches": [CHANGES, SCREENED, CALLS], "destinations": [SENDS], "workflows": [RUNS]}


@dataclass(frozen=True)
class _Rename:
    section: str
    old: str
    new: str

    def refusal(self, file: ConfigFile) -> UsageError:
        key = f"{self.section}.{self.new}.renamed_from"
        return UsageError(
            f"{file.parts.home_of(key)}: {key}: `{self.new}` has data of its own, which "
            f"overlaps that of `{self.old}`. Choose a name that was never used."
        )


def carry_renamed(connection: sa.Connection, file: ConfigFile) -> None:
    for rename in _renames(file):
        if rename.section == "watches":
            _merge_spending(connection, rename)
        try:
            for column in _NAME_COLUMNS[rename.section]:
                connection.execute(sa.update(column.table).where(column == rename.old).values({column: rename.new}))
        except sa.exc.IntegrityError:
            raise rename.refusal(file) from None


def renaming_views(connection: sa.Connection, file: ConfigFile) -> list[str]:
    """SQL for temporary views, each of which hides a table and shows its rows as `carry_renamed` would leave them."""
    cases: dict[sa.Column[Any], list[tuple[sa.ColumnElement[bool], str]]] = defaultdict(list)
    for rename in _renames(file):
        for column in _NAME_COLUMNS[rename.section]:
            if not connection.scalar(sa.select(sa.exists().where(column == rename.old))):
                continue
            if column.table is not spending and _overlaps(connection, column, rename):
                raise rename.refusal(file)
            cases[column].append((sa.column(column.name) == rename.old, rename.new))
        if subjects := [tally.subject for tally in _TALLIES.get(rename.section, [])]:
            is_counted = sa.column("subject").in_(subjects) & (sa.column("name") == rename.old)
            cases[tallies.c.name].append((is_counted, rename.new))

    def shown(column: sa.Column[Any]) -> sa.ColumnElement[Any]:
        plain = sa.column(column.name, column.type)
        return sa.case(*cases[column], else_=plain).label(column.name) if column in cases else plain

    def view(table: sa.Table) -> str:
        stored = sa.table(table.name, schema="main" if connection.dialect.name == "sqlite" else SCHEMA)
        query = sa.select(*map(shown, table.c)).select_from(stored)
        sql = query.compile(connection, compile_kwargs={"literal_binds": True})
        return f"CREATE TEMPORARY VIEW {table.name} AS {sql}"

    return [view(table) for table in {column.table for column in cases}]


def _renames(file: ConfigFile) -> Iterator[_Rename]:
    for section, entries in file.config.named_sections().items():
        yield from (_Rename(section, each.renamed_from, name) for name, each in entries.items() if each.renamed_from)


def _merge_spending(connection: sa.Connection, rename: _Rename) -> None:
    """`check` may have paid for a call under the new name already."""
    days = sa.select(spending.c.day).where(spending.c.watch == rename.old)
    taking = spending.delete().where(spending.c.watch == rename.new, spending.c.day.in_(days)).returning(spending)
    for row in connection.execute(taking).all():
        adding = spending.update().filter_by(watch=rename.old, day=row.day)
        connection.execute(adding.values(calls=spending.c.calls + row.calls, usd=spending.c.usd + row.usd))


def _overlaps(connection: sa.Connection, column: sa.Column[Any], rename: _Rename) -> bool:
    """Whether the rename would break a unique key."""
    old, new = column.table.alias(), column.table.alias()
    named = (old.c[column.name] == rename.old, new.c[column.name] == rename.new)
    for key in column.table.constraints:
        if isinstance(key, sa.UniqueConstraint | sa.PrimaryKeyConstraint) and column.name in key.columns:
            alike = [old.c[each.name] == new.c[each.name] for each in key.columns if each is not column]
            if connection.scalar(sa.select(sa.exists().where(*named, *alike))):
                return True
    return False

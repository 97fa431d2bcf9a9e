"""A database whose reads can find only some rows.

Each statement is given a common table expression for every table that it names, which hides that table. So no query
has to remember a filter, and a table that nobody has thought about is empty.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from vedette.db.database import SCHEMA, Database
from vedette.db.tables import metadata

_WORD = re.compile(r"\w+")
_START = re.compile(r"\s*(?:(?P<with>WITH(?:\s+RECURSIVE)?)\s|SELECT\s)", re.IGNORECASE)
_VERSIONS_COMPARED = re.compile(r"\b(\w+)\.version (=|BETWEEN) (\w+)\.version\b(?: - \S+ AND \3\.version\b)?")


@dataclass(frozen=True)
class Shadow:
    """What is shown of a table. All of it is SQL about the row `t`, in which `stored.NAME` is a real table."""

    where: str
    shown_as: Mapping[str, str] = field(default_factory=dict)  # by column
    only: str | None = None  # if set, the other columns that are shown. The rest are null, and so is a new one

    def query(self, table: sa.Table) -> str:
        def shown(name: str) -> str:
            if name in self.shown_as:
                return self.shown_as[name]
            is_shown = self.only is None or name in self.only.split()
            return f't."{name}"' if is_shown else f'CASE WHEN 1 = 0 THEN t."{name}" END'  # a null of its type

        columns = ", ".join(f'{shown(column.name)} AS "{column.name}"' for column in table.c)
        columns += ", t.version AS stored_version" * ("version" in table.c)
        return f"SELECT {columns} FROM stored.{table.name} t WHERE {self.where}"


EVERYTHING, NOTHING = Shadow("1 = 1"), Shadow("1 = 0")


def quoted(name: str) -> str:
    """The statement's own parameters may go by position, so names are written out. None has these characters."""
    if re.search(r"['%\\]", name):
        raise ValueError(f"`{name}` cannot be a name.")
    return f"'{name}'"


def listed(names: Iterable[str]) -> str:
    return f"({', '.join(map(quoted, names)) or 'NULL'})"


def _with_stored_versions(statement: str) -> str:
    """A member's number for a version is worked out, so no index has it. Two of one object compare as the stored do."""
    aliases = {alias: name for name, alias in re.findall(r"(?:FROM|JOIN|,) (\w+) AS (\w+)", statement)}

    def stored(found: re.Match[str]) -> str:
        are_tables = all(aliases.get(name, name) in metadata.tables for name in (found[1], found[3]))
        return found[0].replace(".version", ".stored_version") if are_tables else found[0]

    return _VERSIONS_COMPARED.sub(stored, statement)


class ShadowedDatabase(Database):
    """It borrows the connections of the whole database."""

    def __init__(self, whole: Database, shadows: Callable[[], Mapping[str, Shadow]]) -> None:
        self.url, self.is_sqlite, self._whole = whole.url, whole.is_sqlite, whole
        self._shadows = shadows
        self._expressions: dict[str, str] = {}

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        with self._whole.read() as connection:
            sa.event.listen(connection, "before_cursor_execute", self._shadowed, retval=True, named=True)
            yield connection

    def write(self) -> AbstractContextManager[sa.Connection]:  # type: ignore[override]
        raise RuntimeError("A user's view cannot write. Find the rows through it, and change them in its `whole`.")

    def close(self) -> None:
        pass

    def _shadowed(self, statement: str, parameters: Any, **_: object) -> tuple[str, Any]:
        if not (start := _START.match(statement)):
            raise RuntimeError(f"A user's view runs only queries, and not `{statement[:40]}`.")
        named = sorted(metadata.tables.keys() & _WORD.findall(statement.lower()))
        if not (expressions := ", ".join(map(self._expression, named))):
            return statement, parameters
        statement = _with_stored_versions(statement)
        if start["with"]:
            return f"{start['with']} {expressions}, {statement[start.end() :]}", parameters
        return f"WITH {expressions} {statement}", parameters

    def _expression(self, name: str) -> str:
        if name not in self._expressions:
            query = self._shadows().get(name, NOTHING).query(metadata.tables[name])
            query = re.sub(r"(?<=FROM )stored\.", "main." if self.is_sqlite else f"{SCHEMA}.", query)
            self._expressions[name] = f"{name} AS NOT MATERIALIZED ({query})"  # so that it is planned as a view is
        return self._expressions[name]

"""A private DuckDB, in which a query can write nothing, and reaches no other file and no network."""

import logging
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import duckdb

from vedette.analytics.columns import Column
from vedette.analytics.marts import scratch_folder
from vedette.analytics.remedies import remedies
from vedette.analytics.table_names import SCHEMAS, Table, words_of
from vedette.analytics.tables import Loaded, load_table
from vedette.core.errors import UsageError, VedetteError
from vedette.db.leases import Condition
from vedette.db.project import Project

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger(__name__)
_SETTINGS: Any = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}
_ONLY_READS = "Give one SELECT, or SHOW TABLES, or DESCRIBE and a name. The tables are read-only."


@dataclass
class Warehouse:
    project: Project
    connection: duckdb.DuckDBPyConnection
    scratch: Path
    tables: dict[Table, Loaded] = field(default_factory=dict)
    _is_locked: bool = False

    def load(self, table: Table, *, only: Condition | None = None, words: Collection[str] = ()) -> Loaded:
        """Before the first query. `load_table` explains the options."""
        try:
            self.tables[table] = load_table(self.connection, self.project, table, self.scratch, only=only, words=words)
        except (duckdb.Error, OSError) as error:
            raise VedetteError(f"{table} could not be made: {error}. Check the free disk space.") from error
        return self.tables[table]

    @contextmanager
    def select(self, query: str) -> Iterator[duckdb.DuckDBPyConnection]:
        """A cursor on the result. A fault in the query is a UsageError, with its remedy."""
        query = one_select(query)
        if not self._is_locked:
            self.connection.execute("SET enable_external_access = false; SET lock_configuration = true")
            self._is_locked = True
        try:
            yield self.connection.execute(query)
        except duckdb.PermissionException:
            raise UsageError("A query reads the marts alone: no other file, no address and no extension.") from None
        except duckdb.Error as error:
            raise self.with_remedies(str(error), query) from None

    def with_remedies(self, error: str, query: str) -> UsageError:
        return UsageError("\n".join([error.strip(), *remedies(error, query, self.project.config, self.tables)]))

    def notes(self, query: str) -> Iterator[str]:
        """About the columns in the query that do not compare as their numbers would."""
        words = set(words_of(query.lower()))
        for table, loaded in self.tables.items():
            for name in (column.name for column in loaded.columns if column.is_mixed and column.name in words):
                yield f"`{name}` in {table} has numbers and text, so it is text. Use try_cast({name} as double)."


@contextmanager
def open_warehouse(project: Project, tables: Iterable[Table] = ()) -> Iterator[Warehouse]:
    """It has these tables alone, as the project's database has them now."""
    with (
        TemporaryDirectory(dir=scratch_folder(project)) as scratch,
        duckdb.connect(config=_SETTINGS | {"temp_directory": str(Path(scratch, "spill"))}) as connection,
    ):
        connection.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
        connection.execute("; ".join(f"CREATE SCHEMA {schema}" for schema in SCHEMAS))
        warehouse = Warehouse(project, connection, Path(scratch))
        for table in tables:
            warehouse.load(table)
        yield warehouse


def read_frame(project: Project, table: Table, only: Condition | None = None) -> tuple["pd.DataFrame", list[Column]]:
    """The rows that `only` chooses, as in `load_table`, with the whole table's columns."""
    with open_warehouse(project) as warehouse:
        columns = warehouse.load(table, only=only).columns
        return warehouse.connection.execute(f"FROM {table}").df(), columns


def one_select(query: str) -> str:
    try:
        kinds = [statement.type.name for statement in duckdb.extract_statements(query)]
    except duckdb.Error as error:
        raise UsageError(str(error)) from None
    if kinds == ["MULTI"]:  # it holds a PIVOT. In brackets, it can be nothing but a query
        return f"FROM (\n{query.strip().rstrip(';')}\n)"
    if kinds != ["SELECT"]:
        raise UsageError(_ONLY_READS)
    return query

"""Runs one SELECT on the marts. It can write nothing, and reaches no other file and no network."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from vedette.analytics.marts import last_build, marts_path, refresh_for, scratch_folder
from vedette.core.clock import stamp
from vedette.core.errors import UsageError
from vedette.db.project import Project

log = logging.getLogger(__name__)
_SETTINGS: Any = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}
_ONLY_READS = "Give one SELECT, or SHOW TABLES, or DESCRIBE and a name. The marts are read-only."


@contextmanager
def select(project: Project, query: str, *, refresh: bool) -> Iterator[duckdb.DuckDBPyConnection]:
    """A cursor on the result."""
    try:
        query = _one_select(query)
        with (
            TemporaryDirectory(dir=scratch_folder(project)) as spill,
            duckdb.connect(config=_SETTINGS | {"temp_directory": spill}) as warehouse,
        ):
            if project.is_draft and refresh:  # the shared marts are those of the config in force
                project = replace(project, marts_folder=Path(spill))
            _prepare(project, query, refresh)
            # Attached, since a process that has the file open already would be given that older copy.
            warehouse.execute(f"ATTACH {duckdb.ConstantExpression(str(marts_path(project)))} AS marts (READ_ONLY)")
            warehouse.execute("USE marts; SET TimeZone = 'UTC'; SET enable_progress_bar = false")
            warehouse.execute("SET enable_external_access = false; SET lock_configuration = true")
            yield warehouse.execute(query)
    except duckdb.PermissionException:
        raise UsageError("A query reads the marts alone: no other file, no address and no extension.") from None
    except duckdb.CatalogException as error:
        raise UsageError(f'{error}\n`vedette sql "show tables"` lists the marts.') from None
    except duckdb.Error as error:
        raise UsageError(str(error)) from None


def _one_select(query: str) -> str:
    kinds = [statement.type.name for statement in duckdb.extract_statements(query)]
    if kinds == ["MULTI"]:  # it holds a PIVOT. In brackets, it can be nothing but a query
        return f"FROM (\n{query.strip().rstrip(';')}\n)"
    if kinds != ["SELECT"]:
        raise UsageError(_ONLY_READS)
    return query


def _prepare(project: Project, query: str, refresh: bool) -> None:
    if refresh:
        refresh_for(project, query)
    built = last_build(project)
    if built is None:
        raise UsageError("There are no marts yet. Run the query with the refresh on, which builds them.")
    if not refresh:
        log.info("The marts are from %s.", stamp(built.at))
    for error in built.errors:
        log.warning("%s", error)

"""Runs one SELECT on the marts and the typed tables. Only what it reads is made, or brought up to date."""

import json
import logging
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import duckdb

from vedette.analytics.marts import last_build, marts_path, refresh_for
from vedette.analytics.remedies import misspelt_keys
from vedette.analytics.table_names import SCHEMAS, tables_named, tables_of, words_of
from vedette.analytics.warehouse import Warehouse, one_select, open_warehouse
from vedette.core.clock import stamp
from vedette.core.errors import UsageError
from vedette.db.project import Project

log = logging.getLogger(__name__)
_SHOW_TABLES = re.compile(r"\s*show\s+tables\s*;?\s*", re.IGNORECASE)


@contextmanager
def select(project: Project, query: str, *, refresh: bool) -> Iterator[duckdb.DuckDBPyConnection]:
    """A cursor on the result."""
    one_select(query)
    with open_warehouse(project) as warehouse:
        for table in tables_named(query, project.config):
            warehouse.load(table, words=words_of(query))
        if _reads_marts(warehouse, query):
            _attach_marts(warehouse, query, refresh)
        if _SHOW_TABLES.fullmatch(query):
            typed = duckdb.ConstantExpression(" ".join(map(str, tables_of(project.config))))
            query = f"FROM (SHOW TABLES) UNION ALL FROM unnest(string_split({typed}, ' ')) AS t(name) WHERE name != ''"
        for note in (*warehouse.notes(query), *misspelt_keys(query)):
            log.warning("%s", note)
        with warehouse.select(query) as result:
            yield result


def _reads_marts(warehouse: Warehouse, query: str) -> bool:
    """No if every table in the query is a typed one, or that of a WITH."""
    parsing = f"SELECT json_serialize_sql({duckdb.ConstantExpression(query)})"
    schemas = set(_schemas(json.loads(warehouse.connection.execute(parsing).fetchall()[0][0]), frozenset()))
    return not schemas or not schemas <= set(SCHEMAS)


def _schemas(node: Any, own: frozenset[str]) -> Iterator[str]:
    if isinstance(node, list):
        for each in node:
            yield from _schemas(each, own)
    elif isinstance(node, dict):
        if node.get("type") == "BASE_TABLE" and (node["schema_name"] or node["table_name"].lower() not in own):
            yield node["schema_name"].lower()
        for each in node.get("cte_map", {}).get("map", ()):
            yield from _schemas(each["value"], own)
            own |= {each["key"].lower()}
        yield from _schemas([each for name, each in node.items() if name != "cte_map"], own)


def _attach_marts(warehouse: Warehouse, query: str, refresh: bool) -> None:
    project = warehouse.project
    if project.is_draft and refresh:  # the shared marts are those of the config in force
        project = replace(project, marts_folder=warehouse.scratch)
    if refresh:
        refresh_for(project, query)
    built = last_build(project)
    if built is None:
        raise UsageError("There are no marts yet. Run the query with the refresh on, which builds them.")
    if not refresh:
        log.info("The marts are from %s.", stamp(built.at))
    for error in built.errors:
        log.warning("%s", error)
    # The marts have the typed tables that the user's models read, as they were then. Those in memory go first.
    path = ",".join(["marts.main", *(f"memory.{schema}" for schema in SCHEMAS)])
    try:
        # Attached, since a process that has the file open already would be given that older copy.
        warehouse.connection.execute(
            f"ATTACH {duckdb.ConstantExpression(str(marts_path(project)))} AS marts (READ_ONLY)"
        )
    except duckdb.Error as error:
        raise UsageError(str(error)) from None
    warehouse.connection.execute(f"SET search_path = '{path}'")

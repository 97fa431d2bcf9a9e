"""What a model's query may name. The warehouse has no files and no network, but it would tell of its settings."""

import json
from collections.abc import Iterator
from typing import Any

import duckdb

from vedette.analytics.table_names import SCHEMAS
from vedette.core.errors import UsageError

_TABLE_FUNCTIONS = {"unnest", "range", "generate_series", "json_each", "json_tree"}
_TELLING_FUNCTIONS = {"current_setting", "getenv", "getvariable", "json_serialize_plan"}


def require_allowed(connection: duckdb.DuckDBPyConnection, query: str) -> None:
    parsed = json.loads(
        connection.execute(f"SELECT json_serialize_sql({duckdb.ConstantExpression(query)})").fetchall()[0][0]
    )
    if parsed["error"]:
        raise UsageError("Write one plain SELECT, without PIVOT.")
    if name := next(_forbidden(parsed, frozenset()), None):
        raise UsageError(f"A query cannot use `{name}`. Use the tables that are listed, with their schemas.")


def _forbidden(node: Any, own: frozenset[str]) -> Iterator[str]:
    """`own` are the names that a WITH has given so far."""
    if isinstance(node, list):
        for each in node:
            yield from _forbidden(each, own)
    if not isinstance(node, dict):
        return
    kind = node.get("type")
    if kind == "BASE_TABLE":
        schema, name = node["schema_name"].lower(), node["table_name"].lower()
        if not (schema in SCHEMAS if schema else name in own):
            yield name
    elif (
        kind == "TABLE_FUNCTION" and (name := node["function"].get("function_name", "").lower()) not in _TABLE_FUNCTIONS
    ):
        yield name or "that function"
    elif kind == "SHOW_REF" and not node.get("query"):
        yield "SHOW"
    elif (name := str(node.get("function_name")).lower()) in _TELLING_FUNCTIONS:
        yield name
    for each in node.get("cte_map", {}).get("map", ()):
        yield from _forbidden(each["value"], own)
        own |= {each["key"].lower()}
    yield from _forbidden([each for key, each in node.items() if key != "cte_map"], own)

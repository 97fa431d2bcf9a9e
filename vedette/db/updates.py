"""Updates many rows, each with values of its own, at the driver's speed and in one round trip."""

import functools
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import sqlalchemy as sa


def update_many(connection: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]]) -> None:
    """Each row has its `id` and its new values. Those that set the same columns share a statement."""
    alike: dict[tuple[str, ...], list[Mapping[str, Any]]] = defaultdict(list)
    for row in rows:
        alike[tuple(row)].append(row)
    for keys, group in alike.items():
        statement, converters = _prepared(connection.dialect, table, keys)
        columns = [
            [convert(row[name]) for row in group] if convert else [row[name] for row in group]
            for name, convert in converters.items()
        ]
        is_sqlite = connection.dialect.name == "sqlite"
        connection.exec_driver_sql(
            statement, list(zip(*columns, strict=True)) if is_sqlite else (*columns, columns[-1])
        )


@functools.lru_cache(100)
def _prepared(
    dialect: sa.Dialect, table: sa.Table, keys: tuple[str, ...]
) -> tuple[str, dict[str, Callable[[Any], Any] | None]]:
    names = [name for name in keys if name != "id"]
    kinds = {name: table.c[name].type for name in (*names, "id")}
    converters = {name: kind.dialect_impl(dialect).bind_processor(dialect) for name, kind in kinds.items()}
    updating = f"UPDATE {table.name} SET revision = coalesce(revision, 0) + 1"
    if dialect.name == "sqlite":
        return f"{updating}, {', '.join(f'{name} = ?' for name in names)} WHERE id = ?", {**converters}
    setting = ", ".join(f"{name} = new.{name}" for name in names)
    arrays = ", ".join(f"%s::{kind.compile(dialect)}[]" for kind in kinds.values())
    which = f"{table.name}.id = new.id AND {table.name}.id = ANY(%s)"  # or a planner may read the whole table
    return f"{updating}, {setting} FROM unnest({arrays}) AS new ({', '.join(kinds)}) WHERE {which}", {**converters}

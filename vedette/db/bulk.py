"""Inserts many rows at the driver's own speed. SQLAlchemy would spend longer on each row than the database does."""

import io
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice, repeat
from typing import Any

import sqlalchemy as sa

from vedette.db.tables.columns import Hex

_FEWEST = 20  # below this, it is not worth it
_ROWS_IN_A_STATEMENT = 250
_SPECIAL_IN_COPY = re.compile(r"[\\\t\n\r]")
_ESCAPES = {"\\": r"\\", "\t": r"\t", "\n": r"\n", "\r": r"\r"}


def insert_many(connection: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]], **shared: Any) -> None:
    """The rows have the same keys. `shared` has the values that are the same in all."""
    if rows:
        insert_columns(connection, table, {name: [row[name] for row in rows] for name in rows[0]}, **shared)


def insert_columns(connection: sa.Connection, table: sa.Table, columns: Mapping[str, list[Any]], **shared: Any) -> None:
    count = len(next(iter(columns.values())))
    if count < _FEWEST:
        if count:
            connection.execute(table.insert(), _as_rows(columns, shared))
        return
    defaults = {each.name: each.default.arg for each in table.c if isinstance(each.default, sa.ColumnDefault)}
    shared = {name: value for name, value in (defaults | shared).items() if name not in columns}
    for name, values in list(columns.items())[1:]:  # to bind a value takes longer than to compare it
        if values.count(values[0]) == count:
            shared[name] = values[0]
    own = {name: values for name, values in columns.items() if name not in shared}
    target = f"{table.name} ({', '.join([*shared, *own])})"
    convert = _as_bound if connection.dialect.name == "sqlite" else _as_copied
    same = [value for name in shared for value in convert(connection, table.c[name], [shared[name]])]
    others = [convert(connection, table.c[name], values) for name, values in own.items()]
    if connection.dialect.name == "sqlite":
        marks, each_row = f"({', '.join('?' * len(own))})", zip(*others, strict=True)
        while some := tuple(chain.from_iterable(islice(each_row, _ROWS_IN_A_STATEMENT))):
            listed = ", ".join([marks] * (len(some) // len(own)))
            inserting = f"INSERT INTO {target} SELECT {'?, ' * len(same)}* FROM (VALUES {listed})"
            connection.exec_driver_sql(inserting, (*same, *some))
    else:
        lines = map("\t".join, zip(*(repeat(value, count) for value in same), *others, strict=True))
        _copy(connection, f"COPY {target} FROM STDIN (ENCODING 'UTF8')", "\n".join([*lines, ""]).encode())


def insert_for_ids(
    connection: sa.Connection, table: sa.Table, columns: Mapping[str, list[Any]], **shared: Any
) -> Sequence[int]:
    """The same, and it gives the new rows' ids in their order."""
    count = len(next(iter(columns.values())))
    if count < _FEWEST:
        inserting = table.insert().returning(table.c.id, sort_by_parameter_order=True)
        return connection.scalars(inserting, _as_rows(columns, shared)).all() if count else []
    ids = _new_ids(connection, table, count)
    insert_columns(connection, table, {"id": ids, **columns}, **shared)
    return ids


def _as_rows(columns: Mapping[str, list[Any]], shared: dict[str, Any]) -> list[dict[str, Any]]:
    return [dict(zip(columns, row, strict=True)) | shared for row in zip(*columns.values(), strict=True)]


def _new_ids(connection: sa.Connection, table: sa.Table, count: int) -> list[int]:
    if connection.dialect.name == "sqlite":
        first: int = connection.exec_driver_sql(f"SELECT coalesce(max(id), 0) + 1 FROM {table.name}").scalar_one()
        return list(range(first, first + count))
    sequence = f"(SELECT CAST(pg_get_serial_sequence('{table.name}', 'id') AS regclass))"
    drawing = f"SELECT array_agg(nextval({sequence})) FROM generate_series(1, {count})"
    return sorted(connection.exec_driver_sql(drawing).scalar_one())


def _as_bound(connection: sa.Connection, column: sa.Column[Any], values: list[Any]) -> Iterable[Any]:
    if isinstance(column.type, Hex) and None not in values:
        return map(bytearray.fromhex, values)  # which the driver binds without looking for an adapter
    convert = column.type.dialect_impl(connection.dialect).bind_processor(connection.dialect)
    return map(convert, values) if convert else values


def _as_copied(connection: sa.Connection, column: sa.Column[Any], values: list[Any]) -> Iterable[str]:
    if isinstance(column.type, Hex):
        return [r"\N" if value is None else rf"\\x{value}" for value in values]
    bound = list(_as_bound(connection, column, values))
    if isinstance(getattr(column.type, "impl", column.type), sa.LargeBinary):
        return [r"\N" if value is None else rf"\\x{value.adapted.hex()}" for value in bound]
    texts = list(map(str, bound))
    if _SPECIAL_IN_COPY.search("".join(texts)):
        texts = [_SPECIAL_IN_COPY.sub(lambda found: _ESCAPES[found[0]], text) for text in texts]
    return (
        [r"\N" if value is None else text for value, text in zip(bound, texts, strict=True)] if None in bound else texts
    )


def _copy(connection: sa.Connection, statement: str, lines: bytes) -> None:
    driver = connection.dialect.loaded_dbapi
    try:
        connection.connection.cursor().copy_expert(statement, io.BytesIO(lines), size=1 << 20)
    except driver.Error as error:
        raise sa.exc.DBAPIError.instance(statement, None, error, driver.Error, dialect=connection.dialect) from error

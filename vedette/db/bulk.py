"""Inserts many rows at the driver's own speed. SQLAlchemy would spend longer on each row than the database does."""

import io
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice, repeat
from operator import itemgetter
from typing import Any

import orjson
import sqlalchemy as sa

_FEWEST = 20  # below this, it is not worth it
_ROWS_IN_A_STATEMENT = 250


def insert_many(connection: sa.Connection, table: sa.Table, rows: Sequence[Mapping[str, Any]], **shared: Any) -> None:
    """The rows have the same keys. `shared` has the values that are the same in all."""
    if len(rows) < _FEWEST:
        if rows:
            connection.execute(table.insert(), [{**row, **shared} for row in rows])
        return
    defaults = {each.name: each.default.arg for each in table.c if isinstance(each.default, sa.ColumnDefault)}
    columns: dict[str, Iterable[Any]] = {}
    for name, value in (defaults | shared).items():
        [stored] = _as_stored(connection, table.c[name], [value])
        columns[name] = repeat(stored, len(rows))
    for name in rows[0]:
        given = list(map(itemgetter(name), rows))
        if name in columns or table.c[name].server_default or given != [None] * len(rows):  # NULLs are slow to bind
            columns[name] = _as_stored(connection, table.c[name], given)
    target, values = f"{table.name} ({', '.join(columns)})", zip(*columns.values(), strict=True)
    if connection.dialect.name == "sqlite":
        marks = f"({', '.join('?' * len(columns))})"
        while some := tuple(chain.from_iterable(islice(values, _ROWS_IN_A_STATEMENT))):
            inserting = f"INSERT INTO {target} VALUES {', '.join([marks] * (len(some) // len(columns)))}"
            connection.exec_driver_sql(inserting, some)
    else:
        lines = "".join("\t".join(map(_as_copied, row)) + "\n" for row in values)
        _copy(connection, f"COPY {target} FROM STDIN (ENCODING 'UTF8')", lines.encode())


def _as_stored(connection: sa.Connection, column: sa.Column[Any], values: list[Any]) -> Iterable[Any]:
    if isinstance(column.type, sa.JSON) and None not in values:
        return map(bytes.decode, map(orjson.dumps, values))
    convert = column.type.dialect_impl(connection.dialect).bind_processor(connection.dialect)
    return map(convert, values) if convert else values


def _as_copied(value: Any) -> str:
    if value is None:
        return r"\N"
    return str(value).replace("\\", r"\\").replace("\t", r"\t").replace("\n", r"\n").replace("\r", r"\r")


def _copy(connection: sa.Connection, statement: str, lines: bytes) -> None:
    driver = connection.dialect.loaded_dbapi
    try:
        connection.connection.cursor().copy_expert(statement, io.BytesIO(lines), size=1 << 20)
    except driver.Error as error:
        raise sa.exc.DBAPIError.instance(statement, None, error, driver.Error, dialect=connection.dialect) from error

"""Runs the query once, read-only and within its time, and gives its rows in batches.

One statement sees one moment, so no write can move a row from a later batch into an earlier one.
"""

import math
import re
import sqlite3
from collections.abc import Generator, Sequence
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path
from time import monotonic
from typing import Any

import psycopg2  # type: ignore[import-untyped]
from psycopg2 import errorcodes, extensions

from vedette.core.text import one_line
from vedette.sources.base import SourceDenied, SourceError
from vedette.sources.sql.records import Since
from vedette.sources.sql.settings import SqlConfig
from vedette.sources.waits import waiting_for_host

Batch = tuple[list[str], Sequence[Sequence[Any]]]  # the headings, and some rows. The last has none
_LONGEST_WAIT = 2**31 - 1  # milliseconds, in both databases
_REFUSED_LOGIN = re.compile("authentication|password|role |pg_hba|permission denied")
_CHECK_QUERY = "Check `query:`, which must be one SELECT that changes nothing."


def read_sqlite(path: Path, config: SqlConfig, since: Since | None, size: int) -> Generator[Batch, None, None]:
    if not path.is_file():
        raise SourceError(f"There is no file `{config.place}`. Paths start at the config's folder; check `url:`.")
    deadline = monotonic() + config.timeout.total_seconds()
    statement = _select(config)
    if since and isinstance(since.value, datetime):
        # As text, 2026-03-04T02:30 and 2026-03-04 11:30+09:00 would not compare as the times they are.
        statement += _from_on(f"julianday({_column(since)})", f"julianday('{since.value.isoformat()}')")
    elif since:
        statement += _from_on(_column(since), str(since.value))
    try:
        address, wait = f"{path.resolve().as_uri()}?mode=ro", _milliseconds_left(deadline, config) / 1000
        with closing(sqlite3.connect(address, uri=True, timeout=wait)) as connection:
            connection.text_factory = partial(str, encoding="utf-8", errors="replace")
            connection.set_progress_handler(lambda: monotonic() > deadline, 10_000)
            with closing(connection.execute(statement)) as cursor:
                while True:
                    rows = cursor.fetchmany(size)
                    yield [column[0] for column in cursor.description], rows
                    if not rows:
                        return
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
        if code == sqlite3.SQLITE_INTERRUPT:
            raise _too_slow(config) from None
        remedy = _CHECK_QUERY if code == sqlite3.SQLITE_ERROR else "Check `url:`, and who else is using the file."
        raise SourceError(f"SQLite answered: {_cause(error)}. {remedy}") from None


def read_postgresql(config: SqlConfig, since: Since | None, size: int) -> Generator[Batch, None, None]:
    deadline = monotonic() + config.timeout.total_seconds()
    # A quoted value takes the type of its column, so the column's index is used.
    statement = _select(config) + (_from_on(_column(since), f"'{since.value}'") if since else "")
    try:
        with closing(_connect(config, deadline)) as connection:
            settings, cursor = connection.cursor(), connection.cursor("vedette")  # the named one stays on the server
            limit = "SET LOCAL statement_timeout = %s"  # it counts each batch afresh
            settings.execute(f"SET LOCAL cursor_tuple_fraction = 1; {limit}", [_milliseconds_left(deadline, config)])
            cursor.execute(statement)
            while True:
                settings.execute(limit, [_milliseconds_left(deadline, config)])
                rows = cursor.fetchmany(size)
                yield [column.name for column in cursor.description or ()], rows
                if not rows:
                    return
    except psycopg2.Error as error:
        answer = f"PostgreSQL answered: {_cause(error)}."
        if error.pgcode == errorcodes.QUERY_CANCELED:
            raise _too_slow(config) from None
        if error.pgcode == errorcodes.INSUFFICIENT_PRIVILEGE:
            raise SourceDenied(f"{answer} Grant SELECT to the credentials in `url:`.") from None
        is_passing = isinstance(error, psycopg2.OperationalError | psycopg2.InterfaceError) or not error.pgcode
        raise SourceError(f"{answer} {'It will be tried again.' if is_passing else _CHECK_QUERY}") from None


@waiting_for_host()
def _connect(config: SqlConfig, deadline: float) -> extensions.connection:
    left = _milliseconds_left(deadline, config)
    try:
        # The last two notice a server that has vanished, which could not report its own timeout.
        connection = psycopg2.connect(
            config.url,
            client_encoding="utf8",
            fallback_application_name="vedette",
            connect_timeout=math.ceil(left / 1000),
            keepalives_idle=10,
            tcp_user_timeout=left,
        )
    except psycopg2.Error as error:
        answer = f"Cannot connect to {config.place}: {_cause(error)}."
        if _REFUSED_LOGIN.search(str(error)):
            raise SourceDenied(f"{answer} Check the credentials in `url:`.") from None
        raise SourceError(f"{answer} Check `url:`, the server and the network.") from None
    connection.set_session(readonly=True)
    for kind in (extensions.PYDATE, extensions.PYDATETIME, extensions.PYDATETIMETZ):
        extensions.register_type(extensions.new_type(kind.values, kind.name, partial(_time_or_text, kind)), connection)
    return connection


def _time_or_text(read: Any, text: str | None, cursor: Any) -> Any:
    """Python has no year 20266, and one such slip must not fail every row."""
    try:
        return text if text and text.endswith("infinity") else read(text, cursor)
    except ValueError:
        return text


def _select(config: SqlConfig) -> str:
    """Inside parentheses only a query is valid. The line break ends a last comment."""
    return f"SELECT * FROM ({config.query}\n) AS watched"


def _column(since: Since) -> str:
    return 'watched."{}"'.format(since.heading.replace('"', '""'))


def _from_on(column: str, value: str) -> str:
    """Many tables leave `updated_at` empty until a row's first update."""
    return f" WHERE {column} >= {value} OR {column} IS NULL"


def _milliseconds_left(deadline: float, config: SqlConfig) -> int:
    if (seconds := deadline - monotonic()) <= 0:
        raise _too_slow(config)
    return min(math.ceil(seconds * 1000), _LONGEST_WAIT)


def _too_slow(config: SqlConfig) -> SourceError:
    seconds = config.timeout.total_seconds()
    return SourceError(f"The query did not finish within {seconds:g}s. Narrow it, add an index, or raise `timeout:`.")


def _cause(error: Exception) -> str:
    return one_line(str(error).strip().partition("\n")[0], 300).rstrip(".")

"""Reads PostgreSQL."""

import math
import re
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import psycopg2  # type: ignore[import-untyped]
from psycopg2 import errorcodes, extensions

from vedette.sources.base import SourceDenied, SourceError
from vedette.sources.sql.query import (
    CHECK_QUERY,
    Batches,
    cause_of,
    deadline_of,
    milliseconds_left,
    select_since,
    too_slow,
)
from vedette.sources.sql.records import Since
from vedette.sources.sql.settings import SqlConfig
from vedette.sources.waits import waiting_for_host

_REFUSED_LOGIN = re.compile("authentication|password|role |pg_hba|permission denied")


def read(config: SqlConfig, folder: Path, since: Since | None, size: int) -> Batches:
    deadline = deadline_of(config)
    statement = select_since(config, since)
    try:
        with closing(_connect(config, deadline)) as connection:
            settings, cursor = connection.cursor(), connection.cursor("vedette")  # the named one stays on the server
            limit = "SET LOCAL statement_timeout = %s"  # it counts each batch afresh
            settings.execute(f"SET LOCAL cursor_tuple_fraction = 1; {limit}", [milliseconds_left(deadline, config)])
            cursor.execute(statement)
            while True:
                settings.execute(limit, [milliseconds_left(deadline, config)])
                rows = cursor.fetchmany(size)
                yield [column.name for column in cursor.description or ()], rows
                if not rows:
                    return
    except psycopg2.Error as error:
        answer = f"PostgreSQL answered: {cause_of(error)}."
        if error.pgcode == errorcodes.QUERY_CANCELED:
            raise too_slow(config) from None
        if error.pgcode == errorcodes.INSUFFICIENT_PRIVILEGE:
            raise SourceDenied(f"{answer} Grant SELECT to the credentials in `url:`.") from None
        is_passing = isinstance(error, psycopg2.OperationalError | psycopg2.InterfaceError) or not error.pgcode
        raise SourceError(f"{answer} {'It will be tried again.' if is_passing else CHECK_QUERY}") from None


@waiting_for_host()
def _connect(config: SqlConfig, deadline: float) -> extensions.connection:
    left = milliseconds_left(deadline, config)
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
        answer = f"Cannot connect to {config.place}: {cause_of(error)}."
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

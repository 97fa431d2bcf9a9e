"""Reads a SQLite file."""

import sqlite3
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path
from time import monotonic

from vedette.sources.base import SourceError
from vedette.sources.sql.query import (
    CHECK_QUERY,
    Batches,
    cause_of,
    column_of,
    deadline_of,
    file_of,
    from_on,
    milliseconds_left,
    select,
    too_slow,
)
from vedette.sources.sql.records import Since
from vedette.sources.sql.settings import SqlConfig


def read(config: SqlConfig, folder: Path, since: Since | None, size: int) -> Batches:
    path = file_of(config, folder)
    deadline = deadline_of(config)
    statement = select(config)
    if since and isinstance(since.value, datetime):
        # As text, 2026-03-04T02:30 and 2026-03-04 11:30+09:00 would not compare as the times they are.
        statement += from_on(f"julianday({column_of(since)})", f"julianday('{since.value.isoformat()}')")
    elif since:
        statement += from_on(column_of(since), str(since.value))
    try:
        address, wait = f"{path.resolve().as_uri()}?mode=ro", milliseconds_left(deadline, config) / 1000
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
            raise too_slow(config) from None
        remedy = CHECK_QUERY if code == sqlite3.SQLITE_ERROR else "Check `url:`, and who else is using the file."
        raise SourceError(f"SQLite answered: {cause_of(error)}. {remedy}") from None

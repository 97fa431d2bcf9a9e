"""Reads a DuckDB file. A reader shuts its writer out, so the file is let go as soon as the query has run."""

import threading
import time
from pathlib import Path

import duckdb

from vedette.sources.base import SourceError
from vedette.sources.duck import batches_of, scratch_duckdb
from vedette.sources.sql.query import (
    CHECK_QUERY,
    Batches,
    cause_of,
    deadline_of,
    file_of,
    milliseconds_left,
    select_since,
    too_slow,
)
from vedette.sources.sql.records import Since
from vedette.sources.sql.settings import SqlConfig
from vedette.sources.waits import waiting_for_host

_IN_MEMORY = ":memory:"
_LOCK_PAUSE_SECONDS = 0.25


def read(config: SqlConfig, folder: Path, since: Since | None, size: int) -> Batches:
    deadline, statement = deadline_of(config), select_since(config, since)
    try:
        if len(duckdb.extract_statements(statement)) != 1:
            raise SourceError(CHECK_QUERY)
        with scratch_duckdb() as connection:
            connection.execute("SET file_search_path = ?", [str(folder)])
            connection.execute(f"SET max_temp_directory_size = '{config.max_size:d}B'")
            name = None if config.place == _IN_MEMORY else _attach(connection, config, folder, deadline)
            alarm = threading.Timer(milliseconds_left(deadline, config) / 1000, connection.interrupt)
            alarm.start()
            try:
                connection.execute(f"CREATE TABLE memory.main.vedette_rows AS {statement}")
            finally:
                alarm.cancel()
            if name:
                connection.execute(f"USE memory; DETACH {name}")
            yield from batches_of(connection, "vedette_rows", size)
    except duckdb.InterruptException:
        raise too_slow(config) from None
    except duckdb.OutOfMemoryException:
        raise SourceError("The query's rows do not fit. Narrow `query:`, or raise `max_size:`.") from None
    except duckdb.Error as error:
        remedy = "Check `url:` and the files in `query:`." if isinstance(error, duckdb.IOException) else CHECK_QUERY
        raise SourceError(f"DuckDB answered: {cause_of(error)}. {remedy}") from None


@waiting_for_host()
def _attach(connection: duckdb.DuckDBPyConnection, config: SqlConfig, folder: Path, deadline: float) -> str:
    """Under the file's own name, which a query or a view may use. It waits for a writer to finish."""
    path = duckdb.ConstantExpression(str(file_of(config, folder)))
    while True:
        try:
            connection.execute(f"ATTACH {path} (TYPE duckdb, READ_ONLY)")
            break
        except duckdb.Error as error:
            if "lock on file" not in str(error) and "already attached" not in str(error):
                raise
        if time.monotonic() + _LOCK_PAUSE_SECONDS >= deadline:
            raise SourceError(f"Another program has `{config.place}` open for writing. Close it there.")
        time.sleep(_LOCK_PAUSE_SECONDS)
    [(name,)] = connection.execute("SELECT database_name FROM duckdb_databases() WHERE path IS NOT NULL").fetchall()
    quoted = '"{}"'.format(name.replace('"', '""'))
    connection.execute(f"USE {quoted}")
    return quoted

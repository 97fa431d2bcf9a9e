"""Reads any other database, through its SQLAlchemy driver."""

import re
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from vedette.net.sockets import within
from vedette.sources.base import SourceDenied, SourceError
from vedette.sources.sql.query import (
    CHECK_QUERY,
    Batches,
    cause_of,
    deadline_of,
    milliseconds_left,
    too_slow,
)
from vedette.sources.sql.records import Since
from vedette.sources.sql.settings import SqlConfig
from vedette.sources.waits import waiting_for_host

_REFUSED = re.compile("denied|authentication|password|login failed", re.IGNORECASE)
_STARTS_PARAMETER = re.compile(r"(?<![:\w\\]):(?=\w+(?![:\w]))")
_OUT_OF_TIME = re.compile("max_statement_time|statement execution time")  # MariaDB, MySQL


def read(config: SqlConfig, folder: Path, since: Since | None, size: int) -> Batches:
    """No driver has a timeout that all share, so a call that is late is left behind with its connection."""
    deadline, connection = deadline_of(config), None
    try:
        with waiting_for_host():
            connection = within(deadline, _engine(config).connect)
        result = within(deadline, partial(_execute, connection, config, since, milliseconds_left(deadline, config)))
        while True:
            rows = within(deadline, partial(result.fetchmany, size))
            yield list(result.keys()), rows
            if not rows:
                return
    except TimeoutError:
        connection = None
        raise too_slow(config) from None
    except sa.exc.SQLAlchemyError as error:
        raise _fault(config, getattr(error, "orig", None) or error, is_connected=connection is not None) from None
    finally:
        if connection:
            connection.invalidate()  # closes it, with no commit and without reading what is left


def _engine(config: SqlConfig) -> sa.Engine:
    try:
        return sa.create_engine(config.url, poolclass=sa.NullPool, pool_reset_on_return=None)
    except (ImportError, sa.exc.NoSuchModuleError) as error:
        raise SourceError(
            f"No driver for `{config.url.partition('://')[0]}` is installed ({cause_of(error)}). Install one beside "
            "Vedette and name it in `url:`, such as `pip install pymysql` for mysql+pymysql://user@host/name."
        ) from None
    except (ValueError, sa.exc.ArgumentError) as error:
        raise SourceError(f"`url:` is not one that its driver takes ({cause_of(error)}). Correct it.") from None


def _execute(connection: sa.Connection, config: SqlConfig, since: Since | None, milliseconds: int) -> sa.Result[Any]:
    if connection.dialect.name in ("mysql", "mariadb"):
        is_mariadb = getattr(connection.dialect, "is_mariadb", False)
        limit = f"max_statement_time = {milliseconds / 1000}" if is_mariadb else f"max_execution_time = {milliseconds}"
        connection.exec_driver_sql(f"SET SESSION {limit}")
        connection.exec_driver_sql("START TRANSACTION READ ONLY")
    query = _STARTS_PARAMETER.sub(r"\\:", config.query) + "\n"  # the line break ends a last comment
    watched = sa.text(query).columns().subquery("watched")
    statement = sa.select(sa.text("*")).select_from(watched)
    if since:
        column: sa.ColumnClause[Any] = sa.column(since.heading)
        statement = statement.where((column >= since.value) | column.is_(None))
    return connection.execute(statement, execution_options={"stream_results": True})


def _fault(config: SqlConfig, error: Exception, *, is_connected: bool) -> SourceError:
    cause = cause_of(error.args[-1] if error.args else error)
    if _OUT_OF_TIME.search(cause):
        return too_slow(config)
    answer = f"The database answered: {cause}." if is_connected else f"Cannot connect to {config.place}: {cause}."
    if _REFUSED.search(cause):
        return SourceDenied(f"{answer} Check the credentials in `url:`, and that they may SELECT.")
    return SourceError(f"{answer} {CHECK_QUERY if is_connected else 'Check `url:`, the server and the network.'}")

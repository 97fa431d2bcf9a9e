"""Connections and transactions, with the differences between SQLite and PostgreSQL kept here."""

import re
import threading
import time
import zlib
from collections.abc import Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from datetime import timedelta
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import orjson
import sqlalchemy as sa

from vedette.config.load import ConfigFile
from vedette.core.domain import Stage
from vedette.core.errors import VedetteError
from vedette.db.counters import counting
from vedette.db.wakeups import Channel, wake_here

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

# Dagster keeps its own tables, `alembic_version` among them, in the same PostgreSQL database.
SCHEMA = "vedette"
_SHORTEST_PAUSE = timedelta(seconds=10)
_POSTGRES_LIMIT_EXCEEDED = "54"
_SQLITE_WAIT_SECONDS = 30
_SQLITE_CACHE_KB = 6000  # a page of 1,000 records fits, so nothing is written before its commit
# Writers leave room for readers, since a connection beyond the pool is opened anew for each transaction.
_POOL_SIZE, _POSTGRES_WRITERS = 10, 6
# A reader holds up nobody, so it may take its time between rows.
_POSTGRES_READ = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET LOCAL idle_in_transaction_session_timeout = 0"
_POSTGRES_OPTIONS: dict[str, Any] = {
    "connect_args": {"connect_timeout": 10},
    "pool_pre_ping": True,
    "use_native_hstore": False,  # it would cost each connection a query
    "executemany_mode": "values_plus_batch",  # one round trip for a list of updates, which then has no `rowcount`
}
_RELISTEN_SECONDS = 2
_USUAL_REMEDY = "Check `database:`, the server, the permissions and the free disk space."
_REMEDIES = {
    "is locked|lock timeout": "Another program holds a lock on it. End that program's transaction.",
    "read-?only": "Check its permissions and its disk, and that it is not a replica.",
    "disk is full|disk I/O|No space left": "Check the free disk space, and the disk.",
}


class DatabaseUnavailable(VedetteError):
    @property
    def is_about_a_value(self) -> bool:
        """The database is well, and refuses one value as invalid or too large."""
        code = getattr(getattr(self.__cause__, "orig", None), "pgcode", None) or ""
        return isinstance(self.__cause__, sa.exc.DataError) or code.startswith(_POSTGRES_LIMIT_EXCEEDED)


def default_url(file: ConfigFile) -> sa.URL:
    return sa.URL.create("sqlite", database=str(file.state_folder / "vedette.db"))


def database_url(file: ConfigFile) -> sa.URL:
    return resolve_url(file, file.config.database)


def resolve_url(file: ConfigFile, written: str | None) -> sa.URL:
    """What a value of `database:` stands for."""
    if written is None:
        return default_url(file)
    url = sa.make_url(written)
    if url.get_backend_name() == "sqlite":
        return sa.URL.create("sqlite", database=str(file.folder / Path(url.database or "").expanduser()))
    return url.set(drivername="postgresql+psycopg2")


class Database:
    def __init__(self, url: sa.URL, lease: timedelta = timedelta(minutes=1)) -> None:
        self.url = url
        self._longest_pause = max(lease / 2, _SHORTEST_PAUSE)  # so the leases of those who wait outlast it
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self._channel = Channel()
        sqlite_options: dict[str, Any] = {"connect_args": {"timeout": _SQLITE_WAIT_SECONDS}}
        self._engine = sa.create_engine(
            url,
            **(sqlite_options if self.is_sqlite else _POSTGRES_OPTIONS),
            json_serializer=lambda value: orjson.dumps(value).decode(),
            json_deserializer=orjson.loads,
            pool_size=_POOL_SIZE,
            hide_parameters=True,
        )
        sa.event.listen(self._engine, "connect", self._prepare_connection)
        # SQLite has one writer, and a lock hands over faster than its own busy wait.
        self._write_turn: AbstractContextManager[Any] = (
            threading.Lock() if self.is_sqlite else threading.Semaphore(_POSTGRES_WRITERS)
        )

    def read(self) -> AbstractContextManager[sa.Connection]:
        """A transaction that sees one moment."""
        return self._transaction("BEGIN" if self.is_sqlite else _POSTGRES_READ)

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        announced: set[Stage] = set()
        with (
            self._write_turn,
            self._transaction("BEGIN IMMEDIATE" if self.is_sqlite else None) as connection,
            counting(connection),
        ):
            connection.info["announced"] = announced
            yield connection
            if announced and not self.is_sqlite:
                self._channel.send(connection, announced)
        wake_here(announced)

    def listen(self, stop: threading.Event) -> None:
        """Until `stop`, wakes this process's stages for the work that other processes announce."""
        if self.is_sqlite:
            return
        while not stop.is_set():
            # The stages report an outage, and their own looks find what was announced during it.
            with suppress(self._engine.dialect.loaded_dbapi.Error):
                own = self._engine.raw_connection()
                try:
                    self._channel.relay(own.dbapi_connection, stop)
                finally:
                    own.invalidate()  # it is dead, or would go on listening
            stop.wait(_RELISTEN_SECONDS)

    def use_write_ahead_log(self) -> None:
        if not self.is_sqlite:
            return
        # SQLite does not wait for this lock, and several processes may start at once.
        for _ in range(20):
            with suppress(DatabaseUnavailable), self._transaction("PRAGMA journal_mode = WAL"):
                return
            time.sleep(0.05)
        with self._transaction("PRAGMA journal_mode = WAL"):
            pass

    def scrub(self) -> None:
        """Rewrites an SQLite file and empties its log, since both keep what was overwritten."""
        with self._write_turn, self._transaction("VACUUM") as connection:
            if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
                raise VedetteError(f"A reader keeps old pages of {self.url.database} in use. Close it, and try again.")

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, opening: str | None) -> Iterator[sa.Connection]:
        try:
            with self._engine.begin() as connection:
                if opening:
                    connection.exec_driver_sql(opening)
                yield connection
        except sa.exc.IntegrityError:
            raise
        except (sa.exc.DatabaseError, sa.exc.InterfaceError) as error:
            cause = str(error.orig).strip().partition("\n")[0]
            where = self.url.database if self.is_sqlite else f"{self.url.database} on {self.url.host}"
            remedy = next((remedy for sign, remedy in _REMEDIES.items() if re.search(sign, cause)), _USUAL_REMEDY)
            raise DatabaseUnavailable(f"Cannot use the database {where}: {cause}. {remedy}") from error

    def _prepare_connection(self, connection: Any, _record: object) -> None:
        if self.is_sqlite:
            connection.isolation_level = None  # transactions begin where this class says so
            connection.execute("PRAGMA foreign_keys = ON")
            connection.execute(f"PRAGMA cache_size = -{_SQLITE_CACHE_KB}")
            connection.execute("PRAGMA page_size = 8192")  # in a new file. Half of a smaller page often stays empty
        else:
            with connection, connection.cursor() as cursor:
                cursor.execute(f"SET search_path TO {SCHEMA}")
                cursor.execute("SET jit = off")  # compiling a claim would take a hundred times as long as running it
                # A worker that freezes inside a transaction would otherwise hold its locks for good.
                milliseconds = min(round(self._longest_pause.total_seconds() * 1000), 2**31 - 1)
                cursor.execute(f"SET idle_in_transaction_session_timeout = {milliseconds}")
                # Longer than that, so only a lock of another program's ends the wait, with a message.
                cursor.execute(f"SET lock_timeout = {min(2 * milliseconds, 2**31 - 1)}")


def advisory_lock(connection: sa.Connection, subject: str) -> None:
    """Makes write transactions about one subject run one after another, as all do on SQLite."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SELECT pg_advisory_xact_lock(%s)", (_lock_key(subject),))


def try_advisory_locks(connection: sa.Connection, subjects: Collection[str]) -> set[str]:
    """The subjects whose locks were free, and are now held. It never waits, so it cannot deadlock."""
    if connection.dialect.name != "postgresql" or not subjects:
        return set(subjects)
    trying = "SELECT key FROM unnest(%s) AS key WHERE pg_try_advisory_xact_lock(key)"
    held: set[int] = set(connection.exec_driver_sql(trying, ([_lock_key(subject) for subject in subjects],)).scalars())
    return {subject for subject in subjects if _lock_key(subject) in held}


def _lock_key(subject: str) -> int:
    return zlib.crc32(f"{SCHEMA}:{subject}".encode())


def limit_lock_wait(connection: sa.Connection) -> None:
    """This transaction gives way before PostgreSQL, after a second, ends either party to a deadlock."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL lock_timeout = 300")


def among(column: sa.ColumnElement[Any], values: Collection[Any]) -> sa.ColumnElement[bool]:
    """IN a few fixed values, for a statement that is kept. A plain list would be written out anew at each run."""
    return column.in_([sa.literal(value, column.type) for value in values]) if values else sa.false()


def among_values(dialect: str, column: sa.Column[Any]) -> sa.ColumnElement[bool]:
    """IN the list in the parameter `values`, which is far quicker to prepare than a parameter for each value."""
    if dialect == "sqlite":
        listed = sa.func.json_each(sa.bindparam("values", type_=sa.JSON)).table_valued("value")
        return column.in_(sa.select(listed.c.value))
    return column == sa.any_(sa.bindparam("values", type_=sa.ARRAY(column.type)))


def upsert(connection: sa.Connection, table: sa.Table) -> "postgresql.Insert | sqlite.Insert":
    """An INSERT that has the `on_conflict` methods."""
    inserting: postgresql.Insert = import_module(f"sqlalchemy.dialects.{connection.dialect.name}").insert(table)
    return inserting

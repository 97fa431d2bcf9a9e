"""Carries a project's state into the database that `database:` names, if that has none."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import sqlalchemy as sa

from vedette.config.last_good import copy_of, load_last_good
from vedette.config.load import ConfigFile
from vedette.core.clock import Clock
from vedette.core.domain import ActionState
from vedette.core.errors import ConfigSuperseded, UsageError, VedetteError
from vedette.db.config_in_force import MOVED, digest_in_force
from vedette.db.database import SCHEMA, Database, DatabaseUnavailable, advisory_lock
from vedette.db.last_database import last_database, note_old_copy, with_password, written_form
from vedette.db.leases import is_leased
from vedette.db.migrations import migrate
from vedette.db.tables import actions, installation, llm_calls, metadata, tallies

log = logging.getLogger(__name__)
_ROWS_AT_ONCE = 1000
_LONGEST_CALL, _LOOK_EVERY_SECONDS = timedelta(minutes=2), 0.2
_LEFT_BEHIND = "This database has a state of its own. The state in %s stays there, with its pending work."
_PASSWORD = " If it needs a password, export that as PGPASSWORD for one `vedette run`."


@dataclass(frozen=True)
class _Contents:
    database_id: str | None = None
    digest: str | None = None  # of the config in force

    @property
    def has_moved(self) -> bool:
        """What is left is an old copy, on which all later work would be done again."""
        return (self.digest or "").startswith(MOVED)


def state_to_move(file: ConfigFile, target: Database) -> sa.URL | None:
    """The database that holds the state, if that is not yet the target. It changes neither."""
    last, here = last_database(file), _contents(target)
    if here.digest and not here.has_moved:
        if last and last.database_id not in (None, here.database_id):
            log.warning(_LEFT_BEHIND, written_form(file, last.url))
        return None
    if last:
        url = with_password(file, last.url)
        there = _last_contents(file, url)
        if there.database_id and not there.has_moved:
            if here.digest is None and there.database_id != here.database_id:  # or it is one database by two names
                return url
            # Without an edit, two processes whose variables differ would take the state from each other for ever.
            if here.has_moved and there.database_id == here.database_id and there.digest != file.digest:
                return url
        elif there.has_moved and last.database_id and not _contents(target).digest:  # unless it has just arrived
            raise _has_moved(file, url, there)
        elif last.database_id and not there.database_id and here.digest is None:
            log.warning("The state that was in %s is gone, so this is a new start.", written_form(file, url))
    if here.has_moved:
        raise _has_moved(file, target.url, here)
    return None


def move_state(file: ConfigFile, url: sa.URL, target: Database, clock: Clock) -> None:
    if load_last_good(file.path).digest != file.digest:
        raise ConfigSuperseded  # a process that read the file before an edit must not undo that edit
    with closing(Database(url)) as old:
        migrate(old)
        with _halted(old, clock), old.write() as source, target.write() as new:
            _hold_still(source)
            advisory_lock(new, "migration")
            there, here = (_Contents(digest=digest_in_force(each)) for each in (source, new))
            if there.has_moved or (here.digest and not here.has_moved):
                return  # another process has done it
            log.info("Moving the state from %s to %s", written_form(file, url), written_form(file, target.url))
            _copy(source, new)
            note_old_copy(file, url)
            # Stops the processes that still use the old one, and keeps it from being moved twice.
            source.execute(installation.update().values(config_digest=f"{MOVED} to {written_form(file, target.url)}"))


def _contents(database: Database) -> _Contents:
    if database.is_sqlite and not Path(database.url.database or "").exists():
        return _Contents()
    with database.read() as connection:
        if not sa.inspect(connection).has_table(installation.name):
            return _Contents()
        row = connection.execute(sa.select(installation.c.database_id, installation.c.config_digest)).one()
    return _Contents(row.database_id, row.config_digest)


def _last_contents(file: ConfigFile, url: sa.URL) -> _Contents:
    with closing(Database(url)) as last:
        try:
            return _contents(last)
        except DatabaseUnavailable as error:
            password = "" if last.is_sqlite else _PASSWORD
            raise VedetteError(
                f"The state is in {written_form(file, url)}, and cannot be moved to the new database. "
                f"{error}{password} To start anew without it and its pending alerts, delete {copy_of(file.path)}*"
            ) from None


def _has_moved(file: ConfigFile, url: sa.URL, contents: _Contents) -> UsageError:
    emptying = "delete that file" if url.get_backend_name() == "sqlite" else f"drop its schema `{SCHEMA}`"
    return UsageError(
        f"{written_form(file, url)} holds only an old copy: the state has {contents.digest}. "
        f"Name the database that has it in `database:`. To use the old one again, {emptying} first."
    )


@contextmanager
def _halted(old: Database, clock: Clock) -> Iterator[None]:
    """Lets no new work start, and waits for the receipts and paid answers that are on their way to the old database."""
    with old.write() as connection:
        _hold_still(connection)
        if not _Contents(digest=(digest := digest_in_force(connection))).has_moved:
            connection.execute(installation.update().values(config_digest=None))
    try:
        if _is_calling(old, clock):
            log.info("Waiting for the calls that are under way")
        deadline = time.monotonic() + _LONGEST_CALL.total_seconds()
        while _is_calling(old, clock) and time.monotonic() < deadline:
            time.sleep(_LOOK_EVERY_SECONDS)
        yield
    finally:
        with old.write() as connection:  # after a failure, the work goes on there
            connection.execute(installation.update().filter_by(config_digest=None).values(config_digest=digest))


def _is_calling(database: Database, clock: Clock) -> bool:
    now = clock()
    sending = sa.exists().where(actions.c.state == ActionState.STARTED, is_leased(actions, now))
    asking = sa.exists().where(llm_calls.c.status == "started", llm_calls.c.started_at > now - _LONGEST_CALL)
    with database.read() as connection:
        return bool(connection.scalar(sa.select(sending | asking)))


def _hold_still(source: sa.Connection) -> None:
    """On SQLite, a write transaction does that by itself."""
    if source.dialect.name == "postgresql":
        source.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        # Work takes its first lock on `installation`.
        source.exec_driver_sql(f"LOCK TABLE {installation.name}, {', '.join(metadata.tables)} IN EXCLUSIVE MODE")


def _copy(source: sa.Connection, target: sa.Connection) -> None:
    tables = [table for table in metadata.sorted_tables if table is not tallies]  # the triggers count what arrives
    for table in (*reversed(tables), tallies):
        target.execute(table.delete())
    for table in tables:
        stored = source.execute(table.select().execution_options(yield_per=_ROWS_AT_ONCE))
        for rows in stored.mappings().partitions():
            target.execute(table.insert(), [dict(row) for row in rows])
        if "id" in table.c and target.dialect.name == "postgresql":
            sequence = sa.func.pg_get_serial_sequence(table.name, "id")
            target.execute(sa.select(sa.func.setval(sequence, sa.func.max(table.c.id))))

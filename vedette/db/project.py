"""A config with its open database: what every stage works on."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

import sqlalchemy as sa

from vedette.config.load import ConfigFile
from vedette.config.member_entries import Section, file_with
from vedette.config.schema import Config
from vedette.config.state_folder import make_state_folder, protect_sqlite_file
from vedette.core import logs
from vedette.core.clock import Clock, system_clock
from vedette.core.domain import MEMBER_STAGES, Stage
from vedette.core.names import MEMBERS, is_members
from vedette.core.text import clean_text, one_line
from vedette.db.config_in_force import digest_in_force, require_in_force
from vedette.db.database import Database, DatabaseUnavailable, database_url
from vedette.db.last_database import written_form
from vedette.db.members import Members, Unusable, member_file
from vedette.db.migrations import migrate
from vedette.db.relocation import state_to_move
from vedette.db.renames import renaming_views
from vedette.db.tables import Row, activity, cooldowns, counters, llm_calls, spending

log = logging.getLogger(__name__)
_HOLD_SECONDS, _HOLD_PAUSE_SECONDS = 60, 0.5
_NOT_MOVED = "The state is still in %s. `vedette run`, `worker` or `up` moves it to the new database."
_WRITE = re.compile(r'\s*(?:INSERT INTO|UPDATE|DELETE FROM)\s+"?(\w+)', re.IGNORECASE)
# A dry run's own requests leave these: a model call with its cost, and a server's demand for a pause.
_WRITABLE = {table.name for table in (llm_calls, spending, counters, activity, cooldowns)}


@dataclass(frozen=True)
class Project:
    file: ConfigFile
    database: Database
    clock: Clock
    dagster_run_id: str | None = None
    is_draft: bool = False  # it was opened for looking, and another config is in force
    marts_folder: Path | None = None  # in place of the state folder

    @property
    def is_read_only(self) -> bool:
        return isinstance(self.database, ReadOnlyDatabase)

    @cached_property
    def members(self) -> Members:
        return Members(self.file, self.database)

    @cached_property
    def config(self) -> Config:
        """The file's. Unless that is one member's, its sections also find any member's entry by its full name."""
        return self.file.config if self.file.config.member else self.members.config()

    def of_member(self, user: str | None) -> "Project":
        """With that member's entries in place of the file's, under their full names. For None, as it is."""
        if user is None:
            return self
        with self.database.read() as connection:
            return replace(self, file=member_file(connection, self.file, user))

    def file_of(self, section: Section, name: str) -> ConfigFile:
        """One that has this entry and its secrets."""
        if not is_members(name):
            return self.file
        return file_with(self.file, MEMBERS, {(section, name): self.members.get(section, name)})

    def file_for(self, row: Row) -> ConfigFile:
        """The `file_of` a poll's source or an action's destination, as far as there is one."""
        with suppress(Unusable):
            if source := getattr(row, "source", None):
                return self.file_of("sources", source)
            return self.file_of("destinations", getattr(row, "destination", ""))
        return self.file

    def names_in(self, stage: Stage, *, stays: bool = False) -> list[str]:
        """The config's, and one for all members. A process that `stays` must also be ready for the first of them."""
        has_members = stage in MEMBER_STAGES and not self.config.member and (stays or self.members.exist(may_lag=True))
        return [*self.config.names_in(stage), *[MEMBERS] * has_members]

    def now(self) -> datetime:
        return self.clock()

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """A transaction that commits only under the config in force. A dry run logs its requests under any."""
        with self.database.write() as connection:
            if not self.is_read_only:
                self.members.note(require_in_force(connection, self.file))
            yield connection

    def keep(self, write: Callable[[sa.Connection], object]) -> None:
        """Stores what cannot be had again, such as a receipt: under any config, and after a short outage.

        A commit that fails may have happened, so `write` must bear being run twice.
        """
        deadline, has_told = time.monotonic() + _HOLD_SECONDS, False
        while True:
            try:
                with self.database.write() as connection:
                    write(connection)
                return
            except DatabaseUnavailable as error:
                if error.is_about_a_value or time.monotonic() > deadline:
                    raise
                if not has_told:
                    log.warning("%s The result of a call is held for up to a minute.", error)
                has_told = True
            time.sleep(_HOLD_PAUSE_SECONDS)

    def safe_message(self, message: object, file: ConfigFile | None = None) -> str:
        """An outside error in a form that can be stored and shown. `file` is the `file_of` what it is about."""
        return one_line(clean_text((file or self.file).secrets.redact_error(str(message))), 1500)


@contextmanager
def open_read_only(file: ConfigFile, clock: Clock = system_clock) -> Iterator[Project]:
    """For reports and dry runs: the state where it is now, under a config that need not be in force."""
    prepare_folder(file)
    with closing(Database(database_url(file))) as named:
        if elsewhere := state_to_move(file, named):
            log.info(_NOT_MOVED, written_form(file, elsewhere))
    url = elsewhere or named.url
    protect_database(file, url)
    with closing(Database(url)) as stored:
        migrate(stored)
    with closing(ReadOnlyDatabase(url)) as database:
        with database.read() as connection:
            is_draft = digest_in_force(connection) not in (None, file.digest)
        if is_draft:
            database.show_renamed(file)
        yield Project(file, database, clock, is_draft=is_draft)


def prepare_folder(file: ConfigFile) -> None:
    logs.hide(file.secrets)
    make_state_folder(file.state_folder)


def protect_database(file: ConfigFile, url: sa.URL) -> None:
    path = Path(url.database or "")
    if url.get_backend_name() == "sqlite" and not path.resolve().is_relative_to(file.state_folder.resolve()):
        protect_sqlite_file(path)


class ReadOnlyDatabase(Database):
    """As reports and dry runs get it. It refuses every write that could queue, stop or alter work."""

    def __init__(self, url: sa.URL) -> None:
        super().__init__(url)
        self._views: list[str] = []
        sa.event.listen(self._engine, "before_cursor_execute", _refuse_writes, named=True)

    def show_renamed(self, file: ConfigFile) -> None:
        """From now on, reads find data under the names that this config would give it."""
        with super().read() as connection:
            self._views = renaming_views(connection, file)

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        with super().read() as connection:
            for view in self._views:
                connection.exec_driver_sql(view)
            yield connection
            connection.rollback()  # which drops the views


def _refuse_writes(statement: str, **_: object) -> None:
    if (write := _WRITE.match(statement)) and write[1] not in _WRITABLE:
        raise RuntimeError(f"A project that was opened for looking cannot write to `{write[1]}`.")

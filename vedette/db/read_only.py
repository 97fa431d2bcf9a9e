"""The database as reports and dry runs get it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import sqlalchemy as sa

from vedette.config.load import ConfigFile
from vedette.db.database import Database
from vedette.db.renames import renaming_views
from vedette.db.tables import activity, cooldowns, counters, llm_calls, spending

_WRITE = re.compile(r'\s*(?:INSERT INTO|UPDATE|DELETE FROM)\s+"?(\w+)', re.IGNORECASE)
# A dry run's own requests leave these: a model call with its cost, and a server's demand for a pause.
_WRITABLE = {table.name for table in (llm_calls, spending, counters, activity, cooldowns)}


class ReadOnlyDatabase(Database):
    """It refuses every write that could queue, stop or alter work."""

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

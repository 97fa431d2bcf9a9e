"""The `query` tool. A model's SQL never meets the real database: it runs on a copy of the allowed sources' items."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import orjson

from vedette.db.items import stored_items
from vedette.workflows.agent.prompt import size_of
from vedette.workflows.agent.tool_settings import QueryConfig
from vedette.workflows.context import Context, Scope
from vedette.workflows.signals import StepFailed
from vedette.workflows.steps.base import Input, Step

_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}
_LIMITS = {
    sqlite3.SQLITE_LIMIT_LENGTH: 1_000_000,
    sqlite3.SQLITE_LIMIT_COLUMN: 50,
    sqlite3.SQLITE_LIMIT_LIKE_PATTERN_LENGTH: 500,
}
_LONGEST_BODY = 200_000


class QueryTool(Step[QueryConfig]):
    def prepare(self, scope: Scope) -> Input:
        return {"sql": scope["args"]["sql"], "source": self.config.source}

    def perform(self, given: Input, context: Context) -> Any:
        deadline = time.monotonic() + self.config.timeout.total_seconds()
        with closing(sqlite3.connect("")) as copy:  # a temporary file, gone once it is closed
            copy.execute("CREATE TABLE items (source TEXT, id TEXT, title TEXT, body TEXT, url TEXT, fields TEXT)")
            copy.set_progress_handler(lambda: time.monotonic() > deadline, 100)
            try:
                copy.executemany("INSERT INTO items VALUES (?, ?, ?, ?, ?, ?)", self._items(context))
                _allow_only_reading(copy)
                return _first_rows(copy.execute(given["sql"]), context.scope["room"])
            except (sqlite3.Error, ValueError) as error:
                if time.monotonic() > deadline:
                    raise StepFailed("The query did not end within the tool's `timeout:`.") from None
                raise StepFailed(f"The query failed ({error}). Write one SELECT on the table `items`.") from None

    def _items(self, context: Context) -> Iterator[list[str]]:
        """Secrets go before the copy is made, since a query could spell one so that it is not recognised."""
        with context.project.database.read() as connection:
            for source in self.config.source:
                for item in stored_items(connection, [source]):
                    fields = orjson.dumps({**item.unhashed, **item.fields}).decode()
                    yield context.run.shown([source, item.id, item.title, item.body[:_LONGEST_BODY], item.url, fields])


def _allow_only_reading(copy: sqlite3.Connection) -> None:
    copy.execute("SELECT 1 FROM json_each('[]'), json_tree('[]')")  # their first use counts as a write
    for limit, most in _LIMITS.items():
        copy.setlimit(limit, most)
    copy.set_authorizer(lambda action, *_: sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY)


def _first_rows(cursor: sqlite3.Cursor, room: int) -> dict[str, Any]:
    rows: list[list[Any]] = []
    result = {"columns": [column[0] for column in cursor.description or []], "has_more": False, "rows": rows}
    room -= size_of(result)
    for row in cursor:
        values = [value.hex() if isinstance(value, bytes) else value for value in row]
        room -= size_of(values) + 1
        if room < 0 and rows:
            return result | {"has_more": True}
        rows.append(values)
    return result

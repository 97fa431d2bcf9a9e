"""The agent's one tool: a SELECT on the typed tables, made from what the given project can read."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import duckdb

from vedette.analytics.table_names import Table, tables_named, words_of
from vedette.analytics.warehouse import Warehouse, one_select, open_warehouse
from vedette.core.errors import UsageError
from vedette.core.text import clean_text, one_line, plural
from vedette.db.items import CURRENT, with_items
from vedette.db.tables import objects
from vedette.questions.allowed import require_allowed
from vedette.questions.checks import is_whole
from vedette.questions.confined import Cell, fetch
from vedette.questions.report import Citation, QueryReport
from vedette.users.views import View

_MOST_ROWS, _NARROWEST_CELL, _FRAME_BYTES = 50, 100, 400
_NAMING = ("id", "url", "title")  # the columns that tell which item a row is, the surest first
_ROW_NUMBERS = {"_object_id", "_version_id", "evaluation_id", "backfill_id"}  # they tell how many rows others have

Place = tuple[int, int | None]  # an object, and perhaps its version


@dataclass
class Queries:
    """Those of one question. Each item that one returns gets a mark, by which alone it can be cited."""

    project: View
    made: list[QueryReport] = field(default_factory=list)
    returned: dict[Place, Citation] = field(default_factory=dict)
    tables: set[Table] = field(default_factory=set)

    def run(self, sql: str, room: int) -> str:
        """What the model is told, in `room` bytes."""
        report = QueryReport(sql=self._safe(sql), columns=[], rows=[], has_more=False, error=None)
        self.made.append(report)
        try:
            one_select(sql)
            with open_warehouse(self.project) as warehouse:
                require_allowed(warehouse.connection, sql)
                self._load(warehouse, sql)
                columns, rows = _fetch(warehouse, sql, room)
                if not warehouse.tables:
                    raise UsageError("The query reads no table, so it shows nothing of the history.")
                places, notes = _places(warehouse, columns, rows[:_MOST_ROWS]), list(warehouse.notes(sql))
                self.tables.update(warehouse.tables)
        except UsageError as error:
            report["error"] = self.project.safe_message(error)
            return f"{report['error']}\nCorrect the query."
        report["columns"] = list(map(self._safe, columns))
        lines, room = [" | ".join(report["columns"])], room - _FRAME_BYTES - len(" ".join(notes))
        width = max(_NARROWEST_CELL, room // 2 // max(len(columns) * len(places), 1))
        for row, place in zip(rows, places, strict=False):
            cells = [None if value is None else one_line(self._safe(str(value)), width) for value in row]
            line = " | ".join("NULL" if cell is None else cell for cell in cells)
            if report["rows"] and len("\n".join([*lines, line]).encode()) > room:
                break
            report["rows"].append(cells)
            lines.append(f"[{self._mark(place)}] {line}" if place else line)
        report["has_more"] = len(rows) > len(report["rows"])
        count = plural(len(report["rows"]), "row")
        ending = f"({count})" if is_whole(report) else "These may not be all the rows. Use count(*) to count."
        return "\n".join([*lines, ending, *notes])

    def _load(self, warehouse: Warehouse, sql: str) -> None:
        """Beside the tables that the query names, `names` says which item is which. No query may read that."""
        run = warehouse.connection.execute
        run("CREATE TABLE names (id TEXT, url TEXT, title TEXT, object_id BIGINT, version BIGINT)")
        for table in tables_named(sql, self.project.config):
            # Vedette's own columns come last, and get a further _ where a field has their name.
            own = {each.name.rstrip("_"): each.name for each in warehouse.load(table, words=words_of(sql)).columns}
            run(f"INSERT INTO names SELECT id, url, title, {own['_object_id']}, {own['_version']} FROM {table}")
            for name in own.keys() & _ROW_NUMBERS if self.project.member else ():
                run(f"ALTER TABLE {table} DROP COLUMN {own[name]}")

    def _safe(self, text: str) -> str:
        return self.project.file.secrets.redact(clean_text(text))

    def _mark(self, place: Place) -> int:
        if place not in self.returned:
            with self.project.database.read() as connection:
                ((row, item),) = with_items(connection, CURRENT.where(objects.c.id == place[0]))
            self.returned[place] = {
                "mark": len(self.returned) + 1,
                "source": row.source,
                "id": item.id,
                "label": item.label,
                "url": item.url,
                "item": self.project.public("item", place[0]),
                "version": place[1],
            }
        return self.returned[place]["mark"]


def _fetch(warehouse: Warehouse, sql: str, room: int) -> tuple[list[str], list[list[Cell]]]:
    tables = warehouse.scratch / "tables.duckdb"
    attaching = f"ATTACH {duckdb.ConstantExpression(str(tables))} AS copied"
    warehouse.connection.execute(f"{attaching}; COPY FROM DATABASE memory TO copied; DETACH copied")
    try:
        return fetch(tables, sql, _MOST_ROWS + 1, room)
    except UsageError as error:
        raise warehouse.with_remedies(str(error), sql) from None


def _places(warehouse: Warehouse, columns: Sequence[str], rows: Sequence[Any]) -> list[Place | None]:
    """For each row, the one stored item that it names, if any."""
    keys = [_keys(columns, row) for row in rows]
    wanted = sorted({value for each in keys for _, value in each})
    stored: dict[tuple[str, str], set[Place]] = defaultdict(set)
    for name in _NAMING if wanted else ():
        finding = f"SELECT DISTINCT {name}, object_id, version FROM names WHERE {name} IN (SELECT unnest(?))"
        for value, object_id, version in warehouse.connection.execute(finding, [wanted]).fetchall():
            stored[name, value].add((object_id, version))
    return [
        _only([stored[key] for key in each if key in stored], dict(zip(columns, row, strict=True)))
        for each, row in zip(keys, rows, strict=True)
    ]


def _keys(columns: Sequence[str], row: Sequence[Any]) -> list[tuple[str, str]]:
    """A source's own column of ids will do too, unless they are plain numbers, which may be anything."""
    texts = [
        (name.lower(), value) for name, value in zip(columns, row, strict=True) if isinstance(value, str) and value
    ]
    named = [(name, value) for wanted in _NAMING for name, value in texts if name == wanted]
    return named + [("id", value) for name, value in texts if name not in _NAMING and not value.isdecimal()]


def _only(fitting: list[set[Place]], cells: dict[str, Any]) -> Place | None:
    places = fitting[0] if fitting else set()
    for others in fitting[1:]:
        places = places & others or places
    places = {place for place in places if place[1] == cells.get("_version")} or places
    if len({object_id for object_id, _ in places}) != 1:
        return None
    object_id, version = next(iter(places))
    return object_id, version if len(places) == 1 else None

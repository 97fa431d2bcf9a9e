"""Keeps a copy of the state in Parquet, a file for each range of ids, and writes only the files that differ.

A file is named after its rows' count, ids and revisions. So an update, a deletion and a row that commits
late all show, and no cursor is kept that could run ahead.
"""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import orjson
import sqlalchemy as sa

from vedette.analytics.exported import OF_CONTENT, STORED, duckdb_type, listed_tables
from vedette.core.domain import Item
from vedette.core.text import digest, plural
from vedette.db.items import OF_ITEM, with_items
from vedette.db.project import Project
from vedette.db.tables import installation, object_versions, objects
from vedette.db.tables.columns import UtcTime

log = logging.getLogger(__name__)
IDS_PER_FILE = 4096  # one new row has its whole file written again
_SETTINGS: Any = {"autoinstall_known_extensions": False, "memory_limit": "512MB", "threads": 1}
_PARQUET = "FORMAT parquet, COMPRESSION zstd, PARQUET_VERSION V2, ROW_GROUP_SIZE 2048"  # V2 packs ids tightly
_TIME_COUNTS_EVERY_SECONDS = 300

Marks = dict[str, str]  # by table: what changes whenever its rows do
TYPED = "typed tables"  # the one mark of them all


@dataclass(frozen=True)
class _Range:
    table: sa.Table
    first_id: int
    file_name: str

    def rows(self, connection: sa.Connection) -> Iterable[Sequence[Any]]:
        # DuckDB reads times and JSON from text far faster than Python does.
        columns = [
            sa.cast(column, sa.Text) if duckdb_type(column) == "TEXT" or isinstance(column.type, UtcTime) else column
            for column in STORED[self.table]
        ]
        query = sa.select(*columns).where(_holds(self.table, self.first_id))
        if self.table is not object_versions:
            return connection.execute(query.execution_options(yield_per=500))
        versions = with_items(connection, query.add_columns(*OF_ITEM).join_from(object_versions, objects))
        return ((*row[: len(columns)], *_content(item)) for row, item in versions)


def _content(item: Item) -> list[str]:
    values = (getattr(item, name) for name in OF_CONTENT)
    return [value if isinstance(value, str) else orjson.dumps(value).decode() for value in values]


def current_marks(project: Project) -> Marks:
    with project.database.read() as connection:
        return _marks(project, list(_ranges(connection)))


def export(project: Project, folder: Path, warehouse_path: Path) -> Marks:
    """Brings the files up to one moment of the database, and loads them into a new warehouse's `raw` schema."""
    folder.mkdir(exist_ok=True)
    with duckdb.connect(warehouse_path, config=_SETTINGS) as warehouse:
        warehouse.execute("SET TimeZone = 'UTC'; BEGIN; CREATE SCHEMA raw")
        with project.database.read() as connection:
            ranges = list(_ranges(connection))
            missing = [each for each in ranges if not (folder / each.file_name).exists()]
            for number, each in enumerate(missing, 1):
                _write(warehouse, folder / each.file_name, _types(each.table), each.rows(connection))
                if number % 100 == 0:
                    log.info("Exported %d of %s", number, plural(len(missing), "file"))
        for path in {*folder.glob("*.parquet"), *folder.glob("*.part")} - {folder / each.file_name for each in ranges}:
            path.unlink()
        for table in STORED:
            paths = [folder / each.file_name for each in ranges if each.table is table]
            _load(warehouse, table.name, _types(table), paths)
        for name, listed in listed_tables(project.config, project.now()).items():
            _write(warehouse, folder / f"{name}.parquet", listed.types, listed.rows)
            _load(warehouse, name, listed.types, [folder / f"{name}.parquet"])
        warehouse.commit()
    return _marks(project, ranges)


def _ranges(connection: sa.Connection) -> Iterator[_Range]:
    database_id = connection.scalar(sa.select(installation.c.database_id))
    for table in STORED:
        totals = sa.select(sa.func.count(), sa.func.sum(table.c.id), sa.func.sum(table.c.revision))
        next_id, first_id = sa.select(sa.func.min(table.c.id)), 0
        while (found := connection.scalar(next_id.where(table.c.id >= first_id))) is not None:
            first_id = found - found % IDS_PER_FILE
            sums = [str(total) for total in connection.execute(totals.where(_holds(table, first_id))).one()]
            mark = digest([database_id, _types(table), sums])[:16]
            yield _Range(table, first_id, f"{table.name}-{first_id:012}-{mark}.parquet")
            first_id += IDS_PER_FILE


def _holds(table: sa.Table, first_id: int) -> sa.ColumnElement[bool]:
    return table.c.id.between(first_id, first_id + IDS_PER_FILE - 1)


def _marks(project: Project, ranges: Sequence[_Range]) -> Marks:
    marks = {str(table.name): digest([each.file_name for each in ranges if each.table is table]) for table in STORED}
    marks |= {name: digest(listed.rows) for name, listed in listed_tables(project.config, project.now()).items()}
    marks["export"] = str(project.now().timestamp() // _TIME_COUNTS_EVERY_SECONDS)
    marks[TYPED] = digest([project.file.digest, marks["objects"], marks["object_versions"], marks["evaluations"]])
    return marks


def _types(table: sa.Table) -> dict[str, str]:
    types = {str(column.name): duckdb_type(column) for column in STORED[table]}
    return types | dict.fromkeys(OF_CONTENT if table is object_versions else (), "TEXT")


def _write(
    warehouse: duckdb.DuckDBPyConnection, path: Path, types: dict[str, str], rows: Iterable[Sequence[Any]]
) -> None:
    part = path.with_suffix(".part")
    with rows_file(path.parent, types, rows) as reading:
        warehouse.execute(f"COPY (FROM {reading}) TO {_quoted(part)} ({_PARQUET})")
    part.replace(path)


@contextmanager
def rows_file(folder: Path, types: dict[str, str], rows: Iterable[Iterable[Any]]) -> Iterator[str]:
    """Gives SQL that reads the rows. They pass through a file in the folder, so that few are in memory at a time."""
    with TemporaryDirectory(dir=folder) as scratch:
        lines, longest = Path(scratch, "rows.jsonl"), 2**24
        with lines.open("wb") as file:
            for row in rows:
                line = orjson.dumps(dict(zip(types, row, strict=True)), option=orjson.OPT_APPEND_NEWLINE)
                longest = max(longest, file.write(line))
        columns = ", ".join(f"{_quoted(name)}: {_quoted(kind)}" for name, kind in types.items())
        settings = f"columns = {{{columns}}}, maximum_object_size = {longest}, hive_partitioning = false"
        yield f"read_ndjson({_quoted(lines)}, {settings})"


def _load(warehouse: duckdb.DuckDBPyConnection, name: str, types: dict[str, str], paths: Sequence[Path]) -> None:
    packing = dict.fromkeys(("title", "fields") if name == object_versions.name else (), "USING COMPRESSION zstd")
    columns = ", ".join(f'"{column}" {kind} {packing.get(column, "")}' for column, kind in types.items())
    warehouse.execute(f"CREATE TABLE raw.{name} ({columns})")
    if paths:
        files = ", ".join(map(_quoted, paths))
        warehouse.execute(f"INSERT INTO raw.{name} FROM read_parquet([{files}], hive_partitioning = false)")


def _quoted(text: Path | str) -> str:
    """Passing it as a parameter would make DuckDB import pandas."""
    return "'" + str(text).replace("'", "''") + "'"

"""The typed tables: a column for each field of a source, or for each value that a watch extracts.

They are made from the database whenever they are asked for. So they are current, take no disk, and hold nothing that
has been erased.
"""

import logging
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

import duckdb
import orjson

from vedette.analytics.columns import Column, Layout, lay_out
from vedette.analytics.export import rows_file
from vedette.analytics.shapes import TEXT, Shape, add_records, identifier
from vedette.analytics.table_names import Table, fault_in
from vedette.analytics.table_rows import Rows, read_rows
from vedette.core.errors import UsageError
from vedette.core.text import plural
from vedette.db.leases import Condition
from vedette.db.project import Project

log = logging.getLogger(__name__)
_PROGRESS_EVERY = 200_000


@dataclass(frozen=True)
class Loaded:
    columns: list[Column]
    rows: int


def load_table(
    warehouse: duckdb.DuckDBPyConnection,
    project: Project,
    table: Table,
    scratch: Path,
    *,
    only: Condition | None = None,
    words: Collection[str] = (),
) -> Loaded:
    """Creates it in the warehouse. Its rows pass through files in `scratch`, so that few are in memory at a time.

    `only` chooses rows by the columns of `objects`, `object_versions` and, for a watch, `evaluations`. The columns are
    still those of the whole table. A field among `words` gets a column however many fields there are.
    """
    if fault := fault_in(table, project.config):
        raise UsageError(fault)
    with TemporaryFile(dir=scratch) as spool:
        with project.database.read() as connection:
            rows = read_rows(connection, project.config, table, only)
            shapes, count = _survey(table, rows, spool)
        layout = lay_out(table, rows, shapes, words)
        columns = layout.columns
        name = f"{table.schema}.{identifier(table.name)}"
        listed = ", ".join(f"{identifier(column.name)} {column.type}" for column in columns)
        warehouse.execute(f"CREATE SCHEMA IF NOT EXISTS {table.schema}; CREATE TABLE {name} ({listed})")
        types = {f"c{number}": column.type for number, column in enumerate(columns)}
        with rows_file(scratch, types, _values(spool, layout)) as reading:
            warehouse.execute(f"INSERT INTO {name} FROM {reading}")
    return Loaded(columns, count)


def _survey(table: Table, rows: Rows, spool: IO[bytes]) -> tuple[dict[str, Shape], int]:
    """The fields' shapes, and how many rows were spooled."""
    shapes: dict[str, Shape] = {}
    read = spooled = 0
    for batch in rows.batches:
        add_records(shapes, (record.fields for record in batch))
        wanted = [record[:-1] for record in batch if record.is_wanted]
        spool.write(orjson.dumps(wanted, option=orjson.OPT_APPEND_NEWLINE))
        read, spooled = read + len(batch), spooled + len(wanted)
        if read % _PROGRESS_EVERY == 0:
            log.info("Read %s of %s", plural(read, "row"), table)
    return shapes, spooled


def _values(spool: IO[bytes], layout: Layout) -> Iterator[Iterable[Any]]:
    fields, has_others = layout.fields, layout.has_others
    with_blanks = [name for name, shape in fields.items() if shape.has_blanks and shape.type != TEXT]
    spool.seek(0)
    for line in spool:
        for own, values, facts in orjson.loads(line):
            for name in with_blanks:
                if values.get(name) == "":
                    del values[name]
            others = [{name: each for name, each in values.items() if name not in fields} or None] if has_others else ()
            yield (*own, *map(values.get, fields), *others, *facts)

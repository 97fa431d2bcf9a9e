"""DuckDB, as the reader of its own files and of Parquet."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any

import duckdb

from vedette.sources.plain_data import Batch


@contextmanager
def scratch_duckdb() -> Iterator[duckdb.DuckDBPyConnection]:
    """It downloads nothing, and what does not fit in memory goes to a temporary folder."""
    with TemporaryDirectory() as spill:
        settings: Any = {"autoinstall_known_extensions": False, "python_enable_replacements": False}
        with duckdb.connect(config=settings | {"temp_directory": spill}) as connection:
            yield connection.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")


def batches_of(connection: duckdb.DuckDBPyConnection, table: str, size: int) -> Iterator[Batch]:
    rows = connection.sql(f"FROM {table}")
    headings, kinds = rows.columns, list(map(str, rows.types))
    # Widened bit for bit, a FLOAT of 0.1 would be 0.10000000149.
    columns = (f"#{number}" + "::VARCHAR::DOUBLE" * (kind == "FLOAT") for number, kind in enumerate(kinds, start=1))
    connection.execute(f"SELECT {', '.join(columns)} FROM {table}")
    while True:
        batch = connection.fetchmany(size)
        yield headings, [list(map(_parsed, row, kinds)) for row in batch] if "JSON" in kinds else batch
        if not batch:
            return


def _parsed(cell: Any, kind: str) -> Any:
    return json.loads(cell) if kind == "JSON" and cell is not None else cell

"""Runs a model's query in a process of its own, which the system ends at a limit of time or memory.

DuckDB's own limits do not reach a single value, such as that of repeat() or range().
"""

import json
import resource
import signal
import subprocess
import sys
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb

from vedette.core.clock import stamp
from vedette.core.errors import UsageError

SECONDS, BYTES = 20, 2**31
_SHORTEST_CUT = 2000  # of a cell, which may be an address that has to be looked up
_TOO_LARGE = "The query needs too much memory. Ask for less."

Cell = str | int | None


def fetch(tables: Path, sql: str, most_rows: int, room: int) -> tuple[list[str], list[list[Cell]]]:
    """The columns and first rows, from a DuckDB file. A cell is cut where `room` bytes could not show more of it."""
    job = json.dumps([str(tables), sql, most_rows, room, SECONDS, BYTES]).encode()
    ran = subprocess.run([sys.executable, "-P", "-m", __name__], input=job, capture_output=True, check=False)
    if ran.returncode == -signal.SIGALRM:
        raise UsageError(f"The query did not end within {SECONDS} seconds.")
    if ran.returncode:
        raise UsageError("The query ended abruptly, most likely for lack of memory. Ask for less.")
    error, columns, rows = json.loads(ran.stdout)
    if error:
        raise UsageError(error)
    return columns, rows


def _run(tables: str, sql: str, most_rows: int, room: int, seconds: float, size: int) -> list[Any]:
    settings: Any = {"threads": 2, "memory_limit": f"{size // 2}B", "max_temp_directory_size": "2GB"}
    settings |= {"autoload_known_extensions": False, "python_enable_replacements": False}
    connection = duckdb.connect(tables, read_only=True, config=settings)
    connection.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
    connection.execute("SET enable_external_access = false; SET lock_configuration = true")
    with suppress(ValueError):  # a lower one is in force
        resource.setrlimit(resource.RLIMIT_DATA, (size, size))
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        columns = [column[0] for column in connection.execute(sql).description]
        longest = max(_SHORTEST_CUT, room // len(columns))
        return [None, columns, [[_cell(each, longest) for each in row] for row in connection.fetchmany(most_rows)]]
    except (duckdb.OutOfMemoryException, MemoryError):
        return [_TOO_LARGE, [], []]
    except duckdb.Error as error:
        return [str(error).strip()[:_SHORTEST_CUT], [], []]


def _cell(value: Any, longest: int) -> Cell:
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, datetime) and value.tzinfo:
        return stamp(value)
    return f"{float(value):.12g}" if isinstance(value, float | Decimal) else str(value)[:longest]


if __name__ == "__main__":
    json.dump(_run(*json.load(sys.stdin)), sys.stdout)

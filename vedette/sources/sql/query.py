"""What the readers of all databases share. Each runs the query once, read-only and within its time.

One statement sees one moment, so no write can move a row from a later batch into an earlier one.
"""

import math
from collections.abc import Generator
from pathlib import Path
from time import monotonic

from vedette.core.text import one_line
from vedette.sources.base import SourceError
from vedette.sources.plain_data import Batch
from vedette.sources.sql.records import Since
from vedette.sources.sql.settings import SqlConfig

Batches = Generator[Batch, None, None]
CHECK_QUERY = "Check `query:`, which must be one SELECT that changes nothing."
_LONGEST_WAIT = 2**31 - 1  # milliseconds


def file_of(config: SqlConfig, folder: Path) -> Path:
    if not (path := folder / Path(config.place).expanduser()).is_file():
        raise SourceError(f"There is no file `{config.place}`. Paths start at the config's folder; check `url:`.")
    return path


def select(config: SqlConfig) -> str:
    """Inside parentheses only a query is valid. The line break ends a last comment."""
    return f"SELECT * FROM ({config.query}\n) AS watched"


def select_since(config: SqlConfig, since: Since | None) -> str:
    """A quoted value takes the type of its column, so the column's index is used."""
    return select(config) + (from_on(column_of(since), f"'{since.value}'") if since else "")


def column_of(since: Since) -> str:
    return 'watched."{}"'.format(since.heading.replace('"', '""'))


def from_on(column: str, value: str) -> str:
    """Many tables leave `updated_at` empty until a row's first update."""
    return f" WHERE {column} >= {value} OR {column} IS NULL"


def deadline_of(config: SqlConfig) -> float:
    return monotonic() + config.timeout.total_seconds()


def milliseconds_left(deadline: float, config: SqlConfig) -> int:
    if (seconds := deadline - monotonic()) <= 0:
        raise too_slow(config)
    return min(math.ceil(seconds * 1000), _LONGEST_WAIT)


def too_slow(config: SqlConfig) -> SourceError:
    seconds = config.timeout.total_seconds()
    return SourceError(f"The query did not finish within {seconds:g}s. Narrow it, add an index, or raise `timeout:`.")


def cause_of(error: object) -> str:
    return one_line(str(error).strip().partition("\n")[0], 300).rstrip(".")

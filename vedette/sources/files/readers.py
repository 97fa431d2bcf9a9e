"""Reads the rows of a file, of whichever kind its name says."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from vedette.sources.base import SourceError
from vedette.sources.files.delimited import read_delimited
from vedette.sources.files.json_files import read_json, read_json_lines
from vedette.sources.files.parquet import read_parquet
from vedette.sources.files.rows import BadRow, UnreadRow
from vedette.sources.files.settings import FilesConfig
from vedette.sources.files.workbooks import read_workbook

READERS: dict[str, Callable[[Path, FilesConfig], Iterator[UnreadRow | BadRow]]] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".txt": read_delimited,
    ".xlsx": read_workbook,
    ".parquet": read_parquet,
    ".json": read_json,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
}


def read_rows(path: Path, config: FilesConfig) -> Iterator[UnreadRow | BadRow]:
    if path.suffix.lower() not in READERS:
        raise SourceError(f"this kind of file cannot be read. Save it as {', '.join(READERS)}, or narrow `path:`.")
    with readable(path, config):
        yield from READERS[path.suffix.lower()](path, config)


@contextmanager
def readable(path: Path, config: FilesConfig) -> Iterator[None]:
    """Words what can go wrong in reading any file."""
    try:
        if path.stat().st_size > config.max_size:
            raise SourceError(f"the file is over the limit of {config.max_size:,} bytes. Raise `max_size:`.")
        if path.stat().st_size == 0:
            raise SourceError("the file is empty. Export it again, or remove it.")
        yield
    except UnicodeError:
        raise SourceError(
            f"the file's encoding is not {config.encoding.removesuffix('-sig')}. "
            "Save it as UTF-8, or set `encoding:` to its own, such as cp1252, cp932 or utf-16."
        ) from None
    except OSError as error:
        raise SourceError(f"the file cannot be read ({error.strerror}). Check its permissions.") from None

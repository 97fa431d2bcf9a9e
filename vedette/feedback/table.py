"""Reads labels from a table, as the `files` source reads an export."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from vedette.core.errors import UsageError
from vedette.core.text import one_line
from vedette.sources.base import SourceError
from vedette.sources.files.keys import key_of
from vedette.sources.files.readers import read_rows
from vedette.sources.files.rows import BadRow, FileRow, UnreadRow, cell_text
from vedette.sources.files.settings import FilesConfig

# With the words that spreadsheets in other languages write for a truth value.
_YES = "true yes y t 1 1.0 1,0 match wahr vrai verdadero vero verdadeiro waar ja oui sí はい ✓ ✔"
_NO = "false no n f 0 0.0 0,0 no-match falsch faux falso onwaar nein non いいえ ✗ ✘"
_TRUTH = dict.fromkeys(_YES.split(), True) | dict.fromkeys([*_NO.split(), "no match"], False)
_VERSION = re.compile(r"(-?\d{1,9})([.,]0+)?", re.ASCII)
_OPTION = re.compile(r"set `(encoding|sheet):`", re.IGNORECASE)
_OTHER_SETTING = re.compile(r"(?<=\.) [^.]*`(key|path|records|max_size):`.*")
_WANTED = "It takes CSV, TSV, xlsx, JSON or JSON Lines, with the columns `watch`, `id` and `match`."


@dataclass(frozen=True)
class LabelRow:
    place: str
    watch: str
    id: str
    is_match: bool | None  # None where the cell is blank, as in a table that is only partly filled in
    source: str
    version: int | None
    note: str


def read_labels(
    path: Path, watches: Collection[str], watch: str | None, encoding: str, sheet: str | None
) -> list[LabelRow | BadRow]:
    """`watch` is for rows that name none. It reads to the end first, so that a broken file changes nothing."""
    try:
        config = FilesConfig(type="files", path=str(path), key=["id", "match"], encoding=encoding, sheet=sheet)
    except ValidationError:
        raise UsageError(f"There is no encoding `{encoding}`. Try utf-8, utf-16, cp1252 or cp932.") from None
    watch = watch or (next(iter(watches)) if len(watches) == 1 else None)
    by_id = config.model_copy(update={"key": ["id"]})
    try:
        return [row if isinstance(row, BadRow) else _label(row, watches, watch, by_id) for row in _rows(path, config)]
    except SourceError as error:
        # The readers name the settings of a source.
        cause = _OTHER_SETTING.sub(f" {_WANTED}", _OPTION.sub(r"give --\1", str(error)))
        raise UsageError(f"Nothing was imported from {path.name}: {cause}") from None


def _rows(path: Path, config: FilesConfig) -> Iterator[FileRow | BadRow]:
    for row in read_rows(path, config):
        yield row.read(row.place, row.content) if isinstance(row, UnreadRow) else row


def _label(row: FileRow, watches: Collection[str], usual_watch: str | None, config: FilesConfig) -> LabelRow | BadRow:
    watch, said, source, version, note = (
        cell_text(row.cells.get(name)) for name in ("watch", "match", "source", "version", "note")
    )
    if isinstance(key := key_of(row, config), BadRow):
        return key
    if not (watch := watch or usual_watch or ""):
        return BadRow(row.place, "it names no watch. Fill in the column `watch`, or give --watch.")
    if len(alike := [name for name in watches if _plain(name) == _plain(watch)]) == 1:
        watch = alike[0]
    if "match" not in row.cells:
        return BadRow(row.place, "it has no `match`. Add it, with true or false.")
    if said and _plain(said) not in _TRUTH:
        return BadRow(row.place, f"`match` is `{one_line(said, 40)}`. Write yes or no, true or false, or 1 or 0.")
    if not (number := _VERSION.fullmatch(version)) and version:
        return BadRow(row.place, f"`version` is `{one_line(version, 40)}`. Write a number, or leave it blank.")
    return LabelRow(row.place, watch, key, _TRUTH.get(_plain(said)), source, int(number[1]) if number else None, note)


def _plain(word: str) -> str:
    """A spreadsheet or a keyboard may have capitalised it, widened it or added a full stop."""
    return unicodedata.normalize("NFKC", word).casefold().removesuffix(".")

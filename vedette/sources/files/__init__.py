"""The `files` source: CSV, TSV, JSON, JSON Lines and xlsx exports."""

import glob
import hashlib
import logging
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Any

import xxhash

from vedette.config.sources.files import FilesConfig
from vedette.domain import Item
from vedette.sources.base import Fetch, Notes, Page, Source, SourceError
from vedette.sources.files.cells import is_respelling
from vedette.sources.files.delimited import read_delimited
from vedette.sources.files.json_files import read_json, read_json_lines
from vedette.sources.files.records import RecordMaker
from vedette.sources.files.rows import BadRow, FileRow, UnreadRow
from vedette.sources.files.staging import BATCH_SIZE, Staging
from vedette.sources.files.workbooks import read_workbook
from vedette.text import clean_text, digest

log = logging.getLogger(__name__)
NORMALISER_VERSION = 1
_LOGGED_EVERY = 100_000
_READERS: dict[str, Callable[[Path, FilesConfig], Iterator[UnreadRow | BadRow]]] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".txt": read_delimited,
    ".xlsx": read_workbook,
    ".json": read_json,
    ".jsonl": read_json_lines,
    ".ndjson": read_json_lines,
}


class FilesSource(Source[FilesConfig]):
    @property
    def origin(self) -> object:
        return self.config.model_dump(include={"path", "key", "sheet", "records"})

    @property
    def recipe(self) -> object:
        settings = self.config.model_dump(include={"columns", "ignore", "text", "encoding", "decimal", "dates"})
        return ["files", NORMALISER_VERSION, settings]

    def reread(self, stored: Item, raw: Any) -> Item | None:
        maker = RecordMaker(self.config, [""], Notes())
        return maker.make(stored.id, 0, FileRow("", raw), 0, False).item if raw else None

    def is_respelling(self, old: Any, new: Any) -> bool:
        return is_respelling(old, new)

    def pages(self, fetch: Fetch) -> Iterator[Page]:
        fetch.is_complete = True
        paths = self._matching_files()
        state = self._state_of(paths)
        if fetch.cursor.get("files") == state:
            fetch.unchanged = True
            return

        # Only a pass over every row can tell which columns none of them has, so the cursor remembers.
        absent = fetch.cursor.get("absent")
        mirrored = fetch.stored.written_hashes() if absent is not None else ()
        with closing(Staging(self.config, fetch, int(self.settings_digest, 16), mirrored)) as staging:
            unreadable, last_unreadable = Notes(), -1
            for index, path in enumerate(paths):
                try:
                    staging.add(index, self._name(path), self._with_progress(path))
                except SourceError as error:
                    unreadable.add(f"{self._name(path)}: {error}")
                    last_unreadable = index
            if self._state_of(paths) != state:
                raise SourceError("A file was being written while it was read. It will be read again.")

            maker = RecordMaker(self.config, [self._name(path) for path in paths], fetch.warnings)
            # An unreadable file may hold a newer form of any row from the files before it.
            records = (maker.make(*row, file, file < last_unreadable) for file, row in staging.changed())
            while page := list(islice(records, BATCH_SIZE)):
                # The cursor lacks `files`, since the mirror is no longer that of the files before.
                yield Page(page, cursor={"absent": absent}, allows_read_ahead=True)
            for keys in staging.unchanged_keys():
                maker.count_as_present_all_but(absent or [])
                yield Page([], cursor={"absent": absent}, unchanged_ids=keys)
            absent = maker.warn_of_absent_columns()
        if unreadable.count:
            raise SourceError(" ".join(unreadable.lines()))
        # Without their state the files are read again, so skipped rows stay reported until they are mended.
        yield Page([], {"absent": absent, "files": None if fetch.skipped.count else state})

    def _with_progress(self, path: Path) -> Iterator[UnreadRow | BadRow]:
        for count, row in enumerate(self._read(path), start=1):
            if count % _LOGGED_EVERY == 0:
                log.info("Reading %s: %s rows", self._name(path), f"{count:,}")
            yield row

    def _read(self, path: Path) -> Iterator[UnreadRow | BadRow]:
        if path.suffix.lower() not in _READERS:
            raise SourceError(f"this kind of file cannot be read. Save it as {', '.join(_READERS)}, or narrow `path:`.")
        try:
            if path.stat().st_size > self.config.max_size:
                raise SourceError(f"the file is over the limit of {self.config.max_size:,} bytes. Raise `max_size:`.")
            if path.stat().st_size == 0:
                raise SourceError("the file is empty. Export it again, or remove it.")
            yield from _READERS[path.suffix.lower()](path, self.config)
        except UnicodeError:
            raise SourceError(
                f"the file's encoding is not {self.config.encoding.removesuffix('-sig')}. "
                "Save it as UTF-8, or set `encoding:` to its own, such as cp1252, cp932 or utf-16."
            ) from None
        except OSError as error:
            raise SourceError(f"the file cannot be read ({error.strerror}). Check its permissions.") from None

    def _matching_files(self) -> list[Path]:
        named = self.folder / Path(self.config.path).expanduser()
        if named.is_dir():
            found = [path for path in named.iterdir() if path.suffix.lower() in _READERS and path.name[0] != "."]
        elif named.exists():
            found = [named]
        else:
            pattern = _any_case_of_suffix(Path(self.config.path).expanduser())
            # Unlike Path.glob, this takes absolute patterns and passes over hidden files.
            found = [self.folder / name for name in glob.glob(pattern, root_dir=self.folder, recursive=True)]  # noqa: PTH207
        # Excel keeps a lock file, ~$name.xlsx, beside an open workbook.
        paths = sorted(path for path in found if path.is_file() and not path.name.startswith("~$"))
        if not paths:
            raise SourceError(
                f"No file matches `{self.config.path}`. Paths start at the config's folder; check `path:`."
            )
        return paths

    def _state_of(self, paths: list[Path]) -> str:
        return digest([(self._name(path), self._content_digest(path)) for path in paths])

    def _content_digest(self, path: Path) -> str | None:
        """Of the bytes, because a copy can keep a file's size and time. `_read` reports what fails here."""
        try:
            if path.stat().st_size > self.config.max_size:
                return None
            with path.open("rb") as file:
                return hashlib.file_digest(file, xxhash.xxh3_128).hexdigest()
        except OSError:
            return None

    def _name(self, path: Path) -> str:
        return clean_text(str(path.relative_to(self.folder) if path.is_relative_to(self.folder) else path))


def _any_case_of_suffix(pattern: Path) -> str:
    if pattern.suffix.lower() not in _READERS:
        return str(pattern)
    return str(pattern.with_suffix("." + "".join(f"[{c.lower()}{c.upper()}]" for c in pattern.suffix[1:])))

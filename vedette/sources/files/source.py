"""The `files` source: CSV, TSV, JSON, JSON Lines, Parquet and xlsx exports."""

import glob
import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

import orjson
import xxhash

from vedette.core.domain import Item
from vedette.core.text import clean_text, digest
from vedette.formats.cells import NOTATION, is_respelling
from vedette.sources.base import Fetch, Notes, Page, Source, SourceError, Stored
from vedette.sources.files.leading_zeros import recognised
from vedette.sources.files.notation import Notation
from vedette.sources.files.readers import READERS, read_rows
from vedette.sources.files.records import RecordMaker
from vedette.sources.files.settings import FilesConfig
from vedette.sources.files.spool import BATCH_SIZE, Spool

NORMALISER_VERSION = 2


class FilesSource(Source[FilesConfig]):
    _reread: Callable[[str, Any], Item] | None = None  # once the files have shown how their columns are written

    @property
    def origin(self) -> object:
        return self.config.model_dump(include={"path", "key", "sheet", "records"})

    @property
    def extraction(self) -> object:
        settings = self.config.model_dump(include={"columns", "ignore", "text", "encoding", "decimal", "dates"})
        return ["files", NORMALISER_VERSION, settings]

    def reread(self, stored: Item, raw: Any) -> Item | None:
        return self._reread(stored.id, raw) if self._reread and raw else None

    def is_respelling(self, old: Any, new: Any) -> bool:
        return is_respelling(old, new)

    def pages(self, fetch: Fetch) -> Iterator[Page]:
        fetch.is_complete = True
        if not (paths := list(fetch.snapshot) or self._matching(self.config.path)):
            raise SourceError(
                f"No file matches `{self.config.path}`. Paths start at the config's folder; check `path:`."
            )
        state = self._state_of(paths)
        if fetch.cursor.get("files") == state:
            fetch.unchanged = True
            return

        with closing(self._spool(paths, fetch)) as read:
            if self._state_of(paths) != state:
                raise SourceError("A file was being written while it was read. It will be read again.")
            yield from self._spooled_pages(read, paths, state, fetch)

    def _spool(self, paths: list[Path], fetch: Fetch) -> Spool:
        """Passes over unchanged rows, unless the others put in doubt how those were read."""
        is_same_data = fetch.earlier.get("path") == self.config.path or not self._found_before(fetch).isdisjoint(paths)
        earlier = fetch.earlier.get(NOTATION, {}) if is_same_data else {}
        # Only a pass over every row can tell which columns none of them has, so the cursor remembers.
        if fetch.cursor.get("absent") is not None and not earlier.get("has_contradiction"):
            attempt = replace(fetch, warnings=Notes(), skipped=Notes())
            spool = self._read_all(paths, attempt, Notation(self.config, earlier), fetch.stored.written_hashes())
            if not spool.notation.unsettles_other_rows:
                fetch.warnings, fetch.skipped, fetch.has_gaps = attempt.warnings, attempt.skipped, attempt.has_gaps
                return spool
            spool.close()
        return self._read_all(paths, fetch, Notation(self.config, earlier), ())

    def _read_all(
        self, paths: list[Path], fetch: Fetch, notation: Notation, mirrored: Iterable[dict[str, int]]
    ) -> Spool:
        with ExitStack() as on_error:
            spool = Spool(self.config, fetch, notation, int(self.settings_digest, 16), mirrored)
            on_error.callback(spool.close)
            for index, path in enumerate(paths):
                spool.add(index, self._name(path), read_rows(path, self.config))
            on_error.pop_all()
        return spool

    def _spooled_pages(self, spool: Spool, paths: list[Path], state: str, fetch: Fetch) -> Iterator[Page]:
        notation, absent = spool.notation, fetch.cursor.get("absent")
        names, found_before = list(map(self._name, paths)), self._found_before(fetch)
        for contradiction in notation.contradictions(names):
            fetch.warnings.add(contradiction)
        maker = RecordMaker(self.config, notation, names, fetch.warnings)
        encodings = fetch.earlier.get("encoding", self.config.encoding), self.config.encoding
        remaker = RecordMaker(self.config, notation, names, Notes())  # it runs on the mirror's thread
        self._reread = lambda key, raw: remaker.remake(key, _recoded(raw, *encodings))
        # It lacks `files`, since the mirror is no longer that of the files before. If this poll breaks off while
        # rows are being read in a new way, the next one must read them all.
        midway = fetch.earlier | {"files": None, "absent": None if notation.is_new else absent}
        is_news = [path in found_before for path in paths]
        # An unreadable file may hold a newer form of any row from the files before it.
        records = spool.changed(
            lambda file, rows: maker.make(*rows, file, provisional=file < spool.last_unreadable, is_news=is_news[file])
        )
        while page := list(islice(records, BATCH_SIZE)):
            if not set(self.config.key) & set(self.config.text):
                page = recognised(page, fetch.stored if fetch.earlier else Stored(), spool.listed)
            yield Page(page, cursor=midway, allows_read_ahead=True)
        maker.warn_of_ambiguities()
        for keys in spool.unchanged_keys():
            maker.count_as_present_all_but(absent or [])
            yield Page([], cursor=midway, unchanged_ids=keys)
        absent = maker.warn_of_absent_columns()
        if spool.unreadable.count:
            raise SourceError(" ".join(spool.unreadable.lines()))
        # Without their state the files are read again, so skipped rows stay reported until they are mended.
        cursor = {"absent": absent, "files": None if fetch.skipped.count else state, NOTATION: notation.remembered()}
        yield Page([], cursor | {"path": self.config.path, "table": self._table, "encoding": self.config.encoding})

    @property
    def _table(self) -> str:
        return digest(self.config.model_dump(include={"key", "sheet", "records"}))[:16]

    def _found_before(self, fetch: Fetch) -> set[Path]:
        """After an edit of `path:` alone, the files that it matched until then."""
        earlier = fetch.earlier.get("path", self.config.path)
        is_edited = earlier != self.config.path and fetch.earlier.get("table") == self._table
        return set(self._matching(earlier)) if is_edited else set()

    def _matching(self, path: str) -> list[Path]:
        named = self.folder / Path(path).expanduser()
        if named.is_dir():
            found = [each for each in named.iterdir() if each.suffix.lower() in READERS and each.name[0] != "."]
        elif named.exists():
            found = [named]
        else:
            pattern = _any_case_of_suffix(Path(path).expanduser())
            # Unlike Path.glob, this takes absolute patterns and passes over hidden files.
            found = [self.folder / name for name in glob.glob(pattern, root_dir=self.folder, recursive=True)]  # noqa: PTH207
        # Every alert in such a file would be a new row, and alert again. Naming it outright is on purpose.
        if found != [named] and (outputs := {each.resolve() for each in self.outputs}):
            found = [each for each in found if each.resolve() not in outputs]
        # Excel keeps a lock file, ~$name.xlsx, beside an open workbook.
        return sorted(each for each in found if each.is_file() and not each.name.startswith("~$"))

    def _state_of(self, paths: list[Path]) -> str:
        return digest([(self._name(path), self._content_digest(path)) for path in paths])

    def _content_digest(self, path: Path) -> str | None:
        """Of the bytes, because a copy can keep a file's size and time. `read_rows` reports what fails here."""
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
    if pattern.suffix.lower() not in READERS:
        return str(pattern)
    return str(pattern.with_suffix("." + "".join(f"[{c.lower()}{c.upper()}]" for c in pattern.suffix[1:])))


def _recoded(raw: Any, earlier: str, encoding: str) -> Any:
    """The text that the same bytes give after an edit of `encoding:`."""
    if earlier != encoding:
        with suppress(ValueError):  # the file was saved again, in the new encoding
            return orjson.loads(orjson.dumps(raw).decode().encode(earlier.removesuffix("-sig")).decode(encoding))
    return raw

"""What a source showed at one time, wherever that is kept."""

import gzip
import zlib
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import IO

from vedette.sources.base import SourceError

_CHUNK_BYTES = 1 << 20
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"


@dataclass(frozen=True, slots=True)
class SavedFile:
    name: str  # its suffix says how it is read
    open: Callable[[], AbstractContextManager[IO[bytes]]]


@dataclass(frozen=True, slots=True)
class Snapshot:
    name: str  # for a person
    at: datetime
    mark: str  # changes with its content
    files: Sequence[SavedFile]

    def unpack(self, folder: Path, max_size: int) -> list[Path]:
        """As plain files in an empty folder."""
        try:
            return [_copy(each, folder, max_size) for each in self.files]
        except (OSError, EOFError, zlib.error) as error:
            cause = getattr(error, "strerror", None) or error
            raise SourceError(f"It cannot be read ({cause}). Check the file and its permissions.") from None


@dataclass(frozen=True)
class Unreadable:
    snapshot: str
    error: str  # with its remedy


@dataclass
class Archive:
    snapshots: list[Snapshot] = field(default_factory=list)  # oldest first, and no two of one time
    unreadable: list[Unreadable] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def plain_name(name: str) -> str:
    return name[:-3] if name.lower().endswith(".gz") else name


def _copy(saved: SavedFile, folder: Path, max_size: int) -> Path:
    path = folder / plain_name(saved.name)
    path.parent.mkdir(parents=True, exist_ok=True)
    with saved.open() as kept, path.open("wb") as copy:
        content = kept if plain_name(saved.name) == saved.name else gzip.GzipFile(fileobj=kept)
        while chunk := content.read(_CHUNK_BYTES):
            if not copy.tell() and chunk.startswith(_LFS_POINTER):
                raise SourceError("It is only a pointer of Git LFS. Save the files in a folder, and use --folder.")
            if copy.tell() + len(chunk) > max_size:
                raise SourceError(f"It is over the limit of {max_size:,} bytes. Raise `max_size:`.")
            copy.write(chunk)
        if not copy.tell():
            raise SourceError("It is empty. Replace it, or remove it.")
    return path

"""Keeps a project's state private and out of git: the folder beside the config, and an SQLite file elsewhere."""

import logging
import re
import stat
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from vedette.core.errors import VedetteError

log = logging.getLogger(__name__)
STATE_FOLDER = ".vedette"
_OF_OTHERS = stat.S_IRWXG | stat.S_IRWXO
_SQLITE_ENDINGS = ("", "-wal", "-shm", "-journal")


def make_state_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
    except OSError as error:
        raise VedetteError(
            f"Cannot create {folder}: {error.strerror}. Keep the config in a folder that you can write to."
        ) from None
    _make_private(folder)
    _ignore(folder, ["*"])


def keep_privately(copy: Path, content: bytes) -> None:
    if copy.exists() and copy.read_bytes() == content:
        return
    try:
        with tempfile.TemporaryDirectory(dir=copy.parent) as drafts:
            draft = Path(drafts) / copy.name
            draft.touch(mode=0o600)
            draft.write_bytes(content)
            draft.replace(copy)
    except OSError as error:
        raise VedetteError(
            f"Cannot write {copy}: {error.strerror}. Check the free disk space and the permissions."
        ) from None


def protect_sqlite_file(path: Path) -> None:
    """Its folder may hold the user's own files, which stay as they are. SQLite gives its logs the file's mode."""
    path = path.resolve()
    with suppress(OSError):  # it exists, or else opening it will say what is wrong
        path.touch(mode=0o600, exist_ok=False)
    if path.is_file():
        for ending in _SQLITE_ENDINGS:
            _make_private(Path(f"{path}{ending}"))
        literal = re.sub(r"[][*?\\ ]", r"\\\g<0>", path.name)
        _ignore(path.parent, [f"/{literal}{ending}" for ending in _SQLITE_ENDINGS])


def _make_private(path: Path) -> None:
    try:
        if (mode := stat.S_IMODE(path.stat().st_mode)) & _OF_OTHERS:
            path.chmod(mode & ~_OF_OTHERS)
    except FileNotFoundError:
        pass
    except OSError as error:
        _warn_once(f"Other users can read {path}, whose mode cannot be set: {error.strerror}. Make it your own.")


def _ignore(folder: Path, patterns: Sequence[str]) -> None:
    path = folder / ".gitignore"
    try:
        text = path.read_text("utf-8", "replace") if path.exists() else ""
        if missing := [pattern for pattern in patterns if pattern not in text.splitlines()]:
            with path.open("a", encoding="utf-8") as file:
                file.write("\n" * (text[-1:] not in ("", "\n")) + "\n".join(missing) + "\n")
    except OSError as error:
        _warn_once(f"Git may pick up the state, since {path} cannot be written: {error.strerror}.")


@cache
def _warn_once(message: str) -> None:
    log.warning("%s", message)

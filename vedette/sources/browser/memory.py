"""What visits to a site leave for the next: private files in the state folder, since a login is a secret."""

import os
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from vedette.config.state_folder import make_state_folder
from vedette.core.text import digest

_FOLDER = "browser"


class Login(BaseModel):
    typed: str  # a digest of the steps with their texts, so that another user logs in anew
    steps: int  # how many of the first steps it took
    passwords: list[int]  # the indexes of those that typed one
    state: Any  # cookies and storage
    signs: list[str] = []  # the selectors of those steps that only a stranger is shown
    landings: dict[str, str] = {}  # by address: the page on which those steps ended


class Memory(BaseModel):
    login: Login | None = None
    faults: dict[str, dict[str, int]] = {}  # by address and path: in how many polls in a row it did not load


def memory_path(state_folder: Path, host: str, steps: object) -> Path:
    """Addresses with one host and the same steps share a login."""
    return state_folder / _FOLDER / f"{digest(host)[:16]}-{digest(steps)[:16]}.json"


def recall(path: Path) -> Memory:
    try:
        return Memory.model_validate_json(path.read_bytes())
    except (FileNotFoundError, ValidationError):
        return Memory()


def remember(path: Path, memory: Memory) -> None:
    if memory == Memory():
        path.unlink(missing_ok=True)
        return
    make_state_folder(path.parent.parent)
    path.parent.mkdir(mode=0o700, exist_ok=True)
    handle, draft = tempfile.mkstemp(prefix=path.name, dir=path.parent)  # which only its owner can read
    with os.fdopen(handle, "w", encoding="utf-8") as file:
        file.write(memory.model_dump_json())
    Path(draft).replace(path)


def forget_hosts(state_folder: Path, hosts: Iterable[str]) -> None:
    for host in hosts:
        for path in (state_folder / _FOLDER).glob(f"{digest(host)[:16]}-*"):
            path.unlink(missing_ok=True)

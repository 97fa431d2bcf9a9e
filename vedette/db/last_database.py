"""Remembers which database a config used last, so that its state can follow `database:`, and which it has left."""

import json
from dataclasses import dataclass
from pathlib import Path

import sqlalchemy as sa

from vedette.config.last_good import copy_of, last_good_database
from vedette.config.load import ConfigFile
from vedette.config.state_folder import keep_privately
from vedette.db.database import database_url, default_url, resolve_url

_OLD_COPIES = "old-databases.json"


@dataclass(frozen=True)
class LastDatabase:
    url: sa.URL
    database_id: str | None = None


def note_database(file: ConfigFile, database_id: str) -> None:
    note = {"database": written_form(file, database_url(file)), "id": database_id}
    keep_privately(_note_of(file), json.dumps(note).encode())


def last_database(file: ConfigFile) -> LastDatabase | None:
    """None unless it is another than the config names now. It has no password."""
    url = database_url(file)
    try:
        note = json.loads(_note_of(file).read_bytes())
        last = LastDatabase(resolve_url(file, note["database"]), note["id"])
    except (FileNotFoundError, ValueError):
        # An SQLite file that a new config names is a project of its own.
        if not copy_of(file.path).exists() and url.get_backend_name() == "sqlite":
            return None
        last = LastDatabase(_without_password(resolve_url(file, last_good_database(file.path))))
    return None if last.url == _without_password(url) else last


def note_old_copy(file: ConfigFile, url: sa.URL) -> None:
    keep_privately(file.state_folder / _OLD_COPIES, json.dumps([*old_copies(file), written_form(file, url)]).encode())


def old_copies(file: ConfigFile) -> list[str]:
    """The databases that the state has left, which keep what they held then."""
    path = file.state_folder / _OLD_COPIES
    noted = json.loads(path.read_bytes()) if path.exists() else []
    urls = [resolve_url(file, each) for each in noted]
    urls += [] if database_url(file).drivername == "sqlite" else [default_url(file)]
    there = {written_form(file, url) for url in urls if url.drivername != "sqlite" or Path(url.database or "").exists()}
    return sorted(there - {written_form(file, database_url(file))})


def with_password(file: ConfigFile, url: sa.URL) -> sa.URL:
    """From the last good config or this one, if it is for the same account. Otherwise libpq looks for its own."""
    for known in (resolve_url(file, last_good_database(file.path)), database_url(file)):
        if _account(known) == _account(url):
            return known.set(database=url.database)
    return url


def written_form(file: ConfigFile, url: sa.URL) -> str:
    """As `database:` would name it, with no password. A relative path holds when the project's folder is moved."""
    if url.get_backend_name() != "sqlite":
        return _without_password(url).set(drivername="postgresql").render_as_string()
    path = Path(url.database or "")
    path = path.relative_to(file.folder) if path.is_relative_to(file.folder) else path
    return url.set(database=str(path)).render_as_string()


def _account(url: sa.URL) -> tuple[object, ...]:
    plain = _without_password(url)
    return plain.drivername, plain.username, plain.host, plain.port, plain.query


def _without_password(url: sa.URL) -> sa.URL:
    query = {name: value for name, value in url.query.items() if "password" not in name}
    return sa.URL.create(url.drivername, url.username, None, url.host, url.port, url.database, query)


def _note_of(file: ConfigFile) -> Path:
    return Path(f"{copy_of(file.path)}.database")

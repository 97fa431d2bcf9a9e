"""Reads members' entries: all of one member's, or for the engine any one by its name."""

import time
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from vedette.config.load import ConfigFile
from vedette.config.member_entries import SECTIONS, Parsed, Section, file_with, parse_entry
from vedette.config.schema import Config
from vedette.core.errors import BadField, VedetteError
from vedette.core.names import is_members, short_name
from vedette.db.database import Database
from vedette.db.sealing import unseal
from vedette.db.tables import Row, installation, member_entries

_ABSENCE_KNOWN_SECONDS = 1
_ONE = member_entries.select().where(
    member_entries.c.section == sa.bindparam("section"), member_entries.c.name == sa.bindparam("name")
)
_OF_MEMBER = member_entries.select().where(member_entries.c.member == sa.bindparam("user"))
_REVISION = sa.select(installation.c.members_revision)


class Unusable(VedetteError, KeyError):
    """A member's entry that the engine cannot have."""

    __str__ = Exception.__str__


class Removed(Unusable):
    pass


@dataclass(frozen=True)
class MemberEntry:
    section: Section
    name: str  # as its owner knows it
    full_name: str
    settings: dict[str, Any]  # with their secrets. Empty if they cannot be unsealed
    revision: str
    created_at: datetime
    updated_at: datetime
    source: str | None  # the full name of a watch's
    parsed: Parsed | None
    fault: str | None  # why it is not parsed


def entries_of(
    connection: sa.Connection, file: ConfigFile, user: str, section: Section | None = None
) -> list[MemberEntry]:
    """Their watches, destinations and briefings, oldest first."""
    rows = connection.execute(_OF_MEMBER, {"user": user}).all()
    wanted = [row for row in rows if row.section != "sources" and section in (None, row.section)]
    return [entry_of(file, row) for row in sorted(wanted, key=lambda row: row.id)]


def find_entry(connection: sa.Connection, file: ConfigFile, section: Section, full_name: str) -> MemberEntry | None:
    row = connection.execute(_ONE, {"section": section, "name": full_name}).first()
    return entry_of(file, row) if row else None


def entry_of(file: ConfigFile, row: Row) -> MemberEntry:
    settings, parsed, fault = row.settings or {}, None, None
    try:
        settings = unseal(file, row.sealed) if row.sealed else settings
        parsed = parse_entry(file.config, row.member or "", row.section, settings, row.reads or "")
        if row.section == "watches":
            parse_entry(file.config, row.member, "sources", settings["source"])
    except BadField as error:
        parsed, fault = None, str(error)
    times = (row.created_at, row.updated_at)
    return MemberEntry(
        row.section, short_name(row.name), row.name, settings, row.edition, *times, row.reads, parsed, fault
    )


def member_file(connection: sa.Connection, file: ConfigFile, user: str) -> ConfigFile:
    """The config with this member's entries alone. One that cannot be used is left out, and is among their problems."""
    entries: dict[tuple[Section, str], Parsed] = {}
    stored = entries_of(connection, file, user)
    for each in stored:
        if each.parsed:
            entries[each.section, each.full_name] = each.parsed
            if each.source:
                entries["sources", each.source] = parse_entry(file.config, user, "sources", each.settings["source"])
    return replace(file_with(file, user, entries), unusable={each.name: each.fault for each in stored if each.fault})


class Members:
    """A process's memory of the entries that it has needed. Any edit empties it, which every transaction checks."""

    def __init__(self, file: ConfigFile, database: Database) -> None:
        self._file, self._database = file, database
        self._revision, self._asked_at = 0, float("-inf")
        self._known: dict[tuple[Section, str], Parsed] = {}

    def config(self) -> Config:
        own = self._file.config
        return own.model_copy(update={each: _WithMembers(getattr(own, each), self, each) for each in SECTIONS})

    def note(self, revision: int | None) -> None:
        if (revision or 0) > self._revision:
            self._known = {}  # first, so that no thread that finds the new revision finds an old entry
            self._revision = revision or 0

    def catch_up(self, connection: sa.Connection) -> None:
        self.note(connection.scalar(_REVISION))

    def exist(self, *, may_lag: bool = False) -> bool:
        """Whether any member has ever saved anything."""
        if not self._revision and not (may_lag and time.monotonic() < self._asked_at + _ABSENCE_KNOWN_SECONDS):
            self._asked_at = time.monotonic()
            with self._database.read() as connection:
                self.catch_up(connection)
        return bool(self._revision)

    def get(self, section: Section, name: str) -> Parsed:
        known = self._known  # what is read while an edit empties the memory goes into the old one
        if (section, name) not in known:
            with self._database.read() as connection:
                found = find_entry(connection, self._file, section, name)
            if found is None:
                raise Removed(f"`{short_name(name)}` has been removed.")
            if found.parsed is None:
                raise Unusable(f"Its settings cannot be used any more. {found.fault}")
            known[section, name] = found.parsed
        return known[section, name]


class _WithMembers(dict[str, Any]):
    """A section of the config that also finds members' entries by name. It lists only its own, so nothing that goes
    through a config's watches can show a member's to others, or grow slow with their number."""

    def __init__(self, own: dict[str, Any], members: Members, section: Section) -> None:
        super().__init__(own)
        self._members, self._section = members, section

    def __missing__(self, name: str) -> Any:
        if not is_members(name):
            raise KeyError(name)
        return self._members.get(self._section, name).entry

    def __contains__(self, name: Any) -> bool:
        return self.get(name) is not None

    def get(self, name: str, default: Any = None) -> Any:
        with suppress(KeyError):
            return self[name]
        return default

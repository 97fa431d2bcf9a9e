"""A member's entries, in the database. A watch holds its source, which is shown under the watch's name."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import cast

import sqlalchemy as sa

from vedette.config.last_good import load_last_good
from vedette.config.load import ConfigFile
from vedette.config.member_entries import Section, file_with, parse_entry
from vedette.core.errors import BadField, Conflict
from vedette.core.names import full_name
from vedette.db.config_in_force import digest_in_force
from vedette.db.members import MemberEntry, entries_of
from vedette.members.store import Owned, lock_members, put_entry, remove_entry
from vedette.operations.access import seen_by
from vedette.operations.audit_log import About
from vedette.operations.manage.addresses import not_an_address, web_address
from vedette.operations.manage.baseline import catch_up
from vedette.operations.manage.costly import refuse_costly
from vedette.operations.manage.first_polls import FirstPolls, PollUnderWay
from vedette.operations.manage.store import DRAFT, Edit, Settings, Store, given
from vedette.operations.manage.wording import refusal
from vedette.polling.subscribers import turning_sources
from vedette.users.views import View

_Entries = dict[tuple[str, ...], MemberEntry]  # by section and name
_NEEDED_FIRST = ["destinations", "watches", "briefings"]
_PAUSE_SECONDS = 0.2
_turns: dict[str, threading.Lock] = {}


class MemberStore(Store):
    def check_texts(self, given: Settings) -> None:
        if given.get("file"):
            raise BadField("file", "A member's watches are in no file. Leave it out.")
        refuse_costly(given)

    def locate(self, address: str) -> str:
        if not (url := web_address(address)):
            raise not_an_address()
        return url

    def draft(self, section: str, settings: Settings) -> ConfigFile:
        file, kind = self.view.whole.file, cast(Section, section)
        with _reworded():
            parsed = parse_entry(file.config, self.owner.name, kind, settings)
        return file_with(file, self.owner.name, {(kind, DRAFT): parsed})

    def written(self, section: str, name: str) -> Settings:
        with self.view.whole.database.read() as connection:
            return _written(self.entries(connection), section, name)

    def reads(self, watch: str, source: str | Settings) -> bool:
        return self.written("sources", watch) == source

    def before_joining(self, source: str | Settings, first: FirstPolls) -> None:
        """A member's watch has a baseline of its own, whoever else reads its source."""

    def before_leaving(self, source: str, first: FirstPolls) -> None:
        catch_up(self.afresh().whole, self.view.stored_source(source), first)

    @contextmanager
    def working(self) -> Iterator[View]:
        yield self.afresh()

    @contextmanager
    def editing(self, part: str | None = None) -> Iterator[Edit]:
        """One member's edits take turns within a process, and `commit` notices one from another process."""
        with _turns.setdefault(self.owner.name, threading.Lock()):
            with self.view.whole.database.read() as connection:
                entries = self.entries(connection)
            yield _MemberEdit(self.afresh(), self, entries)

    def afresh(self) -> View:
        """An admin may have edited the config while a slow page was read."""
        project = self.view.whole
        with project.database.read() as connection:
            if not project.is_read_only and digest_in_force(connection) != project.file.digest:
                project = replace(project, file=load_last_good(project.file.path))
        return seen_by(project, self.owner)

    def entries(self, connection: sa.Connection) -> _Entries:
        own = entries_of(connection, self.view.whole.file, self.owner.name)
        return {(each.section, each.name): each for each in own}


@dataclass
class _MemberEdit(Edit):
    store: MemberStore
    entries: _Entries

    def written(self, section: str, name: str) -> Settings:
        return _written(self.entries, section, name)

    def secret(self, value: str) -> str:
        return value  # the whole entry is sealed

    def give_source(self, watch: str, source: Settings, usual_name: str) -> str:
        self.changes["sources", watch] = source
        return watch

    def drop_sources(self, watch: str) -> None:
        """A source is polled for as long as some watch reads it."""

    def commit(self, summary: str, about: About | None = None) -> View:
        while True:
            with suppress(PollUnderWay):
                return self._commit(summary, about)
            time.sleep(_PAUSE_SECONDS)

    def _commit(self, summary: str, about: About | None) -> View:
        project, user = self.view.whole, self.store.owner.name
        with project.write() as connection, _reworded():
            lock_members(connection)
            if _revisions(self.store.entries(connection)) != _revisions(self.entries):
                raise Conflict("Another of your changes came at the same moment, so this was not saved. Try again.")
            for section, name, settings in self._edited():
                old = self.entries.get((section, name))
                if settings is None:
                    remove_entry(connection, project, user, section, name)
                else:
                    put_entry(connection, project, user, section, name, settings, old.revision if old else None)
                    if self.first_polls and section == "watches":
                        self.first_polls.take(connection, project, turning_sources(connection, full_name(user, name)))
            is_own = self.store.actor.member == user
            self.store.actor.record(connection, project, summary if is_own else f"For {user}: {summary}", about)
        return self.store.afresh()

    def _edited(self) -> list[tuple[Owned, str, Settings | None]]:
        """What others name is saved before them, and removals come last."""
        edited: dict[tuple[str, str], Settings | None] = {}
        for (section, name, *key), value in self.changes.items():
            if section == "sources":
                edited.setdefault(("watches", name), {"source": name})
                edited["watches", name] = self._so_far(edited, "watches", name)
            else:
                edited[section, name] = self._so_far(edited, section, name) | {key[0]: value} if key else value
        for (section, name), settings in edited.items():
            if settings and section == "watches":
                settings["source"] = self.changes.get(("sources", name)) or self.written("sources", name)
        entries = [(cast(Owned, section), name, each and given(each)) for (section, name), each in edited.items()]
        return sorted(entries, key=lambda each: (each[2] is None, _NEEDED_FIRST.index(each[0])))

    def _so_far(self, edited: dict[tuple[str, str], Settings | None], section: str, name: str) -> Settings:
        old = self.written(section, name) if (section, name) in self.entries else {}
        return old | (edited.get((section, name)) or {})


def _written(entries: _Entries, section: str, name: str) -> Settings:
    if section == "sources":
        return dict(entries["watches", name].settings["source"])
    return entries[section, name].settings | ({"source": name} if section == "watches" else {})


def _revisions(entries: _Entries) -> set[str]:
    return {each.revision for each in entries.values()}


@contextmanager
def _reworded() -> Iterator[None]:
    try:
        yield
    except BadField as error:
        raise refusal(error.field.split("."), error.reason) from None

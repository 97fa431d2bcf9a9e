"""Where an actor's watches, destinations and briefings are kept: an admin's in the config, a member's in rows."""

import itertools
import re
from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

from vedette.config.load import ConfigFile
from vedette.config.values import suggest
from vedette.core.domain import Role
from vedette.core.errors import BadField, Conflict
from vedette.operations.audit_log import About, Actor
from vedette.operations.manage.first_polls import FirstPolls
from vedette.users.views import View

Settings = dict[str, Any]  # of one entry, as the config writes them
DRAFT = "new"  # the name of the one entry of a draft
_NAME = re.compile(r"[A-Za-z0-9_]{1,64}")


@dataclass
class Edit(ABC):
    """Changes that are saved together. No other edit of the same store runs meanwhile."""

    view: View  # as things stand now
    changes: dict[tuple[str, ...], Any] = field(default_factory=dict, init=False)  # by path; None removes
    notes: list[str] = field(default_factory=list, init=False)
    first_polls: FirstPolls | None = field(default=None, init=False)  # it takes those that the changes make due

    @abstractmethod
    def written(self, section: str, name: str) -> Settings: ...

    @abstractmethod
    def secret(self, value: str) -> str:
        """What to write in its place."""

    @abstractmethod
    def give_source(self, watch: str, source: Settings, usual_name: str) -> str:
        """In place of the one that the watch has, if any. It gives the name by which the watch is to call it."""

    @abstractmethod
    def drop_sources(self, watch: str) -> None:
        """Those that are of no more use without it."""

    @abstractmethod
    def commit(self, summary: str, about: About | None = None) -> View:
        """Saves the changes, records the actor and gives the project with the changes in force."""

    def was_used(self, section: str, name: str) -> bool:
        """Whether a removed entry has left data under this name."""
        return False

    def set_keys(self, section: str, name: str, values: Settings) -> None:
        """An empty value removes its key."""
        self.changes |= {(section, name, key): value or None for key, value in values.items()}

    def new_name(self, section: str, given: str | None, usual: str) -> str:
        taken = {*self.view.config.named_sections()[section], *(path[1] for path in self.changes if path[0] == section)}
        if given is None:
            names = itertools.chain([usual], (f"{usual}_{number}" for number in itertools.count(2)))
            return next(name for name in names if name not in taken and not self.was_used(section, name))
        if not _NAME.fullmatch(given):
            raise BadField("name", "A name is up to 64 letters (a-z), digits and _. Put free text in the title.")
        if given in taken:
            raise Conflict(f"There is a `{given}` already. Choose another name.")
        return given


@dataclass(frozen=True)
class Store(ABC):
    view: View
    actor: Actor

    @property
    def owner(self) -> Actor:
        """Of the entries, for whom an admin may be acting."""
        return Actor(self.view.member, role=Role.MEMBER) if self.view.member else self.actor

    @abstractmethod
    def check_texts(self, given: Settings) -> None:
        """Refuses the fields of an input that this actor may not save as they are."""

    @abstractmethod
    def locate(self, address: str) -> str | Settings:
        """A web address in full, the name of a source, or the settings of a source of files."""

    @abstractmethod
    def draft(self, section: str, settings: Settings) -> ConfigFile:
        """A config with nothing but this entry, for trying it."""

    @abstractmethod
    def written(self, section: str, name: str) -> Settings: ...

    @abstractmethod
    def reads(self, watch: str, source: str | Settings) -> bool:
        """Whether the watch reads this source, and no other."""

    @abstractmethod
    def before_joining(self, source: str | Settings, first: FirstPolls) -> None:
        """The source may be running already, and what has changed so far is no news to the watch."""

    @abstractmethod
    def before_leaving(self, source: str, first: FirstPolls) -> None:
        """What has changed since its last poll would be lost in the watch's new baseline."""

    @abstractmethod
    def working(self) -> AbstractContextManager[View]:
        """The project, opened so that it can be written to."""

    @abstractmethod
    def editing(self, part: str | None = None) -> AbstractContextManager[Edit]:
        """`part` is the file of the config for new entries."""


def given(settings: Settings) -> Settings:
    return {key: value for key, value in settings.items() if value}


def require_among(field_name: str, kind: str, name: str, known: Collection[str]) -> None:
    if name not in list(known):  # a config also finds, but does not list, the names of members
        raise BadField(field_name, f"There is no {kind} `{name[:100]}`. {suggest(name[:100], list(known))}")

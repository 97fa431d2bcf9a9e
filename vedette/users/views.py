"""The project as one person sees it."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from typing import Any

from vedette.config.load import ConfigFile
from vedette.config.schema import Config
from vedette.core.domain import Role
from vedette.core.names import full_name, short_name
from vedette.db.members import member_file
from vedette.db.project import Project
from vedette.db.public_ids import PublicIds
from vedette.db.tables import skipped_versions
from vedette.sources.page.settings import PageConfig
from vedette.sources.settings import SourceConfig
from vedette.users.shadowing import Shadow, ShadowedDatabase
from vedette.users.shadows import member_shadows, viewer_shadows
from vedette.users.shared_shadows import SharedShadows
from vedette.users.stretches import Stretch, stretches_of

ROW = "row"  # the kind of a public id that has no other


@dataclass(frozen=True, kw_only=True)
class View(Project):
    """An admin's is the project itself. Another's cannot write, and its reads find only what they may see.

    A member's has their entries as they were when it was made, under their short names.
    """

    role: Role
    whole: Project
    own: Project  # where the engine works for them: `whole`, for a member under their entries and their limit
    stretches: Sequence[Stretch] = ()

    @cached_property
    def config(self) -> Config:
        return self.whole.config if self.role == Role.ADMIN else self.file.config

    @property
    def member(self) -> str | None:
        return self.file.config.member

    def stored(self, name: str) -> str:
        """The engine's name for a watch, a destination or a briefing."""
        return full_name(self.member, name) if self.member else name

    def stored_source(self, name: str) -> str:
        return next((each.source for each in self.stretches if each.shown_as == name), name)

    def skipped(self, object_ids: Collection[int]) -> Counter[int]:
        """What must be added to a version that they see, to give the stored one."""
        noted = skipped_versions.select().filter_by(member=self.member)
        noted = noted.where(skipped_versions.c.object_id.in_(object_ids))
        began = {each.subscription_id for each in self.stretches}
        with self.whole.database.read() as connection:
            return Counter(
                {row.object_id: row.total for row in connection.execute(noted) if row.subscription_id in began}
            )

    def public(self, kind: str, row_id: int) -> str:
        """A row's number would tell how many rows others have."""
        return str(row_id) if self.role == Role.ADMIN else self._ids(kind).of(row_id)

    def row_id(self, kind: str, public_id: str) -> int | None:
        """None for one that was made up. A member has only this form, and others may use either."""
        if not self.member and len(public_id) < 16 and public_id.isascii() and public_id.isdigit():
            return int(public_id)
        return self._ids(kind).number(public_id)

    def _ids(self, kind: str) -> PublicIds:
        if kind not in self._known_ids:
            with self.whole.database.read() as connection:
                self._known_ids[kind] = PublicIds(connection, kind)
        return self._known_ids[kind]

    @cached_property
    def _known_ids(self) -> dict[str, PublicIds]:
        return {}


def view_of(project: Project, role: Role, member: str | None) -> View:
    parts: dict[str, Any] = {each.name: getattr(project, each.name) for each in fields(Project)}
    parts |= {"role": role, "whole": project, "own": project}
    if role == Role.VIEWER:
        parts["database"] = ShadowedDatabase(project.database, cache(viewer_shadows))
    elif member:
        with project.database.read() as connection:
            file = member_file(connection, project.file, member)
            stretches = stretches_of(connection, file.config)
        parts["database"] = ShadowedDatabase(project.database, cache(lambda: _shadows(file.config, stretches)))
        parts["stretches"] = stretches
        parts |= {"file": _with_short_names(file, stretches), "own": replace(project, file=file)}
    return View(**parts)


def _shadows(config: Config, stretches: list[Stretch]) -> dict[str, Shadow]:
    complete = [name for name, source in config.sources.items() if _lists_everything(source)]
    shared = SharedShadows(config.member or "", stretches, complete)
    return shared.shadows() | member_shadows(config, shared.skipped("t.object_id"))


def _lists_everything(source: SourceConfig) -> bool:
    return source.sees_deletions or (isinstance(source, PageConfig) and not source.items)


def _with_short_names(file: ConfigFile, stretches: list[Stretch]) -> ConfigFile:
    config, sources = file.config, {each.source: each.shown_as for each in stretches}

    def shortened(entries: Mapping[str, Any], *keys: str) -> dict[str, Any]:
        def names(entry: Any, key: str) -> list[str] | None:
            given = getattr(entry, key)
            return given and [sources[name] if key == "source" else short_name(name) for name in given]

        return {
            short_name(name): entry.model_copy(update={key: names(entry, key) for key in keys})
            for name, entry in entries.items()
        }

    sections = {
        "sources": {sources[name]: source for name, source in config.sources.items()},
        "watches": shortened(config.watches, "source", "notify"),
        "destinations": shortened(config.destinations),
        "briefings": shortened(config.briefings, "watches", "notify"),
    }
    return replace(file, config=config.of_member(config.member or "", sections))

"""An admin's entries, in the config's files."""

import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import sqlalchemy as sa

from vedette.config import saved_secrets
from vedette.config.edit import Changes, as_written, locked, save_config, with_changes
from vedette.config.json_schema import EDITOR_COMMENT, write_local_copy
from vedette.config.load import ConfigFile, load_config, parse_config
from vedette.config.values import suggest
from vedette.core.errors import BadField, UsageError
from vedette.db.database import Database
from vedette.db.project import Project
from vedette.db.tables import polls
from vedette.engine.startup import open_project
from vedette.operations.access import seen_by
from vedette.operations.audit_log import About, Actor
from vedette.operations.manage.addresses import web_address
from vedette.operations.manage.baseline import catch_up, has_history, start_afresh
from vedette.operations.manage.first_polls import FirstPolls
from vedette.operations.manage.store import DRAFT, Edit, Settings, Store
from vedette.operations.manage.wording import refusal
from vedette.sources.files.settings import FilesConfig
from vedette.sources.settings import SourceConfig
from vedette.users.views import View

# The config's reader fills in ${NAME}, and spells it with private characters on the way.
_VARIABLE = re.compile(r"\$\{\w+\}|\ue000")
_KEPT_APART = ("token", "password")
_MISTAKE = re.compile(r".+?, line \d+: (?P<key>\S+): (?P<reason>.+)")
_SAVED = re.compile(rf"{saved_secrets.PREFIX}\w+")
# The keys that say what a source watches, as opposed to how.
_WHAT = {"type", "urls", "urls_from", "url", "records", "select", "items", "path", "repo", "kinds", "number"}
_WHAT |= {"database", "filter", "params", "body"}
_MADE_HERE = {*_WHAT, "key", "every", "paging", "render", "token"} - {"urls_from", "items", "filter", "params", "body"}


def config_at(path: Path) -> ConfigFile:
    """The first entry starts a config."""
    return load_config(path) if path.exists() else parse_config(EDITOR_COMMENT, path)


class FileStore(Store):
    def check_texts(self, given: Settings) -> None:
        """With a variable, a visitor could send the server's secrets anywhere."""
        for name, value in given.items():
            for text in value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]:
                if not self.actor.has_shell and name not in _KEPT_APART and _VARIABLE.search(str(text)):
                    raise BadField(name, "Vedette does not write `${NAME}` for a visitor, since that reads a variable.")

    def locate(self, address: str) -> str | Settings:
        file, has_shell = self.view.file, self.actor.has_shell
        if address in file.config.sources:
            return address
        start = Path() if has_shell else file.folder
        if not os.path.exists(start / address.partition("/")[0]) and (url := web_address(address)):  # noqa: PTH110
            return url
        if has_shell:  # its paths start here, and the config's start at its own folder
            is_absolute = os.path.expanduser(address).startswith("/")  # noqa: PTH111
            return {"type": "files", "path": address if is_absolute else os.path.relpath(address, file.folder)}
        folder, path = file.folder.resolve(), Path(os.path.realpath(file.folder / address))
        if address[0] == "~" or not path.is_relative_to(folder) or path.is_relative_to(file.state_folder.resolve()):
            raise BadField("url", "Only files in the project's folder can be watched from here.")
        return {"type": "files", "path": str(path.relative_to(folder))}

    def draft(self, section: str, settings: Settings) -> ConfigFile:
        return _changed(parse_config("", self.view.file.path), {(section, DRAFT): settings})

    def written(self, section: str, name: str) -> Settings:
        return as_written(self.view.file, section, name)

    def reads(self, watch: str, source: str | Settings) -> bool:
        return any(self.view.config.watches[watch].source == [name] for name in self.sources_like(source))

    def before_joining(self, source: str | Settings, first: FirstPolls) -> None:
        if name := next(self.sources_like(source), None):
            self.before_leaving(name, first)

    def before_leaving(self, source: str, first: FirstPolls) -> None:
        with self.working() as view:
            catch_up(view.whole, source, first)

    def sources_like(self, source: str | Settings) -> Iterator[str]:
        if isinstance(source, str):
            yield source
            return
        file, wanted = self.view.file, self.draft("sources", source).config.sources[DRAFT]
        # What was left out may be as the source has it, and what was said has to hold.
        keys = _WHAT | ({"every", "key"} & source.keys())

        def identity(each: SourceConfig) -> object:
            path = (file.folder / each.path).resolve() if isinstance(each, FilesConfig) else getattr(each, "path", None)
            return [path, each.model_dump(include=keys - {"path"})]

        yield from (name for name, each in file.config.sources.items() if identity(each) == identity(wanted))

    @contextmanager
    def working(self) -> Iterator[View]:
        with locked(self.view.file), open_project(load_config(self.view.file.path), self.view.clock) as project:
            yield seen_by(project, self.actor)

    @contextmanager
    def editing(self, part: str | None = None) -> Iterator[Edit]:
        with locked(self.view.file), ExitStack() as opened:
            file = config_at(self.view.file.path)
            view = seen_by(Project(file, self.view.whole.database, self.view.clock), self.actor)
            yield _FileEdit(view, self.actor, _part_named(file, part), opened)


@dataclass
class _FileEdit(Edit):
    actor: Actor
    part: str
    opened: ExitStack
    secrets: dict[str, str] = field(default_factory=dict)

    def written(self, section: str, name: str) -> Settings:
        return as_written(self.view.file, section, name)

    def secret(self, value: str) -> str:
        if self.actor.has_shell and re.fullmatch(r"\$\{\w+\}", value):
            return value
        self.secrets[name := saved_secrets.new_variable()] = value
        return f"${{{name}}}"

    def give_source(self, watch: str, source: Settings, usual_name: str) -> str:
        had = self.view.config.watches[watch].source[0] if watch in self.view.config.watches else None
        old = self.written("sources", had) if had else {}
        edited = {key: source.get(key) for key in old | source if old.get(key) != source.get(key)}
        if had and edited.keys().isdisjoint(_WHAT - {"select"}) and not self._has_other_use(had, watch):
            self.set_keys("sources", had, edited)  # so that its history goes on
            return had
        if had:
            self.drop_sources(watch)
        elif name := next(FileStore(self.view, self.actor).sources_like(source), None):
            return name
        name = self.new_name("sources", None, usual_name)
        self.changes["sources", name] = {key: value for key, value in source.items() if key != "renamed_from"}
        return name

    def was_used(self, section: str, name: str) -> bool:
        """A removed source's items would be taken for what its address gave a moment ago."""
        with self.view.database.read() as connection:
            if section == "sources":
                return bool(connection.scalar(sa.select(sa.exists().where(polls.c.source == name))))
            return section == "watches" and has_history(connection, name)

    def drop_sources(self, watch: str) -> None:
        for name in self.view.config.watches[watch].source:
            if self._has_other_use(name, watch):
                continue
            if self.written("sources", name).keys() <= _MADE_HERE and len(self.view.file.targets[name]) == 1:
                self.changes["sources", name] = None
            else:
                self.notes.append(f"The source `{name}` has settings of its own, so it stays, and is still mirrored.")

    def commit(self, summary: str, about: About | None = None) -> View:
        before, is_first = self.view.file, not self.view.file.path.exists()
        saved_secrets.update_secrets(before.folder, self.secrets)
        try:
            after = _changed(before, self.changes, self.part)
            # A command may have opened the project only for looking.
            with closing(Database(self.view.database.url)) as database, database.write() as connection:
                self.actor.record(connection, self.view.whole, summary, about)
                for watch in after.config.watches.keys() - before.config.watches.keys():
                    start_afresh(connection, watch, self.view.now())
                save_config(after)
        except BaseException:
            saved_secrets.update_secrets(before.folder, {}, self.secrets)
            raise
        if is_first:
            write_local_copy(after.folder)
        project = self.opened.enter_context(open_project(after, self.view.clock))
        saved_secrets.update_secrets(before.folder, {}, _saved_in(before) - _saved_in(after))
        if self.actor.has_shell and after.unsaved:
            is_new = all(len(path) == 2 and value for path, value in self.changes.items())
            self.notes.append(f"{'Added to' if is_new else 'Saved in'} {', '.join(sorted(after.unsaved))}.")
        return seen_by(project, self.actor)

    def _has_other_use(self, source: str, watch: str) -> bool:
        config = self.view.config
        in_steps = any(source in step.sources() for each in config.workflows.values() for step in each.steps)
        return in_steps or bool(config.watches_of(source).keys() - {watch})


def _changed(file: ConfigFile, changes: Changes, part: str | None = None) -> ConfigFile:
    try:
        return with_changes(file, changes, part)
    except UsageError as error:
        if not (mistake := _MISTAKE.match(str(error))):
            raise
        raise refusal(mistake["key"].split(".")[2:] or [mistake["key"]], mistake["reason"]) from None


def _saved_in(file: ConfigFile) -> set[str]:
    return {name for text in file.parts.texts.values() for name in _SAVED.findall(text)}


def _part_named(file: ConfigFile, wanted: str | None) -> str:
    """By its name in `include:`, or by its path from the shell."""
    parts = file.parts.texts
    if wanted is None or wanted in parts:
        return wanted or file.path.name
    for part in parts:
        if os.path.realpath(file.folder / part) == os.path.realpath(wanted):
            return part
    remedy = "Create it, even empty, among the included files."
    raise BadField("file", f"{wanted} is not a file of the config. {remedy} {suggest(wanted, list(parts))}")

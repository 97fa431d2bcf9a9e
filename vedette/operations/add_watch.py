"""Adds a watch: tries its source, edits the config and takes the baseline."""

import itertools
import os
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Any, cast
from urllib.parse import urlsplit

from vedette.config.edit import save_config, with_entries
from vedette.config.json_schema import EDITOR_COMMENT, write_local_copy
from vedette.config.load import ConfigFile, parse_config
from vedette.config.values import suggest
from vedette.config.yaml_text import read_config_text
from vedette.core.clock import Clock
from vedette.core.domain import Stage
from vedette.core.errors import UsageError
from vedette.core.text import clean_text
from vedette.engine.runner import drain_stage
from vedette.engine.startup import open_project
from vedette.evaluators.judge.judges import LOCAL_JUDGE_NOTICE
from vedette.operations.audit_log import Actor
from vedette.operations.check.result import CheckResult
from vedette.operations.check.sources import check_source, count_stored
from vedette.operations.names import require_known
from vedette.sources.address_settings import AddressesConfig
from vedette.sources.base import SourceError
from vedette.sources.browser.need import CannotTell, needs_rendering
from vedette.sources.detection import Choice, by_address, by_content
from vedette.sources.feed.settings import FeedConfig
from vedette.sources.files.settings import FilesConfig
from vedette.sources.page.settings import PageConfig
from vedette.sources.settings import SourceConfig

# The keys that say what a source watches, as opposed to how.
_IDENTITY = {"type", "urls", "urls_from", "select", "items", "path", "repo", "kinds", "number", "database", "filter"}


@dataclass(frozen=True)
class NewWatch:
    address: str
    condition: str | None = None
    name: str | None = None
    where: str | None = None
    notify: tuple[str, ...] = ()
    every: str | None = None
    key: str | None = None
    type: str | None = None
    select: str | None = None
    file: str | None = None  # an included one


def add_watch(path: Path, actor: Actor, new: NewWatch, clock: Clock) -> Iterator[CheckResult]:
    """Gives the check of a new source, and then that of the watch. If the source cannot be read, nothing is added."""
    is_new = not path.exists()
    before = parse_config(EDITOR_COMMENT if is_new else read_config_text(path), path)
    part = _part_named(before, new.file)
    if new.name in before.config.watches:
        raise UsageError(f"There is a watch `{new.name}` already. Choose another --name.")
    for name in new.notify:
        require_known("destination", name, before.config.destinations)
    new = replace(new, address=_with_scheme(new.address))
    source, choice = _named_source(before, new), None
    if source is None:
        try:
            choice = _choose(before, new, clock())
        except SourceError as error:
            yield CheckResult("source", _name_for(new.address), False, str(error), [f"{part} was left as it is."])
            return
        source = _same_source(before, choice) or _free_name(_name_for(new.address), before.config.sources)
    watch = new.name or _free_name(f"{source[:50]}_watch", before.config.watches)
    settings = {"source": source, "where": new.where, "condition": new.condition, "notify": list(new.notify)}
    entries = {"watches": {watch: _given(settings)}}
    if choice and source not in before.config.sources:
        entries = {"sources": {source: choice.settings}, **entries}
    after = with_entries(before, part, entries)

    if choice and "sources" in entries:
        result, failure = check_source(after, source, next(iter(after.targets[source])), clock())
        result.notes.insert(0, clean_text(after.secrets.redact(choice.reason)))
        if failure:
            result.notes.append(f"{part} was left as it is.")
        yield result
        if failure:
            return
    save_config(after)
    if is_new:
        write_local_copy(after.folder)
    with open_project(after, clock) as project:
        drain_stage(project, Stage.MIRROR, [source])
        result = count_stored(project, watch).result(watch, "stored")
        with project.write() as connection:
            actor.record(connection, project, f"Added the watch `{watch}`. {result.message}")
    result.notes.append(f"Added to {part}. `vedette up` or `vedette run` keeps watching.")
    if not new.notify:
        result.notes.append("Its matches show in `vedette alerts`. Add `notify:` to have them sent.")
    if new.condition and not after.config.model:
        result.notes.append(LOCAL_JUDGE_NOTICE)
    yield result


def _part_named(file: ConfigFile, wanted: str | None) -> str:
    """By its name in `include:`, or by its path from the shell."""
    parts = file.parts.texts
    if wanted is None or wanted in parts:
        return wanted or file.path.name
    for part in parts:
        if os.path.realpath(file.folder / part) == os.path.realpath(wanted):
            return part
    remedy = "Create it, even empty, where `include:` finds it."
    raise UsageError(f"{wanted} is not a file of the config. {remedy} {suggest(wanted, list(parts))}")


def confined_address(file: ConfigFile, address: str) -> str:
    """For an actor who may not be the machine's owner: a path is read from the config's folder, and stays within it."""
    if not address:
        raise UsageError("Say what to watch: an address, a path or the name of a source.")
    if address in file.config.sources or _is_url(_with_scheme(address)):
        return address
    folder = file.folder.resolve()
    path = (folder / address).resolve()
    if address.startswith("~") or not path.is_relative_to(folder) or path.is_relative_to(file.state_folder.resolve()):
        raise UsageError("The inbox adds only files in the config's folder. Use `vedette add` for others.")
    return os.path.relpath(file.folder / path.relative_to(folder))  # as a shell would give it


def _is_url(address: str) -> bool:
    return "://" in address


def _with_scheme(address: str) -> str:
    is_bare = address.startswith(("www.", "github.com/")) and not Path(address.partition("/")[0]).exists()
    return f"https://{address}" if is_bare else address


def _named_source(file: ConfigFile, new: NewWatch) -> str | None:
    """Found without a request, since its address may answer only to the source's own headers."""
    for name, source in file.config.sources.items():
        is_same = isinstance(source, AddressesConfig) and source.urls == [new.address] and not source.urls_from
        if name == new.address or (is_same and not new.type and not new.select):
            return name
    return None


def _choose(file: ConfigFile, new: NewWatch, now: datetime) -> Choice:
    if new.select and new.type not in (None, "page"):
        raise UsageError(f"--select is for pages. Remove it, or `--type {new.type}`.")
    wanted = "page" if new.select else new.type
    options = _given({"select": new.select, "key": new.key, "every": new.every})
    if not wanted and not _is_url(new.address):
        # The shell's paths start here, and the config's start at its own folder.
        is_absolute = Path(new.address).expanduser().is_absolute()
        path = new.address if is_absolute else os.path.relpath(new.address, file.folder)
        return Choice({"type": "files", "path": path, **options}, "Watching the files' rows.")
    try:
        choice = by_address(new.address, wanted)
    except ValueError:
        raise UsageError("That is not a web address. Write it in full, such as https://example.com/path.") from None
    if choice is None:
        draft = _draft(file, {"type": "feed", "urls": [new.address], **options})
        try:
            choice = by_content(new.address, cast(FeedConfig, draft.config.sources["new"]), wanted, draft.secrets, now)
        except SourceError as error:
            raise SourceError(clean_text(draft.secrets.redact(str(error)))) from None
    choice = replace(choice, settings=choice.settings | options)
    return _rendered_if_needed(file, choice, now) if choice.settings["type"] == "page" else choice


def _rendered_if_needed(file: ConfigFile, choice: Choice, now: datetime) -> Choice:
    draft = _draft(file, choice.settings)
    try:
        if not needs_rendering(cast(PageConfig, draft.config.sources["new"]), draft.state_folder, draft.secrets, now):
            return choice
    except CannotTell as error:
        return replace(choice, reason=f"{choice.reason} {error}")
    except SourceError:  # its dry run says what is wrong
        return choice
    reason = f"{choice.reason} It needs scripts, so it is read in a browser (`render: true`)."
    return Choice(choice.settings | {"render": True}, reason)


def _draft(file: ConfigFile, settings: dict[str, Any]) -> ConfigFile:
    """A config with nothing but a source called `new`."""
    return with_entries(parse_config("", file.path), file.path.name, {"sources": {"new": settings}})


def _same_source(file: ConfigFile, choice: Choice) -> str | None:
    def identity(source: SourceConfig) -> object:
        return (
            (file.folder / source.path).resolve()
            if isinstance(source, FilesConfig)
            else source.model_dump(include=_IDENTITY)
        )

    wanted = identity(_draft(file, choice.settings).config.sources["new"])
    return next((name for name, source in file.config.sources.items() if identity(source) == wanted), None)


def _given(settings: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if value}


def _name_for(address: str) -> str:
    if _is_url(address):
        words = (urlsplit(address).hostname or "").removeprefix("www.")
        if words == "github.com":
            words = " ".join(urlsplit(address).path.split("/")[2:5]) or words
    else:
        words = (re.sub(r"\W", "", Path(address).stem) and Path(address).stem) or Path(address).parent.name
    name = re.sub("[^a-z0-9]+", "_", words.lower()).strip("_")[:50]
    return name if name[:1].isalpha() else "site" if _is_url(address) else "files"


def _free_name(wanted: str, taken: Collection[str]) -> str:
    candidates = itertools.chain([wanted], (f"{wanted}_{number}" for number in itertools.count(2)))
    return next(name for name in candidates if name not in taken)

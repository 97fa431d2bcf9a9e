"""Edits the config's files: entries, their keys and their examples. It keeps their comments and layout."""

import fcntl
import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from vedette.config.load import ConfigFile, parse_config
from vedette.config.splice import NotWrittenOut, with_first_item, with_value, without_item, without_key
from vedette.config.state_folder import make_state_folder
from vedette.config.yaml_text import parse_yaml, restore_variables
from vedette.core.errors import Conflict, UsageError
from vedette.core.secrets import within_data

Changes = Mapping[tuple[str, ...], Any]  # new values by their paths, each of which starts with a section and a name
_VARIABLE_START = re.compile(r"\$(?=\{\w+\})")


def with_example(file: ConfigFile, watch: str, text: str, *, should_notify: bool, is_wanted: bool = True) -> ConfigFile:
    kind = "match" if should_notify else "ignore"
    wanted = file.config.model_dump()
    examples: list[str] = wanted["watches"][watch]["examples"][kind]
    if (text in examples) == is_wanted:
        return file
    path = ["watches", watch, "examples", kind]
    if is_wanted:
        # The text is a source's, so a ${NAME} in it must not read the environment.
        edit = partial(with_first_item, path=path, item=_VARIABLE_START.sub("$$", text))
        examples.insert(0, text)
    else:
        edit = partial(without_item, path=path, index=examples.index(text))
        examples.remove(text)
    part = file.parts.home_of(f"watches.{watch}")
    with suppress(NotWrittenOut):
        edited = _with_texts(file, file.parts.texts | {part: edit(file.parts.texts[part])})
        if edited.config.model_dump() == wanted:
            return edited
    raise UsageError(
        f"The examples of `{watch}` cannot be edited without changing something else, as when they are "
        f"shared through a YAML alias. Write them out in the watch, in {part}."
    )


def with_changes(file: ConfigFile, changes: Changes, new_part: str | None = None) -> ConfigFile:
    """An entry is edited in the file that has it, and a new one goes into `new_part`. None removes a key."""
    texts = dict(file.parts.texts)
    for path, value in changes.items():
        section, name = path[:2]
        is_new = name not in file.config.named_sections()[section]
        part = (new_part if is_new else None) or file.parts.home_of(f"{section}.{name}")
        if (edited := _changed(texts[part], part, path, value)) is None:
            raise Conflict(
                f"`{name}` cannot be edited without changing something else, since it shares settings through an "
                f"alias. Edit it in {part}."
            )
        texts[part] = edited
    return _with_texts(file, texts)


def as_written(file: ConfigFile, section: str, name: str) -> dict[str, Any]:
    """An entry's settings, with its variables as they stand in the text."""
    part = file.parts.home_of(f"{section}.{name}")
    entries = parse_yaml(file.parts.texts[part], part)[section]
    return dict(within_data(next(entry for key, entry in entries.items() if str(key) == name), restore_variables))


def _changed(text: str, part: str, path: Sequence[str], value: Any) -> str | None:
    """None unless the new text differs from the old in this value alone."""
    wanted = place = _plain(parse_yaml(text, part))
    for step in path[:-1]:
        place = place.setdefault(step, {})
    place[path[-1]] = value
    with suppress(NotWrittenOut, UsageError):
        edited = without_key(text, path) if value is None else with_value(text, path, value)
        if _plain(parse_yaml(edited, part)) == _plain(wanted):
            return edited
    return None


def _plain(value: Any) -> Any:
    """For comparing: a copy that shares nothing, without empty keys and the line end of a text in `|` form."""
    if isinstance(value, dict):
        return {str(key): kept for key, each in value.items() if (kept := _plain(each)) not in (None, {})}
    if isinstance(value, list):
        return list(map(_plain, value))
    return restore_variables(value).rstrip("\n") if isinstance(value, str) else value


def _with_texts(file: ConfigFile, texts: dict[str, str]) -> ConfigFile:
    unsaved = {part for part, text in texts.items() if text != file.parts.texts[part]}
    edited = parse_config(texts.pop(file.path.name), file.path, included=texts)
    return replace(edited, unsaved=file.unsaved | unsaved)


@contextmanager
def locked(file: ConfigFile) -> Iterator[None]:
    """Is held from reading a config until saving its edit, against other threads and processes alike."""
    make_state_folder(file.state_folder)
    with (file.state_folder / "editing.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def save_config(file: ConfigFile) -> None:
    for part in file.unsaved:
        _save(file.folder / part, file.parts.texts[part])


def _save(path: Path, text: str) -> None:
    """Whole or not at all, since a running `up` may read it at any moment."""
    target = path.resolve()
    draft = target.with_name(f".{target.name}.draft")
    try:
        draft.touch(mode=target.stat().st_mode if target.exists() else 0o666)
        before = target.read_bytes() if target.exists() else b""  # it keeps the form that its owner's editor gave it
        encoding = "utf-8-sig" if before.startswith(BOM_UTF8) else "utf-8"
        draft.write_text(text, encoding=encoding, newline="\r\n" if b"\r\n" in before else "\n")
        draft.replace(target)
    except OSError as error:
        raise UsageError(f"Cannot write {path}: {error.strerror}. Check the folder and its permissions.") from None

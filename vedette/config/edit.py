"""Edits the config's files: new entries, a condition or an example. It keeps their comments and layout."""

import re
from codecs import BOM_UTF8
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from vedette.config.load import ConfigFile, parse_config
from vedette.config.splice import NotWrittenOut, with_first_item, with_value, without_item
from vedette.core.errors import UsageError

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
    if edited := with_watch_edit(file, watch, edit, wanted):
        return edited
    raise UsageError(
        f"The examples of `{watch}` cannot be edited without changing something else, as when they are "
        f"shared through a YAML alias. Write them out in the watch, in {file.parts.home_of(f'watches.{watch}')}."
    )


def with_condition(file: ConfigFile, watch: str, condition: str) -> ConfigFile:
    wanted = file.config.model_dump()
    wanted["watches"][watch]["condition"] = condition
    path = ["watches", watch, "condition"]
    if edited := with_watch_edit(file, watch, lambda text: with_value(text, path, condition), wanted):
        return edited
    raise UsageError(
        f"The condition of `{watch}` cannot be edited without changing something else, as when it is "
        f"shared through a YAML alias. Edit it in {file.parts.home_of(f'watches.{watch}')}."
    )


def with_entries(file: ConfigFile, part: str, entries: dict[str, dict[str, Any]]) -> ConfigFile:
    """The config with new entries, given by section and name."""
    text = file.parts.texts[part]
    for section, named in entries.items():
        for name, entry in named.items():
            try:
                text = with_value(text, [section, name], entry)
            except NotWrittenOut:
                raise UsageError(f"`{section}:` comes from a YAML alias. Write it out in {part}.") from None
    return with_text(file, part, text)


def with_watch_edit(
    file: ConfigFile, watch: str, edit: Callable[[str], str], wanted: dict[str, Any]
) -> ConfigFile | None:
    """None if the edit of its file's text does not give the wanted settings, as when an alias shares that text."""
    part = file.parts.home_of(f"watches.{watch}")
    with suppress(NotWrittenOut):
        edited = with_text(file, part, edit(file.parts.texts[part]))
        if edited.config.model_dump() == wanted:
            return edited
    return None


def with_text(file: ConfigFile, part: str, text: str) -> ConfigFile:
    texts = file.parts.texts | {part: text}
    edited = parse_config(texts.pop(file.path.name), file.path, included=texts)
    return replace(edited, unsaved=file.unsaved | {part})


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

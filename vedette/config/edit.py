"""Edits the config's files, and keeps their comments and layout."""

from codecs import BOM_UTF8
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from vedette.config.load import ConfigFile, parse_config
from vedette.config.splice import NotWrittenOut, with_value
from vedette.core.errors import UsageError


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

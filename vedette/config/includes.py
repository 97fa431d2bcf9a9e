"""The files that make up one config: finding those of `include:`, and which of them defines what."""

# ruff: noqa: PTH111, PTH113, PTH207
# pathlib would match the hidden files that editors keep, and raises for an unknown ~user or a closed folder.

import glob
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cache
from pathlib import Path
from typing import Any

from vedette.config.schema import Config
from vedette.config.values import suggest
from vedette.config.yaml_text import LARGEST_CONFIG, line_of, outline, parse_yaml, read_config_text
from vedette.core.errors import UsageError
from vedette.workflows.steps.base_settings import literal_start
from vedette.workflows.steps.settings import WriteFileConfig

_SECTIONS = ["lists", "sources", "watches", "destinations", "briefings", "workflows"]


@dataclass(frozen=True)
class Parts:
    main: str
    texts: dict[str, str]  # by the path from the main file's folder, with the main file first
    _homes: dict[str, str] = field(default_factory=dict)  # of the included entries, by keys such as `watches.news`

    def home_of(self, key: str) -> str:
        """The file that holds this dotted key."""
        steps = key.split(".")  # a name with a dot is a mistake, which has a file too
        above = (".".join(steps[:end]) for end in range(len(steps), 1, -1))
        return next((self._homes[each] for each in above if each in self._homes), self.main)

    def placed(self, mistakes: list[str]) -> str:
        """Each mistake starts with its key, and gets its file and line before that."""
        outline_of = cache(lambda part: outline(self.texts[part]))
        keys = [mistake.partition(": ")[0] for mistake in mistakes]
        return "\n".join(
            f"{self.home_of(key)}, line {line_of(outline_of(self.home_of(key)), key)}: {mistake}"
            for key, mistake in zip(keys, mistakes, strict=True)
        )

    def merged(self, written: Any) -> Any:
        """The main file's settings, with the entries of the others."""
        if not isinstance(written, dict) or not all(isinstance(written.get(each) or {}, dict) for each in _SECTIONS):
            return written  # the schema says what is wrong with it
        written = dict(written)
        for part in list(self.texts)[1:]:
            for section, entries in self._sections_of(part).items():
                earlier = written.get(section) or {}
                for name in entries:
                    key = f"{section}.{name}"
                    if name in earlier:
                        first = self._place(self.home_of(key), key)
                        raise self._mistake(part, key, f"this name is also defined in {first}. Rename one of the two.")
                    self._homes[key] = part
                written[section] = earlier | entries
        return written

    def _sections_of(self, part: str) -> dict[str, dict[Any, Any]]:
        sections = parse_yaml(self.texts[part], part)
        if not isinstance(sections, dict):
            raise self._mistake(part, "the file", "this takes sections such as `watches:`. Check `include:` too.")
        for section, entries in sections.items():
            if section not in _SECTIONS:
                remedy = f"{suggest(str(section), _SECTIONS)} Other settings belong in {self.main}."
                raise self._mistake(part, str(section), f"an included file does not take this key. {remedy}")
            if not isinstance(entries or {}, dict):
                raise self._mistake(part, section, "this takes `key: value` lines, indented below it.")
        return {section: entries for section, entries in sections.items() if entries}

    def _mistake(self, part: str, key: str, message: str) -> UsageError:
        return UsageError(f"{self._place(part, key)}: {key}: {message}")

    def _place(self, part: str, key: str) -> str:
        return f"{part}, line {line_of(outline(self.texts[part]), key)}"


def included_names(main: Path, patterns: Iterable[str]) -> list[str]:
    """As paths from the main file's folder. Each file is there once, however many patterns or links lead to it."""
    names = {os.path.realpath(main): main.name}
    for pattern in patterns:
        for name in sorted(glob.glob(os.path.expanduser(pattern), root_dir=main.parent, recursive=True)):
            if os.path.isfile(main.parent / name):
                names.setdefault(os.path.realpath(main.parent / name), name)
    return list(names.values())[1:]


def read_included(main: Path, written: Any, mistakes: list[str]) -> dict[str, str]:
    """The texts by name. `written` is the value of `include:`, whose form the schema checks later."""
    listed = written if isinstance(written, list) else [written]
    patterns = {index: each for index, each in enumerate(listed) if each and isinstance(each, str)}
    for index, pattern in patterns.items():
        if not pattern.isprintable():
            mistakes.append(f"include.{index}: a path has no control characters. Use / between its folders.")
            return {}
        if not glob.has_magic(pattern) and not os.path.isfile(_from(main, pattern)):
            mistakes.append(
                f"include.{index}: there is no file {pattern}. Name a file, or a glob such as people/*.yaml."
            )
    texts, size = {}, 0
    for name in included_names(main, patterns.values()):
        texts[name] = read_config_text(main.parent / name)
        if (size := size + len(texts[name])) > LARGEST_CONFIG:
            raise UsageError(f"With {name}, the included files are over the limit of 2 MB. Narrow `include:`.")
    return texts


def steps_that_write_config(main: Path, config: Config) -> Iterator[str]:
    """A source's text must never become config, which can read secrets and run commands."""
    for name, workflow in config.workflows.items():
        for index, step in enumerate(workflow.steps):
            if not isinstance(step, WriteFileConfig) or literal_start(step.path) == step.path:
                continue
            if any(_reaches(_from(main, each), step.folder) for each in config.include):
                remedy = "Write to a folder that `include:` does not reach."
                yield f"workflows.{name}.steps.{index}.path: an item could name an included file. {remedy}"


def _from(main: Path, pattern: str) -> Path:
    return main.parent / os.path.expanduser(pattern)


def _reaches(pattern: Path, folder: Path) -> bool:
    """Whether the pattern can match a file in the folder, or below it."""
    wanted, parts = pattern.resolve().parts, folder.resolve().parts
    for step, part in zip(wanted, parts, strict=False):
        if step == "**":
            return True
        if step != part and not fnmatch(part, step):
            return False
    return len(parts) < len(wanted)

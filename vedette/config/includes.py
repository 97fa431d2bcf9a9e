"""Finds and reads the files of `include:`."""

# ruff: noqa: PTH111, PTH113, PTH207
# pathlib would match the hidden files that editors keep, and raises for an unknown ~user or a closed folder.

import glob
import os
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from vedette.config.schema import Config
from vedette.config.yaml_text import LARGEST_CONFIG, read_config_text
from vedette.core.errors import UsageError
from vedette.workflows.steps.base_settings import literal_start
from vedette.workflows.steps.settings import WriteFileConfig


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

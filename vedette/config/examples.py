"""Adds an example to a watch, or takes one out."""

import re
from functools import partial

from vedette.config.edit import with_watch_edit
from vedette.config.load import ConfigFile
from vedette.config.splice import with_first_item, without_item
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

"""Replaces a watch's condition."""

from vedette.config.edit import with_watch_edit
from vedette.config.load import ConfigFile
from vedette.config.splice import with_value
from vedette.core.errors import UsageError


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

"""Saves a watch's new condition."""

from vedette.config.conditions import with_condition
from vedette.config.edit import save_config
from vedette.config.load import load_config
from vedette.core.errors import UsageError
from vedette.core.text import clean_text
from vedette.db.project import Project


def save_condition(project: Project, watch: str, condition: str, replaced_version: str) -> None:
    """Edits the config file, which the caller reloads. `replaced_version` is that of the watch as the person saw it."""
    file = load_config(project.file.path)
    if watch not in file.config.watches or file.config.watches[watch].condition_version != replaced_version:
        raise UsageError(f"`{watch}` was edited in the meantime, so nothing was saved. Look at it again.")
    if not (condition := clean_text(condition)):
        raise UsageError("The condition is empty. Say in plain words what matters.")
    save_config(with_condition(file, watch, condition))

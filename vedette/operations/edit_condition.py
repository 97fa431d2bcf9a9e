"""Saves a watch's new condition."""

from vedette.config.edit import save_config, with_condition
from vedette.config.load import load_config
from vedette.core.errors import UsageError
from vedette.core.text import clean_text
from vedette.db.project import Project
from vedette.operations.audit_log import Actor
from vedette.operations.names import require_known


def save_condition(project: Project, actor: Actor, watch: str, condition: str, replaced_version: str) -> None:
    """Edits the config file, which the caller reloads. `replaced_version` is that of the watch as the person saw it."""
    require_known("watch", watch, project.config.watches)
    file = load_config(project.file.path)
    if watch not in file.config.watches or file.config.watches[watch].condition_version != replaced_version:
        raise UsageError(f"`{watch}` was edited in the meantime, so nothing was saved. Look at it again.")
    edited = with_condition(file, watch, require_condition(condition))
    with project.write() as connection:
        actor.record(connection, project, f"Saved a new condition for `{watch}`. It alerts nobody about old items.")
        save_config(edited)


def require_condition(text: str) -> str:
    if not (condition := clean_text(text)):
        raise UsageError("The condition is empty. Say in plain words what matters.")
    return condition

"""Saves a watch's new condition."""

from collections.abc import Sequence

from vedette.config.edit import save_config, with_example
from vedette.config.load import load_config
from vedette.core.errors import StaleEdit, UsageError
from vedette.core.text import clean_text
from vedette.db.project import Project
from vedette.db.tables import feedback
from vedette.feedback.labels import STANDS
from vedette.operations.access import require_admin
from vedette.operations.audit_log import Actor
from vedette.operations.manage.stores import store_of
from vedette.operations.names import require_known
from vedette.trials.split import Lesson


def save_condition(
    project: Project, actor: Actor, watch: str, condition: str, replaced_version: str, examples: Sequence[Lesson] = ()
) -> None:
    """`replaced_version` is that of the watch as the person saw it."""
    if examples:
        require_admin(actor, "save examples")
    with store_of(project, actor, {"condition": condition}).editing() as edit:
        require_known("watch", watch, list(edit.view.config.watches))
        if edit.view.config.watches[watch].condition_version != replaced_version:
            raise StaleEdit(f"`{watch}` was edited in the meantime, so nothing was saved. Look at it again.")
        edit.set_keys("watches", watch, {"condition": require_condition(condition)})
        view = edit.commit(
            f"Saved a new condition for `{watch}`. It alerts nobody about old items.", {"watches": watch}
        )
        if not examples:
            return
        edited = load_config(view.file.path)
        with view.write() as connection:
            for each in examples:  # its label knows the text, so that `--undo` and `forget` can take it out again
                standing = feedback.update().where(feedback.c.id == each.label_id, STANDS, feedback.c.excerpt != "")
                if connection.execute(standing.values(example=each.example)).rowcount:
                    edited = with_example(edited, watch, each.example, should_notify=each.is_match)
            save_config(edited)


def require_condition(text: str) -> str:
    if not (condition := clean_text(text)):
        raise UsageError("The condition is empty. Say in plain words what matters.")
    return condition

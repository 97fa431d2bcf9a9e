"""The `notes` tool: what a watch's agents remember from one run to the next."""

from typing import Any

import sqlalchemy as sa

from vedette.core.text import clean_text, one_line
from vedette.db.database import advisory_lock
from vedette.db.tables import agent_notes
from vedette.workflows.agent.prompt import cut
from vedette.workflows.agent.tool_settings import NotesConfig
from vedette.workflows.context import Context, Scope
from vedette.workflows.signals import StepFailed
from vedette.workflows.steps.base import Input, Step

_MOST_NOTES, _LONGEST_NAME, _LONGEST_TEXT = 100, 100, 1000


class NotesTool(Step[NotesConfig]):
    def prepare(self, scope: Scope) -> Input:
        name, text = (one_line(clean_text(scope["args"][key])) for key in ("name", "text"))
        if not 0 < len(name) <= _LONGEST_NAME or len(text) > _LONGEST_TEXT:
            raise StepFailed(f"A name has 1 to {_LONGEST_NAME} characters, and a text up to {_LONGEST_TEXT:,}.")
        return {"name": name, "text": text}

    def perform(self, given: Input, context: Context) -> Any:
        run, owner, note = context.run, _owner(context), context.run.shown(given)
        with run.write() as connection:
            advisory_lock(connection, f"notes of {owner}")
            connection.execute(agent_notes.delete().filter_by(**owner, name=note["name"]))
            if not note["text"]:
                return "It is deleted."
            kept = sa.select(sa.func.count()).select_from(agent_notes).filter_by(**owner)
            if connection.execute(kept).scalar_one() >= _MOST_NOTES:
                raise StepFailed(f"There are {_MOST_NOTES} notes already. Replace or delete one.")
            written = {"run": run.row.key, "written_at": context.project.now()}
            connection.execute(agent_notes.insert().values(**owner, **note, **written))
        return "It is kept."


def recall(context: Context, room: int) -> str:
    """The newest first, as far as they fit."""
    newest = agent_notes.select().filter_by(**_owner(context)).order_by(agent_notes.c.id.desc())
    with context.project.database.read() as connection:
        return cut("\n".join(f"{note.name}: {note.text}" for note in connection.execute(newest)), room)


def _owner(context: Context) -> dict[str, str]:
    run = context.run.row
    return {"watch": run.watch or "", "workflow": "" if run.watch else run.workflow}

"""A person's say over what agents remember."""

from vedette.core.errors import UsageError
from vedette.db.project import Project
from vedette.db.tables import agent_notes
from vedette.workflows.agent.report import is_note_of


def forget_note(project: Project, owner: str, name: str) -> None:
    with project.write() as connection:
        if not connection.execute(agent_notes.delete().where(is_note_of(owner), agent_notes.c.name == name)).rowcount:
            raise UsageError(f"`{owner}` has no note `{name}`. `vedette notes` lists them.")

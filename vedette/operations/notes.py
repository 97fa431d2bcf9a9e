"""A person's say over what agents remember."""

from vedette.core.errors import UsageError
from vedette.db.project import Project
from vedette.db.tables import agent_notes
from vedette.operations.audit_log import Actor
from vedette.workflows.agent.report import is_note_of


def forget_note(project: Project, actor: Actor, owner: str, name: str) -> None:
    with project.write() as connection:
        if not connection.execute(agent_notes.delete().where(is_note_of(owner), agent_notes.c.name == name)).rowcount:
            raise UsageError(f"`{owner}` has no note `{name}`. `vedette notes` lists them.")
        actor.record(connection, project, f"Deleted a note of `{owner}`.")  # its name may quote a source

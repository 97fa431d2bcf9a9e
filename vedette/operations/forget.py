"""Erases an object's or a source's content, or lets it in again."""

from vedette.db.project import Project
from vedette.operations.access import require_admin
from vedette.operations.audit_log import Actor
from vedette.retention.forget import erase, readmit
from vedette.retention.traces import Traces


def forget(project: Project, actor: Actor, traces: Traces) -> None:
    require_admin(actor, "erase what was read")
    with project.write() as connection:
        actor.record(connection, project, f"Forgot {_named(traces)}.")  # first, since erasing may edit the config file
        erase(connection, project, traces)


def lift(project: Project, actor: Actor, traces: Traces) -> int:
    """Gives how many forgotten objects the next poll may store."""
    require_admin(actor, "let in again what was erased")
    with project.write() as connection:
        actor.record(connection, project, f"Let {_named(traces)} in again.")
        return readmit(connection, traces)


def _named(traces: Traces) -> str:
    """By the object's number, since its own id is the source's text."""
    return f"{'all' if traces.object_id is None else f'item {traces.object_id}'} of `{traces.source}`"

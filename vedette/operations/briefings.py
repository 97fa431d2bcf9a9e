"""Sends a briefing now."""

from vedette.briefings.stage import add_edition, send_edition
from vedette.db.project import Project
from vedette.operations.audit_log import Actor
from vedette.operations.names import require_known


def brief_now(project: Project, actor: Actor, name: str) -> int:
    """Makes and sends an extra edition, and gives its id. The schedule stays as it is."""
    require_known("briefing", name, project.config.briefings)
    with project.write() as connection:
        edition_id = add_edition(connection, project, name)
        actor.record(connection, project, f"Asked for an extra edition of `{name}`.")
    send_edition(project, name, edition_id)
    return edition_id

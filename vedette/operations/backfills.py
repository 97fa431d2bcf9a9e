"""Starts and cancels backfills."""

from vedette.backfills import runner
from vedette.backfills.plan import Plan, start
from vedette.db.project import Project
from vedette.operations.audit_log import Actor


def start_backfill(project: Project, actor: Actor, planned: Plan) -> int:
    """Queues a plan whose estimate the actor has agreed to, and gives the id. `runner.run` does the work."""
    backfill_id, watch = start(project, planned, is_confirmed=True), planned.settings["watch"]
    with project.write() as connection:
        actor.record(connection, project, f"Started trial {backfill_id}, of a condition for `{watch}`.")
    return backfill_id


def cancel_backfill(project: Project, actor: Actor, backfill_id: int) -> None:
    runner.cancel(project, backfill_id)
    with project.write() as connection:
        actor.record(connection, project, f"Cancelled trial {backfill_id}.")

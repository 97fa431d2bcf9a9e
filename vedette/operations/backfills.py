"""Starts and cancels backfills."""

from vedette.backfills import runner
from vedette.backfills.plan import Plan, open_backfill, queue_versions
from vedette.backfills.rows import find_backfill
from vedette.db.project import Project
from vedette.operations.access import acting, require_admin
from vedette.operations.audit_log import Actor
from vedette.users.views import ROW


def start_backfill(project: Project, actor: Actor, planned: Plan) -> int:
    """Queues a plan whose estimate the actor has agreed to, and gives the id. `runner.run` does the work."""
    require_admin(actor, "start a backfill")
    watch = planned.settings["watch"]
    with project.write() as connection:
        backfill_id = open_backfill(connection, planned, project.now(), is_confirmed=True)
        actor.record(
            connection, project, f"Started trial {backfill_id}, of a condition for `{watch}`.", {"trial": backfill_id}
        )
    queue_versions(project, planned, backfill_id)
    return backfill_id


def cancel_backfill(project: Project, actor: Actor, backfill_id: int) -> None:
    """Nothing more is asked. A batch is cancelled at the provider, and what it has finished still comes home."""
    view = acting(project, actor)
    with view.database.read() as connection:
        find_backfill(connection, backfill_id)
    project = view.own
    with project.write() as connection:
        backfill = runner.mark_cancelled(connection, backfill_id, project.now())
        actor.record(connection, project, f"Cancelled trial {view.public(ROW, backfill_id)}.", {"trial": backfill_id})
    if backfill.is_batch:
        runner.run(project, backfill_id, waits=False)

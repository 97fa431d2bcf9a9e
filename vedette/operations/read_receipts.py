"""Which alerts each person has read. A receipt names its reader, so the audit log has no second record."""

from collections.abc import Collection

import sqlalchemy as sa

from vedette.db.database import upsert
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.tables import alert_reads, evaluations
from vedette.db.turns import of_config
from vedette.operations.access import acting
from vedette.operations.audit_log import Actor
from vedette.operations.browse import IS_ALERT
from vedette.users.views import View


def mark_read(project: Project, actor: Actor, ids: Collection[int]) -> None:
    _mark(acting(project, actor), actor, evaluations.c.id.in_(ids))


def mark_all_read(project: Project, actor: Actor, newest: int, watch: str) -> None:
    """Up to the newest that the reader was shown, so that one which came since stays unread."""
    view = acting(project, actor)
    own = evaluations.c.watch == view.stored(watch) if watch else of_config(evaluations, view.config)
    shown = sa.select(evaluations.c.decided_at).filter_by(id=newest).where(own).correlate(None).scalar_subquery()
    _mark(view, actor, own & (evaluations.c.decided_at <= shown))


def mark_unread(project: Project, actor: Actor, ids: Collection[int]) -> None:
    own = alert_reads.delete().filter_by(reader=actor.name)
    with acting(project, actor).whole.database.write() as connection:
        connection.execute(own.where(alert_reads.c.evaluation_id.in_(ids)))


def _mark(view: View, actor: Actor, where: Condition) -> None:
    alerts = sa.select(evaluations.c.id, sa.literal(actor.name)).where(IS_ALERT, where)
    if view.member:
        alerts = alerts.where(evaluations.c.watch.in_(list(view.own.config.watches)))
    with view.whole.database.write() as connection:
        adding = upsert(connection, alert_reads).from_select(["evaluation_id", "reader"], alerts)
        connection.execute(adding.on_conflict_do_nothing())

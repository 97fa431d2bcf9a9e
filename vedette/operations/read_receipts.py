"""Which alerts each person has read. A receipt names its reader, so the audit log has no second record."""

from collections.abc import Collection

import sqlalchemy as sa

from vedette.db.database import upsert
from vedette.db.leases import Condition
from vedette.db.project import Project
from vedette.db.tables import alert_reads, evaluations
from vedette.operations.browse import IS_ALERT


def mark_read(project: Project, reader: str, ids: Collection[int]) -> None:
    _mark(project, reader, evaluations.c.id.in_(ids))


def mark_all_read(project: Project, reader: str, newest: int, watch: str) -> None:
    """Up to the newest that the reader was shown, so that one which came since stays unread."""
    shown = sa.select(evaluations.c.decided_at).filter_by(id=newest).correlate(None).scalar_subquery()
    _mark(project, reader, (evaluations.c.decided_at <= shown) & (evaluations.c.watch == watch if watch else sa.true()))


def mark_unread(project: Project, reader: str, ids: Collection[int]) -> None:
    with project.database.write() as connection:
        connection.execute(alert_reads.delete().filter_by(reader=reader).where(alert_reads.c.evaluation_id.in_(ids)))


def _mark(project: Project, reader: str, where: Condition) -> None:
    alerts = sa.select(evaluations.c.id, sa.literal(reader)).where(IS_ALERT, where)
    with project.database.write() as connection:
        adding = upsert(connection, alert_reads).from_select(["evaluation_id", "reader"], alerts)
        connection.execute(adding.on_conflict_do_nothing())

"""The marks that stand."""

from collections.abc import Sequence

import sqlalchemy as sa

from vedette.core.domain import Change
from vedette.db.items import items_of
from vedette.db.tables import LIVE, Row, evaluations, feedback, object_versions, objects

STANDS = feedback.c.undone_at.is_(None)
_MOST_LESSONS = 200


def lessons_of(connection: sa.Connection, watch: str) -> tuple[tuple[str, bool], ...]:
    """The newest marked texts, each with whether it should alert."""
    return tuple((mark.excerpt, mark.should_notify) for mark in newest_marks(connection, watch))


def newest_marks(connection: sa.Connection, watch: str) -> Sequence[Row]:
    """Matches and others take turns for the places, or a long table that is sorted by label would teach only one."""
    standing = feedback.select().where(feedback.c.watch == watch, STANDS, feedback.c.excerpt != "")  # not forgotten
    turn = sa.func.row_number().over(partition_by=feedback.c.should_notify, order_by=feedback.c.id.desc())
    chosen = connection.execute(standing.order_by(turn, feedback.c.id).limit(_MOST_LESSONS))
    return sorted(chosen, key=lambda label: -label.id)


def marked_change(connection: sa.Connection, watch: str, object_id: int, version: int) -> Change:
    """As the watch saw it, if it did."""
    versions = sa.select(object_versions, objects.c.external_id).join(objects).where(objects.c.id == object_id)
    wanted = versions.where(object_versions.c.version.in_([version, version - 1]))
    rows = connection.execute(wanted.order_by(object_versions.c.version.desc())).all()
    current, *earlier = items_of(connection, rows)
    seen = sa.select(evaluations.c.change).filter_by(
        watch=watch, object_id=object_id, version=version, backfill_id=LIVE
    )
    kind = connection.scalar(seen) or rows[0].change
    return Change(kind, current, earlier[0] if earlier and kind != "created" else None)

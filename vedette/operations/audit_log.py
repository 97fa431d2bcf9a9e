"""Who decided what in the inbox."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from vedette.db.tables import Row, interventions


def record(connection: sa.Connection, by: str, summary: str, now: datetime) -> int:
    adding = interventions.insert().values(made_by=by, summary=summary, made_at=now)
    return int(connection.execute(adding.returning(interventions.c.id)).scalar_one())


def summary_of(connection: sa.Connection, intervention_id: int) -> str | None:
    return connection.scalar(sa.select(interventions.c.summary).filter_by(id=intervention_id))


def latest(connection: sa.Connection, limit: int) -> Sequence[Row]:
    return connection.execute(interventions.select().order_by(interventions.c.id.desc()).limit(limit)).all()

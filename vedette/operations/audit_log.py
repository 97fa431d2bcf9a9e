"""Who asked for each change, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from vedette.core.text import clean_text, one_line
from vedette.db.project import Project
from vedette.db.tables import Row, interventions


@dataclass
class Actor:
    """Who asks for an operation: a login name, or the name of a token. Each command or request has its own."""

    name: str
    last_record: int | None = None  # the id of what it did last, for a receipt

    @property
    def stored_name(self) -> str:
        return one_line(clean_text(self.name), 100) or "unknown"

    def record(self, connection: sa.Connection, project: Project, summary: str) -> None:
        """In the transaction of the change, so that both commit or neither.

        `summary` holds names and ids. It must not quote a source, since `forget` does not look here.
        """
        row = {"made_by": self.stored_name, "summary": project.safe_message(summary), "made_at": project.now()}
        self.last_record = connection.scalar(interventions.insert().values(row).returning(interventions.c.id))


def summary_of(connection: sa.Connection, intervention_id: int) -> str | None:
    return connection.scalar(sa.select(interventions.c.summary).filter_by(id=intervention_id))


def latest(connection: sa.Connection, limit: int) -> Sequence[Row]:
    return connection.execute(interventions.select().order_by(interventions.c.id.desc()).limit(limit)).all()

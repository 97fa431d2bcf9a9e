"""Who asked for each change, and what came of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

import sqlalchemy as sa

from vedette.core.domain import Role
from vedette.core.errors import Forbidden
from vedette.core.text import clean_text, one_line
from vedette.db.project import Project
from vedette.db.tables import Row, interventions

VIEWERS_READ = "A viewer can only read. To change something, ask for a token with another role."


class About(TypedDict, total=False):
    """What a record leads to, by the names and versions that its actor sees."""

    watches: str
    destinations: str
    briefings: str
    item: int
    version: int
    send: str
    run: int
    approval: int
    trial: int


@dataclass
class Actor:
    """Who asks for an operation: a login name, or the name of a token. Each command or request has its own."""

    name: str
    role: Role = Role.ADMIN
    token: str | None = None  # the digest of the one that they came with
    has_shell: bool = False  # on this machine, so they may name any path or variable
    last_record: int | None = None  # the id of what it did last, for a receipt

    @property
    def stored_name(self) -> str:
        return one_line(clean_text(self.name), 100) or "unknown"

    @property
    def member(self) -> str | None:
        return self.name if self.role == Role.MEMBER else None

    def require_may_act(self) -> None:
        if self.role == Role.VIEWER:
            raise Forbidden(VIEWERS_READ)

    def record(self, connection: sa.Connection, project: Project, summary: str, about: About | None = None) -> None:
        """In the transaction of the change, so that both commit or neither.

        `summary` holds names and ids. It must not quote a source, since `forget` does not look here.
        """
        self.require_may_act()  # so no change of a viewer's can commit, whatever the operation has checked
        row: dict[str, object] = {
            "made_by": self.stored_name,
            "summary": project.safe_message(summary),
            "made_at": project.now(),
        }
        row |= {"member": self.member, "about": about}
        self.last_record = connection.scalar(interventions.insert().values(row).returning(interventions.c.id))


def summary_of(connection: sa.Connection, intervention_id: int) -> str | None:
    return connection.scalar(sa.select(interventions.c.summary).filter_by(id=intervention_id))


def latest(connection: sa.Connection, limit: int) -> Sequence[Row]:
    return connection.execute(interventions.select().order_by(interventions.c.id.desc()).limit(limit)).all()

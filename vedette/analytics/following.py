"""A source's versions or a watch's verdicts since a cursor. A reader that passes each cursor on gets every row once."""

from typing import TYPE_CHECKING

import sqlalchemy as sa

from vedette.analytics.table_names import Table, fault_in
from vedette.analytics.warehouse import read_frame
from vedette.core.domain import VERDICTS
from vedette.core.errors import UsageError
from vedette.db.project import Project
from vedette.db.public_ids import PublicIds
from vedette.db.settled import settled_id
from vedette.db.tables import evaluations, object_versions

if TYPE_CHECKING:
    import pandas as pd

HAS_VERDICT = evaluations.c.status.in_(VERDICTS)


def read_since(project: Project, table: Table, cursor: str | None) -> "tuple[pd.DataFrame, str]":
    """Of `history` or `verdicts`, with the next cursor."""
    if fault := fault_in(table, project.config):
        raise UsageError(fault)
    entry = (project.config.sources if table.is_of_source else project.config.watches)[table.name]
    number = object_versions.c.id if table.is_of_source else evaluations.c.verdict_number
    with project.database.read() as connection:
        cursors, former = (PublicIds(connection, f"{table.schema}.{name}") for name in (table.name, entry.renamed_from))
    highest = settled_id(project, object_versions) if table.is_of_source else _latest_verdict(project, table.name)
    last = 0 if cursor is None else cursors.number(str(cursor))
    last = former.number(str(cursor)) if last is None else last
    if last is None or last > highest:  # as after a backup was restored
        raise UsageError(
            f"That is no cursor of {table} in this database. Pass what the last call gave, or None to start anew."
        )
    is_new = number.between(last + 1, highest)
    frame, _ = read_frame(project, table, is_new if table.is_of_source else is_new & HAS_VERDICT)
    return frame, cursors.of(highest)


def _latest_verdict(project: Project, watch: str) -> int:
    with project.database.read() as connection:
        return connection.scalar(sa.select(sa.func.max(evaluations.c.verdict_number)).filter_by(watch=watch)) or 0

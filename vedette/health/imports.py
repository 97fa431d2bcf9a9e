"""Imports that have stored only a part of their history."""

from collections.abc import Iterator

import sqlalchemy as sa

from vedette.core.domain import Stage
from vedette.core.problem import Problem
from vedette.db.leases import is_leased
from vedette.db.project import Project
from vedette.db.tables import imports, polls


def import_problems(connection: sa.Connection, project: Project) -> Iterator[Problem]:
    """No notice, since only the machine that has its work knows of it."""
    folder = project.file.imports_folder
    if project.config.member or not any(folder.glob("*")):
        return
    latest = sa.select(sa.func.max(imports.c.id)).group_by(imports.c.poll_id).correlate(None)
    ended = sa.select(polls.c.source, imports.c.times).join_from(imports, polls)
    ended = ended.where(imports.c.id.in_(latest), imports.c.digest.is_(None), ~is_leased(polls, project.now()))
    for source in sorted({row.source for row in connection.execute(ended) if not row.times}):
        message = "An import was interrupted, so only a part of its history is stored. The same command resumes it."
        giving_up = "To leave it so, delete .vedette/imports."
        yield Problem(Stage.MIRROR, source, "import", 1, f"{message} {giving_up}", is_lasting=False)

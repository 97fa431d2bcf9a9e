"""What a rendered page looked like before and after each change."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from vedette.db.items import OF_ITEM, contents_of
from vedette.db.project import Project
from vedette.db.tables import object_versions, objects
from vedette.sources.browser.screenshots import screenshot_in


class Sides(NamedTuple):
    """The versions whose screenshots show one change."""

    before: int | None
    after: int


def screenshot(project: Project, object_id: int, version: int) -> bytes | None:
    return _screenshots(project, object_id, [version]).get(version)


def screenshot_sides(project: Project, object_id: int, versions: Collection[int]) -> dict[int, Sides]:
    # A change that comes with a new form is two versions, of which the first has no screenshot.
    pictured = _screenshots(project, object_id, {version - back for version in versions for back in range(3)})
    return {
        version: Sides(next((each for each in (version - 1, version - 2) if each in pictured), None), version)
        for version in versions
        if version in pictured
    }


def _screenshots(project: Project, object_id: int, versions: Collection[int]) -> dict[int, bytes]:
    own = object_versions.c
    stored = sa.select(*OF_ITEM, own.version.label("number")).join_from(object_versions, objects)
    with project.database.read() as connection:
        rows = connection.execute(
            stored.where(own.object_id == object_id, own.version.in_(versions), own.has_raw)
        ).all()
        found = zip(rows, contents_of(connection, rows), strict=True)
    return {row.number: picture for row, content in found if (picture := screenshot_in(content.raw))}

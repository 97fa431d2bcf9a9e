"""Rows outlive their content, so that counts and costs stay right. `erased` says why it is gone."""

from enum import StrEnum
from typing import Any

import sqlalchemy as sa

from vedette.db.leases import Condition
from vedette.db.tables import object_versions


class Erased(StrEnum):
    EXPIRED = "expired"
    FORGOTTEN = "forgotten"

    @property
    def label(self) -> str:
        """It stands in for a text, wherever that is shown."""
        return f"(content {self})"

    @property
    def note(self) -> str:
        return (
            "Its content has expired, as `retention:` asks." if self == Erased.EXPIRED else "Its content was forgotten."
        )

    @property
    def of_object(self) -> dict[str, Any]:
        """The columns of an object whose latest version is erased."""
        return {"title": self.label, "url": "", "unhashed": None}


def lacks_content(object_id: sa.ColumnElement[int], version: sa.ColumnElement[int], change: Any) -> Condition:
    """Whether a change can no longer be judged: its version is erased, or the one that it is compared with."""
    needed = object_versions.alias("needed")
    is_needed = (needed.c.version == version) | (change != "created")
    near = (needed.c.object_id == object_id) & needed.c.version.between(version - 1, version)
    return sa.exists().where(near, is_needed, needed.c.erased.is_not(None))

"""An item as it stood at a time or in a version, and the net change between two."""

import math
import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal
from zoneinfo import ZoneInfo

import sqlalchemy as sa

from vedette.core.domain import Item
from vedette.core.errors import UsageError
from vedette.db.erased import Erased
from vedette.db.items import CURRENT, OF_ITEM, first_version, items_of
from vedette.db.project import Project
from vedette.db.tables import Row, object_versions, objects
from vedette.formats.headed_diff import headed_diff
from vedette.mirror.search import find_objects, versions_of_alert
from vedette.operations.times import moment

PREVIOUS = "previous"
_VERSION = re.compile(r"(?i)v(?:ersion)? ?(-?[0-9]{1,9})")
_versions = object_versions.c


@dataclass(frozen=True)
class Standing:
    state: Literal["present", "not_yet_seen", "deleted", "expired", "forgotten"]
    version: int | None
    seen_at: datetime | None
    replaced_at: datetime | None  # when the next version was seen
    note: str  # the above, in words
    item: dict[str, Any] | None  # null unless it is present


@dataclass(frozen=True)
class ShownItem:
    source: str
    scope: str
    id: str
    label: str
    first_version: int
    latest_version: int
    at: Standing
    against: Standing | None
    diff: str | None  # from the earlier to the later. Null unless both are present

    @property
    def sides(self) -> list[Standing]:
        """The earlier first."""
        return sorted(
            filter(None, [self.against, self.at]), key=lambda side: -math.inf if side.version is None else side.version
        )


def show_items(
    project: Project, wanted: str, source: str | None = None, at: str | None = None, against: str | None = None
) -> list[ShownItem]:
    """`at` and `against` are times or versions as a person writes them. An alert's id stands for its own version."""
    with project.database.read() as connection:
        alerted = versions_of_alert(connection, wanted)
        return [
            _shown(connection, project, stored, alerted.get(stored.id, stored.version), at, against)
            for stored in find_objects(connection, wanted, source)
        ]


def show_object(project: Project, object_id: int, at: str | None, against: str | None) -> ShownItem | None:
    with project.database.read() as connection:
        stored = connection.execute(CURRENT.where(objects.c.id == object_id)).first()
        return _shown(connection, project, stored, stored.version, at, against) if stored else None


def _shown(
    connection: sa.Connection, project: Project, stored: Row, usual: int, at: str | None, against: str | None
) -> ShownItem:
    numbers = [usual if at is None else _number(connection, project, stored, at, usual)]
    if against is not None:
        numbers.append(_number(connection, project, stored, against, numbers[0]))
    sides = {number: _standing(connection, project, stored, number) for number in numbers}
    earlier, later = sides[min(numbers)][1], sides[max(numbers)][1]
    return ShownItem(
        source=stored.source,
        scope=stored.scope,
        id=stored.external_id,
        label=(sides[numbers[0]][1] or items_of(connection, [stored])[0]).label,
        first_version=first_version(connection, stored.id),
        latest_version=stored.version,
        at=sides[numbers[0]][0],
        against=None if against is None else sides[numbers[1]][0],
        diff=headed_diff(earlier, later) if against is not None and earlier and later else None,
    )


def _number(connection: sa.Connection, project: Project, stored: Row, text: str, current: int) -> int:
    """Of the version that is meant, or one less than the first for the time before that."""
    before_first = first_version(connection, stored.id) - 1
    if text.strip().lower() == PREVIOUS:
        return max(current - 1, before_first)
    if named := _VERSION.fullmatch(text.strip()):
        if not before_first < int(named[1]) <= stored.version:
            raise UsageError(f"`{stored.external_id}` has no version {named[1]}. Its latest is v{stored.version}.")
        return int(named[1])
    try:
        time = moment(text, project.config.timezone, project.now())
    except UsageError as error:
        raise UsageError(f"{error} A version is written v2.") from None
    # Times are shown to the second, and one that is copied must give the version beside which it stood.
    by_then = _versions.seen_at <= time + timedelta(microseconds=0 if time.microsecond else 999_999)
    latest = sa.select(sa.func.max(_versions.version)).where(_versions.object_id == stored.id, by_then)
    found: int | None = connection.scalar(latest)
    return before_first if found is None else found


def _standing(connection: sa.Connection, project: Project, stored: Row, number: int) -> tuple[Standing, Item | None]:
    def local(time: datetime) -> str:
        return f"{time.astimezone(ZoneInfo(project.config.timezone)):%Y-%m-%d %H:%M:%S %Z}"

    near = sa.select(*_versions["version", "change", "seen_at"], *OF_ITEM).join_from(object_versions, objects)
    near = near.where(_versions.object_id == stored.id, _versions.version.in_([number, number + 1]))
    rows = {row.version: row for row in connection.execute(near)}
    replaced_at = rows[number + 1].seen_at if number + 1 in rows else None
    if (row := rows.get(number)) is None:
        first = f" Its first version is of {local(replaced_at)}." if replaced_at else ""
        return Standing("not_yet_seen", None, None, replaced_at, f"It had not been seen yet.{first}", None), None
    note = f"Version {number} of {stored.version}, seen {local(row.seen_at)}"
    note += f" and replaced {local(replaced_at)}." if replaced_at else "."
    if row.change == "deleted":
        note += f" It had been deleted at the source. The version before is v{number - 1}."
        return Standing("deleted", number, row.seen_at, replaced_at, note, None), None
    if row.erased:
        return Standing(row.erased, number, row.seen_at, replaced_at, f"{note} {Erased(row.erased).note}", None), None
    [item] = items_of(connection, [row])
    return Standing("present", number, row.seen_at, replaced_at, note, item.flat()), item

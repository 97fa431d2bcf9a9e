"""The stretch of a source's history that is a member's, however long others have watched it."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime

import sqlalchemy as sa

from vedette.config.schema import Config
from vedette.core.names import short_name
from vedette.db.database import among_values
from vedette.db.tables import Row, objects, skipped_versions, subscriptions

_own, _skipped = subscriptions.c, skipped_versions.c
_FIRST_FIRST = (_own.first_run_id.nulls_last(), _own.id)


@dataclass(frozen=True)
class Stretch:
    source: str
    shown_as: str  # the name of the first watch that reads it
    subscription_id: int  # the one that began it
    since: datetime | None  # None until its first poll has worked
    last_run_id: int | None  # None while it lasts


def stretches_of(connection: sa.Connection, config: Config) -> list[Stretch]:
    """`config` is one member's. An edit of a watch's address or interval leaves an ended stretch behind."""
    rows = connection.execute(subscriptions.select().filter_by(member=config.member).order_by(*_FIRST_FIRST)).all()
    names = {watch.source[0]: short_name(name) for name, watch in reversed(config.watches.items())}
    found: dict[str, Stretch] = {}
    earlier: Counter[str] = Counter()
    for row in rows:
        if row.watch not in config.watches:
            continue
        if (first := found.get(row.source)) is None:
            earlier[row.watch] += row.source not in names
            name = names.get(row.source, f"{short_name(row.watch)} (earlier {earlier[row.watch]})")
            found[row.source] = Stretch(row.source, name, row.id, row.since, row.last_run_id)
        elif first.last_run_id is not None and (row.last_run_id is None or row.last_run_id > first.last_run_id):
            found[row.source] = replace(first, last_run_id=row.last_run_id)
    return list(found.values())


def note_skipped(
    connection: sa.Connection, poll: Row, subscription_ids: Collection[int], window: Collection[str] | None
) -> None:
    """As they begin. An object's present version is their first, unless it is gone or has left the `window`."""
    is_present = objects.c.deleted_at.is_(None) & objects.c.missing_since.is_(None)
    if window is not None:
        is_present &= among_values(connection.dialect.name, objects.c.external_id)
    total = objects.c.version - sa.case((is_present, 1), else_=0)
    each = sa.select(_own.member, objects.c.id, _own.id, total).join(objects, objects.c.source == _own.source)
    each = each.where(_own.id.in_(subscription_ids), objects.c.scope == poll.scope, total > 0)
    noting = skipped_versions.insert().from_select(["member", "object_id", "subscription_id", "total"], each)
    connection.execute(noting, {} if window is None else {"values": list(window)})


def skipped_by_watches(connection: sa.Connection, source: str, ids: Collection[int]) -> dict[tuple[str, int], int]:
    """By watch and object, for the present watches of a source."""
    is_its = (_skipped.member == _own.member) & (_skipped.subscription_id == _own.id)
    noted = sa.select(_own.watch, _skipped.object_id, _skipped.total).join_from(subscriptions, skipped_versions, is_its)
    noted = noted.where(_own.source == source, _own.ended_at.is_(None), _skipped.object_id.in_(ids))
    return {(row.watch, row.object_id): row.total for row in connection.execute(noted)}

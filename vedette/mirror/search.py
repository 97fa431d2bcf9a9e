"""Finds the objects that a person means by an id, an address, a title or an alert."""

import sqlalchemy as sa

from vedette.core.errors import NotFound
from vedette.db.items import CURRENT
from vedette.db.rows import is_named
from vedette.db.tables import Row, action_items, actions, evaluations, objects

_MOST_OBJECTS = 10


def evaluations_of_alert(alert_id: str, column: sa.Column[int]) -> sa.Select[int]:
    carried = sa.select(column).select_from(evaluations.join(action_items).join(actions)).correlate(None)
    return carried.where(is_named(actions.c.dedupe_key, alert_id))


def versions_of_alert(connection: sa.Connection, alert_id: str) -> dict[int, int]:
    """The latest that it tells of, by the object's id."""
    told = evaluations_of_alert(alert_id, evaluations.c.object_id).add_columns(evaluations.c.version)
    return {row.object_id: row.version for row in connection.execute(told.order_by(evaluations.c.version))}


def find_objects(connection: sa.Connection, wanted: str, source: str | None) -> list[Row]:
    """As rows of `CURRENT`."""
    prefix, _, rest = wanted.replace("/", ":", 1).partition(":")
    ways = [
        objects.c.external_id == wanted,
        (objects.c.source == prefix) & (objects.c.external_id == wanted[len(wanted) - len(rest) :]),
        objects.c.url == wanted,
        objects.c.id.in_(evaluations_of_alert(wanted, evaluations.c.object_id)),
        objects.c.title.icontains(wanted, autoescape=True),
    ]
    candidates = CURRENT.order_by(objects.c.id.desc()).limit(_MOST_OBJECTS)
    for way in ways:
        if rows := connection.execute(candidates.where(way, objects.c.source == source if source else sa.true())).all():
            return list(rows)
    raise NotFound(f"No stored object has the id, address or title `{wanted}`. `vedette status` shows what was polled.")

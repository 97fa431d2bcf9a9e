"""Alerts in the order of their commits, after a cursor. An alert's id is also the cursor just behind it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import sqlalchemy as sa

from vedette.core.domain import Item
from vedette.core.errors import UsageError
from vedette.db.items import changes_of
from vedette.db.project import Project
from vedette.db.public_ids import PublicIds
from vedette.db.tables import Row, evaluations
from vedette.formats.diff import show_value
from vedette.formats.headed_diff import headed_diff
from vedette.operations.alerts import AlertReport, describe_alerts

ALERT, ITEM = "alert", "item"  # kinds of public id
_number = evaluations.c.verdict_number


class Alert(AlertReport):
    id: str
    item: str  # the public id of its object
    text: str  # the diff of an update, and else the item's fields and text


@dataclass(frozen=True)
class AlertPage:
    items: list[Alert]
    next: str  # the `after` of the next call, also when there are no items
    has_more: bool


def alerts_after(project: Project, watches: Collection[str], after: str | None, limit: int) -> AlertPage:
    """Oldest first. Without a cursor, from the first alert on."""
    with project.database.read() as connection:
        ids = PublicIds(connection, ALERT)
        if (last := 0 if after is None else ids.number(after)) is None:
            raise UsageError(
                "That is not a cursor of this project. Pass the `next` of an earlier answer, or none to start anew."
            )
        rows = _rows(connection, _alerts(watches).where(_number > last).order_by(_number).limit(limit + 1))
        alerts = in_full(connection, rows[:limit])
    return AlertPage(alerts, alerts[-1]["id"] if alerts else ids.of(last), len(rows) > limit)


def latest_alerts(project: Project, watches: Collection[str], limit: int) -> AlertPage:
    """Oldest first too, so that `next` follows on from now."""
    with project.database.read() as connection:
        rows = _rows(connection, _alerts(watches).order_by(_number.desc()).limit(max(limit, 1)))
        newest = PublicIds(connection, ALERT).of(rows[-1].verdict_number if rows else 0)
        return AlertPage(in_full(connection, rows if limit else []), newest, has_more=False)


def _alerts(watches: Collection[str]) -> sa.Select[int]:
    """It does not fit the index of all alerts, and so never steps over another watch's."""
    of_watches = (evaluations.c.status == "matched") & evaluations.c.watch.in_(watches)
    return sa.select(evaluations.c.id).where(of_watches, _number.is_not(None))


def _rows(connection: sa.Connection, ids: sa.Select[int]) -> Sequence[Row]:
    rows = connection.execute(evaluations.select().where(evaluations.c.id.in_(connection.scalars(ids).all())))
    return sorted(rows, key=lambda row: row.verdict_number)


def whole_text(item: Item) -> str:
    return "\n".join([*(f"{name}: {show_value(value)}" for name, value in item.fields.items()), item.body]).strip()


def in_full(connection: sa.Connection, rows: Sequence[Row]) -> list[Alert]:
    """Of live evaluations that have a verdict."""
    if not rows:
        return []
    changes = changes_of(connection, [row.id for row in rows])
    alert_ids, item_ids = PublicIds(connection, ALERT), PublicIds(connection, ITEM)

    def text(row: Row) -> str:
        change = changes[row.id].change
        return headed_diff(change.previous, change.item) if row.change == "updated" else whole_text(change.item)

    return [
        {**alert, "id": alert_ids.of(row.verdict_number), "item": item_ids.of(row.object_id), "text": text(row)}
        for row, alert in zip(rows, describe_alerts(connection, rows, changes), strict=True)
    ]

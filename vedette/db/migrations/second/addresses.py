"""A feed's entry is known by its text alone, so that it is found again when its guid and its link both change."""

import hashlib

import orjson
import sqlalchemy as sa
from alembic import op

_AT_ONCE = 1000
_objects = sa.table(
    "objects", *map(sa.column, ("id", "title", "body", "fingerprint")), sa.column("unhashed", sa.JSON())
)


def upgrade() -> None:
    connection, after = op.get_bind(), 0
    found = _objects.select().where(_objects.c.fingerprint.is_not(None)).order_by(_objects.c.id).limit(_AT_ONCE)
    update = _objects.update().where(_objects.c.id == sa.bindparam("object_id"))
    while rows := connection.execute(found.where(_objects.c.id > after)).all():
        entries = [row for row in rows if {"feed", "enclosure", "published"} <= row.unhashed.keys()]
        texts = {row.id: orjson.dumps([row.title, row.unhashed.get("summary", row.body)]) for row in entries}
        if changes := [
            {"object_id": id, "fingerprint": hashlib.sha256(text).hexdigest()[:32]} for id, text in texts.items()
        ]:
            connection.execute(update, changes)
        after = rows[-1].id

"""Alarms that last, the names of fields, incidents for each destination, and indexes for the account of health."""

import json
from collections import defaultdict
from datetime import timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.second import ID, TIME, partial_index


def upgrade() -> None:
    op.add_column("incidents", sa.Column("destination", sa.Text()))
    partial_index(
        "ix_evaluations_waiting", "evaluations", ["watch", "due_at", "id"], "status = 'pending' AND backfill_id = 0"
    )
    partial_index(
        "ix_evaluations_troubled",
        "evaluations",
        ["watch", "stage", "status"],
        "last_error IS NOT NULL AND backfill_id = 0",
    )
    _move_alarms()
    _note_field_names()


def _move_alarms() -> None:
    alarms = op.create_table(
        "alarms",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("poll_id", ID, nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("raised_at", TIME, nullable=False),
        sa.Column("ends_at", TIME),
        sa.ForeignKeyConstraint(["poll_id"], ["polls.id"], name="fk_alarms_poll_id"),
        sa.PrimaryKeyConstraint("id", name="pk_alarms"),
        sa.UniqueConstraint("poll_id", name="uq_alarms_poll_id"),
    )
    lasting = "alarm IS NOT NULL AND substr(alarm, 1, 9) <> '`states:`'"
    raised = sa.text(f"SELECT id, alarm, last_run_at AS at FROM polls WHERE {lasting}").columns(at=TIME)
    rows = [
        {"poll_id": poll.id, "message": poll.alarm, "raised_at": poll.at, "ends_at": poll.at + timedelta(days=7)}
        for poll in op.get_bind().execute(raised)
    ]
    op.bulk_insert(alarms, rows)
    op.execute(f"UPDATE polls SET alarm = NULL, revision = coalesce(revision, 0) + 1 WHERE {lasting}")


def _note_field_names() -> None:
    field_names = op.create_table(
        "field_names",
        sa.Column("id", ID, nullable=False),
        sa.Column("poll_id", ID, nullable=False),
        sa.Column("settings", sa.Text()),
        sa.Column("names", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["poll_id"], ["polls.id"], name="fk_field_names_poll_id"),
        sa.PrimaryKeyConstraint("id", name="pk_field_names"),
        sa.UniqueConstraint("poll_id", name="uq_field_names_poll_id"),
    )
    items: dict[int, dict[str, Any]] = defaultdict(lambda: {"id": {}, "title": {}, "body": {}, "url": {}})
    for column in ("fields", "unhashed"):
        keys = (
            "SELECT DISTINCT polls.id, entry.key, substr(CAST(entry.value AS TEXT), 1, 1) IN ('{', '[') AS nests "
            "FROM polls JOIN objects ON objects.source = polls.source AND objects.scope = polls.scope "
            f"CROSS JOIN json_each(objects.{column}) AS entry"
        )
        for row in op.get_bind().execute(sa.text(keys)):
            items[row.id].setdefault(row.key, {}).update({"*": {}} if row.nests else {})
    op.bulk_insert(field_names, [{"poll_id": poll, "names": json.dumps({"items": items[poll]})} for poll in items])

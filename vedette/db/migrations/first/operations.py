"""The first format of `tables/operations.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID, TIME, partial_index


def create() -> None:
    op.create_table(
        "installation",
        sa.Column("id", ID, nullable=False),
        sa.Column("database_id", sa.Text(), nullable=False),
        sa.Column("config_digest", sa.Text()),
        sa.Column("config_applied_at", TIME),
        sa.PrimaryKeyConstraint("id", name="pk_installation"),
    )
    op.create_table(
        "clock_readings",
        sa.Column("id", ID, nullable=False),
        sa.Column("latest", TIME, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_clock_readings"),
    )
    op.create_table(
        "incidents",
        sa.Column("id", ID, nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column("opened_at", TIME, nullable=False),
        sa.Column("closed_at", TIME),
        sa.PrimaryKeyConstraint("id", name="pk_incidents"),
    )
    partial_index("ix_incidents_open", "incidents", ["subject"], "closed_at IS NULL")
    op.create_table(
        "rests",
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("until", TIME, nullable=False),
        sa.Column("demanded", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_rests"),
    )
    op.create_table(
        "activity",
        sa.Column("id", ID, nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("counts", sa.JSON(), nullable=False),
        sa.Column("finished_at", TIME, nullable=False),
        sa.Column("in_dagster", sa.Boolean(), nullable=False),
        sa.Column("in_marts", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_activity"),
    )
    op.create_table(
        "counters",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("labels", sa.Text(), nullable=False),
        sa.Column("slot", sa.Integer(), nullable=False),
        sa.Column("value", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("name", "labels", "slot", name="pk_counters"),
    )
    op.create_table(
        "stops",
        sa.Column("id", ID, nullable=False),
        sa.Column("watch", sa.Text()),
        sa.Column("source", sa.Text()),
        sa.Column("scope", sa.Text()),
        sa.Column("cause", sa.Text(), nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("setting", sa.Text()),
        sa.Column("last_evaluation_id", ID, nullable=False),
        sa.Column("stopped_at", TIME, nullable=False),
        sa.Column("told_at", TIME),
        sa.Column("ended_at", TIME),
        sa.Column("is_resumed", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_stops"),
    )
    op.create_index("ix_stops_source", "stops", ["source", "scope", "ended_at"])
    partial_index("ix_stops_untold", "stops", ["id"], "told_at IS NULL")
    op.create_index("ix_stops_watch", "stops", ["watch", "ended_at"])

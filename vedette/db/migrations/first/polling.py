"""The first format of `tables/polling.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID, TIME, partial_index


def create() -> None:
    op.create_table(
        "polls",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("host", sa.Text()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("settings_digest", sa.Text(), nullable=False),
        sa.Column("due_reason", sa.Text(), nullable=False),
        sa.Column("cursor", sa.JSON()),
        sa.Column("origin", sa.Text()),
        sa.Column("recipe", sa.Text()),
        sa.Column("listed_completely", sa.Boolean(), nullable=False),
        sa.Column("listed_at", TIME),
        sa.Column("scheduled_at", TIME),
        sa.Column("missed_events", sa.Integer(), nullable=False),
        sa.Column("last_change_at", TIME),
        sa.Column("alarm", sa.Text()),
        sa.Column("last_run_at", TIME),
        sa.Column("last_success_at", TIME),
        sa.Column("warnings", sa.JSON()),
        sa.Column("interval_seconds", sa.Float()),
        sa.Column("history", sa.JSON()),
        sa.Column("gap_seconds", sa.Float()),
        sa.Column("state_rule", sa.Integer()),
        sa.Column("denials", sa.Integer(), nullable=False),
        sa.Column("due_at", TIME),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("lease_token", sa.Text()),
        sa.Column("lease_expires_at", TIME),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("last_error", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_polls"),
        sa.UniqueConstraint("source", "scope", name="uq_polls_source"),
    )
    partial_index("ix_polls_due", "polls", ["rank", "due_at", "id"], "due_at IS NOT NULL")
    partial_index("ix_polls_leased", "polls", ["lease_token"], "lease_token IS NOT NULL")
    partial_index(
        "ix_polls_noted", "polls", ["id"], "last_error IS NOT NULL OR alarm IS NOT NULL OR warnings IS NOT NULL"
    )
    op.create_table(
        "poll_runs",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("poll_id", ID, nullable=False),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("started_at", TIME, nullable=False),
        sa.Column("finished_at", TIME),
        sa.Column("checked", sa.Integer(), nullable=False),
        sa.Column("changed", sa.Integer(), nullable=False),
        sa.Column("summary", sa.JSON()),
        sa.Column("cursor_before", sa.JSON()),
        sa.Column("cursor_after", sa.JSON()),
        sa.Column("error", sa.Text()),
        sa.Column("dagster_run_id", sa.Text()),
        sa.ForeignKeyConstraint(["poll_id"], ["polls.id"], name="fk_poll_runs_poll_id"),
        sa.PrimaryKeyConstraint("id", name="pk_poll_runs"),
    )
    partial_index("ix_poll_runs_failed", "poll_runs", ["id"], "error IS NOT NULL")
    op.create_index("ix_poll_runs_poll", "poll_runs", ["poll_id", "status"])
    op.create_index("ix_poll_runs_started", "poll_runs", ["poll_id", "started_at"])
    op.create_table(
        "events",
        sa.Column("id", ID, nullable=False),
        sa.Column("poll_id", ID, nullable=False),
        sa.Column("event_id", sa.Text(), nullable=False),
        sa.Column("payload", sa.JSON()),
        sa.Column("received_at", TIME, nullable=False),
        sa.Column("handled_at", TIME),
        sa.Column("error", sa.Text()),
        sa.ForeignKeyConstraint(["poll_id"], ["polls.id"], name="fk_events_poll_id"),
        sa.PrimaryKeyConstraint("id", name="pk_events"),
        sa.UniqueConstraint("poll_id", "event_id", name="uq_events_poll_id"),
    )
    op.create_index("ix_events_handled", "events", ["poll_id", "handled_at", "id"])
    op.create_table(
        "rhythms",
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("rhythm", sa.JSON()),
        sa.Column("scale", sa.Float()),
        sa.Column("fitted_at", TIME),
        sa.PrimaryKeyConstraint("source", name="pk_rhythms"),
    )

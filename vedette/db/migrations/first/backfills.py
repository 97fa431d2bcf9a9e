"""The first format of `tables/backfills.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID, TIME, partial_index


def create() -> None:
    op.create_table(
        "backfills",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("watch", sa.Text(), nullable=False),
        sa.Column("request_digest", sa.Text(), nullable=False),
        sa.Column("first_day", sa.Text()),
        sa.Column("last_day", sa.Text()),
        sa.Column("rule", sa.Text()),
        sa.Column("brief", sa.JSON()),
        sa.Column("condition_version", sa.Text(), nullable=False),
        sa.Column("model", sa.Text()),
        sa.Column("is_batch", sa.Boolean(), nullable=False),
        sa.Column("batch_size", sa.Integer()),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("queued_at", TIME),
        sa.Column("cancelled_at", TIME),
        sa.PrimaryKeyConstraint("id", name="pk_backfills"),
    )
    op.create_index("ix_backfills_request", "backfills", ["request_digest"])
    op.create_table(
        "provider_jobs",
        sa.Column("id", ID, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("backfill_id", ID),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("server_digest", sa.Text(), nullable=False),
        sa.Column("judge_digest", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("requests", sa.Integer(), nullable=False),
        sa.Column("bytes", sa.Integer(), nullable=False),
        sa.Column("input_file_id", sa.Text()),
        sa.Column("remote_id", sa.Text()),
        sa.Column("remote_status", sa.Text()),
        sa.Column("finished_requests", sa.Integer(), nullable=False),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("submitted_at", TIME),
        sa.Column("ended_at", TIME),
        sa.Column("due_at", TIME),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("lease_token", sa.Text()),
        sa.Column("lease_expires_at", TIME),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("last_error", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_provider_jobs"),
    )
    partial_index("ix_provider_jobs_due", "provider_jobs", ["rank", "due_at", "id"], "due_at IS NOT NULL")
    partial_index("ix_provider_jobs_leased", "provider_jobs", ["lease_token"], "lease_token IS NOT NULL")

"""Daily totals of old polls, and a smaller index of the runs."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.second import ID, TIME, partial_index


def upgrade() -> None:
    op.drop_index("ix_poll_runs_poll", "poll_runs")
    partial_index("ix_poll_runs_running", "poll_runs", ["poll_id"], "status = 'running'")
    op.create_table(
        "poll_days",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("poll_id", ID, nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("first_at", TIME, nullable=False),
        sa.Column("last_at", TIME, nullable=False),
        sa.Column("polls", sa.Integer(), nullable=False),
        sa.Column("failed", sa.Integer(), nullable=False),
        sa.Column("checked", sa.BigInteger(), nullable=False),
        sa.Column("finished", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_poll_days"),
        sa.ForeignKeyConstraint(["poll_id"], ["polls.id"], name="fk_poll_days_poll_id"),
        sa.UniqueConstraint("poll_id", "day", name="uq_poll_days_poll_id"),
    )

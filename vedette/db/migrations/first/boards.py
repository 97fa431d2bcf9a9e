"""The first format of `tables/boards.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID, TIME, partial_index


def create() -> None:
    op.create_table(
        "boards",
        sa.Column("id", ID, nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("look_at", TIME, nullable=False),
        sa.Column("listed_at", TIME),
        sa.Column("has_more", sa.Boolean(), nullable=False),
        sa.Column("layout", sa.JSON()),
        sa.Column("layout_read_at", TIME),
        sa.Column("due_at", TIME),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("lease_token", sa.Text()),
        sa.Column("lease_expires_at", TIME),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("last_error", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_boards"),
        sa.UniqueConstraint("board", name="uq_boards_board"),
    )
    partial_index("ix_boards_due", "boards", ["rank", "due_at", "id"], "due_at IS NOT NULL")
    partial_index("ix_boards_leased", "boards", ["lease_token"], "lease_token IS NOT NULL")
    op.create_table(
        "board_claims",
        sa.Column("id", ID, nullable=False),
        sa.Column("board", sa.Text(), nullable=False),
        sa.Column("data_source", sa.Text(), nullable=False),
        sa.Column("page_id", sa.Text(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("look_at", TIME, nullable=False),
        sa.Column("listed_hash", sa.Text()),
        sa.Column("content_hash", sa.Text()),
        sa.Column("result_hash", sa.Text()),
        sa.Column("run_key", sa.Text()),
        sa.Column("run_id", ID),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("claimed_by", sa.Text()),
        sa.Column("claimed_at", TIME, nullable=False),
        sa.Column("expires_at", TIME),
        sa.Column("outcome", sa.Text()),
        sa.Column("reason", sa.Text()),
        sa.Column("retry_at", TIME),
        sa.Column("ended_at", TIME),
        sa.Column("due_at", TIME),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("lease_token", sa.Text()),
        sa.Column("lease_expires_at", TIME),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("last_error", sa.Text()),
        sa.ForeignKeyConstraint(["run_id"], ["workflow_runs.id"], name="fk_board_claims_run_id"),
        sa.PrimaryKeyConstraint("id", name="pk_board_claims"),
    )
    op.create_index("ix_board_claims_board", "board_claims", ["board", "ended_at"])
    partial_index("ix_board_claims_due", "board_claims", ["rank", "due_at", "id"], "due_at IS NOT NULL")
    partial_index("ix_board_claims_leased", "board_claims", ["lease_token"], "lease_token IS NOT NULL")
    partial_index("ix_board_claims_lock", "board_claims", ["page_id"], "ended_at IS NULL", unique=True)
    op.create_index("ix_board_claims_page", "board_claims", ["page_id", "id"])
    op.create_index("ix_board_claims_run", "board_claims", ["run_id"])

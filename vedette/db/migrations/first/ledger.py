"""The first format of `tables/ledger.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID, TIME, partial_index


def create() -> None:
    op.create_table(
        "actions",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("dedupe_key", sa.Text(), nullable=False),
        sa.Column("destination", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("edition_id", ID),
        sa.Column("payload", sa.JSON(), nullable=False),
        sa.Column("erased", sa.Text()),
        sa.Column("state", sa.Text(), nullable=False),
        sa.Column("progress", sa.JSON()),
        sa.Column("receipt", sa.Text()),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("finished_at", TIME),
        sa.Column("due_at", TIME),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("lease_token", sa.Text()),
        sa.Column("lease_expires_at", TIME),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("last_error", sa.Text()),
        sa.ForeignKeyConstraint(["edition_id"], ["editions.id"], name="fk_actions_edition_id"),
        sa.PrimaryKeyConstraint("id", name="pk_actions"),
        sa.UniqueConstraint("dedupe_key", name="uq_actions_dedupe_key"),
    )
    partial_index("ix_actions_due", "actions", ["rank", "due_at", "id"], "due_at IS NOT NULL")
    partial_index("ix_actions_edition", "actions", ["edition_id"], "edition_id IS NOT NULL")
    partial_index("ix_actions_leased", "actions", ["lease_token"], "lease_token IS NOT NULL")
    partial_index("ix_actions_retried", "actions", ["id"], "attempts >= 3 AND due_at IS NOT NULL")
    op.create_index("ix_actions_state", "actions", ["state", "id"])
    op.create_table(
        "action_items",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("evaluation_id", ID, nullable=False),
        sa.Column("destination", sa.Text(), nullable=False),
        sa.Column("action_id", ID, nullable=False),
        sa.Column("briefing", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["action_id"], ["actions.id"], name="fk_action_items_action_id"),
        sa.ForeignKeyConstraint(["evaluation_id"], ["evaluations.id"], name="fk_action_items_evaluation_id"),
        sa.PrimaryKeyConstraint("id", name="pk_action_items"),
        sa.UniqueConstraint("evaluation_id", "destination", "briefing", name="uq_action_items_evaluation_id"),
    )
    op.create_index("ix_action_items_action", "action_items", ["action_id"])
    op.create_table(
        "action_attempts",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("action_id", ID, nullable=False),
        sa.Column("started_at", TIME, nullable=False),
        sa.Column("finished_at", TIME),
        sa.Column("outcome", sa.Text()),
        sa.Column("detail", sa.Text()),
        sa.ForeignKeyConstraint(["action_id"], ["actions.id"], name="fk_action_attempts_action_id"),
        sa.PrimaryKeyConstraint("id", name="pk_action_attempts"),
    )
    op.create_index("ix_action_attempts_action", "action_attempts", ["action_id"])
    op.create_index("ix_action_attempts_started", "action_attempts", ["started_at"])

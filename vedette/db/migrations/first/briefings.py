"""The first format of `tables/briefings.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID, TIME, partial_index


def create() -> None:
    op.create_table(
        "editions",
        sa.Column("id", ID, nullable=False),
        sa.Column("briefing", sa.Text(), nullable=False),
        sa.Column("slot_at", TIME),
        sa.Column("schedule", sa.Text()),
        sa.Column("waits_until", TIME),
        sa.Column("closed_at", TIME),
        sa.Column("written_at", TIME),
        sa.Column("call_ids", sa.JSON()),
        sa.Column("health", sa.JSON()),
        sa.Column("model_error", sa.Text()),
        sa.Column("due_at", TIME),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("lease_token", sa.Text()),
        sa.Column("lease_expires_at", TIME),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("last_error", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_editions"),
        sa.UniqueConstraint("briefing", "slot_at", name="uq_editions_briefing"),
    )
    op.create_index("ix_editions_closed", "editions", ["closed_at", "id"])
    partial_index("ix_editions_due", "editions", ["rank", "due_at", "id"], "due_at IS NOT NULL")
    partial_index("ix_editions_leased", "editions", ["lease_token"], "lease_token IS NOT NULL")
    partial_index("ix_editions_upcoming", "editions", ["briefing"], "closed_at IS NULL", unique=True)
    op.create_table(
        "edition_items",
        sa.Column("id", ID, nullable=False),
        sa.Column("briefing", sa.Text(), nullable=False),
        sa.Column("evaluation_id", ID, nullable=False),
        sa.Column("edition_id", ID, nullable=False),
        sa.Column("story", sa.Integer()),
        sa.Column("statement", sa.Text()),
        sa.ForeignKeyConstraint(["edition_id"], ["editions.id"], name="fk_edition_items_edition_id"),
        sa.ForeignKeyConstraint(["evaluation_id"], ["evaluations.id"], name="fk_edition_items_evaluation_id"),
        sa.PrimaryKeyConstraint("id", name="pk_edition_items"),
        sa.UniqueConstraint("evaluation_id", "briefing", name="uq_edition_items_evaluation_id"),
    )
    op.create_index("ix_edition_items_edition", "edition_items", ["edition_id"])

"""The first format of `tables/feedback.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID, TIME, partial_index


def create() -> None:
    op.create_table(
        "feedback",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("watch", sa.Text(), nullable=False),
        sa.Column("object_id", ID, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("mark", sa.Text(), nullable=False),
        sa.Column("should_notify", sa.Boolean(), nullable=False),
        sa.Column("excerpt", sa.Text(), nullable=False),
        sa.Column("example", sa.Text()),
        sa.Column("note", sa.Text()),
        sa.Column("marked_by", sa.Text(), nullable=False),
        sa.Column("marked_at", TIME, nullable=False),
        sa.Column("undone_by", sa.Text()),
        sa.Column("undone_at", TIME),
        sa.ForeignKeyConstraint(["object_id"], ["objects.id"], name="fk_feedback_object_id"),
        sa.PrimaryKeyConstraint("id", name="pk_feedback"),
    )
    op.create_index("ix_feedback_object", "feedback", ["object_id", "version"])
    partial_index(
        "ix_feedback_standing", "feedback", ["watch", "object_id", "version"], "undone_at IS NULL", unique=True
    )

"""Members' entries, and their turns in the queues."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.second import ID, TIME, partial_index


def upgrade() -> None:
    op.add_column("installation", sa.Column("members_revision", ID))
    for table, first in {"polls": [], "evaluations": ["stage"], "actions": [], "editions": []}.items():
        op.add_column(table, sa.Column("turn", sa.Text().with_variant(sa.Text(collation="C"), "postgresql")))
        is_queued = "turn IS NOT NULL AND due_at IS NOT NULL"
        partial_index(f"ix_{table}_turns", table, [*first, "turn", "rank", "due_at", "id"], is_queued)
    _add_entries()
    _add_subscriptions()
    op.create_table(
        "member_checks",
        sa.Column("member", sa.Text),
        sa.Column("signs", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("member", name="pk_member_checks"),
    )


def _add_entries() -> None:
    op.create_table(
        "member_entries",
        sa.Column("id", ID),
        sa.Column("section", sa.Text, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("member", sa.Text),
        sa.Column("settings", sa.JSON),
        sa.Column("sealed", sa.Text),
        sa.Column("edition", sa.Text, nullable=False),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("updated_at", TIME, nullable=False),
        sa.Column("reads", sa.Text),
        sa.Column("has_condition", sa.Boolean),
        sa.Column("is_ordered", sa.Boolean),
        sa.Column("stops_at", TIME),
        sa.PrimaryKeyConstraint("id", name="pk_member_entries"),
        sa.UniqueConstraint("name", "section", name="uq_member_entries_name"),
    )
    op.create_index("ix_member_entries_member", "member_entries", ["member", "section"])
    partial_index("ix_member_entries_stop", "member_entries", ["stops_at"], "stops_at IS NOT NULL")


def _add_subscriptions() -> None:
    op.create_table(
        "subscriptions",
        sa.Column("id", ID),
        sa.Column("member", sa.Text, nullable=False),
        sa.Column("watch", sa.Text, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("first_run_id", ID),
        sa.Column("since", TIME),
        sa.Column("failures", sa.Integer, nullable=False),
        sa.Column("unseen", sa.JSON),
        sa.Column("is_leaving", sa.Boolean, nullable=False),
        sa.Column("last_run_id", ID),
        sa.Column("ended_at", TIME),
        sa.PrimaryKeyConstraint("id", name="pk_subscriptions"),
    )
    op.create_index("ix_subscriptions_member", "subscriptions", ["member", "source"])
    op.create_index("ix_subscriptions_watch", "subscriptions", ["watch"])
    partial_index("ix_subscriptions_open", "subscriptions", ["source", "member"], "ended_at IS NULL")

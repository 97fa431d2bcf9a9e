"""New columns and small tables, none of which needs the stored data to be read."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.second import ID, TIME, partial_index


def upgrade() -> None:
    # What counts against the default budget, and the wording of each version of a watch.
    # What was spent or started when there was no default stays outside it.
    op.add_column("spending", sa.Column("default_usd", sa.Float(), nullable=False, server_default="0"))
    op.add_column("llm_calls", sa.Column("reserved_default_usd", sa.Float()))
    op.add_column("backfills", sa.Column("confirmed_at", TIME))
    op.execute("UPDATE backfills SET confirmed_at = created_at")
    op.create_table(
        "conditions",
        sa.Column("id", ID, nullable=False),
        sa.Column("condition_version", sa.Text(), nullable=False),
        sa.Column("rule", sa.Text()),
        sa.Column("condition", sa.Text()),
        sa.PrimaryKeyConstraint("id", name="pk_conditions"),
        sa.UniqueConstraint("condition_version", name="uq_conditions_condition_version"),
    )

    # Sessions of the inbox, which signing out can end.
    op.create_table(
        "sessions",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("expires_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_sessions"),
    )

    # Recaps of sends in doubt, and the watches that an edition has waited for.
    # A send that is unknown already has no `due_at`, so no recap lists it: a person has been asked about it.
    op.add_column("action_attempts", sa.Column("is_recap", sa.Boolean))
    op.add_column("editions", sa.Column("watches", sa.JSON))

    # What the mirror absorbs, and what is held.
    op.add_column("objects", sa.Column("missing_fields", sa.JSON()))
    op.add_column("object_versions", sa.Column("absorbed", sa.JSON()))
    op.add_column("evaluations", sa.Column("hold_id", ID))
    partial_index("ix_evaluations_hold", "evaluations", ["hold_id", "status"], "hold_id IS NOT NULL")
    op.create_table(
        "absorbed",
        sa.Column("poll_id", ID, nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("field", sa.Text(), nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.Column("last_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("poll_id", "kind", "field", name="pk_absorbed"),
        sa.ForeignKeyConstraint(["poll_id"], ["polls.id"], name="fk_absorbed_poll_id"),
    )
    op.create_table(
        "holds",
        sa.Column("id", ID, nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("poll_id", ID, nullable=False),
        sa.Column("known", sa.Integer(), nullable=False),
        sa.Column("opened_at", TIME, nullable=False),
        sa.Column("closed_at", TIME),
        sa.Column("held_at", TIME),
        sa.Column("decision", sa.Text()),
        sa.Column("decided_at", TIME),
        sa.PrimaryKeyConstraint("id", name="pk_holds"),
        sa.ForeignKeyConstraint(["poll_id"], ["polls.id"], name="fk_holds_poll_id"),
    )

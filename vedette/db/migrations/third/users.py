"""Tokens with roles, and the means to find one member's rows."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.second import ID, TIME, partial_index


def upgrade() -> None:
    op.create_table(
        "tokens",
        sa.Column("id", ID, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("holder", "role", "digest")),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("revoked_at", TIME),
        sa.UniqueConstraint("digest", name="uq_tokens_digest"),
    )
    op.create_table(
        "skipped_versions",
        sa.Column("member", sa.Text, primary_key=True),
        *(sa.Column(name, ID, primary_key=True) for name in ("object_id", "subscription_id")),
        sa.Column("total", sa.Integer, nullable=False),
    )
    op.create_table("acknowledgements", *(sa.Column(name, sa.Text, primary_key=True) for name in ("member", "problem")))
    op.add_column("sessions", sa.Column("token_id", ID))
    op.add_column("interventions", sa.Column("member", sa.Text))
    op.add_column("interventions", sa.Column("about", sa.JSON()))
    partial_index("ix_interventions_members", "interventions", ["member", "id"], "member IS NOT NULL")
    for table, name, *others in [
        ("actions", "destination", "state", "id"),
        ("backfills", "watch", "id"),
        ("llm_calls", "watch", "id"),
        ("llm_calls", "briefing", "id"),
        ("spending", "watch", "day"),
    ]:
        partial_index(f"ix_{table}_members_{name}", table, [name, *others], f"replace({name}, '/', '') <> {name}")

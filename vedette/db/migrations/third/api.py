"""What the API keeps, and a sign of life from the processes that poll."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.second import ID, TIME


def upgrade() -> None:
    op.create_table("heartbeats", sa.Column("id", ID, primary_key=True), sa.Column("latest", TIME, nullable=False))
    op.create_table(
        "idempotency_keys",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("request_digest", sa.Text, nullable=False),
        sa.Column("answer", sa.LargeBinary),
        sa.Column("holder", sa.Text, nullable=False),
        sa.Column("held_until", TIME, nullable=False),
        sa.Column("created_at", TIME, nullable=False),
    )
    op.create_index("ix_idempotency_keys_created", "idempotency_keys", ["created_at"])
    op.create_table(
        "feed_keys",
        sa.Column("token", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False),
        sa.UniqueConstraint("digest", name="uq_feed_keys_digest"),
    )

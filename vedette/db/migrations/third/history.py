"""Imports of snapshots."""

import sqlalchemy as sa
from alembic import op

_ID = sa.BigInteger().with_variant(sa.Integer, "sqlite")


def upgrade() -> None:
    op.add_column("objects", sa.Column("is_unpolled", sa.Boolean))
    op.create_table(
        "imports",
        sa.Column("id", _ID),
        sa.Column("poll_id", _ID, nullable=False),
        sa.Column("digest", sa.Text),
        sa.Column("first_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("last_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("times", sa.JSON, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_imports"),
        sa.ForeignKeyConstraint(["poll_id"], ["polls.id"], name="fk_imports_poll_id"),
    )

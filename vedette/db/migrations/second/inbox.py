"""Sessions of the inbox, which signing out can end."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.second import TIME


def upgrade() -> None:
    op.create_table(
        "sessions",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("expires_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_sessions"),
    )

"""The first format of `tables/retention.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID, TIME


def create() -> None:
    op.create_table(
        "sweeps",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("after_id", ID, nullable=False),
        sa.Column("due_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_sweeps"),
    )

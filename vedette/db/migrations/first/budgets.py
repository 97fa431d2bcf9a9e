"""The first format of `tables/budgets.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID


def create() -> None:
    op.create_table(
        "spending",
        sa.Column("id", ID, nullable=False),
        sa.Column("day", sa.Text(), nullable=False),
        sa.Column("watch", sa.Text(), nullable=False),
        sa.Column("calls", sa.Integer(), nullable=False),
        sa.Column("usd", sa.Float(), nullable=False),
        sa.Column("dearest_usd", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_spending"),
        sa.UniqueConstraint("day", "watch", name="uq_spending_day"),
    )

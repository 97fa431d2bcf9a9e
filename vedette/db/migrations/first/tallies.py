"""The first format of `tables/tallies.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID


def create() -> None:
    op.create_table(
        "tallies",
        sa.Column("id", ID, nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("part", sa.Text(), nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.Column("amount", sa.Float(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_tallies"),
    )
    op.create_index("ix_tallies_subject", "tallies", ["subject", "name", "part"])

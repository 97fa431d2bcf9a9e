"""What a poll remembers between its listings."""

import sqlalchemy as sa
from alembic import op


def upgrade() -> None:
    op.add_column("polls", sa.Column("empty_since", sa.DateTime(timezone=True)))
    op.add_column("polls", sa.Column("unfinished_form", sa.JSON()))

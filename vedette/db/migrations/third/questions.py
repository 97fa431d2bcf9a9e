"""A briefing's counts and trend, and who asked a question."""

import sqlalchemy as sa
from alembic import op

from vedette.db.tables.columns import Json


def upgrade() -> None:
    op.add_column("editions", sa.Column("counted_since", sa.BigInteger))
    op.add_column("editions", sa.Column("counted_until", sa.BigInteger))
    op.add_column("editions", sa.Column("counts", Json))
    op.add_column("editions", sa.Column("trend", sa.Text))
    op.add_column("llm_calls", sa.Column("asked_by", sa.Text))

"""What counts against the default budget, and the wording of each version of a watch."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.second import ID, TIME


def upgrade() -> None:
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

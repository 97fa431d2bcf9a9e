"""The first format of `tables/inbox.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID, TIME


def create() -> None:
    op.create_table(
        "alert_reads",
        sa.Column("evaluation_id", ID, nullable=False),
        sa.Column("reader", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["evaluation_id"], ["evaluations.id"], name="fk_alert_reads_evaluation_id"),
        sa.PrimaryKeyConstraint("evaluation_id", "reader", name="pk_alert_reads"),
    )
    op.create_table(
        "interventions",
        sa.Column("id", ID, nullable=False),
        sa.Column("made_by", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("made_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_interventions"),
    )

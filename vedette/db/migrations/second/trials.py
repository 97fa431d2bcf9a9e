"""What the judge is unsure of, and backfills that are scored against each other."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.second import ID, partial_index


def upgrade() -> None:
    is_unsure = "status = 'unsure' AND backfill_id = 0"
    partial_index("ix_evaluations_unsure", "evaluations", ["status", "confidence", "id"], is_unsure)
    op.add_column("backfills", sa.Column("latest", ID))
    op.add_column("backfills", sa.Column("baseline_id", ID))
    op.add_column("backfills", sa.Column("proposal_id", ID))

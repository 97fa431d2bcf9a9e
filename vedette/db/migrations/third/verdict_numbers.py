"""The live verdicts that exist are numbered in the order of their times."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.second import ID, partial_index


def upgrade() -> None:
    op.add_column("evaluations", sa.Column("verdict_number", ID))
    op.execute(
        "UPDATE evaluations SET verdict_number = numbered.number FROM ("
        "SELECT id, row_number() OVER (ORDER BY decided_at, id) AS number FROM evaluations "
        "WHERE status IN ('matched', 'repeated', 'unmatched', 'unsure') AND backfill_id = 0"
        ") AS numbered WHERE numbered.id = evaluations.id"
    )
    op.execute(
        "INSERT INTO counters (name, labels, slot, value) "
        "SELECT 'verdicts', '{}', 0, count(verdict_number) FROM evaluations"
    )
    is_numbered = "verdict_number IS NOT NULL"
    partial_index("ix_evaluations_numbers", "evaluations", ["watch", "status", "verdict_number"], is_numbered)
    is_alert = f"{is_numbered} AND status = 'matched' AND backfill_id = 0"
    partial_index("ix_evaluations_alert_numbers", "evaluations", ["verdict_number"], is_alert)

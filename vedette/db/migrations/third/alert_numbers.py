"""The alerts that exist are numbered in the order of their verdicts."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.second import ID, partial_index


def upgrade() -> None:
    op.add_column("evaluations", sa.Column("alert_number", ID))
    op.execute(
        "UPDATE evaluations SET alert_number = numbered.number FROM ("
        "SELECT id, row_number() OVER (ORDER BY decided_at, id) AS number FROM evaluations "
        "WHERE status = 'matched' AND backfill_id = 0) AS numbered WHERE numbered.id = evaluations.id"
    )
    op.execute(
        "INSERT INTO counters (name, labels, slot, value) "
        "SELECT 'alerts', '{}', 0, count(alert_number) FROM evaluations"
    )
    is_numbered = "alert_number IS NOT NULL"
    partial_index("ix_evaluations_numbers", "evaluations", ["alert_number"], f"{is_numbered} AND status = 'matched'")
    partial_index("ix_evaluations_watch_numbers", "evaluations", ["watch", "alert_number"], is_numbered)

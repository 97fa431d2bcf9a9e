"""The background job that a run waits for."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.second import ID


def upgrade() -> None:
    op.add_column("workflow_runs", sa.Column("job_call_id", ID))
    op.execute(
        "UPDATE workflow_runs SET job_call_id = (SELECT max(id) FROM llm_calls WHERE run_id = workflow_runs.id "
        "AND background_id IS NOT NULL AND status = 'started') WHERE ended_at IS NULL"
    )

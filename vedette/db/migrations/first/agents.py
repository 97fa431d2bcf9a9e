"""The first format of `tables/agents.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID, TIME


def create() -> None:
    op.create_table(
        "agent_messages",
        sa.Column("id", ID, nullable=False),
        sa.Column("run_id", ID, nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["workflow_runs.id"], name="fk_agent_messages_run_id"),
        sa.PrimaryKeyConstraint("id", name="pk_agent_messages"),
        sa.UniqueConstraint("run_id", "step", "number", name="uq_agent_messages_run_id"),
    )
    op.create_table(
        "agent_notes",
        sa.Column("id", ID, nullable=False),
        sa.Column("watch", sa.Text(), nullable=False),
        sa.Column("workflow", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("run", sa.Text(), nullable=False),
        sa.Column("written_at", TIME, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_agent_notes"),
        sa.UniqueConstraint("watch", "workflow", "name", name="uq_agent_notes_watch"),
    )

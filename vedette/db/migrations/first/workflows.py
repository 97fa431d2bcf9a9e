"""The first format of `tables/workflows.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID, TIME, partial_index


def create() -> None:
    op.create_table(
        "workflow_runs",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("workflow", sa.Text(), nullable=False),
        sa.Column("watch", sa.Text()),
        sa.Column("evaluation_id", ID),
        sa.Column("object_id", ID),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("input_hash", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("step", sa.Text()),
        sa.Column("reason", sa.Text()),
        sa.Column("waits_for", ID),
        sa.Column("meaning", sa.JSON()),
        sa.Column("restarts", sa.Integer(), nullable=False),
        sa.Column("result_hash", sa.Text()),
        sa.Column("erased", sa.Text()),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("ended_at", TIME),
        sa.Column("due_at", TIME),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("lease_token", sa.Text()),
        sa.Column("lease_expires_at", TIME),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("last_error", sa.Text()),
        sa.ForeignKeyConstraint(["evaluation_id"], ["evaluations.id"], name="fk_workflow_runs_evaluation_id"),
        sa.ForeignKeyConstraint(["object_id"], ["objects.id"], name="fk_workflow_runs_object_id"),
        sa.ForeignKeyConstraint(["waits_for"], ["actions.id"], name="fk_workflow_runs_waits_for"),
        sa.PrimaryKeyConstraint("id", name="pk_workflow_runs"),
        sa.UniqueConstraint("key", name="uq_workflow_runs_key"),
    )
    partial_index("ix_workflow_runs_due", "workflow_runs", ["rank", "due_at", "id"], "due_at IS NOT NULL")
    partial_index("ix_workflow_runs_leased", "workflow_runs", ["lease_token"], "lease_token IS NOT NULL")
    op.create_index("ix_workflow_runs_object", "workflow_runs", ["object_id", "id"])
    op.create_index("ix_workflow_runs_status", "workflow_runs", ["status", "workflow"])
    op.create_table(
        "checkpoints",
        sa.Column("id", ID, nullable=False),
        sa.Column("run_id", ID, nullable=False),
        sa.Column("step", sa.Text()),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("state", sa.JSON()),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("created_at", TIME, nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["workflow_runs.id"], name="fk_checkpoints_run_id"),
        sa.PrimaryKeyConstraint("id", name="pk_checkpoints"),
    )
    partial_index("ix_checkpoints_latest", "checkpoints", ["run_id"], "state IS NOT NULL")
    op.create_index("ix_checkpoints_run", "checkpoints", ["run_id", "id"])
    op.create_table(
        "workflow_values",
        sa.Column("id", ID, nullable=False),
        sa.Column("run_id", ID, nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["run_id"], ["workflow_runs.id"], name="fk_workflow_values_run_id"),
        sa.PrimaryKeyConstraint("id", name="pk_workflow_values"),
        sa.UniqueConstraint("run_id", "hash", name="uq_workflow_values_run_id"),
    )
    op.create_table(
        "workflow_effects",
        sa.Column("id", ID, nullable=False),
        sa.Column("run_id", ID, nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("restarts", sa.Integer(), nullable=False),
        sa.Column("input_hash", sa.Text(), nullable=False),
        sa.Column("action_id", ID, nullable=False),
        sa.Column("result_hash", sa.Text()),
        sa.Column("was_verified", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["action_id"], ["actions.id"], name="fk_workflow_effects_action_id"),
        sa.ForeignKeyConstraint(["run_id"], ["workflow_runs.id"], name="fk_workflow_effects_run_id"),
        sa.PrimaryKeyConstraint("id", name="pk_workflow_effects"),
        sa.UniqueConstraint("run_id", "step", "input_hash", name="uq_workflow_effects_run_id"),
    )
    op.create_index("ix_workflow_effects_action", "workflow_effects", ["action_id"])
    op.create_table(
        "approvals",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("run_id", ID, nullable=False),
        sa.Column("step", sa.Text(), nullable=False),
        sa.Column("request", sa.JSON(), nullable=False),
        sa.Column("on_timeout", sa.Text(), nullable=False),
        sa.Column("requested_at", TIME, nullable=False),
        sa.Column("expires_at", TIME),
        sa.Column("decision", sa.Text()),
        sa.Column("decided_by", sa.Text()),
        sa.Column("decided_at", TIME),
        sa.Column("comment", sa.Text()),
        sa.Column("edited_value", sa.JSON()),
        sa.ForeignKeyConstraint(["run_id"], ["workflow_runs.id"], name="fk_approvals_run_id"),
        sa.PrimaryKeyConstraint("id", name="pk_approvals"),
        sa.UniqueConstraint("key", name="uq_approvals_key"),
    )
    partial_index("ix_approvals_pending", "approvals", ["id"], "decision IS NULL")
    op.create_index("ix_approvals_run", "approvals", ["run_id"])

"""The first format of `tables/judging.py`."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import ID, TIME, partial_index


def create() -> None:
    op.create_table(
        "evaluations",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("watch", sa.Text(), nullable=False),
        sa.Column("object_id", ID, nullable=False),
        sa.Column("version", sa.Integer(), nullable=False),
        sa.Column("backfill_id", ID, nullable=False),
        sa.Column("change", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("condition_version", sa.Text()),
        sa.Column("should_notify", sa.Boolean()),
        sa.Column("urgency", sa.Text()),
        sa.Column("reason", sa.Text()),
        sa.Column("confidence", sa.Float()),
        sa.Column("evidence", sa.Text()),
        sa.Column("extracted", sa.JSON()),
        sa.Column("call_ids", sa.JSON()),
        sa.Column("unread_parts", sa.Integer()),
        sa.Column("gate_score", sa.Float()),
        sa.Column("gate_chance", sa.Float()),
        sa.Column("outages", sa.Integer(), nullable=False),
        sa.Column("provider_job_id", ID),
        sa.Column("created_at", TIME, nullable=False),
        sa.Column("decided_at", TIME),
        sa.Column("held_until", TIME),
        sa.Column("due_at", TIME),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("lease_token", sa.Text()),
        sa.Column("lease_expires_at", TIME),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("last_error", sa.Text()),
        sa.ForeignKeyConstraint(["object_id"], ["objects.id"], name="fk_evaluations_object_id"),
        sa.PrimaryKeyConstraint("id", name="pk_evaluations"),
        sa.UniqueConstraint("object_id", "watch", "version", "backfill_id", name="uq_evaluations_object_id"),
    )
    partial_index(
        "ix_evaluations_alerts", "evaluations", ["status", "decided_at", "id"], "status = 'matched' AND backfill_id = 0"
    )
    partial_index("ix_evaluations_backfill", "evaluations", ["backfill_id", "status"], "backfill_id > 0")
    partial_index(
        "ix_evaluations_drawn",
        "evaluations",
        ["watch", "condition_version", "should_notify", "gate_chance"],
        "gate_chance < 1",
    )
    partial_index("ix_evaluations_due", "evaluations", ["rank", "due_at", "id"], "due_at IS NOT NULL")
    partial_index("ix_evaluations_held", "evaluations", ["held_until"], "held_until IS NOT NULL")
    partial_index("ix_evaluations_leased", "evaluations", ["lease_token"], "lease_token IS NOT NULL")
    partial_index("ix_evaluations_retried", "evaluations", ["id"], "attempts + outages >= 3 AND due_at IS NOT NULL")
    partial_index(
        "ix_evaluations_screened",
        "evaluations",
        ["watch", "condition_version", "id"],
        "gate_chance IS NOT NULL AND should_notify IS NOT NULL",
    )
    op.create_index("ix_evaluations_status", "evaluations", ["status", "watch", "decided_at"])
    op.create_index("ix_evaluations_version", "evaluations", ["object_id", "version"])
    partial_index(
        "ix_evaluations_watch_alerts",
        "evaluations",
        ["status", "watch", "decided_at", "id"],
        "status = 'matched' AND backfill_id = 0",
    )
    op.create_table(
        "llm_calls",
        sa.Column("id", ID, nullable=False),
        sa.Column("revision", sa.Integer()),
        sa.Column("question_hash", sa.Text(), nullable=False),
        sa.Column("watch", sa.Text()),
        sa.Column("briefing", sa.Text()),
        sa.Column("evaluation_id", ID),
        sa.Column("lease_token", sa.Text()),
        sa.Column("provider_job_id", ID),
        sa.Column("run_id", ID),
        sa.Column("step", sa.Text()),
        sa.Column("background_id", sa.Text()),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("prompt_version", sa.Text(), nullable=False),
        sa.Column("messages", sa.JSON(), nullable=False),
        sa.Column("erased", sa.Text()),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("output", sa.Text()),
        sa.Column("verdict", sa.JSON()),
        sa.Column("error", sa.Text()),
        sa.Column("input_tokens", sa.Integer()),
        sa.Column("output_tokens", sa.Integer()),
        sa.Column("cost_usd", sa.Float()),
        sa.Column("reserved_day", sa.Text()),
        sa.Column("reserved_usd", sa.Float()),
        sa.Column("latency_ms", sa.Integer()),
        sa.Column("started_at", TIME, nullable=False),
        sa.ForeignKeyConstraint(["evaluation_id"], ["evaluations.id"], name="fk_llm_calls_evaluation_id"),
        sa.PrimaryKeyConstraint("id", name="pk_llm_calls"),
    )
    op.create_index("ix_llm_calls_evaluation", "llm_calls", ["evaluation_id"])
    partial_index("ix_llm_calls_job", "llm_calls", ["provider_job_id"], "provider_job_id IS NOT NULL")
    op.create_index("ix_llm_calls_question", "llm_calls", ["question_hash"])
    partial_index("ix_llm_calls_run", "llm_calls", ["run_id"], "run_id IS NOT NULL")

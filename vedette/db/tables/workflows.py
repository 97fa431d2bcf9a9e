"""Runs of workflows, and what they need to go on after a stop."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text, UniqueConstraint

from vedette.db.tables.columns import (
    Id,
    Json,
    UtcTime,
    index_where,
    metadata,
    queue_columns,
    required,
    revision,
    row_id,
)

workflow_runs = Table(
    "workflow_runs",
    metadata,
    row_id(),
    revision("workflow_runs"),
    required("key", Text),  # derived from its cause, and the id that people see
    required("workflow", Text),
    Column("watch", Text),  # whose budget pays
    Column("evaluation_id", Id, ForeignKey("evaluations.id")),  # null unless a match started it
    Column("object_id", Id, ForeignKey("objects.id")),
    required("label", Text),
    required("input_hash", Text),
    required("status", Text),
    Column("step", Text),  # where it is
    Column("reason", Text),  # why it waits, or ended early
    Column("waits_for", Id, ForeignKey("actions.id")),  # it is not claimed until this action is settled
    Column("job_call_id", Id),  # the call of the latest background job that it waited for
    Column("meaning", Json),  # what its steps depended on when it began
    required("restarts", Integer, default=0),
    Column("result_hash", Text),
    Column("erased", Text),  # why its values and checkpoint are gone
    required("created_at", UtcTime),
    Column("ended_at", UtcTime),
    *queue_columns("workflow_runs"),
    UniqueConstraint("key"),
    Index("ix_workflow_runs_status", "status", "workflow"),
    Index("ix_workflow_runs_object", "object_id", "id"),
)

checkpoints = Table(
    "checkpoints",
    metadata,
    row_id(),
    required("run_id", Id, ForeignKey("workflow_runs.id")),
    Column("step", Text),
    required("reason", Text),
    Column("state", Json),  # only a run's latest checkpoint keeps it
    required("size", Integer),
    required("created_at", UtcTime),
    Index("ix_checkpoints_run", "run_id", "id"),
    index_where("ix_checkpoints_latest", "run_id", where="state IS NOT NULL"),
)

workflow_values = Table(
    "workflow_values",
    metadata,
    row_id(),  # something large, stored aside
    required("run_id", Id, ForeignKey("workflow_runs.id")),
    required("hash", Text),
    required("content", Text),
    UniqueConstraint("run_id", "hash"),
)

workflow_effects = Table(
    "workflow_effects",
    metadata,
    row_id(),  # a run's entry in the ledger
    required("run_id", Id, ForeignKey("workflow_runs.id")),
    required("step", Text),  # a path, where a step has parts
    required("restarts", Integer),
    required("input_hash", Text),
    required("action_id", Id, ForeignKey("actions.id")),
    Column("result_hash", Text),
    required("was_verified", Boolean, default=False),  # the result is what asking found
    UniqueConstraint("run_id", "step", "input_hash"),
    Index("ix_workflow_effects_action", "action_id"),
)

approvals = Table(
    "approvals",
    metadata,
    row_id(),
    revision("approvals"),
    required("key", Text),
    required("run_id", Id, ForeignKey("workflow_runs.id")),
    required("step", Text),
    required("request", Json),  # the question, the value and what will be done
    required("on_timeout", Text),
    required("requested_at", UtcTime),
    Column("expires_at", UtcTime),
    Column("decision", Text),  # approved, rejected or withdrawn
    Column("decided_by", Text),  # null for a timeout
    Column("decided_at", UtcTime),
    Column("comment", Text),
    Column("edited_value", Json),
    UniqueConstraint("key"),
    Index("ix_approvals_run", "run_id"),
    index_where("ix_approvals_pending", "id", where="decision IS NULL"),
)

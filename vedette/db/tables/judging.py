"""Verdicts, and the calls behind them."""

from sqlalchemy import Boolean, Column, Float, ForeignKey, Index, Integer, Table, Text, UniqueConstraint, text

from vedette.db.tables.columns import (
    Id,
    Json,
    PackedJson,
    UtcTime,
    index_where,
    members_index,
    metadata,
    queue_columns,
    required,
    revision,
    row_id,
    turn_columns,
)

LIVE = 0  # the `backfill_id` of an evaluation that belongs to no backfill
_IS_ALERT = "status = 'matched' AND backfill_id = 0"
_IS_NUMBERED = "verdict_number IS NOT NULL"
_IS_UNSURE = "status = 'unsure' AND backfill_id = 0"
_WAS_LET_THROUGH = "gate_chance IS NOT NULL AND should_notify IS NOT NULL"
# The account of health finds its few rows of a long queue through these. A query must spell a condition the same way.
IS_WAITING, IS_TROUBLED = (
    text("status = 'pending' AND backfill_id = 0"),
    text("last_error IS NOT NULL AND backfill_id = 0"),
)
_GATED = ("watch", "condition_version")

evaluations = Table(
    "evaluations",
    metadata,
    row_id(),
    revision("evaluations"),
    required("watch", Text),
    required("object_id", Id, ForeignKey("objects.id")),
    required("version", Integer),
    required("backfill_id", Id, default=LIVE),
    required("change", Text),  # as the watch sees it: `existing: judge` makes any version `created`
    required("status", Text),
    required("stage", Text),  # where it waits, or what decided it
    Column("condition_version", Text),
    Column("should_notify", Boolean),
    Column("urgency", Text),
    Column("reason", Text),
    Column("confidence", Float),
    Column("evidence", Text),
    Column("extracted", Json),
    Column("call_ids", Json),  # the answers behind the verdict, reused ones included
    Column("unread_parts", Integer),
    Column("gate_score", Float),  # null if the gate was open
    Column("gate_chance", Float),  # of being asked. Under 1, this is a skip or an audit
    required("outages", Integer, default=0),  # these lengthen the wait and use up no attempts
    Column("provider_job_id", Id),  # the batch that it waits for
    required("created_at", UtcTime),
    Column("decided_at", UtcTime),
    Column("held_until", UtcTime),  # by a budget
    Column("hold_id", Id),  # its poll may be a flood
    Column("verdict_number", Id),  # of a live one, for cursors: see `db/verdict_numbers.py`
    *queue_columns("evaluations", ("rank", "watch", "stage")),
    *turn_columns("evaluations", "stage"),
    UniqueConstraint("object_id", "watch", "version", "backfill_id"),
    Index("ix_evaluations_version", "object_id", "version"),
    index_where("ix_evaluations_backfill", "backfill_id", "status", where="backfill_id > 0"),
    Index("ix_evaluations_status", "status", "watch", "decided_at"),
    index_where("ix_evaluations_alerts", "status", "decided_at", "id", where=_IS_ALERT),
    index_where("ix_evaluations_watch_alerts", "status", "watch", "decided_at", "id", where=_IS_ALERT),
    index_where("ix_evaluations_numbers", "watch", "status", "verdict_number", where=_IS_NUMBERED),
    index_where("ix_evaluations_alert_numbers", "verdict_number", where=f"{_IS_NUMBERED} AND {_IS_ALERT}"),
    index_where("ix_evaluations_unsure", "status", "confidence", "id", where=_IS_UNSURE),
    index_where("ix_evaluations_retried", "id", where="attempts + outages >= 3 AND due_at IS NOT NULL"),
    index_where("ix_evaluations_screened", *_GATED, "id", where=_WAS_LET_THROUGH),
    index_where("ix_evaluations_drawn", *_GATED, "should_notify", "gate_chance", where="gate_chance < 1"),
    index_where("ix_evaluations_waiting", "watch", "due_at", "id", where=IS_WAITING.text),
    index_where("ix_evaluations_troubled", "watch", "stage", "status", where=IS_TROUBLED.text),
    index_where("ix_evaluations_hold", "hold_id", "status", where="hold_id IS NOT NULL"),
    index_where("ix_evaluations_held", "held_until", where="held_until IS NOT NULL"),
)

llm_calls = Table(
    "llm_calls",
    metadata,
    row_id(),
    revision("llm_calls"),
    required("question_hash", Text),
    Column("watch", Text),
    Column("briefing", Text),
    Column("asked_by", Text),  # the person behind `ask`
    Column("evaluation_id", Id, ForeignKey("evaluations.id")),  # null for the call that `check` makes
    Column("lease_token", Text),  # the call is in flight for as long as this lease holds
    Column("provider_job_id", Id),  # the batch that carries it
    Column("run_id", Id),  # of the workflow that asked
    Column("step", Text),
    Column("background_id", Text),  # the provider's name for a step's background job
    required("model", Text),
    required("prompt_version", Text),
    required("messages", PackedJson),
    Column("erased", Text),  # why its messages are gone
    required("status", Text),  # started, ok, unusable, refused or outage
    Column("output", Text),
    Column("verdict", Json),
    Column("error", Text),
    Column("input_tokens", Integer),
    Column("output_tokens", Integer),
    Column("cost_usd", Float),  # null where the price or the usage is unknown
    Column("reserved_day", Text),  # whose budget holds an estimate for it, until its answer is stored
    Column("reserved_usd", Float),
    Column("reserved_default_usd", Float),  # null if the default budget does not cover it
    Column("latency_ms", Integer),
    required("started_at", UtcTime),
    members_index("llm_calls", "watch", "id"),
    members_index("llm_calls", "briefing", "id"),
    Index("ix_llm_calls_question", "question_hash"),
    index_where("ix_llm_calls_job", "provider_job_id", where="provider_job_id IS NOT NULL"),
    index_where("ix_llm_calls_run", "run_id", where="run_id IS NOT NULL"),
    Index("ix_llm_calls_evaluation", "evaluation_id"),
)

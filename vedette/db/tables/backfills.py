"""Backfills, and the work that a provider does in its own time. A backfill's verdicts are in `evaluations`."""

from sqlalchemy import Boolean, Column, Index, Integer, Table, Text

from vedette.db.tables.columns import (
    Id,
    Json,
    UtcTime,
    members_index,
    metadata,
    queue_columns,
    required,
    revision,
    row_id,
)

backfills = Table(
    "backfills",
    metadata,
    row_id(),  # the `backfill_id` of its evaluations
    revision("backfills"),
    required("watch", Text),
    required("request_digest", Text),  # the same request again resumes an unfinished backfill
    Column("first_day", Text),  # UTC, inclusive; null for no bound
    Column("last_day", Text),
    Column("latest", Id),  # it covers this many of the newest versions, and older ones only if they are labelled
    Column("baseline_id", Id),  # in a trial, the backfill of the watch as it was
    Column("proposal_id", Id),  # the call in which a model wrote its brief
    Column("rule", Text),
    Column("brief", Json),  # what the judge is told, frozen at the start; null if the rule alone decides
    required("condition_version", Text),
    Column("model", Text),  # null for the local judge
    required("is_batch", Boolean),
    Column("batch_size", Integer),  # in requests, once the provider's queue has been too small
    required("created_at", UtcTime),
    Column("confirmed_at", UtcTime),  # when a person agreed to its estimated cost
    Column("queued_at", UtcTime),  # null until every version has its evaluation
    Column("cancelled_at", UtcTime),
    members_index("backfills", "watch", "id"),
    Index("ix_backfills_request", "request_digest"),
)

provider_jobs = Table(
    "provider_jobs",
    metadata,
    row_id(),
    required("kind", Text),  # batch
    Column("backfill_id", Id),
    required("key", Text),  # ours. It goes in the job's metadata, and finds the job after a lost reply
    required("server_digest", Text),
    required("judge_digest", Text),
    required("state", Text),
    required("requests", Integer),
    required("bytes", Integer),
    Column("input_file_id", Text),
    Column("remote_id", Text),
    Column("remote_status", Text),
    required("finished_requests", Integer, default=0),
    required("created_at", UtcTime),
    Column("submitted_at", UtcTime),  # committed before the request that creates the job
    Column("ended_at", UtcTime),
    *queue_columns("provider_jobs"),
)

"""Effects on the outside world."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Table, Text, UniqueConstraint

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

actions = Table(
    "actions",
    metadata,
    row_id(),
    revision("actions"),
    required("dedupe_key", Text),
    required("destination", Text),
    required("kind", Text),  # an ActionKind
    Column("edition_id", Id, ForeignKey("editions.id")),  # of a briefing
    required("payload", PackedJson),
    Column("erased", Text),  # why its payload is empty
    required("state", Text),
    Column("progress", Json),  # the part that has arrived, in the destination's own terms
    Column("receipt", Text),
    required("created_at", UtcTime),
    Column("finished_at", UtcTime),
    Column("watch", Text, nullable=False, server_default=""),  # in whose turn an alert is sent. Empty for all else
    *queue_columns("actions", ("destination", "watch", "rank")),
    *turn_columns("actions"),
    UniqueConstraint("dedupe_key"),
    index_where("ix_actions_edition", "edition_id", where="edition_id IS NOT NULL"),
    members_index("actions", "destination", "state", "id"),
    Index("ix_actions_state", "state", "id"),
    index_where("ix_actions_retried", "id", where="attempts >= 3 AND due_at IS NOT NULL"),
)

action_items = Table(
    "action_items",
    metadata,
    row_id(),
    revision("action_items"),
    required("evaluation_id", Id, ForeignKey("evaluations.id")),
    required("destination", Text),
    required("action_id", Id, ForeignKey("actions.id")),
    required("briefing", Text, default=""),  # empty for an alert
    UniqueConstraint("evaluation_id", "destination", "briefing"),
    Index("ix_action_items_action", "action_id"),
)

action_attempts = Table(
    "action_attempts",
    metadata,
    row_id(),
    revision("action_attempts"),
    required("action_id", Id, ForeignKey("actions.id")),
    required("started_at", UtcTime),
    Column("finished_at", UtcTime),
    Column("outcome", Text),  # null while the call is out, and for good after a crash
    Column("detail", Text),
    Column("is_recap", Boolean),  # true if the call listed it as in doubt, and did not send it again
    Index("ix_action_attempts_action", "action_id"),
    Index("ix_action_attempts_started", "started_at"),
)

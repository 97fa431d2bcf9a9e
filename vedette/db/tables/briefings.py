"""The editions of briefings, and the matches that each covers."""

from sqlalchemy import Column, ForeignKey, Index, Integer, Table, Text, UniqueConstraint

from vedette.db.tables.columns import (
    CompactTime,
    Id,
    Json,
    UtcTime,
    index_where,
    metadata,
    queue_columns,
    required,
    row_id,
    turn_columns,
)

editions = Table(
    "editions",
    metadata,
    row_id(),
    required("briefing", Text),
    Column("slot_at", UtcTime),  # null for one that a person asked for
    Column("schedule", Text),  # the cron and the time zone behind the slot
    Column("watches", Json),  # all that the briefing has had since it was planned. Null if that is not known
    Column("waits_until", UtcTime),  # for polls and verdicts that are under way
    Column("closed_at", UtcTime),  # when it took its matches. Null for the upcoming one
    Column("written_at", UtcTime),
    Column("call_ids", Json),  # the answers behind its statements, reused ones included
    Column("health", Json),  # the failing sources and the unjudged changes, when it closed
    Column("model_error", Text),  # why some or all of it is a plain list
    Column("counted_since", CompactTime),  # the period before and its own, as versions are dated
    Column("counted_until", CompactTime),
    Column("counts", Json),
    Column("trend", Text),  # what the model wrote of the counts
    *queue_columns("editions"),
    *turn_columns("editions"),
    UniqueConstraint("briefing", "slot_at"),
    Index("ix_editions_closed", "closed_at", "id"),
    index_where("ix_editions_upcoming", "briefing", unique=True, where="closed_at IS NULL"),
)

edition_items = Table(
    "edition_items",
    metadata,
    row_id(),
    required("briefing", Text),
    required("evaluation_id", Id, ForeignKey("evaluations.id")),
    required("edition_id", Id, ForeignKey("editions.id")),
    Column("story", Integer),  # its place among the model's statements; null if it is in none
    Column("statement", Text),  # what the model wrote, the same for each match of a story
    UniqueConstraint("evaluation_id", "briefing"),
    Index("ix_edition_items_edition", "edition_id"),
)

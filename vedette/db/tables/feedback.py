"""What people said of verdicts. A mark is about a version, so it scores any verdict on that version."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text

from vedette.db.tables.columns import Id, UtcTime, index_where, metadata, required, revision, row_id

feedback = Table(
    "feedback",
    metadata,
    row_id(),
    revision("feedback"),
    required("watch", Text),
    required("object_id", Id, ForeignKey("objects.id")),
    required("version", Integer),
    required("mark", Text),  # wrong, right, missed, match or no-match
    required("should_notify", Boolean),
    required("excerpt", Text),  # what the local judge learns from
    Column("example", Text),  # as it was added to the watch's `examples:`
    Column("note", Text),
    required("marked_by", Text),
    required("marked_at", UtcTime),
    Column("undone_by", Text),
    Column("undone_at", UtcTime),  # also when a later mark replaced it
    index_where("ix_feedback_standing", "watch", "object_id", "version", unique=True, where="undone_at IS NULL"),
    Index("ix_feedback_object", "object_id", "version"),
)

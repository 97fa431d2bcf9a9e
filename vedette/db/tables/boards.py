"""Task boards. A board cannot lock a task, so the lock and the log are here."""

from sqlalchemy import Boolean, Column, ForeignKey, Index, Integer, Table, Text, UniqueConstraint

from vedette.db.tables.columns import Id, Json, UtcTime, index_where, metadata, queue_columns, required, row_id

# In both tables a row stays due, so that whoever frees a place or ends a run need not wake it.
boards = Table(
    "boards",
    metadata,
    row_id(),
    required("board", Text),
    required("look_at", UtcTime),
    Column("listed_at", UtcTime),
    required("has_more", Boolean, default=False),  # tasks were left for want of a place
    Column("layout", Json),
    Column("layout_read_at", UtcTime),
    *queue_columns("boards"),
    UniqueConstraint("board"),
)

board_claims = Table(
    "board_claims",
    metadata,
    row_id(),  # one attempt at one task
    required("board", Text),
    required("data_source", Text),
    required("page_id", Text),
    required("label", Text),
    required("state", Text),
    required("look_at", UtcTime),  # when its page is next read. From then until it is, its run is not taken up
    Column("listed_hash", Text),  # of the properties that passed the board's filter
    Column("content_hash", Text),  # of the task as its run got it
    Column("result_hash", Text),  # of what the result property held before
    Column("run_key", Text),  # on the page before the run exists
    Column("run_id", Id, ForeignKey("workflow_runs.id")),
    required("failures", Integer, default=0),  # of the task, since a person last queued it
    Column("claimed_by", Text),
    required("claimed_at", UtcTime),
    Column("expires_at", UtcTime),  # as the page shows it
    Column("outcome", Text),
    Column("reason", Text),
    Column("retry_at", UtcTime),
    Column("ended_at", UtcTime),
    *queue_columns("board_claims"),
    index_where("ix_board_claims_lock", "page_id", unique=True, where="ended_at IS NULL"),
    Index("ix_board_claims_page", "page_id", "id"),
    Index("ix_board_claims_run", "run_id"),
    Index("ix_board_claims_board", "board", "ended_at"),
)

"""What agents say and remember. Their position is in their run's checkpoint."""

from sqlalchemy import ForeignKey, Integer, Table, Text, UniqueConstraint

from vedette.db.tables.columns import Id, UtcTime, metadata, required, row_id

agent_messages = Table(
    "agent_messages",
    metadata,
    row_id(),
    required("run_id", Id, ForeignKey("workflow_runs.id")),
    required("step", Text),
    required("number", Integer),
    required("hash", Text),  # of its content, in `workflow_values`
    UniqueConstraint("run_id", "step", "number"),
)

agent_notes = Table(
    "agent_notes",
    metadata,
    row_id(),
    required("watch", Text),  # empty for the notes of runs that no watch started
    required("workflow", Text),  # set only for those
    required("name", Text),
    required("text", Text),
    required("run", Text),  # the key of the one that wrote it
    required("written_at", UtcTime),
    UniqueConstraint("watch", "workflow", "name"),
)

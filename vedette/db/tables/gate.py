"""What each watch's gate has learned."""

from sqlalchemy import Boolean, Column, Float, Index, Integer, LargeBinary, Table, Text, UniqueConstraint

from vedette.db.tables.columns import Id, Json, metadata, required, row_id

gates = Table(
    "gates",
    metadata,
    row_id(),
    required("watch", Text),
    required("subject", Text),  # when this changes, the examples are worthless
    required("setting", Text),  # when this changes, they still teach, but prove nothing
    required("recall", Float),  # that the threshold was chosen for
    required("opened_by", Text),  # start, edit or drift
    required("progress", Json),
    required("skips", Integer),  # since the last verdict
    Column("threshold", Json),  # null while it is open
    Column("fit_id", Text),
    Column("classifier", LargeBinary),  # little-endian 32-bit floats
    Column("embedder_error", Text),
    UniqueConstraint("watch"),
)

gate_examples = Table(
    "gate_examples",
    metadata,
    row_id(),
    required("watch", Text),
    required("object_id", Id),  # for `forget`
    required("era", Integer),
    required("is_match", Boolean),
    required("chance", Float),  # of having been asked
    required("features", LargeBinary),
    Index("ix_gate_examples_watch", "watch", "is_match", "id"),
)

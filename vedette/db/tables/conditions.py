"""How watches were worded. A version is a hash of the wording, so it outlasts a watch's name."""

from sqlalchemy import Column, Table, Text, UniqueConstraint

from vedette.db.tables.columns import metadata, required, row_id

conditions = Table(
    "conditions",
    metadata,
    row_id(),
    required("condition_version", Text),
    Column("rule", Text),
    Column("condition", Text),
    UniqueConstraint("condition_version"),
)

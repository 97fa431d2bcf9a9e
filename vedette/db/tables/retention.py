"""How far expiry has come."""

from sqlalchemy import Column, Table, Text

from vedette.db.tables.columns import Id, UtcTime, metadata, required

sweeps = Table(
    "sweeps",
    metadata,
    Column("name", Text, primary_key=True),
    required("after_id", Id),  # 0 between rounds
    required("due_at", UtcTime),
)

"""The tokens that `vedette token` makes, and what is kept apart for each member."""

from sqlalchemy import Column, Integer, Table, Text, UniqueConstraint

from vedette.db.tables.columns import Id, UtcTime, metadata, required, row_id

tokens = Table(
    "tokens",
    metadata,
    row_id(),
    required("holder", Text),  # the user's name
    required("role", Text),
    required("digest", Text),
    required("created_at", UtcTime),
    Column("revoked_at", UtcTime),  # the row stays, so that the inbox stays closed
    UniqueConstraint("digest"),
)

skipped_versions = Table(
    "skipped_versions",  # from before a member's watch began. An object that had none has no row
    metadata,
    Column("member", Text, primary_key=True),
    Column("object_id", Id, primary_key=True),
    Column("subscription_id", Id, primary_key=True),
    required("total", Integer),
)

acknowledgements = Table(
    "acknowledgements",  # a member's. What an admin acknowledges ends for all, and needs no row
    metadata,
    Column("member", Text, primary_key=True),
    Column("problem", Text, primary_key=True),  # a digest
)

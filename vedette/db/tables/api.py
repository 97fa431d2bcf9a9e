"""What the API keeps between requests, and the sign of life by which it knows that its watches are polled."""

from sqlalchemy import Column, Index, LargeBinary, Table, Text

from vedette.db.tables.columns import UtcTime, metadata, required, row_id

idempotency_keys = Table(
    "idempotency_keys",
    metadata,
    Column("digest", Text, primary_key=True),  # of the key and the token
    required("request_digest", Text),
    Column("answer", LargeBinary),  # encrypted. Null while the request is under way, and after a crash
    required("holder", Text),
    required("held_until", UtcTime),
    required("created_at", UtcTime),
    Index("ix_idempotency_keys_created", "created_at"),
)

feed_keys = Table(
    "feed_keys",
    metadata,
    Column("token", Text, primary_key=True),  # the digest of the one that made it. Empty where there are none
    Column("digest", Text, nullable=False, unique=True),
)

heartbeats = Table("heartbeats", metadata, row_id(), required("latest", UtcTime))  # there is one row

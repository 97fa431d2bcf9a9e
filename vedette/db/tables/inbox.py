"""What people read and did, and who is signed in to the inbox."""

from sqlalchemy import Column, ForeignKey, Table, Text

from vedette.db.tables.columns import Id, Json, UtcTime, index_where, metadata, required, row_id

alert_reads = Table(
    "alert_reads",
    metadata,
    Column("evaluation_id", Id, ForeignKey("evaluations.id"), primary_key=True),
    Column("reader", Text, primary_key=True),  # a token's name
)

interventions = Table(
    "interventions",
    metadata,
    row_id(),
    required("made_by", Text),
    required("summary", Text),  # it holds names and ids, and none of a source's text
    required("made_at", UtcTime),
    Column("member", Text),  # who made it, if that is their role
    Column("about", Json),  # see `About` in operations/audit_log.py
    index_where("ix_interventions_members", "member", "id", where="member IS NOT NULL"),
)

sessions = Table(
    "sessions",
    metadata,
    Column("digest", Text, primary_key=True),  # of the cookie, keyed with the token
    required("expires_at", UtcTime),
    Column("token_id", Id),  # null for a token of the config
)

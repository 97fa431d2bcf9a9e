"""Running counts of the large tables. Only the triggers of `db/tallies.py` write here."""

from sqlalchemy import BigInteger, Float, Index, Table, Text

from vedette.db.tables.columns import metadata, required, row_id

tallies = Table(
    "tallies",
    metadata,
    row_id(),  # on PostgreSQL, a count is the sum of up to one row for each concurrent writer
    required("subject", Text),
    required("name", Text),
    required("part", Text),
    required("total", BigInteger),
    required("amount", Float),
    Index("ix_tallies_subject", "subject", "name", "part"),
)

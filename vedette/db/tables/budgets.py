"""Running totals, so that no budget has to add up the day's calls."""

from sqlalchemy import Float, Integer, Table, Text, UniqueConstraint

from vedette.db.tables.columns import members_index, metadata, required, row_id

spending = Table(
    "spending",
    metadata,
    row_id(),
    required("day", Text),  # in the user's time zone
    required("watch", Text),  # empty for calls that belong to no watch
    required("calls", Integer),
    required("usd", Float),  # with an estimate for each call whose cost is not known yet
    required("default_usd", Float, default=0),  # what counts against the default budget
    required("dearest_usd", Float),  # of one call
    UniqueConstraint("day", "watch"),
    members_index("spending", "watch", "day"),
)

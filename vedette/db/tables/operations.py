"""The state of the installation as a whole."""

from sqlalchemy import BigInteger, Boolean, Column, Float, ForeignKey, Index, Integer, Table, Text, UniqueConstraint

from vedette.db.tables.columns import Id, Json, UtcTime, index_where, metadata, required, revision, row_id

installation = Table(
    "installation",
    metadata,
    row_id(),  # there is one row
    required("database_id", Text),  # part of every dedupe key
    Column("config_digest", Text),  # of the config in force
    Column("config_applied_at", UtcTime),
    Column("members_revision", Id),  # rises with each edit of a member's entry
)

clock_readings = Table(
    "clock_readings",
    metadata,
    row_id(),  # there is one row
    required("latest", UtcTime),  # by which a clock that was set back is noticed
)

incidents = Table(
    "incidents",
    metadata,
    row_id(),  # something broken, of which people were told
    Column("destination", Text),  # null for the operator
    required("subject", Text),
    required("label", Text),
    required("message", Text),
    required("opened_at", UtcTime),
    Column("closed_at", UtcTime),
    index_where("ix_incidents_open", "subject", where="closed_at IS NULL"),
)

alarms = Table(
    "alarms",
    metadata,
    row_id(),  # a poll's latest word that something may have been missed
    revision("alarms"),
    required("poll_id", Id, ForeignKey("polls.id")),
    required("message", Text),
    required("raised_at", UtcTime),
    Column("ends_at", UtcTime),  # null once it is acknowledged
    UniqueConstraint("poll_id"),
)

field_names = Table(
    "field_names",
    metadata,
    row_id(),
    required("poll_id", Id, ForeignKey("polls.id")),
    Column("settings", Text),  # the digest of those that the source was read with, or null for any
    required("names", Text),  # JSON, as text so that equal ones can be told apart from others in SQL
    UniqueConstraint("poll_id"),
)

cooldowns = Table(
    "rests",
    metadata,
    Column("key", Text, primary_key=True),  # a host, a model or a destination that is left alone
    required("until", UtcTime),
    required("demanded", Boolean),  # by the server's Retry-After, which nothing overrides
)

activity = Table(
    "activity",
    metadata,
    row_id(),  # what one drain did for one source or watch
    required("stage", Text),
    required("name", Text),
    required("counts", Json),
    required("finished_at", UtcTime),
    required("in_dagster", Boolean),
    required("in_marts", Boolean, default=False),
)

counters = Table(
    "counters",
    metadata,
    Column("name", Text, primary_key=True),
    Column("labels", Text, primary_key=True),  # JSON. As in Prometheus, a renamed source or watch starts a new series
    Column("slot", Integer, primary_key=True),  # a total is spread over rows, so that workers seldom wait for one
    required("value", Float),
)

stops = Table(
    "stops",
    metadata,
    row_id(),
    Column("watch", Text),
    Column("source", Text),
    Column("scope", Text),  # null where the whole source has stopped
    required("cause", Text),
    required("reason", Text),
    Column("setting", Text),  # what the config said of this cause. An edit of that ends the stop
    required("last_evaluation_id", Id, default=0),  # a watch still judges its changes up to this one
    required("stopped_at", UtcTime),
    Column("told_at", UtcTime),
    Column("ended_at", UtcTime),
    required("is_resumed", Boolean, default=False),  # a person ended it
    Index("ix_stops_watch", "watch", "ended_at"),
    Index("ix_stops_source", "source", "scope", "ended_at"),
    index_where("ix_stops_untold", "id", where="told_at IS NULL"),
)

# How far expiry has come.
sweeps = Table(
    "sweeps",
    metadata,
    Column("name", Text, primary_key=True),
    required("after_id", Id),  # 0 between rounds
    required("due_at", UtcTime),
)

# Running counts of the large tables. Only the triggers of `db/tallies.py` write here.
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

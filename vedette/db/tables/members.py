"""What members have set up."""

from sqlalchemy import Boolean, Column, Index, Integer, Table, Text, UniqueConstraint

from vedette.db.tables.columns import Id, Json, UtcTime, index_where, metadata, required, row_id

member_entries = Table(
    "member_entries",
    metadata,
    row_id(),
    required("section", Text),  # as in the config
    required("name", Text),  # in full
    Column("member", Text),  # null for a source that is shared
    Column("settings", Json),  # null if they hold a secret
    Column("sealed", Text),  # in their place
    required("edition", Text),  # random, and new with each edit
    required("created_at", UtcTime),
    required("updated_at", UtcTime),
    # Of a watch: what claims and timers must know without reading its settings.
    Column("reads", Text),  # its source
    Column("has_condition", Boolean),
    Column("is_ordered", Boolean),  # an object's versions are judged in turn
    Column("stops_at", UtcTime),  # null once it has
    UniqueConstraint("name", "section"),
    Index("ix_member_entries_member", "member", "section"),
    index_where("ix_member_entries_stop", "stops_at", where="stops_at IS NOT NULL"),
)

subscriptions = Table(
    "subscriptions",
    metadata,
    row_id(),  # a stretch of a source's history that belongs to a member's watch
    required("member", Text),
    required("watch", Text),
    required("source", Text),
    Column("first_run_id", Id),  # the poll that is its silent baseline. Null until that has worked
    Column("since", UtcTime),  # when it did
    required("failures", Integer, default=0),  # of the polls that tried before then
    Column("unseen", Json),  # the objects that were missing then, and so are gone without ever having been shown
    required("is_leaving", Boolean, default=False),  # it ends with the source's next poll
    Column("last_run_id", Id),
    Column("ended_at", UtcTime),
    Index("ix_subscriptions_member", "member", "source"),
    Index("ix_subscriptions_watch", "watch"),
    index_where("ix_subscriptions_open", "source", "member", where="ended_at IS NULL"),
)

member_checks = Table(
    "member_checks",
    metadata,
    Column("member", Text, primary_key=True),  # one who has trouble
    required("signs", Text),  # a digest of it, as it was when their health was last looked into
)

"""What is fetched, and when."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    Float,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    UniqueConstraint,
)

from vedette.db.tables.columns import (
    Id,
    Json,
    UtcTime,
    index_where,
    metadata,
    queue_columns,
    required,
    revision,
    row_id,
    turn_columns,
)

polls = Table(
    "polls",
    metadata,
    row_id(),
    revision("polls"),
    required("source", Text),
    required("scope", Text),
    Column("host", Text),
    required("status", Text),
    required("settings_digest", Text),  # an edit of the source makes the poll due
    required("due_reason", Text),
    Column("cursor", Json),  # the source's own memory, HTTP validators included
    Column("origin", Text),  # the listing whose silent baseline is complete
    Column("recipe", Text),  # the extraction settings under which the cursor was made
    required("listed_completely", Boolean, default=False),  # by the latest listing, with no failure since
    Column("listed_at", UtcTime),  # when everything was last asked for
    Column("scheduled_at", UtcTime),  # the ordinary due time, while an event has brought `due_at` forward
    required("missed_events", Integer, default=0),  # changes that no webhook announced
    Column("last_change_at", UtcTime),
    Column("alarm", Text),
    Column("last_run_at", UtcTime),
    Column("last_success_at", UtcTime),
    Column("warnings", Json),
    Column("interval_seconds", Float),  # the latest wait that its schedule gave it
    Column("history", Json),  # of its changes, for an adaptive schedule
    Column("gap_seconds", Float),  # the expected time between changes, rounded; null unless it set the wait
    Column("state_rule", Integer),  # the index of the one in force, -1 for none, or null if not worked out
    required("denials", Integer, default=0),  # refusals of its credentials in a row
    Column("empty_since", UtcTime),  # its listing has been empty, though objects are known
    Column("unfinished_form", Json),  # what a poll found to be form, until all its changes are stored
    Column("found", Text),  # how a sitemap has it; null if the config names it
    Column("lastmod", Text),  # as that sitemap writes it
    Column("noise", Json),  # the kinds of a page's noise that are turned back on, and what marked alerts have taught
    *queue_columns("polls", ("rank", "source")),  # `attempts` counts failures in a row
    *turn_columns("polls"),
    index_where("ix_polls_noted", "id", where="last_error IS NOT NULL OR alarm IS NOT NULL OR warnings IS NOT NULL"),
    UniqueConstraint("source", "scope"),
)

poll_runs = Table(
    "poll_runs",
    metadata,
    row_id(),
    revision("poll_runs"),
    required("poll_id", Id, ForeignKey("polls.id")),
    required("reason", Text),
    required("status", Text),  # running, ok, unchanged, partial, failed or interrupted
    required("started_at", UtcTime),
    Column("finished_at", UtcTime),
    required("checked", Integer, default=0),
    required("changed", Integer, default=0),
    Column("summary", Json),
    Column("cursor_before", Json),  # both are left out where the poll worked and found nothing
    Column("cursor_after", Json),
    Column("error", Text),
    Column("dagster_run_id", Text),
    index_where("ix_poll_runs_running", "poll_id", where="status = 'running'"),
    Index("ix_poll_runs_started", "poll_id", "started_at"),
    index_where("ix_poll_runs_failed", "id", where="error IS NOT NULL"),
)

poll_days = Table(
    "poll_days",  # the totals of old runs that found nothing, whose rows are gone
    metadata,
    row_id(),
    revision("poll_days"),
    required("poll_id", Id, ForeignKey("polls.id")),
    required("day", Date),  # in UTC
    required("first_at", UtcTime),
    required("last_at", UtcTime),
    required("polls", Integer),
    required("failed", Integer),
    required("checked", BigInteger),
    required("finished", Integer),  # all but the interrupted ones
    required("seconds", Float),  # of those
    UniqueConstraint("poll_id", "day"),
)

events = Table(
    "events",
    metadata,
    row_id(),
    required("poll_id", Id, ForeignKey("polls.id")),
    required("event_id", Text),  # the same for a repeat
    Column("payload", Json),
    required("received_at", UtcTime),
    Column("handled_at", UtcTime),
    Column("error", Text),
    UniqueConstraint("poll_id", "event_id"),
    Index("ix_events_handled", "poll_id", "handled_at", "id"),
)

rhythms = Table(
    "rhythms",
    metadata,
    Column("source", Text, primary_key=True),  # one with an adaptive schedule
    Column("rhythm", Json),
    Column("scale", Float),  # that spends its `polls_per_day`
    Column("fitted_at", UtcTime),
)

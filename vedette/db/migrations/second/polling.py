"""What a poll remembers between its listings, and another try for the polls that have stopped."""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.second import poll_days


def upgrade() -> None:
    poll_days.upgrade()
    op.add_column("polls", sa.Column("empty_since", sa.DateTime(timezone=True)))
    op.add_column("polls", sa.Column("unfinished_form", sa.JSON()))
    op.add_column("polls", sa.Column("found", sa.Text()))
    op.add_column("polls", sa.Column("lastmod", sa.Text()))
    op.add_column("polls", sa.Column("noise", sa.JSON()))
    # Which of them the user has stopped is in the config, so that is asked when one is claimed.
    op.execute(
        "UPDATE polls SET due_at = last_run_at, due_reason = 'stopped, and tried once a day', "
        "revision = coalesce(revision, 0) + 1 WHERE status = 'stopped'"
    )

"""Sources and watches take turns, so the indexes of their queues name them.

An alert that waits already has no `watch`, and is sent in the turn of the summaries.
"""

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.second import partial_index

_ORDERS = {
    "polls": ["rank", "source"],
    "evaluations": ["rank", "watch", "stage"],
    "actions": ["destination", "watch", "rank"],
}


def upgrade() -> None:
    op.add_column("actions", sa.Column("watch", sa.Text, nullable=False, server_default=""))
    for table, order in _ORDERS.items():
        op.drop_index(f"ix_{table}_due", table)
        partial_index(f"ix_{table}_due", table, [*order, "due_at", "id"], "due_at IS NOT NULL")

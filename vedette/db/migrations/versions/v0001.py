"""The first schema."""

import uuid

import sqlalchemy as sa
from alembic import op

from vedette.db.migrations.first import (
    agents,
    backfills,
    boards,
    briefings,
    budgets,
    feedback,
    gate,
    inbox,
    judging,
    ledger,
    mirror,
    operations,
    polling,
    retention,
    tallies,
    workflows,
)

revision = "v0001"
down_revision = None


def upgrade() -> None:
    mirror.create()
    judging.create()
    briefings.create()
    ledger.create()
    workflows.create()
    agents.create()
    backfills.create()
    boards.create()
    budgets.create()
    feedback.create()
    gate.create()
    inbox.create()
    operations.create()
    polling.create()
    retention.create()
    tallies.create()
    installation = sa.table("installation", sa.column("id"), sa.column("database_id"))
    op.bulk_insert(installation, [{"id": 1, "database_id": uuid.uuid4().hex}])

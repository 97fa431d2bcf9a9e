"""What it takes to compare meaning, to hold a flood, and to keep one account of health."""

from vedette.db.migrations.second import (
    addresses,
    budgets,
    contents,
    health,
    inbox,
    jobs,
    ledger,
    mirror,
    polling,
    queues,
    trials,
)

revision = "v0002"
down_revision = "v0001"


def upgrade() -> None:
    addresses.upgrade()
    budgets.upgrade()
    health.upgrade()
    inbox.upgrade()
    jobs.upgrade()
    ledger.upgrade()
    mirror.upgrade()
    polling.upgrade()
    queues.upgrade()
    trials.upgrade()
    contents.upgrade()  # last

"""What it takes to compare meaning, to hold a flood, and to keep one account of health."""

from vedette.db.migrations.second import (
    additions,
    addresses,
    contents,
    health,
    jobs,
    polling,
    queues,
    trials,
)

revision = "v0002"
down_revision = "v0001"


def upgrade() -> None:
    addresses.upgrade()
    additions.upgrade()
    health.upgrade()
    jobs.upgrade()
    polling.upgrade()
    queues.upgrade()
    trials.upgrade()
    contents.upgrade()  # last

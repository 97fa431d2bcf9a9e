"""What it takes to compare meaning, to hold a flood, and to keep one account of health."""

from vedette.db.migrations.second import additions, addresses, health, polling

revision = "v0002"
down_revision = "v0001"


def upgrade() -> None:
    addresses.upgrade()
    additions.upgrade()
    health.upgrade()
    polling.upgrade()

"""Imported history, questions, and users with watches of their own."""

from vedette.db.migrations.third import api, history, members, questions, users, verdict_numbers

revision = "v0003"
down_revision = "v0002"


def upgrade() -> None:
    verdict_numbers.upgrade()
    history.upgrade()
    questions.upgrade()
    users.upgrade()
    members.upgrade()
    api.upgrade()

"""Imported history, questions, and users with watches of their own."""

from vedette.db.migrations.third import api, history, members, questions, users

revision = "v0003"
down_revision = "v0002"


def upgrade() -> None:
    history.upgrade()
    questions.upgrade()
    users.upgrade()
    members.upgrade()
    api.upgrade()

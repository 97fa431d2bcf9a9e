"""Whether a project has members. Dagster shows their assets only then."""

from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa

from vedette.config.load import ConfigFile
from vedette.core.domain import Role
from vedette.db.database import Database, DatabaseUnavailable, database_url
from vedette.db.tables import installation, tokens


def is_anyone_a_member(connection: sa.Connection) -> bool:
    has_token = sa.exists().where(tokens.c.role == Role.MEMBER)
    return bool(connection.scalar(sa.select(has_token | installation.c.members_revision.is_not(None))))


def has_members(file: ConfigFile) -> bool:
    """Or expects them, by a `members:` section. Definitions must also load without a database."""
    if "members" in file.config.model_fields_set:
        return True
    with closing(Database(database_url(file))) as database, suppress(DatabaseUnavailable):
        if not database.is_sqlite or Path(database.url.database or "").exists():
            with database.read() as connection:
                return is_anyone_a_member(connection)
    return False

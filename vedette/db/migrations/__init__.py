"""Gives a database this release's schema: a new one at once, an older one by revisions.

A revision's id is its file's name.
"""

import logging
import uuid
from pathlib import Path

import sqlalchemy as sa

from vedette.core.errors import UsageError, VedetteError
from vedette.db.database import SCHEMA, Database, advisory_lock
from vedette.db.tables import installation, metadata
from vedette.db.tallies import drop_triggers, start_tallying

log = logging.getLogger(__name__)
_HAS_SPARE_ROOM = "PRAGMA user_version"
VERSION_TABLE = "vedette_version"
_FOLDER = Path(__file__).parent
REVISIONS = sorted(path.stem for path in (_FOLDER / "versions").glob("v*.py"))


def migrate(database: Database) -> None:
    with database.read() as connection:
        revision = _known_revision(connection)
    if revision != REVISIONS[-1]:
        _migrate(database)
    if database.is_sqlite:
        _give_room_back(database)


def _migrate(database: Database) -> None:
    """In one transaction, so that a kill leaves the database as it was."""
    # Alembic takes half a second to import, which most starts need not spend.
    from alembic import command
    from alembic.config import Config

    database.use_write_ahead_log()
    with database.write() as connection:
        advisory_lock(connection, "migration")
        if (revision := _known_revision(connection)) == REVISIONS[-1]:
            return  # another process has done it, and is now at work in these tables
        if not database.is_sqlite and not sa.inspect(connection).has_schema(SCHEMA):
            connection.execute(sa.schema.CreateSchema(SCHEMA, if_not_exists=True))
        alembic = Config(attributes={"connection": connection})
        alembic.set_main_option("script_location", str(_FOLDER).replace("%", "%%"))
        if revision is None:
            _create(connection)
            command.stamp(alembic, "head")
        else:
            log.info("Upgrading the database from format %s to %s. It is safe to interrupt.", revision, REVISIONS[-1])
            drop_triggers(connection)  # they name columns, which a revision may change
            command.upgrade(alembic, "head")
            if database.is_sqlite:
                connection.exec_driver_sql(f"{_HAS_SPARE_ROOM} = 1")
        start_tallying(connection)


def _give_room_back(database: Database) -> None:
    """It cannot be done inside the upgrade's transaction, so that leaves a mark, which outlasts a kill."""
    with database.read() as connection:
        if not connection.exec_driver_sql(_HAS_SPARE_ROOM).scalar():
            return
    log.info("Upgrading the database: shrinking its file")
    try:
        database.scrub()
    except VedetteError as error:
        log.warning("The database is upgraded, and keeps its spare room for new data. %s", error)
    with database.write() as connection:
        connection.exec_driver_sql(f"{_HAS_SPARE_ROOM} = 0")


def _create(connection: sa.Connection) -> None:
    for table in metadata.sorted_tables:
        connection.execute(sa.schema.CreateTable(table))
        for index in sorted(table.indexes, key=lambda index: str(index.name)):  # SQLite's plans depend on their order
            index.create(connection)
    connection.execute(installation.insert().values(id=1, database_id=uuid.uuid4().hex))


def _known_revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table(VERSION_TABLE):
        return None
    revision: str | None = connection.scalar(sa.text(f"SELECT version_num FROM {VERSION_TABLE}"))
    if revision is not None and revision not in REVISIONS:
        raise UsageError(
            f"The database is from a newer release of Vedette (format {revision}; this release knows up to "
            f"{REVISIONS[-1]}). It was left untouched. Upgrade Vedette to open it."
        )
    return revision

"""Opens a project for work."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

import sqlalchemy as sa

from vedette.config.last_good import keep_as_last_good, load_last_good
from vedette.config.load import ConfigFile
from vedette.core.clock import Clock, system_clock
from vedette.core.errors import ConfigSuperseded
from vedette.db.config_in_force import digest_in_force
from vedette.db.database import Database, database_url
from vedette.db.last_database import note_database
from vedette.db.migrations import migrate
from vedette.db.project import Project, prepare_folder, protect_database
from vedette.db.relocation import move_state, state_to_move
from vedette.db.tables import installation
from vedette.engine.apply_config import put_in_force
from vedette.engine.timers import record_clock, stop_when_due
from vedette.evaluators.wordings import keep_conditions


@contextmanager
def open_project(
    file: ConfigFile, clock: Clock = system_clock, dagster_run_id: str | None = None, *, may_replace: bool = True
) -> Iterator[Project]:
    """Migrates the database, brings the state into it and puts the config in force."""
    prepare_folder(file)
    with closing(Database(database_url(file), file.config.lease)) as database:
        if elsewhere := state_to_move(file, database) if may_replace else None:
            protect_database(file, elsewhere)
        protect_database(file, database.url)
        migrate(database)
        if elsewhere:
            move_state(file, elsewhere, database, clock)
        project = Project(file, database, clock, dagster_run_id)
        with database.read() as connection:
            in_force = digest_in_force(connection) == file.digest
            database_id: str = connection.execute(sa.select(installation.c.database_id)).scalar_one()
        if not in_force and not may_replace:
            raise ConfigSuperseded
        if not in_force:
            with database.write() as connection:
                put_in_force(connection, file, clock())
                record_clock(connection, project)
                # A process that read the file before an edit must not undo that edit.
                if load_last_good(file.path).digest != file.digest:
                    raise ConfigSuperseded
        if may_replace:
            note_database(file, database_id)
        keep_as_last_good(file)
        keep_conditions(database, file)
        stop_when_due(project)
        yield project

"""Work that a real process does once, and that thousands of commands in one test process would each repeat.

A spawned `vedette` on SQLite, and a test that takes `postgres_url`, take no shortcut through the migrations.
"""

import gc
import shutil
import uuid
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg2
import sqlalchemy as sa
from sqlalchemy.util import LRUCache

from tests.support.postgres import new_database
from vedette.db import project
from vedette.db.database import Database
from vedette.db.migrations import migrate
from vedette.db.tables import installation
from vedette.engine import runner, startup


class _Statements(LRUCache):
    """SQLAlchemy's keys start with an engine's own dialect object. Here its name will do."""

    def get(self, key, default=None):
        return super().get((key[0].name, *key[1:]), default)

    def __setitem__(self, key, value):
        super().__setitem__((key[0].name, *key[1:]), value)


def share_compiled_statements(patch):
    statements, create = _Statements(2000), Database.__init__

    def create_sharing(database, *arguments, **options):
        create(database, *arguments, **options)
        database._engine.update_execution_options(compiled_cache=statements)

    patch.setattr(Database, "__init__", create_sharing)


def copy_new_sqlite_databases(patch, template):
    with closing(Database(sa.URL.create("sqlite", database=str(template)))) as database:
        migrate(database)

    def copy_or_migrate(database):
        path = Path(database.url.database)
        if database.is_sqlite and path.parent.name == ".vedette" and not path.exists():
            shutil.copyfile(template, path)
            with database.write() as connection:
                connection.execute(installation.update().values(database_id=uuid.uuid4().hex))
        migrate(database)

    for opener in (project, startup):
        patch.setattr(opener, "migrate", copy_or_migrate)


@contextmanager
def migrated_postgres(server):
    """Gives a function that makes a copy of it."""
    with new_database(server) as template:
        with _opened(template) as database:
            migrate(database)

        @contextmanager
        def new_copy():
            with new_database(server, like=template) as url:
                with closing(psycopg2.connect(url)) as connection, connection:
                    connection.cursor().execute("UPDATE vedette.installation SET database_id = md5(random()::text)")
                yield url

        yield new_copy


def _opened(url):
    return closing(Database(sa.make_url(url).set(drivername="postgresql+psycopg2")))


def let_each_stage_finish_first(patch):
    """On a busy machine the head start would run out, and a burst would reach a destination in other portions."""
    patch.setattr(runner, "_HEAD_START_SECONDS", 600)


def collect_garbage_less_often():
    gc.freeze()  # the imported modules, which every full collection would walk

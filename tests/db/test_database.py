"""Migrations, and moving from SQLite to PostgreSQL."""

import socket

from tests.support.server import Reply
from vedette.db.migrations import VERSION_TABLE
from vedette.db.tables import metadata


def test_a_database_from_a_newer_release_is_refused_untouched(project):
    project.watch()
    project.export(["1", "a"])
    project.sync()
    project.rows(f"UPDATE {VERSION_TABLE} SET version_num = 'v9999'")

    def everything():
        return [project.rows(f"SELECT * FROM {table}") for table in (*metadata.tables, VERSION_TABLE)]

    before = everything()
    project.watch(existing="judge")
    assert "newer release" in project.sync(exits=2)
    assert everything() == before


def test_a_new_database_has_its_partial_indexes(project):
    project.watch()
    project.export(["1", "a"])
    project.sync()
    listing = "indexname AS name, indexdef AS sql FROM pg_indexes" if project.database else "* FROM sqlite_master"
    [made] = project.column(f"SELECT sql FROM (SELECT {listing}) AS made WHERE name = 'ix_feedback_standing'")
    assert made.startswith("CREATE UNIQUE INDEX")
    assert "undone_at IS NULL" in made


def test_one_line_moves_everything_to_postgresql(sqlite_project, postgres_url, receiver):
    receiver.script = [Reply(), Reply(status=429)]
    sqlite_project.watch(receiver=receiver, existing="judge")
    sqlite_project.export(["1", "a"], ["2", "b"])
    sqlite_project.sync(exits=1)

    sqlite_project.database = postgres_url
    sqlite_project.configure()
    sqlite_project.export(["1", "a"], ["2", "b"], ["3", "c"])
    sqlite_project.sync()
    assert sqlite_project.column("SELECT count(*) FROM vedette.objects") == [3]
    assert sorted(receiver.posted_ids) == ["1", "2", "2", "3"]
    assert len({alert["id"] for alert in receiver.posted}) == 3


def test_a_database_that_cannot_be_reached_gives_a_message_without_its_password(sqlite_project):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        sqlite_project.database = f"postgresql://me:planted@127.0.0.1:{unused.getsockname()[1]}/state"
        sqlite_project.configure()
        output = sqlite_project.run(exits=1)
    assert "Cannot use the database state" in output
    assert "planted" not in output


def test_a_damaged_file_gives_a_message(sqlite_project):
    sqlite_project.configure()
    sqlite_project.write(".vedette/vedette.db", "not a database " * 100)
    assert "Cannot use the database" in sqlite_project.run(exits=1)

"""The incremental export, without dbt."""

from contextlib import closing

import duckdb
import psycopg2
import pytest

from tests.support.server import Reply
from tests.support.workspace import TICKETS, Workspace
from vedette.analytics import export as exporting
from vedette.analytics.exported import STORED
from vedette.config.load import load_config
from vedette.db.contents import erase_contents
from vedette.db.erased import Erased
from vedette.db.tables import action_attempts, object_versions
from vedette.engine.startup import open_project


@pytest.fixture(autouse=True)
def _small_files(monkeypatch):
    monkeypatch.setattr(exporting, "IDS_PER_FILE", 3)


def export(project, query):
    """The tables whose files were written, once for each file, and the query's rows."""
    folder, warehouse = project.folder / "it's exported", project.folder / "raw_copy.duckdb"
    before = {path: path.stat().st_mtime_ns for path in folder.glob("*-*.parquet")}
    warehouse.unlink(missing_ok=True)
    with open_project(load_config(project.path)) as opened:
        exporting.export(opened, folder, warehouse)
    written = [path for path in folder.glob("*-*.parquet") if before.get(path) != path.stat().st_mtime_ns]
    with duckdb.connect(warehouse) as reader:
        for table in STORED:
            assert len(reader.table(f"raw.{table.name}")) == project.count(table.name)
        return sorted(path.name.split("-")[0] for path in written), reader.sql(query).fetchall()


def change(project, statement):
    with open_project(load_config(project.path)) as opened, opened.write() as connection:
        connection.execute(statement)


def test_only_what_changed_is_written_again(project, receiver):
    receiver.script = [Reply(status=404)]
    project.set_time("2027-03-31T23:30:00+00:00")
    project.watch(receiver=receiver, existing="judge")
    project.export(*enumerate(["secret", "b", "c", "d", "請求書\nだ"]))
    project.run(exits=1)
    seen = "SELECT DISTINCT strftime(timezone('UTC', seen_at), '%Y-%m-%d %H') FROM raw.object_versions"
    assert export(project, seen)[1] == [("2027-03-31 23",)]
    assert export(project, "SELECT max(title) FROM raw.object_versions") == ([], [("請求書\nだ",)])

    project.vedette("resolve", receiver.posted[0]["id"], "--sent")
    written, states = export(project, "SELECT DISTINCT state FROM raw.actions")
    assert (written.count("actions"), "evaluations" in written, states) == (1, False, [("done",)])

    with open_project(load_config(project.path)) as opened, opened.write() as connection:
        erase_contents(connection, object_versions.c.id == 1, Erased.EXPIRED)
    change(project, action_attempts.delete().where(action_attempts.c.id < 4))
    written, titles = export(project, "SELECT min(title) FROM raw.object_versions")
    assert (written, titles) == (["action_attempts", "object_versions"], [("(content expired)",)])
    assert not duckdb.sql(f"FROM '{project.folder}/*/object_versions-*.parquet' WHERE title = 'secret'").fetchall()

    project.configure(watches={"alarms": project.config["watches"]["news"] | {"renamed_from": "news"}})
    assert export(project, "SELECT DISTINCT watch FROM raw.evaluations")[1] == [("alarms",)]


def test_a_row_that_commits_after_a_higher_id_is_exported(tmp_path, postgres_url):
    project = Workspace(tmp_path, postgres_url)
    project.watch(TICKETS)
    project.export(["1", "a"])
    project.apply()
    with closing(psycopg2.connect(postgres_url)) as slow:
        slow.cursor().execute(
            "INSERT INTO vedette.backfills (watch, request_digest, condition_version, is_batch, created_at) "
            "VALUES ('slow', '', '', false, now())"
        )
        project.run()
        project.vedette("backfill", "news", "--yes")
        assert export(project, "SELECT id FROM raw.backfills")[1] == [(2,)]
        slow.commit()
    assert export(project, "SELECT id FROM raw.backfills ORDER BY id") == (["backfills"], [(1,), (2,)])

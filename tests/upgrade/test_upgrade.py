"""A project that an earlier release wrote opens whole, and nothing alerts or is paid for again.

`upgrade/record.py` made the dumps. If a test here fails, mend the code or the migration, and leave them as they are.
"""

import json
import shutil
import signal
import sqlite3
import subprocess
import sys
from collections import Counter
from contextlib import closing
from datetime import datetime
from pathlib import Path

import psycopg2
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.support.workspace import VERSIONS, Workspace
from tests.upgrade.world import SOURCES, history, world_of
from vedette.config.load import load_config
from vedette.db.database import Database, database_url
from vedette.db.migrations import VERSION_TABLE
from vedette.db.tables import metadata, object_versions

RECORDED = Path(__file__).parent
KINDS = ["sqlite", "postgresql"]
UNJUDGED = Counter((name, "created" if name != "page" else "updated") for name in SOURCES)
UNSENT = Counter([("files", "created")])
DIES_AT_WORDS = """
import logging, os, signal, sys
from vedette.cli import main
words = sys.argv.pop()
killer = logging.Handler()
killer.emit = lambda record: words in record.getMessage() and os.kill(os.getpid(), signal.SIGKILL)
logging.getLogger("vedette.db.migrations").addHandler(killer)
main(["alerts"])
"""


@pytest.fixture(params=[f"{release}/{kind}" for release in ("v0001", "v0002") for kind in KINDS])
def world(request, tmp_path):
    """As the release left it a quarter of an hour ago. `before` has its last reports."""
    recorded, state = RECORDED / request.param, tmp_path / ".vedette"
    dump, url = (recorded / "dump.sql").read_text("utf-8"), None
    state.mkdir()
    shutil.copy(recorded / "last-good-vedette.yaml", state)
    if recorded.name == "sqlite":
        with closing(sqlite3.connect(state / "vedette.db")) as database:
            database.executescript(f"PRAGMA journal_mode = WAL; {dump}")
    else:
        url = request.getfixturevalue("postgres_url")
        with closing(psycopg2.connect(url)) as database, database:
            database.cursor().execute(dump)
    with world_of(Workspace(tmp_path, url)) as world:
        list(history(world))
        world.before = json.loads((recorded / "reports.json").read_bytes())
        world.project.wait(minutes=20)
        yield world


def kept_of(now, before):
    """`now` without the fields that were added since, so that it should equal `before`."""
    if isinstance(now, dict) and isinstance(before, dict):
        return {key: kept_of(now[key], before[key]) for key in before if key in now}
    if isinstance(now, list) and isinstance(before, list) and len(now) == len(before):
        return [kept_of(*pair) for pair in zip(now, before, strict=True)]
    return now


def alerted(world):
    return Counter((alert["watch"], alert["change"]) for alert in world.sent_to("/hook"))


def delivery_of(alerts, item):
    ((delivery,),) = [alert["deliveries"] for alert in alerts if alert["object"]["id"] == item]
    return delivery


def test_the_migrations_give_the_readable_schema(world):
    project = world.project
    project.vedette("alerts")
    with closing(Database(database_url(load_config(project.path)))) as database, database.read() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []
        assert not sa.inspect(connection).has_table("alembic_version")


def test_all_is_there_and_the_pending_work_is_done_once(world):
    project, before = world.project, world.before
    before["feedback"].pop("caveat", None)  # advice, which is not stored
    for name in ("alerts", "approvals", "feedback"):
        assert kept_of(project.json(name, exits=0), before[name]) == before[name]
    for watch in before["status"]["watches"].values():
        for name in ("per_minute", "is_late"):  # they go by the clock
            (watch.get("backlog") or {}).pop(name, None)
    status = project.json("status", exits=1)
    for part in ("watches", "destinations", "workflows", "briefings", "parked"):
        assert kept_of(status[part], before["status"][part]) == before["status"][part]

    for hours in (0, 7, 7):  # by when a poll reads everything, changed or not. Absence counts after two listings
        project.wait(hours=hours)
        project.sync(exits=1)
    assert alerted(world) == UNJUDGED + UNSENT
    numbers = project.column("SELECT verdict_number FROM evaluations WHERE status = 'matched' AND backfill_id = 0")
    assert len(set(numbers) - {None}) == len(project.alerts())
    assert delivery_of(before["alerts"], "unsent")["id"] in [alert["id"] for alert in world.sent_to("/hook")]
    assert delivery_of(project.json("alerts"), "unknown")["state"] == "unknown"
    assert len(world.questions) == len(SOURCES)
    assert all("was not judged" in question for question in world.questions)
    status = project.json("status")
    assert [problem["kind"] for problem in status["problems"]] == ["unknown"]
    assert status["watches"]["paused"]["pending"] == 2
    assert {name: source["objects"] for name, source in status["sources"].items()} == {
        name: source["objects"] for name, source in before["status"]["sources"].items()
    }
    assert project.item("files:forgotten")["title"] == "(content forgotten)"

    project.vedette("approve", before["approvals"][0]["id"])
    project.run(exits=1)
    assert (world.sent_to("/reply"), len(world.questions)) == ([{"text": "A draft"}], len(SOURCES))

    project.wait(days=6)
    project.run(exits=1)
    (edition,) = world.sent_to("/digest")
    assert len(edition["items"]) == len(before["alerts"]) + len(SOURCES)


@pytest.mark.parametrize(("item", "change"), [("old", "updated"), ("new", "created")])
def test_a_change_in_the_first_poll_alerts_once(world, item, change):
    world.put(item, "An OUTAGE that is news")
    for _ in range(2):
        world.project.sync(exits=1)
    changed = Counter((name, change if name != "page" else "updated") for name in SOURCES)
    assert alerted(world) == UNJUDGED + UNSENT + changed
    assert len(world.questions) == 2 * len(SOURCES)


@pytest.mark.parametrize("world", ["v0001/sqlite", "v0002/postgresql"], indirect=True)
def test_the_state_moves_in_the_same_step(world):
    world.project.database = "sqlite:///elsewhere.db"
    world.project.configure()
    world.project.sync(exits=1)
    assert alerted(world) == UNJUDGED + UNSENT


def grow(project, count):
    """One more object, which has this many versions of a long text."""
    columns = "title, url, unhashed, content_hash, fields"
    project.rows(
        f"INSERT INTO objects (id, source, scope, external_id, recipe, version, body, {columns}) "
        f"SELECT 1000, source, scope, 'long', recipe, {count}, '', {columns} FROM objects WHERE id = 1"
    )
    project.rows(
        f"INSERT INTO object_versions (id, object_id, version, change, seen_at, poll_run_id, body, {columns}) "
        f"WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count}) "
        f"SELECT 1000 + n, 1000, n, 'updated', seen_at, poll_run_id, n || ' {' '.join(map(str, range(1200)))}', "
        f"{columns} FROM numbers, object_versions WHERE id = 1"
    )


def old_contents(project):
    """The title, body, address, fields, other fields and raw form of each version, in the first format."""
    texts = ", ".join(f"CAST({name} AS TEXT)" for name in ("fields", "unhashed", "raw"))
    rows = project.rows(f"SELECT title, body, url, {texts} FROM object_versions ORDER BY id")
    return [(*row[:3], *(text and json.loads(text) for text in row[3:])) for row in rows]


def killed_at(project, words):
    command = [sys.executable, "-c", DIES_AT_WORDS, words]
    ended = subprocess.run(command, cwd=project.folder, capture_output=True, text=True, check=False)
    assert ended.returncode == -signal.SIGKILL, ended.stderr
    return ended.stderr


@pytest.mark.parametrize("world", [f"v0001/{kind}" for kind in KINDS], indirect=True)
def test_an_upgrade_that_is_killed_half_way_loses_nothing_and_ends_smaller(world):
    project, file = world.project, world.project.folder / ".vedette/vedette.db"

    def size():
        return (
            project.column("SELECT pg_database_size(current_database())")[0]
            if project.database
            else file.stat().st_size
        )

    grow(project, 2001)
    contents, times = old_contents(project), project.column("SELECT seen_at FROM object_versions ORDER BY id")
    size_before = size()
    assert "Upgrading the database from format v0001" in killed_at(project, f"of {len(contents):,} versions")
    assert (project.column(f"SELECT version_num FROM {VERSION_TABLE}"), old_contents(project)) == (["v0001"], contents)
    if not project.database:
        assert f"{len(contents):,} of {len(contents):,} versions" in killed_at(project, "shrinking")

    project.vedette("alerts")
    assert size() < size_before - 3_000_000
    stored = [
        (each.title, each.body, each.url, each.fields, each.unhashed, raw) for each, raw in project.contents(VERSIONS)
    ]
    assert stored == contents
    with closing(Database(database_url(load_config(project.path)))) as database, database.read() as connection:
        seen_at = connection.scalars(sa.select(object_versions.c.seen_at).order_by(object_versions.c.id)).all()
    assert seen_at == [time if project.database else datetime.fromisoformat(f"{time}Z") for time in times]
    project.sync(exits=1)
    assert (alerted(world), len(world.questions)) == (UNJUDGED + UNSENT, len(SOURCES))

"""A user's folder, driven through the `vedette` command with a clock that the test moves."""

import csv
import json
import subprocess
import sys
import time
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
import zstandard
from click.testing import CliRunner

from tests.support.forked import Forked
from vedette.cli import main
from vedette.cli.context import Invocation
from vedette.config.load import load_config
from vedette.db.database import Database, database_url
from vedette.db.items import CURRENT, OF_ITEM, contents_of
from vedette.db.packing import unpack
from vedette.db.tables import metadata, object_versions, objects
from vedette.engine.startup import open_project

TICKETS = {"type": "files", "path": "exports/*.csv", "key": "id"}
VERSIONS = sa.select(*OF_ITEM).join_from(object_versions, objects).order_by(object_versions.c.id)


class Workspace:
    def __init__(self, folder, database=None):
        self.folder = folder
        self.database = database
        self.path = folder / "vedette.yaml"
        self.config = {}
        self._ahead = timedelta(0)

    def now(self):
        return datetime.now(UTC) + self._ahead

    def wait(self, **duration):
        self._ahead += timedelta(**duration)

    def set_time(self, moment):
        self._ahead = datetime.fromisoformat(moment) - datetime.now(UTC)

    def configure(self, **sections):
        """Replaces the given sections and keeps the others."""
        self.config |= sections
        self.path.write_text(json.dumps({"database": self.database, **self.config}, ensure_ascii=False), "utf-8")

    def watch(self, source=TICKETS, receiver=None, model=None, hook=None, **settings):
        """One source `things` with one watch `news`, which tells the receiver."""
        destinations = {"hook": {"type": "webhook", "url": receiver.url("/hook"), **(hook or {})}} if receiver else {}
        if model:
            settings.setdefault("condition", "Something is broken.")
        self.configure(
            model=model.config() if hasattr(model, "config") else model,
            sources={"things": source},
            watches={"news": {"source": "things", "notify": list(destinations), **settings}},
            destinations=destinations,
        )

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def export(self, *rows, name="exports/tickets.csv", columns=("id", "title")):
        with self.write(name, "").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([columns, *rows])

    def vedette(self, *arguments, exits=0):
        invocation = Invocation(clock=self.now, sleep=lambda seconds: self.wait(seconds=seconds))
        result = CliRunner().invoke(
            main, ["--config", str(self.path), *arguments], obj=invocation, catch_exceptions=False
        )
        assert exits is None or result.exit_code == exits, result.output
        return result

    def json(self, *arguments, exits=None):
        return json.loads(self.vedette(*arguments, "--json", exits=exits).stdout)

    def run(self, *options, exits=0):
        return self.vedette("run", "--no-marts", *options, exits=exits).output

    def apply(self):
        """Puts the config in force, and does no work."""
        with open_project(load_config(self.path), self.now):
            pass

    def sync(self, exits=0):
        return self.run("--force", exits=exits)

    def spawn(self, *arguments, **options):
        """A real process, on the real clock."""
        command = [sys.executable, "-m", "vedette", *arguments]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options}
        return subprocess.Popen(command, cwd=self.folder, text=True, **options)

    def fork(self, *arguments, log=None):
        """The same, but quicker to start."""
        return Forked(self.folder, arguments, log)

    def rows(self, query):
        with closing(Database(database_url(load_config(self.path)))) as database, database.write() as connection:
            result = connection.execute(sa.text(query))
            return [tuple(map(_readable, row)) for row in result] if result.returns_rows else []

    def tables(self):
        """The rows of each, by its name."""
        with closing(Database(database_url(load_config(self.path)))) as database, database.read() as connection:
            found = {name: connection.execute(sa.text(f"SELECT * FROM {name}")).all() for name in metadata.tables}
        return {name: [tuple(map(_readable, row)) for row in rows] for name, rows in found.items()}

    def column(self, query):
        return [row[0] for row in self.rows(query)]

    def count(self, table):
        return self.column(f"SELECT count(*) FROM {table}")[0]

    def contents(self, query=CURRENT):
        """The item and the raw form of each object, or of each row of a query such as `VERSIONS`, oldest first."""
        with closing(Database(database_url(load_config(self.path)))) as database, database.read() as connection:
            return contents_of(connection, connection.execute(query.order_by(objects.c.id)).all())

    def items(self):
        return [content.item for content in self.contents()]

    def versions(self):
        return [content.item for content in self.contents(VERSIONS)]

    def item(self, external_id):
        return self.json("explain", external_id, exits=0)[0]["item"]

    def alerts(self):
        """The ids and kinds of what matched, oldest first."""
        return [(alert["object"]["id"], alert["change"]) for alert in reversed(self.json("alerts", exits=0))]

    def problems(self):
        return [(problem["kind"], problem["count"]) for problem in self.json("status")["problems"]]


def _readable(value):
    """What is packed becomes its text, so that a search for a secret finds it. `kept_texts` also reads differences."""
    if isinstance(value, bytes | memoryview):
        with suppress(zstandard.ZstdError):
            return unpack(value).decode()
        return bytes(value)
    return value


def eventually(look, seconds=120):
    """Waits for another process."""
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.2)
    return found

"""The same rows behind each kind of source that has fields."""

import json
import sqlite3
from contextlib import closing

from tests.support.workspace import TICKETS


class Csv:
    settings = TICKETS

    def __init__(self, project, site):
        self.project, self.site, self.columns = project, site, ["id"]

    def publish(self, rows):
        self.columns = list(rows[0]) if rows else self.columns
        self.write(rows)

    def write(self, rows):
        self.project.export(*(row.values() for row in rows), columns=self.columns)


class Json(Csv):
    settings = TICKETS | {"path": "things.json"}

    def write(self, rows):
        self.project.write("things.json", json.dumps(rows))


class Rest(Csv):
    @property
    def settings(self):
        return {"type": "rest", "url": self.site.url("/things"), "list_every": "1s"}

    def write(self, rows):
        self.site.routes["/things"] = lambda _: rows
        self.project.wait(seconds=2)


class Sql(Csv):
    @property
    def settings(self):
        return {"type": "sql", "url": f"sqlite:///{self.project.folder}/shop.db", "query": "SELECT * FROM things"}

    def write(self, rows):
        with closing(sqlite3.connect(self.project.folder / "shop.db")) as database, database:
            database.executescript(f"DROP TABLE IF EXISTS things; CREATE TABLE things ({', '.join(self.columns)})")
            marks = ", ".join("?" * len(self.columns))
            database.executemany(f"INSERT INTO things VALUES ({marks})", [list(row.values()) for row in rows])


LISTINGS = [Csv, Json, Rest, Sql]


def orders(count, **more):
    """A value may be a function of the row's number."""
    columns = {"id": int, "title": "Order {}".format, "status": "paid", **more}
    return [{name: each(n) if callable(each) else each for name, each in columns.items()} for n in range(1, count + 1)]


def changed(rows, number, **values):
    return [row | values if row["id"] == number else row for row in rows]


def without(rows, column):
    return [{name: value for name, value in row.items() if name != column} for row in rows]

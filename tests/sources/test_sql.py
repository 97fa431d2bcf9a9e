"""The `sql` source, against PostgreSQL and SQLite."""

import json
import sqlite3
from contextlib import closing

import psycopg2
import pytest

from vedette.sources.sql import source as sql


class Shop:
    """The user's own database."""

    def __init__(self, project, receiver, url=None):
        self.project, self.receiver = project, receiver
        self.url = url or "sqlite:///my shop #1.db"
        self.connection = self.connect()
        self.do("CREATE TABLE orders (id integer, title text, total numeric, updated_at timestamptz)")
        project.set_time("2026-03-04T02:31:00Z")

    def connect(self):
        if self.url.startswith("sqlite"):
            connection = sqlite3.connect(self.project.folder / "my shop #1.db", check_same_thread=False)
            connection.execute("PRAGMA journal_mode = WAL")
            return connection
        return psycopg2.connect(self.url)

    def do(self, statement):
        cursor = self.connection.cursor()
        cursor.execute(statement)
        rows = cursor.fetchall() if cursor.description else None
        self.connection.commit()
        return rows

    def add(self, id, at="2026-03-04 02:30:00Z"):
        self.do(f"INSERT INTO orders VALUES ({id}, 'Order', 10, {repr(at) if at else 'NULL'})")

    def watch(self, query="SELECT * FROM orders", **settings):
        source = {"type": "sql", "url": self.url, "query": query, **settings}
        self.project.watch(source, self.receiver, changes=["created", "updated", "deleted"])
        return self.project

    def news(self):
        """Polls, and gives the alerts since the last time."""
        self.project.sync()
        news = sorted((alert["object"]["id"], alert["change"]) for alert in self.receiver.posted)
        self.receiver.requests.clear()
        return news

    def last_checked(self):
        return self.project.column("SELECT checked FROM poll_runs ORDER BY id")[-1]


@pytest.fixture(params=["sqlite", "postgresql"])
def shop(request, sqlite_project, receiver):
    url = request.getfixturevalue("postgres_url") if request.param == "postgresql" else None
    shop = Shop(sqlite_project, receiver, url)
    with closing(shop.connection):
        yield shop


only_postgresql = pytest.mark.parametrize("shop", ["postgresql"], indirect=True)
only_sqlite = pytest.mark.parametrize("shop", ["sqlite"], indirect=True)


def test_without_a_cursor_every_poll_finds_every_kind_of_change(shop):
    shop.add(1), shop.add(2)
    shop.watch("SELECT * FROM orders WHERE title LIKE 'O%' AND title != ':x ?'; -- open ones")
    assert shop.news() == []
    shop.do("UPDATE orders SET total = 12.5 WHERE id = 1")
    shop.do("DELETE FROM orders WHERE id = 2")
    shop.add(3)
    assert shop.news() == [("1", "updated"), ("3", "created")]
    assert shop.news() == [("2", "deleted")]
    assert shop.project.item("1")["total"] == 12.5


def test_a_row_that_commits_late_is_seen_once(shop):
    shop.add(1, "2026-03-03 00:00:00Z"), shop.add(2, "2026-03-04 02:30:00Z")
    shop.watch('SELECT id, title, updated_at AS "Updated ""At" FROM orders', cursor="Updated At")
    with closing(shop.connect()) as slow:
        slow.cursor().execute("INSERT INTO orders VALUES (3, 'Late', 10, '2026-03-04 02:29:59Z')")
        assert shop.news() == []
        slow.commit()
    assert (shop.news(), shop.news(), shop.last_checked()) == ([("3", "created")], [], 2)


def test_a_row_updated_after_the_first_page_hides_no_other(shop, monkeypatch):
    for id in range(1, 5):
        shop.add(id, f"2026-03-04 01:0{id}:00Z")
    batches, sizes = sql.SqlSource._batches, []

    def with_an_update(*arguments):
        for headings, rows in batches(*arguments):
            sizes.append(len(rows))
            yield headings, rows
            shop.do("UPDATE orders SET total = 99, updated_at = '2026-03-04 02:30:00Z' WHERE id = 1")

    monkeypatch.setattr(sql, "PAGE_SIZE", 1)
    monkeypatch.setattr(sql.SqlSource, "_batches", with_an_update)
    shop.watch("SELECT * FROM orders ORDER BY updated_at", cursor="updated_at").sync()
    assert (sizes, shop.project.count("objects")) == ([1, 1, 1, 1, 0], 4)
    assert shop.news() == [("1", "updated")]


def test_rows_that_share_a_timestamp_keep_the_cursor_small(shop):
    shop.add(0)
    shop.watch(cursor="updated_at")
    shop.project.configure(watches={})
    shop.project.sync()
    shop.do(
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2500) "
        "INSERT INTO orders SELECT i, title, total, updated_at FROM n, orders"
    )
    shop.project.sync()
    with_one, with_many = shop.project.column("SELECT cursor_after FROM poll_runs ORDER BY id")
    assert (with_many, shop.project.count("objects")) == (with_one, 2501)
    cursor = json.loads(with_many)
    assert cursor.keys() == {"column", "highest", "origin", "selection"}
    assert (cursor["column"], cursor["highest"]) == ("updated_at", "2026-03-04T02:30:00+00:00")


def test_odd_times_hide_nothing_and_a_touch_is_no_change(shop):
    shop.add(1), shop.add(2, "2099-01-01 00:00:00Z"), shop.add(3, "0001-01-01 00:00:00Z")
    shop.watch(cursor="updated_at").sync()
    shop.do("UPDATE orders SET updated_at = '2026-03-04 02:30:30Z' WHERE id = 1")
    shop.add(4, None), shop.add(5, "2026-03-03T21:30:10-05:00")
    assert (shop.news(), shop.last_checked()) == ([("4", "created"), ("5", "created")], 4)


def test_the_complete_listing_finds_what_the_cursor_cannot(shop):
    for id in (10, 20, 30):
        shop.add(id)
    shop.watch(cursor="id", overlap=5, list_every="1h").sync()
    shop.do("DELETE FROM orders WHERE id = 10")
    shop.add(24), shop.add(25)
    assert shop.news() == [("25", "created")]
    shop.project.wait(hours=1)
    assert (shop.news(), shop.news()) == ([("24", "created")], [("10", "deleted")])


@only_postgresql
@pytest.mark.parametrize("kind", ["timestamp", "date"])
def test_a_cursor_without_a_zone_does_not_depend_on_the_server_s(shop, kind):
    shop.do(f"ALTER TABLE orders ALTER updated_at TYPE {kind}")
    shop.url += "?options=-ctimezone%3DAsia/Tokyo"
    shop.add(1, "2026-03-01"), shop.add(2)
    shop.watch(cursor="updated_at").sync()
    shop.add(3, "2026-03-04 02:29:59")
    assert (shop.news(), shop.last_checked()) == ([("3", "created")], 2)


def test_a_cursor_that_cannot_be_followed_warns_and_loses_nothing(shop):
    shop.add(1)
    assert "neither times nor numbers" in shop.watch(cursor="title").vedette("check").output
    shop.news(), shop.add(2)
    assert shop.news() == [("2", "created")]


def test_rows_without_a_key_of_their_own_are_reported_until_mended(shop):
    shop.add(1), shop.add(2, "2026-03-01 00:00:00Z")
    shop.watch(cursor="updated_at").sync()
    shop.do("DELETE FROM orders WHERE id = 2")
    shop.add("NULL"), shop.add(3), shop.add(3), shop.add(4)
    for _ in range(3):
        output = shop.project.sync(exits=1)
        assert "no value for `id`" in output
        assert "share the key `3`" in output
    assert shop.receiver.posted_ids == ["4"]


def test_columns_fill_the_item(shop):
    query = """SELECT 'a|b' AS shop, 7 AS id, 'Hi' AS "Subject", 'x' AS note, 'y' AS more, '007' AS zip, 1 AS views"""
    shop.watch(query, key=["shop", "id"], columns={"title": "Subject", "body": ["note", "more"]}, ignore="views").sync()
    own = {"id": r"a\|b|7", "title": "Hi", "body": "x\n\ny", "url": ""}
    assert shop.project.item(own["id"]) == {**own, "shop": "a|b", "id_column": 7, "zip": "007", "views": 1}


@only_postgresql
def test_every_type_becomes_a_plain_value(shop):
    values = {
        "12.50::numeric": 12.5,
        "'NaN'::float": "NaN",
        "9007199254740993": "9007199254740993",
        "true": True,
        "'2026-03-04 11:30:00.25+09'::timestamptz": "2026-03-04T02:30:00.250000Z",
        "'infinity'::timestamptz": "infinity",
        "'20266-03-04'::date": "20266-03-04",
        "'90 minutes'::interval": 5400,
        "ARRAY['2026-03-04'::date, NULL]": ["2026-03-04", None],
        """'{"a": [1.0, "\\u0000b"]}'::json""": {"a": [1, "b"]},
        "'\\x00ff'::bytea": "00ff",
        "int4range(1, 5)": "[1, 5)",
    }
    shop.watch("SELECT 1 AS id, " + ", ".join(f"{value} AS c{n}" for n, value in enumerate(values))).sync()
    item = shop.project.item("1")
    assert {value: item[f"c{n}"] for n, value in enumerate(values)} == values


@only_sqlite
def test_broken_text_and_a_huge_row_stop_no_other(shop):
    shop.do("INSERT INTO orders (id, title) VALUES (1, CAST(x'61ff' AS text)), (2, hex(zeroblob(5000001)))")
    assert "`2` is over 10,000,000 bytes" in shop.watch().sync(exits=1)
    assert shop.project.item("1")["title"] == "a\ufffd"


def test_a_query_cannot_write(shop):
    shop.add(1)
    queries = ["DELETE FROM orders RETURNING id", "SELECT 1 AS id; DELETE FROM orders"]
    if shop.url.startswith("postgres"):
        shop.do("CREATE FUNCTION purge() RETURNS int LANGUAGE sql AS 'DELETE FROM orders RETURNING id'")
        assert "read-only transaction" in shop.watch("SELECT purge() AS id").sync(exits=1)
    for query in queries:
        assert "one SELECT that changes nothing" in shop.watch(query).sync(exits=1)
    assert shop.do("SELECT id FROM orders") == [(1,)]


@pytest.mark.parametrize("selected", ["i", "max(i)"])
def test_an_endless_query_is_stopped(shop, selected):
    endless = f"WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT {selected} AS id FROM n"
    assert "did not finish within 0.2s" in shop.watch(endless, timeout="0.2s").sync(exits=1)


def test_a_mistake_names_its_cause(shop):
    shop.add(1)
    for settings, cause in [
        ({"query": "SELECT * FROM odrers"}, "odrers"),
        ({"query": "SELECT id FROM orders WHERE id < 0", "key": "idd"}, "Did you mean `id`?"),
        ({"query": 'SELECT id, 1 AS "a b", 2 AS a_b FROM orders'}, "two columns called `a_b`"),
        ({"cursor": "id", "overlap": "5m"}, "holds numbers"),
        ({"cursor": "updated_at", "overlap": 5}, "holds times"),
        ({"max_size": 10}, "max_size"),
    ]:
        assert cause in shop.watch(**settings).vedette("check", exits=1).output


@only_sqlite
def test_a_wrong_address_is_explained_without_its_password(shop):
    shop.project.write("notes.db", "not a database, only some text")
    for settings, cause in [
        ({"url": "sqlite:///absent.db"}, "no file `absent.db`"),
        ({"url": "sqlite:///notes.db"}, "not a database"),
        ({"url": "me:hunter22@127.0.0.1/shop"}, "not a database's address"),
        ({"url": "postgresql://me:x@hunter22@127.0.0.1/shop"}, "@ as %40"),
        ({"url": "postgresql://me:hunter22/x@127.0.0.1/shop"}, "/ as %2F"),
        ({"url": f"postgres://me:hunter22@/shop?host={shop.project.folder}"}, "Cannot connect"),
        ({"overlap": "5m"}, "without `cursor:`"),
        ({"cursor": "id", "overlap": "soon"}, "a duration such as 10m"),
    ]:
        result = shop.watch(**settings).vedette("check", exits=None)
        assert result.exit_code
        assert cause in result.output
        assert "hunter22" not in result.output
    assert not (shop.project.folder / "absent.db").exists()

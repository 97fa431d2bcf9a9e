"""The `sql` source, against DuckDB and MariaDB."""

import subprocess
import sys
import threading
import uuid
from contextlib import closing

import duckdb
import pymysql
import pytest

from tests.sources.test_sql import Shop
from tests.support.mariadb import running_mariadb
from vedette.sources.sql import source as sql

WRITES = "import duckdb, sys; db = duckdb.connect('my shop.duckdb').execute(sys.argv[1]); print(flush=True); input()"


@pytest.fixture(scope="module")
def mariadb():
    with running_mariadb() as port:
        yield port


class OtherShop(Shop):
    def __init__(self, project, receiver, port=None):
        self.project, self.receiver, self.port, self.name = project, receiver, port, f"shop_{uuid.uuid4().hex}"
        self.url = f"mysql+pymysql://root@127.0.0.1:{port}/{self.name}" if port else "duckdb:///my shop.duckdb"
        if port:
            with closing(pymysql.connect(host="127.0.0.1", port=port, user="root")) as admin:
                admin.cursor().execute(f"CREATE DATABASE {self.name} CHARACTER SET utf8mb4")
        self.do("CREATE TABLE orders (id integer, title text, total decimal(9, 2), updated_at datetime)")
        project.set_time("2026-03-04T02:31:00Z")

    def connect(self):
        if self.port:
            return pymysql.connect(host="127.0.0.1", port=self.port, user="root", database=self.name, autocommit=True)
        return duckdb.connect(self.project.folder / "my shop.duckdb")

    def do(self, statement):
        with closing(self.connect()) as connection, closing(connection.cursor()) as cursor:
            cursor.execute(statement.replace(":00Z", ":00"))
            return list(cursor.fetchall())

    def writer(self, statement):
        """Another program, which keeps the file open until it is sent a line."""
        command = [sys.executable, "-c", WRITES, statement]
        return subprocess.Popen(command, cwd=self.project.folder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)


@pytest.fixture(params=["duckdb", "mariadb"])
def shop(request, sqlite_project, receiver):
    return OtherShop(sqlite_project, receiver, request.param == "mariadb" and request.getfixturevalue("mariadb"))


only_duckdb = pytest.mark.parametrize("shop", ["duckdb"], indirect=True)
only_mariadb = pytest.mark.parametrize("shop", ["mariadb"], indirect=True)


def test_every_kind_of_change_is_found(shop):
    shop.add(1), shop.add(2)
    shop.watch("SELECT *, ' :x ?' AS note FROM orders WHERE title LIKE 'O%'; -- open ones")
    assert shop.news() == []
    shop.do("UPDATE orders SET total = 12.5, title = 'Ordre été 😀' WHERE id = 1")
    shop.do("DELETE FROM orders WHERE id = 2")
    shop.add(3)
    assert (shop.news(), shop.news()) == ([("1", "updated"), ("3", "created")], [("2", "deleted")])
    item = shop.project.item("1")
    assert [item[name] for name in ("title", "total", "note")] == ["Ordre été 😀", 12.5, " :x ?".strip()]


@pytest.mark.parametrize("cursor", ["Updated At", "id"])
def test_a_cursor_reads_only_the_latest_rows(shop, cursor):
    shop.add(1, "2026-03-03 00:00:00Z"), shop.add(2000)
    shop.watch('SELECT id, title, updated_at AS "Updated At" FROM orders', cursor=cursor).sync()
    shop.add(1999, "2026-03-04 02:29:00Z"), shop.add(2001, None)
    assert (shop.news(), shop.last_checked()) == ([("1999", "created"), ("2001", "created")], 3)


def test_a_query_cannot_write_or_run_for_ever(shop):
    shop.add(1)
    for query in [
        "DELETE FROM orders RETURNING id",
        "SELECT 1) AS a; DELETE FROM orders; SELECT * FROM (SELECT 1",
    ]:
        assert "one SELECT that changes nothing" in shop.watch(query).sync(exits=1)
    if shop.port:
        shop.do("CREATE FUNCTION wipe() RETURNS int BEGIN DELETE FROM orders; RETURN 1; END")
        assert "READ ONLY transaction" in shop.watch("SELECT wipe() AS id").sync(exits=1)
    assert shop.do("SELECT id FROM orders") == [(1,)]
    numbers = "seq_1_to_9000000000000 AS n" if shop.port else "range(9000000000000) AS n(seq)"
    assert "within 0.3s" in shop.watch(f"SELECT sum(seq % 7) AS id FROM {numbers}", timeout="0.3s").sync(exits=1)
    assert "odrers" in shop.watch("SELECT * FROM odrers").sync(exits=1)


@only_mariadb
def test_a_wrong_address_is_explained_without_its_password(shop):
    for url, cause in [
        (shop.url.replace("root@", "root:hunter22@"), "Check the credentials"),
        (shop.url.replace("root@", "root:hunter22@").replace("mysql+pymysql", "nosuch"), "No driver for `nosuch`"),
        (shop.url.replace("root@", "root:hunter22@").replace("+pymysql", "+mysqlconnector"), "pip install pymysql"),
        (shop.url.replace("root@", "root:x@hunter22@"), "@ as %40"),
        (f"{shop.url}x", "Unknown database"),
    ]:
        result = shop.watch(url=url).vedette("check", exits=None)
        assert (bool(result.exit_code), cause in result.output, "hunter22" in result.output) == (True, True, False)


@only_duckdb
def test_every_type_becomes_a_plain_value(shop):
    values = {
        "0.1::float": 0.1,
        "9007199254740993::hugeint": "9007199254740993",
        "'2026-03-04 11:30:00+09'::timestamptz": "2026-03-04T02:30:00Z",
        "[1, 2]::int[2]": [1, 2],
        "{'a': [date '2026-03-04']}": {"a": ["2026-03-04"]},
        "map {1: 'x'}": {"1": "x"},
        """'{"a": 1}'::json""": {"a": 1},
        "'b'::enum('a', 'b')": "b",
        "interval 90 minutes": 5400,
    }
    shop.watch("SELECT 1 AS id, " + ", ".join(f"{value} AS c{n}" for n, value in enumerate(values))).sync()
    item = shop.project.item("1")
    assert {value: item[f"c{n}"] for n, value in enumerate(values)} == values


@only_duckdb
def test_a_query_can_name_the_catalog_and_read_files_beside_the_config(shop):
    shop.add(1), shop.project.write("more.csv", "id\n2\n")
    shop.watch("""SELECT id FROM "my shop".main.orders UNION ALL FROM 'more.csv'""").sync()
    assert [item.id for item in shop.project.items()] == ["1", "2"]
    assert "Found 1 item" in shop.watch("FROM 'more.csv'", url="duckdb:///:memory:").vedette("check").output
    assert "no file `absent.duckdb`" in shop.watch(url="duckdb:///absent.duckdb").sync(exits=1)
    assert not (shop.project.folder / "absent.duckdb").exists()


@only_duckdb
def test_a_poll_waits_for_a_writer(shop):
    shop.add(1), shop.watch().sync()
    with shop.writer("INSERT INTO orders (id) VALUES (2)") as writer:
        writer.stdout.readline()
        assert "open for writing" in shop.watch(timeout="0.3s").sync(exits=1)
        shop.watch()
        threading.Timer(1, writer.communicate, [b"\n"]).start()
        assert shop.news() == [("2", "created")]


@only_duckdb
def test_a_writer_is_not_shut_out_while_the_rows_are_taken(shop, monkeypatch):
    shop.add(1)
    batches, written = sql.SqlSource._batches, []

    def with_a_writer(*arguments):
        for batch in batches(*arguments):
            if not written:
                writer = shop.writer("DELETE FROM orders")
                writer.communicate(b"\n")
                written.append(writer.returncode)
            yield batch

    monkeypatch.setattr(sql.SqlSource, "_batches", with_a_writer)
    shop.watch().sync()
    assert (written, shop.project.count("objects")) == ([0], 1)


@only_duckdb
def test_many_sources_read_one_file_at_once(shop):
    shop.add(1)
    source = {"type": "sql", "url": shop.url, "query": "FROM orders"}
    shop.project.configure(sources={f"s{number}": source for number in range(6)})
    shop.project.sync()
    assert shop.project.count("objects") == 6

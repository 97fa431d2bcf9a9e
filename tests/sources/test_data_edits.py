"""An edit of a source of files, rows or pushes silences only the difference that it causes."""

import sqlite3
import sys
from contextlib import closing

import pytest

from tests.sources.test_custom import source as custom
from tests.sources.test_files import FOLDER, workbook
from tests.sources.test_hooks_pushed import push, pushed, told
from tests.support.workspace import TICKETS

COLUMNS = ("id", "name", "status", "note", "price", "day")


def rows(changed=None):
    return [(n, f"Né {n}", "refunded" if n == changed else "paid", "x", "1,200", "3/2/2026") for n in range(1, 5)]


@pytest.mark.parametrize(
    "edit",
    [
        {"ignore": ["note"]},
        {"text": ["price", "day"]},
        {"decimal": ","},
        {"dates": "day_first"},
        {"columns": {"title": "name", "body": ["status", "note"]}},
        {"encoding": "cp1252"},
        {"path": "exports"},
    ],
    ids=str,
)
def test_a_change_of_a_file_in_the_poll_after_an_edit_alerts(sqlite_project, edit):
    for source, changed in ((TICKETS, None), (TICKETS | edit, 2)):
        sqlite_project.watch(source)
        sqlite_project.export(*rows(changed), (5, "", "", "", "", "") if changed else (), columns=COLUMNS)
        sqlite_project.sync()
    assert sorted(sqlite_project.alerts()) == [("2", "updated"), ("5", "created")]


def test_a_workbook_s_numbers_are_reread_as_numbers(sqlite_project):
    for source, price in ((FOLDER, 1.125), (FOLDER | {"decimal": ","}, 1125)):
        sqlite_project.watch(source)
        sqlite_project.write("exports/a.xlsx", workbook(Prices=[["id", "price"], [1, 2.125], [2, price]]))
        sqlite_project.sync()
    assert sqlite_project.alerts() == [("2", "updated")]


def test_the_files_that_a_wider_path_adds_are_no_news(sqlite_project):
    sqlite_project.watch(TICKETS | {"path": "exports/a.csv"})
    sqlite_project.export((1, "a"), name="exports/a.csv")
    sqlite_project.export((2, "old"), name="exports/b.csv")
    sqlite_project.sync()
    sqlite_project.export((1, "a"), (3, "new"), name="exports/a.csv")
    sqlite_project.watch(TICKETS)
    sqlite_project.sync()
    assert sqlite_project.alerts() == [("3", "created")]


QUERY = "SELECT id, status, note FROM orders WHERE status != 'old'"


@pytest.mark.parametrize(
    ("edit", "alerts"),
    [
        ({"ignore": ["note"]}, [("2", "updated"), ("9", "created")]),
        ({"columns": {"title": "status"}}, [("2", "updated"), ("9", "created")]),
        ({"query": QUERY.replace("note", "note, name") + " order by name"}, [("2", "updated"), ("9", "created")]),
        ({"query": QUERY.partition(" WHERE")[0]}, [("2", "updated")]),
        ({"query": QUERY.replace("id,", "name AS id,")}, []),
    ],
    ids=str,
)
def test_a_change_of_a_table_in_the_poll_after_an_edit_alerts(sqlite_project, edit, alerts):
    source = {"type": "sql", "url": "sqlite:///shop.db", "query": QUERY}
    with closing(sqlite3.connect(sqlite_project.folder / "shop.db", isolation_level=None)) as shop:
        shop.execute(f"CREATE TABLE orders {COLUMNS}")
        shop.executemany("INSERT INTO orders VALUES (?, ?, ?, ?, ?, ?)", [*rows(), (8, "Old", "old", "", "", "")])
        sqlite_project.watch(source)
        sqlite_project.sync()
        shop.execute("UPDATE orders SET status = 'refunded' WHERE id = 2")
        shop.execute("INSERT INTO orders (id, name, status) VALUES (9, 'New', 'paid')")
    sqlite_project.watch(source | edit)
    sqlite_project.sync()
    assert sorted(sqlite_project.alerts()) == alerts


def test_a_push_after_an_edit_is_compared_with_what_was_watched(sqlite_project, receiver):
    def event(shop, *notes):
        return {"shop": shop, "orders": [{"id": n, "name": "a", "note": note} for n, note in enumerate(notes, 1)]}

    def source(**more):
        fields = {"title": "name", "shop": "envelope.shop", **more}
        return pushed(records="orders", key=["envelope.orders[0].name", "id"], fields=fields)

    sqlite_project.configure(sources={"things": source()})
    push(sqlite_project, event("north", "x", "x"))
    sqlite_project.watch(source(note="note"), receiver, where='previous.shop == "north"')
    push(sqlite_project, event("north", "unwatched"), {"shop": "south", "orders": [{"id": 2, "name": "a"}]})
    assert told(receiver) == [("updated", "a|2", "a")]


@pytest.mark.parametrize("setting", ["https://api.example/v1?token={}", "host=db dbname=shop password={}"])
def test_a_new_credential_within_a_plugin_s_setting_silences_nothing(sqlite_project, monkeypatch, setting):
    monkeypatch.setattr(sys, "path", list(sys.path))
    for key, secret in ((1, "first-s3cret"), (2, "second-s3cret")):
        sqlite_project.watch(custom(sqlite_project, "one", f"yield {{'id': {key}}}", place=setting.format(secret)))
        sqlite_project.sync()
    assert sqlite_project.alerts() == [("2", "created")]

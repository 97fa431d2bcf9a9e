"""`mirror.SOURCE`, `history.SOURCE` and `verdicts.WATCH`."""

import json
from datetime import date

import pytest

from tests.support.server import Reply, Server
from tests.support.workspace import TICKETS
from vedette.analytics import dataframe
from vedette.analytics.columns import MOST_FIELDS, recent_columns
from vedette.analytics.table_names import Table
from vedette.analytics.warehouse import open_warehouse, read_frame
from vedette.config.load import load_config
from vedette.core.errors import UsageError
from vedette.db.project import open_read_only
from vedette.db.tables import objects

SHOP = ("id", "title", "Unit Price", "Added")


def rows(project, query):
    return [tuple(row.values()) for row in project.json("sql", query, exits=0)]


def types(project, table):
    return {name: kind for name, kind, *_ in rows(project, f"describe {table}")}


@pytest.fixture
def api():
    """Has a project poll these records."""
    with Server() as server:

        def listing(project, *records, **watch):
            server.routes["/"] = Reply(json.dumps(records).encode())
            project.watch({"type": "rest", "url": server.url("/")}, **watch)
            project.wait(hours=1)
            project.sync()

        yield listing


def test_objects_and_versions_have_typed_columns_and_the_times_in_which_they_held(project):
    project.watch(TICKETS | {"hold_above": "never"}, where="item.unit_price < 70")
    kettle, lamp = ["1", "Kettle", "80", "2026-03-01"], ["2", "Lamp", "19.5", ""]
    for day, listed in enumerate([[kettle, lamp], [["1", "Kettle", "65", "2026-03-01"], lamp], [lamp], [lamp]], 1):
        project.set_time(f"2027-01-0{day}T12:00:00+00:00")
        project.export(*listed, columns=SHOP)
        project.sync()

    assert types(project, "mirror.things").items() >= {"unit_price": "DOUBLE", "added": "DATE"}.items()
    now = "select id, title, unit_price, added, _content_hash, _first_seen_at::date from mirror.things"
    assert rows(project, now) == [("2", "Lamp", 19.5, None, project.items()[1].content_hash, "2027-01-01")]
    versions = "select _change, unit_price, day(_valid_from), day(_valid_until) from history.things where id = '1'"
    assert rows(project, versions) == [("created", 80, 1, 2), ("updated", 65, 2, 4), ("deleted", 65, 4, 4)]
    then = "from history.things where _valid_from <= '{0}' and coalesce(_valid_until > '{0}', true)"
    assert rows(project, f"select sum(unit_price) {then.format('2027-01-03')}") == [(84.5,)]
    assert rows(project, f"select sum(unit_price) {then.format('2027-01-05')}") == [(19.5,)]
    matched = "select v.id, h.unit_price from verdicts.news v join history.things h using (_object_id, _version)"
    assert rows(project, f"{matched} where is_match and change = 'updated'") == [("1", 65)]
    assert dataframe("select max(added) as last from history.things", project.path)["last"][0].date() == date(
        2026, 3, 1
    )
    assert not (project.folder / ".vedette/marts.duckdb").exists()
    assert not list((project.folder / ".vedette/scratch").iterdir())


BY_KEY = {f"k{n}": n for n in range(300)}
CASES = {
    "whole": ([1, None, -(2**62)], "BIGINT", None),
    "fraction": ([1, 2.5, ""], "DOUBLE", [1, 2.5, None]),
    "inexact": ([2**53 + 1, 0.5], "VARCHAR", ["9007199254740993", "0.5"]),
    "huge": ([2**70, 7], "VARCHAR", [str(2**70), "7"]),
    "mixed": ([12, "n/a", True], "VARCHAR", ["12", "n/a", "true"]),
    "code": (["007", "", "1e3"], "VARCHAR", None),
    "flag": ([True, False], "BOOLEAN", None),
    "day": (["2026-03-01", "", "0001-01-01"], "DATE", ["2026-03-01", None, "0001-01-01"]),
    "no_day": (["2026-03-01", "2026-02-30", "0000-00-00"], "VARCHAR", None),
    "local": (["2026-03-01", "2026-03-01 10:30"], "TIMESTAMP", ["2026-03-01T00:00:00", "2026-03-01T10:30:00"]),
    "moment": (["2026-03-01T10:00+02:00"], "TIMESTAMP WITH TIME ZONE", ["2026-03-01T08:00:00Z"]),
    "zones": (["2026-03-01T10:00:00Z", "2026-03-01T10:00:00"], "VARCHAR", None),
    "nanos": (["2026-03-01T10:00:00.123456789Z"], "VARCHAR", None),
    "labels": ([["bug", "ui"], [], [None]], "VARCHAR[]", None),
    "owner": ([{"it's \"a\"": "x", "Sizes": [1.5]}], "STRUCT(\"it's \"\"a\"\"\" VARCHAR, Sizes DOUBLE[])", None),
    "parts": ([[{"n": 1}, {"n": "two"}]], "STRUCT(n VARCHAR)[]", [[{"n": "1"}, {"n": "two"}]]),
    "twins": ([{"a": 1, "A": 2}], "JSON", ['{"a":1,"A":2}']),
    "by_key": ([BY_KEY], "JSON", [json.dumps(BY_KEY, separators=",:")]),
    "either": ([["a"], "b", {"c": 1}], "VARCHAR", ['["a"]', "b", '{"c":1}']),
    "deep": ([[[[[[[[[1]]]]]]]]], "JSON[][][][][]", [[[[[["[[[1]]]"]]]]]]),
    "hollow": ([{}], "JSON", ["{}"]),
    "nothing": ([None], "VARCHAR", None),
}  # fmt: skip


def test_a_column_has_the_narrowest_type_that_loses_no_value(sqlite_project, api):
    project = sqlite_project
    api(
        project, *({"id": n} | {name: case[0][n] for name, case in CASES.items() if n < len(case[0])} for n in range(3))
    )
    found, records = types(project, "mirror.things"), project.json("sql", "from mirror.things order by id")
    for name, (given, kind, wanted) in CASES.items():
        assert (found[name], [record[name] for record in records[: len(given)]]) == (kind, wanted or given), name
    assert rows(project, "select id from mirror.things where 'bug' in labels and owner.Sizes[1] > 1") == [("0",)]


def test_a_field_that_changes_type_keeps_both_values_and_says_so(sqlite_project, api):
    project = sqlite_project
    for stock in (12, "sold out", 3):
        api(project, {"id": 1, "stock": stock})
    assert rows(project, "select stock from history.things") == [("12",), ("sold out",), ("3",)]
    assert "try_cast(stock as double)" in project.vedette("sql", "select max(stock) from history.things").stderr
    assert rows(project, "select stock + 1 from mirror.things") == [(4,)]


def test_a_field_is_spelled_as_in_a_rule_whatever_else_has_its_name(sqlite_project, api):
    project = sqlite_project
    record = {"id": 1, "vendorProject": "A", "version": "2.1", "_version": 7, "Title": "T", "+1": 1, "-1": 2, "": 3}
    rule = 'item.vendorProject == "A" && item._version == 7 && item.title_ == "T" && item["1_"] == 2'
    api(project, record, where=rule, existing="judge")
    assert project.alerts() == [("1", "created")]
    same = """vendorProject = 'A' and _version = 7 and title_ = 'T' and "1_" = 2"""
    assert rows(project, f"select version, _version_, _ from MIRROR.Things where {same}") == [("2.1", 1, 3)]


def test_a_cell_that_a_later_export_settles_has_the_value_that_rules_see(sqlite_project):
    project = sqlite_project
    project.watch()
    for listed in ([["1", "03/04/2026"]], [["1", "03/04/2026"], ["2", "25/04/2026"]]):
        project.export(*listed, columns=("id", "due"))
        project.sync()
    assert rows(project, "select distinct id, month(due) from history.things order by id") == [("1", 4), ("2", 4)]


def test_fields_beyond_the_most_share_a_column_unless_the_query_names_them(sqlite_project, api):
    project, count = sqlite_project, MOST_FIELDS + 200
    api(project, *({"id": n, "price": n} | {f"k{key}": key for key in range(n, count, 3)} for n in range(3)))
    records = project.json("sql", "from mirror.things")
    assert len(records[0]) < count
    others = {name: value for record in records for name, value in json.loads(record["_other_fields"] or "{}").items()}
    columns = {name: value for record in records for name, value in record.items() if value is not None}
    assert "price" in columns
    assert (columns | others).items() >= {f"k{key}": key for key in range(count)}.items()
    assert rows(project, f"select sum({max(others)}) from mirror.things") == [(others[max(others)],)]


def test_an_empty_source_has_a_table_and_keeps_its_columns(sqlite_project):
    project = sqlite_project
    project.watch()
    assert rows(project, "select count(id) from mirror.things join history.things using (id)") == [(0,)]
    assert "no rows yet" in project.vedette("sql", "select price from mirror.things", exits=2).stderr
    for listed in ([["1", "5"], ["2", ""]], [["2", ""]], [["2", ""]]):
        project.export(*listed, columns=("id", "price"))
        project.sync()
    assert rows(project, "select count(*), sum(price) from mirror.things") == [(1, None)]


def test_extracted_values_are_columns_of_the_verdicts_and_backfills_are_apart(project, model):
    model.extract = lambda text: {"usd": 12, "due": "2027-03-31", "status": "open"}
    extract = {"usd": "number", "due": "date", "status": "text"}
    project.watch(model=model, existing="judge", extract=extract)
    wanted = {"usd": "DOUBLE", "due": "DATE", "status_": "VARCHAR", "is_match": "BOOLEAN"}
    assert types(project, "verdicts.news").items() >= wanted.items()
    project.export(["1", "OUTAGE"], ["2", "calm"])
    project.run()
    model.keyword = "calm"
    project.vedette("backfill", "news", "--yes", "--condition", "It is quiet.")
    assert types(project, "verdicts.news").items() >= wanted.items()
    live = "select id, title, status, status_, usd, due from verdicts.news where is_match"
    assert rows(project, live) == [("1", "OUTAGE", "matched", "open", 12, "2027-03-31")]
    assert rows(project, "select id, backfill_id from backfills.news where is_match") == [("2", 1)]


def test_forgetting_expiry_and_a_rename_reach_every_table(project):
    project.watch(existing="judge")
    project.configure(retention={"versions": "30d"})
    for title in ("Old", "New"):
        project.export(["secret", "Private"], ["2", title])
        project.sync()
        project.wait(days=40)
    project.sync()
    project.vedette("forget", "secret", "--yes")
    project.configure(
        sources={"stuff": TICKETS | {"renamed_from": "things"}},
        watches={"told": {"source": "stuff", "renamed_from": "news"}},
    )
    for _ in ("before the config is in force", "and after"):
        assert rows(project, "select id, title from mirror.stuff") == [("2", "New")]
        assert rows(project, "select id, title, _is_expired from history.stuff") == [
            ("2", None, True),
            ("2", "New", False),
        ]
        assert rows(project, "select id, title from verdicts.told") == [("2", None), ("2", "New")]
        project.apply()


@pytest.mark.parametrize(
    ("query", "remedy"),
    [
        (
            'select "Unit Price" from mirror.things',
            "mirror.things has no column `Unit Price`. Did you mean `unit_price`?",
        ),
        ("select h.valid_from from history.things h", "Did you mean `_valid_from`?"),
        ("select zzz from mirror.things", "Use one of: id, title, body, url"),
        ("from mirror.thing", "There is no source `thing`. Did you mean `things`?"),
        ("from verdicts.things", "There is no watch `things`. Use one of: news."),
    ],
)
def test_an_unknown_name_is_told_with_its_remedy(sqlite_project, query, remedy):
    sqlite_project.watch()
    sqlite_project.export(["1", "Kettle", "80", ""], columns=SHOP)
    sqlite_project.run()
    assert remedy in sqlite_project.vedette("sql", query, exits=2).stderr


def test_a_query_joins_them_with_the_marts_which_list_them(sqlite_project):
    project = sqlite_project
    project.watch(existing="judge")
    project.export(["1", "Kettle", "80", ""], columns=SHOP)
    project.run()
    both = "with alerts as (from alerts) select unit_price from alerts join mirror.things on id = external_id"
    assert rows(project, both) == [(80,)]
    assert "Write `unit_price`" in project.vedette("sql", "select fields ->> 'Unit Price' from stg_versions").stderr
    assert not project.vedette("sql", "select fields ->> 'unit_price' from stg_versions").stderr
    assert {("alerts",), ("mirror.things",), ("verdicts.news",)} <= set(rows(project, "show tables"))
    assert rows(project, "pivot (select id, unit_price from mirror.things) on id using sum(unit_price)") == [(80,)]


def test_a_program_gets_chosen_rows_and_a_warehouse_with_nothing_else(project):
    project.watch()
    project.configure(sources={"things": TICKETS, "private": TICKETS})
    project.export(["1", "Kettle", "80.5", ""], ["2", "Lamp", "19", ""], ["3", "Hat", "", ""], columns=SHOP)
    project.run()
    with open_read_only(load_config(project.path)) as opened:
        frame, columns = read_frame(opened, Table("mirror", "things"), objects.c.external_id == "2")
        assert (list(frame.title), frame.unit_price.dtype) == (["Lamp"], "float64")
        assert [column.name for column in columns] == list(frame.columns)
        assert recent_columns(opened, Table("mirror", "things")) == columns
        with open_warehouse(opened, [Table("history", "things")]) as warehouse:
            for query in ("from history.private", "from alerts", f"from read_text('{project.path}')"):
                with pytest.raises(UsageError), warehouse.select(query):
                    pass
            with warehouse.select("select count(*) from history.things") as result:
                assert result.fetchall() == [(3,)]

"""The `files` source, on Parquet."""

import duckdb
import pytest

ROW = "{id} AS \"Order ID\", 'Order' AS title, {total} AS total, date '2026-03-04' AS placed"


def save(project, query, name="orders [1].parquet"):
    duckdb.sql(query).write_parquet(str(project.folder / name))


@pytest.fixture
def project(sqlite_project, receiver):
    sqlite_project.watch({"type": "files", "path": "orders*", "key": "Order ID"}, receiver)
    return sqlite_project


def test_it_gives_what_the_same_csv_gives_and_then_its_changes(project):
    csv = project.write("orders.csv", "Order ID,title,total,placed\n1,Order,0.1,2026-03-04\n2,Order,,2026-03-04\n")
    project.sync()
    csv.unlink()
    first, second = ROW.format(id=1, total="0.1::float"), ROW.format(id=2, total="'nan'::float")
    save(project, f"SELECT {first}, 0 AS __index_level_0__ UNION ALL SELECT {second}, 1")
    project.sync()
    assert (project.alerts(), project.count("object_versions")) == ([], 2)
    save(project, f"SELECT {first} UNION ALL SELECT {ROW.format(id=2, total='5::float')}")
    project.sync()
    assert (project.alerts(), project.item("2")["total"]) == ([("2", "updated")], 5)


def test_nested_and_exact_values_are_kept(project):
    values = {
        "{'tier': 'gold', 'tags': ['a']}": {"tier": "gold", "tags": ["a"]},
        "'2026-03-04 11:30:00+09'::timestamptz": "2026-03-04T02:30:00Z",
        "12.50::decimal(9, 2)": 12.5,
        "9007199254740993": "9007199254740993",
        "'007'": "007",
        "true": True,
    }
    save(project, "SELECT 7.0::double AS order_id, " + ", ".join(f"{each} AS c{n}" for n, each in enumerate(values)))
    project.sync()
    item = project.item("7")
    assert {value: item[f"c{n}"] for n, value in enumerate(values)} == values


def test_a_bad_file_is_named_and_stops_no_other(project):
    save(project, f"SELECT {ROW.format(id=1, total=1)}", "orders3.parquet")
    project.write("orders1.parquet", (project.folder / "orders3.parquet").read_bytes()[:-20])
    save(project, "SELECT 1 AS other", "orders2.parquet")
    output = project.sync(exits=1)
    assert "orders1.parquet: not a whole Parquet file" in output
    assert "no header names the column `order_id` (found: other)" in output
    assert project.count("objects") == 1

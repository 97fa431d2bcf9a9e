"""How a column writes its dates and decimals, and what follows when that becomes known, or changes."""

import json

import pytest

from tests.sources.test_files import FOLDER, workbook
from tests.support.workspace import TICKETS

SINCE = 'item.value >= "2026-03-10"'
OVER = "item.value > 1000"


def export(project, *values, name="exports/tickets.csv", start=1):
    """None leaves its row out."""
    rows = [(number, value) for number, value in enumerate(values, start) if value is not None]
    project.export(*rows, name=name, columns=("id", "value"))


def values(project):
    return [item.fields["value"] for item in project.items()]


def alerted(project):
    return [key for key, _ in project.alerts()]


@pytest.fixture
def watching(sqlite_project):
    sqlite_project.watch()
    return sqlite_project


@pytest.mark.parametrize("ending", ["csv", "tsv", "json", "jsonl", "xlsx"])
@pytest.mark.parametrize(
    ("cells", "rule", "matches"),
    [
        (["3/2/2026", "12/1/2026", "3/17/2026"], SINCE, ["2", "3"]),
        (["3/2/2026", "1/12/2026", "17/3/2026 09:30"], SINCE, ["2", "3"]),
        (["1,200", "900", "12.5"], OVER, ["1"]),
        (["1,200", "1.200", "12,5"], OVER, ["2"]),
    ],
)
def test_one_cell_settles_its_column(sqlite_project, ending, cells, rule, matches):
    rows = [["id", "value"], *([str(number), cell] for number, cell in enumerate(cells, 1))]
    records = [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]
    content = {
        "csv": "".join(f'{key},"{cell}"\n' for key, cell in rows),
        "tsv": "\n".join(map("\t".join, rows)),
        "json": json.dumps(records),
        "jsonl": "\n".join(map(json.dumps, records)),
        "xlsx": workbook(Sheet=rows),
    }
    sqlite_project.write(f"exports/a.{ending}", content[ending])
    sqlite_project.watch(FOLDER, where=rule, existing="judge")
    assert "Warning" not in sqlite_project.sync()
    assert alerted(sqlite_project) == matches


def test_the_cell_may_stand_far_down_or_in_another_file(watching):
    export(watching, "3/2/2026", name="exports/a.csv")
    export(watching, *["4/5/2026"] * 1100, "3/17/2026", name="exports/b.csv", start=2)
    watching.sync()
    assert values(watching)[:2] == ["2026-03-02", "2026-04-05"]


def test_each_column_and_each_file_may_have_its_own_order(watching):
    for name, rows in {"a": [(1, "3/2/2026"), (2, "3/17/2026")], "b": [(3, "3/2/2026"), (4, "17/3/2026")]}.items():
        watching.export(
            *[(*row, "3/2/2026") for row in rows], name=f"exports/{name}.csv", columns=("id", "value", "due")
        )
    watching.sync()
    assert values(watching) == ["2026-03-02", "2026-03-17", "2026-02-03", "2026-03-17"]
    assert watching.item("1")["due"] == "3/2/2026"


@pytest.mark.parametrize(
    ("cell", "rule", "remedy"),
    [
        ("3/2/2026", SINCE, "dates:"),
        ("3/2/2026", '"2020-01-01" < item["Value"]', "dates:"),
        ("3/2/2026", 'item.value == "2026-03-02"', "dates:"),
        ("3/2/2026", 'item.value.startsWith("2026")', "dates:"),
        ("1,200", OVER, "decimal:"),
        ("1,200", "double(item.value) > 1000.0", "decimal:"),
        ("1,200", 'item.value > "1000"', "decimal:"),
        ("1,200", "item.value == 1200", "decimal:"),
    ],
)
def test_a_rule_that_depends_on_an_unsettled_cell_is_an_error(sqlite_project, cell, rule, remedy):
    export(sqlite_project, cell)
    sqlite_project.watch(where=rule, existing="judge")
    assert "The rule fails on 1 item" in sqlite_project.vedette("check", exits=1).output
    sqlite_project.sync(exits=1)
    assert sqlite_project.alerts() == []
    assert remedy in sqlite_project.column("SELECT last_error FROM evaluations WHERE status = 'failed'")[0]


@pytest.mark.parametrize(
    "rule", ["item.value != null", 'item.value == "3/2/2026"', f'item.id == "1" || {SINCE}', "size(item.value) > 3"]
)
def test_a_rule_that_does_not_depend_on_it_works(sqlite_project, rule):
    export(sqlite_project, "3/2/2026")
    sqlite_project.watch(where=rule, existing="judge")
    sqlite_project.sync()
    assert alerted(sqlite_project) == ["1"]


@pytest.mark.parametrize("remedy", ["a setting", "a later export"])
def test_a_change_whose_rule_failed_is_decided_once_its_column_is_settled(project, remedy):
    project.watch(where=SINCE)
    export(project, "5/6/2026")
    project.sync()
    export(project, "5/6/2026", "3/2/2026", "12/1/2026")
    project.sync(exits=1)
    if remedy == "a setting":
        project.watch(TICKETS | {"dates": "month_first"}, where=SINCE)
    else:
        export(project, "5/6/2026", "3/2/2026", "12/1/2026", "1/17/2026")
    project.sync()
    assert project.alerts() == [("3", "created")]
    assert project.item("1")["value"] == "2026-05-06"


def test_a_column_stays_settled_when_that_cell_has_left(watching):
    export(watching, "3/2/2026", "3/17/2026")
    watching.sync()
    export(watching, "3/2/2026", None, "4/5/2026")
    watching.sync()
    watching.watch(TICKETS | {"text": ["other"]})
    assert "Warning" not in watching.sync()
    assert values(watching) == ["2026-03-02", "2026-03-17", "2026-04-05"]
    assert alerted(watching) == ["3"]


@pytest.mark.parametrize(
    ("before", "after", "value"),
    [
        (["3/2/2026"], ["3/2/2026", "17/3/2026"], "2026-02-03"),
        (["1.200"], ["1.200", "1.200.000"], 1200),
        (["04.03.2026"], ["04.03.2026", "04.17.2026"], "2026-04-03"),
        (["3/2/2026", "3/17/2026"], ["3/2/2026", "18/3/2026"], "2026-02-03"),
    ],
)
def test_an_unchanged_row_follows_its_column_silently(watching, before, after, value):
    for cells in (before, after):
        export(watching, *cells)
        watching.sync()
    assert (values(watching)[0], alerted(watching)) == (value, ["2"])


def test_a_column_that_contradicts_itself_is_not_guessed_at(watching):
    export(watching, "3/2/2026", "3/17/2026")
    watching.sync()
    for last in ("a", "b"):
        export(watching, "3/2/2026", "3/17/2026", "18/3/2026", last)
        assert "`3/17/2026` in row 3 has the month first, and `18/3/2026` in row 4 has the day" in watching.sync()
        assert values(watching)[0] == "3/2/2026"
    export(watching, "3/2/2026", "3/17/2026", "3/18/2026", "b")
    assert "Warning" not in watching.sync()
    assert (values(watching)[0], alerted(watching)) == ("2026-03-02", ["3", "4", "4"])


def test_a_cell_that_contradicts_the_setting_is_pointed_out(watching):
    watching.watch(TICKETS | {"dates": "day_first"})
    export(watching, "3/17/2026")
    assert "contradicts `dates: day_first`: `3/17/2026` in row 2" in watching.sync()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["3/2/2026", "3/17/2026"], ["2/3/2026", "3/17/2026"]),
        (["3/2/2026", "x"], ["2/3/2026", "x"]),
        (["3/2/2026", "x"], ["2/3/2026", "3/17/2026"]),
        (["1.200", "2.500"], ["1,200", "2.500"]),
        (["1,200", "x"], ["1.2", "x"]),
        (["$1.200", "x"], ["$1,200", "x"]),
        (["$5", "x"], ["€5", "x"]),
        (["007", "x"], ["7", "x"]),
        (["5%", "x"], ["5", "x"]),
        (["$1", "x"], ["true", "x"]),
    ],
)
def test_a_real_change_is_never_taken_for_a_spelling(watching, before, after):
    for cells in (before, after):
        export(watching, *cells)
        watching.sync()
    assert "1" in alerted(watching)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (["03/02/2026"], ["3/2/2026"]),
        (["03/02/2026 09:30:00"], ["3/2/26 9:30"]),
        (["2026-03-02"], ["3/2/2026"]),
        (["3/2/2026"], ["2026-03-02"]),
        (["3/2/2026", "3/17/2026"], ["02/03/2026", "17/03/2026"]),
        (["3/2/2026", "3/17/2026"], ["02.03.2026", "2026-03-17"]),
        (["$1200", "10%", "7.1%"], ["$1,200.00", "10.00%", "0.071"]),
        (["1200", "80.25"], ["1,200", "8.025E+01"]),
    ],
)
def test_a_spreadsheet_s_own_spelling_is_no_change(watching, before, after):
    for cells in (before, after):
        export(watching, *cells)
        watching.sync()
    assert watching.alerts() == []


def test_what_one_program_showed_does_not_hold_for_the_next(watching):
    export(watching, "1.250")
    watching.sync()
    watching.write("exports/tickets.csv", "id;value\n1;1,250\n")
    assert "decimal:" in watching.sync()
    assert watching.alerts() == []


def test_exponents_are_numbers_and_codes_are_not(watching):
    export(watching, "8.025E+01", "1E+05", "1.0E7", "2.5e-3", "1E5", "12E34", "192.168.100.200")
    watching.sync()
    assert values(watching) == [80.25, 100_000, 10_000_000, 0.0025, "1E5", "12E34", "192.168.100.200"]
    watching.write("exports/tickets.csv", "id;value\n1;8,025E+01\n")
    watching.sync()
    assert (values(watching)[0], watching.alerts()) == (80.25, [])


def test_negatives_may_be_written_as_in_accounts(watching):
    export(watching, "(1,250.50)", "3.50-", "(2)")
    watching.sync()
    assert values(watching) == [-1250.5, -3.5, "(2)"]


def test_a_point_is_in_doubt_where_another_column_has_decimal_commas(watching):
    watching.watch(FOLDER)
    watching.write("exports/a.xlsx", workbook(Sheet=[["id", "value", "price"], [1, "1.200", "3,5"]]))
    assert "decimal:" in watching.sync()
    assert values(watching) == ["1.200"]


def test_a_date_that_cannot_be_read_is_not_ordered_by_its_letters(sqlite_project):
    export(sqlite_project, "3.2.26")
    sqlite_project.watch(where=SINCE, existing="judge")
    assert "does not sort as a date" in sqlite_project.sync(exits=1)


def test_a_record_that_gains_a_number_is_updated(watching):
    watching.watch(FOLDER)
    for more in ({}, {"refund": "12.5"}):
        watching.write("exports/a.json", json.dumps([{"id": 1} | more, {"id": 2}, {"id": 3}]))
        watching.sync()
    assert watching.alerts() == [("1", "updated")]


def test_records_with_different_keys_keep_their_order_and_settle_a_column_together(sqlite_project):
    records = [
        {"id": "a", "value": "03/04/2026"},
        {"id": "b", "value": "13/04/2026", "more": 1},
        {"id": "c", "value": ""},
    ]
    sqlite_project.watch({"type": "files", "path": "all.jsonl"})
    sqlite_project.write("all.jsonl", "\n".join(map(json.dumps, records)))
    sqlite_project.run()
    assert values(sqlite_project) == ["2026-04-03", "2026-04-13", None]

"""A row that is written as before is not parsed again. No result may show that."""

import json

import pytest

from tests.support.workspace import TICKETS
from vedette.sources.files import json_files

MANY = [(number, f"Ticket\t{number} \\N é\nsecond line") for number in range(30)]


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def test_many_rows_are_stored_as_a_few_are(project):
    project.watch(changes=["created", "updated", "deleted"])
    project.export(("few", MANY[0][1]))
    project.sync()
    project.export(*MANY)
    project.sync()
    assert project.item("0") == project.item("few") | {"id": "0"}
    assert project.alerts() == [(str(number), "created") for number, _ in MANY]


def test_an_unchanged_row_comes_back_from_missing_and_from_deleted(project):
    project.watch(changes=["created", "deleted"])
    for rows in ([(1, "a"), (2, "b"), (3, "c")], [(1, "a")], [(1, "a"), (2, "b")], [(1, "a"), (2, "b"), (3, "c")]):
        project.export(*rows)
        project.sync()
    assert project.alerts() == [("3", "deleted"), ("3", "created")]


def test_the_same_cells_under_another_header_are_read_again(sqlite_project):
    sqlite_project.watch()
    for columns in (("id", "plan", "status"), ("id", "status", "plan")):
        sqlite_project.export((1, "a", "b"), columns=columns)
        sqlite_project.sync()
    assert sqlite_project.alerts() == [("1", "updated")]


@pytest.mark.parametrize(("order", "alerts"), [(1, []), (-1, [("1", "updated")])])
def test_a_repeat_of_an_unchanged_row_s_key_is_reported(sqlite_project, order, alerts):
    sqlite_project.watch({"type": "files", "path": "t.jsonl"})
    old, new = {"id": 1, "title": "old"}, {"id": 1, "title": "new"}
    sqlite_project.write("t.jsonl", lines(old))
    sqlite_project.sync()
    sqlite_project.write("t.jsonl", lines(*[old, new][::order]))
    assert "line 2 was skipped: it repeats the key `1` of line 1" in sqlite_project.sync(exits=None)
    assert sqlite_project.alerts() == alerts


def test_the_later_file_wins_whichever_of_the_two_rows_is_unchanged(sqlite_project):
    sqlite_project.watch()
    for name, title in (("b", "first"), ("a", "ignored"), ("c", "last")):
        sqlite_project.export((1, title), name=f"exports/{name}.csv")
        sqlite_project.sync()
    assert sqlite_project.alerts() == [("1", "updated")]
    assert sqlite_project.item("1")["title"] == "last"


def test_warnings_about_unchanged_rows_stay_and_none_is_made_up(sqlite_project):
    sqlite_project.watch(TICKETS | {"path": "t.jsonl", "ignore": ["rare", "misspelt"]})
    for title in ("before", "after"):
        records = [{"id": 1, "rare": "x"}, {"id": 2, "due": "03/04/2026"}, {"id": 3, "title": title}]
        sqlite_project.write("t.jsonl", lines(*records))
        said = sqlite_project.sync()
        assert "`03/04/2026`" in said
        assert "`misspelt`" in said
        assert "`rare`" not in said


def test_unchanged_rows_are_known_beyond_what_fits_in_memory(sqlite_project, monkeypatch):
    monkeypatch.setattr("vedette.mirror.lookup._AT_ONCE", 10)
    monkeypatch.setattr("vedette.sources.files.mirrored_rows._MOST_IN_MEMORY", 10)
    sqlite_project.watch({"type": "files", "path": "t.jsonl"}, changes=["updated", "deleted"])
    records = [{"id": number, "title": "old"} for number in range(30)]
    sqlite_project.write("t.jsonl", lines(*records))
    sqlite_project.sync()

    parsed, parse = [], json_files._parsed_row
    monkeypatch.setattr(json_files, "_parsed_row", lambda place, line: parsed.append(place) or parse(place, line))
    records[0]["title"] = records[29]["title"] = "new"
    sqlite_project.write("t.jsonl", lines(*records))
    sqlite_project.sync()
    sqlite_project.sync()
    assert parsed == ["line 1", "line 30"]
    assert sqlite_project.alerts() == [("0", "updated"), ("29", "updated")]

"""`feedback --import`."""

import json

import openpyxl
import pytest

from tests.feedback.test_unsure import doubting, sent, unsure
from vedette.config.load import load_config
from vedette.engine.startup import open_project
from vedette.feedback.labels import newest_marks

WANTED = {"007": True, "12": False, "-x": False}


def never_judged(project):
    project.watch()
    project.export(("007", "Down"), ("12", "Fine"), ("-x", "Also fine"), ("spare", "Spare"))
    project.run()


def labels(project):
    return {each["id"]: each["should_notify"] for each in project.json("feedback")["marks"]}


def test_any_item_is_labelled_and_a_bad_row_stops_no_other(project, monkeypatch):
    never_judged(project)
    rows = "news,007,true\nnews,gone,true\nnew,12,no\nnews,12,maybe\nnews,spare,1\nnews,spare,0\nnews,,1\n"
    table = project.write("labels.csv", f"watch,id,match\n{rows}news,12,false\nnews,-x,no\nnews,spare,\n")
    report = project.json("feedback", "--import", str(table), exits=1)
    assert labels(project) == WANTED
    causes = {"row 3": "no stored item `gone`", "row 4": "Did you mean `news`", "row 5": "`maybe`"}
    causes |= {"row 8": "no value for `id`", "row 6 and row 7": "disagree"}
    refused = dict(each.split(": ", 1) for each in report["refused"])
    assert refused.keys() == causes.keys()
    assert all(cause in refused[place] for place, cause in causes.items())

    again = project.json("feedback", "--import", str(table), exits=1)
    assert (again["unchanged"], again["blank"], project.count("feedback")) == (3, 1, 3)
    monkeypatch.setattr("vedette.feedback.labels._MOST_LESSONS", 2)  # a table sorted by label still teaches both kinds
    with open_project(load_config(project.path)) as opened, opened.database.read() as connection:
        taught = {(each.excerpt.rstrip("."), each.should_notify) for each in newest_marks(connection, "news")}
    assert taught == {("Down", True), ("Also fine", False)}


def test_a_table_is_read_as_people_save_it(sqlite_project):
    project = sqlite_project
    never_judged(project)
    workbook = openpyxl.Workbook()
    for row in (["My labels"], [], ["Watch", "ID", "Match"], ["news", 7, True], ["news", 12, False], ["news", "-x", 0]):
        workbook.active.append(row)
    workbook.save(project.folder / "labels.xlsx")
    project.write(
        "labels.csv", "\ufeff;Match;ID;Watch\r\n0;WAHR;7;news\r\n\r\n1;FALSCH;12.0; News\r\n2;No.;'-x;news\r\n"
    )
    project.write("labels.txt", "id\tmatch\n007\t1\n12\t0\n-x\t0\n".encode("utf-16"))
    project.write("labels.json", json.dumps([{"watch": "news", "id": k, "match": v} for k, v in WANTED.items()]))
    for name, *options in (["xlsx"], ["csv"], ["json"], ["txt", "--encoding", "utf-16", "--watch", "news"]):
        project.rows("DELETE FROM feedback")
        project.vedette("feedback", "--import", str(project.folder / f"labels.{name}"), *options)
        assert labels(project) == WANTED, name


@pytest.mark.parametrize(
    ("content", "remedy"),
    [
        (b"watch,id,label\nnews,12,1\n", "the columns `watch`, `id` and `match`"),
        (b"watch,id,match,note\nnews,12,1,\nnews,007,1,caf\xe9\n", "give --encoding"),
        (b'watch,id,match\nnews,12,1\nnews,"007,1\n', "never closed"),
    ],
)
def test_a_file_that_cannot_be_read_changes_nothing(sqlite_project, content, remedy):
    sqlite_project.watch()
    table = sqlite_project.write("labels.csv", content)
    said = sqlite_project.vedette("feedback", "--import", str(table), exits=2).output
    assert "Nothing was imported" in said
    assert remedy in said
    assert "`key:`" not in said


def test_a_table_need_not_name_the_only_watch(sqlite_project):
    never_judged(sqlite_project)
    table = sqlite_project.write("labels.csv", "id,match\n007,yes\n12,no\n-x,no\n")
    sqlite_project.vedette("feedback", "--import", str(table))
    assert labels(sqlite_project) == WANTED


def test_an_import_alerts_only_if_asked(sqlite_project, model, receiver):
    project = sqlite_project
    doubting(project, model, receiver)
    table = str(project.write("labels.csv", "watch,id,match\nnews,longer,yes\nnews,long,no\nnews,short,yes\n"))
    assert "--alert" in project.vedette("feedback", "--import", table).output
    project.run()
    assert (unsure(project), sent(receiver)) == (["longer"], [])
    project.vedette("feedback", "--import", table, "--alert")
    project.run()
    assert (unsure(project), sent(receiver)) == ([], ["longer"])

"""Where snapshots are kept, how they are dated, and what is said of those that cannot be used."""

import gzip
import json
import os
from pathlib import PurePath
from zoneinfo import ZoneInfo

import pytest

from tests.support.snapshots import commit, git, history, story
from vedette.imports.folders import time_in


def table(title):
    return f"id,title\n1,{title}\n" + "".join(f"{n},the same as ever\n" for n in range(2, 9))


@pytest.fixture
def project(sqlite_project):
    sqlite_project.watch()
    return sqlite_project


@pytest.mark.parametrize(
    ("name", "utc"),
    [
        ("kev-2025-03-04.json", "2025-03-04 00:00:00"),
        ("export_20250304 (1).csv", "2025-03-04 00:00:00"),
        ("2025/03/04/list.json", "2025-03-04 00:00:00"),
        ("2024-01-01/2025_03_04.html", "2025-03-04 00:00:00"),
        ("20250304101112.html", "2025-03-04 09:11:12"),
        ("2025-03-04T10-11-12Z.html", "2025-03-04 10:11:12"),
        ("2025-03-04T10:11:12.345Z.html", "2025-03-04 10:11:12"),
        ("2025-03-04T10:11:12+05:00.html", "2025-03-04 05:11:12"),
        ("2025-03-04T10:11:12-05:00.html", "2025-03-04 15:11:12"),
        ("2025-03-04T10:11-05:00.html", "2025-03-04 15:11:00"),
        ("2025-03-04T10-11-12.html", "2025-03-04 09:11:12"),
        ("Prices 2025-03-04 at 10.11.12.html", "2025-03-04 09:11:12"),
        ("2025-03-04_1011.csv", "2025-03-04 09:11:00"),
        ("2025-03-04-7788.csv", "2025-03-04 00:00:00"),
        ("1741083072.json", "2025-03-04 10:11:12"),
        ("prices-2025-03.csv", "2025-03-01 00:00:00"),
        ("03-04-2025.csv", None),
        ("2025-13-40.csv", None),
    ],
)
def test_times_in_names(name, utc):
    time = time_in(PurePath(name), ZoneInfo("Europe/Berlin"), ZoneInfo("Asia/Tokyo"))
    assert (time and f"{time:%Y-%m-%d %H:%M:%S}") == utc


def test_a_folder_with_whatever_is_in_it(project):
    project.write("old/2025-01-01.csv", table("first"))
    project.write("old/2025-01-02.csv.gz", gzip.compress(table("packed").encode()))
    project.write("old/2025-01-03.csv.gz", gzip.compress(table("cut off").encode())[:-9])
    project.write("old/2025-01-04.csv", "")
    project.write("old/2025-01-05/a.csv", table("in parts"))
    project.write("old/2025-01-05/b.csv", "id,title\n9,more\n")
    for name in ("2099-01-01.csv", "latest.csv", "README.md", ".DS_Store"):
        project.write(f"old/{name}", table("never"))

    result = project.json("import", "things", "--folder", str(project.folder / "old"), exits=1)
    assert [title for *_, title in story(project, "1")] == ["first", "packed", "in parts"]
    assert story(project, "9") == [(1, "created", "2025-01-05", "more")]
    faults = {each["snapshot"]: each["error"] for each in result["unreadable"]}
    assert sorted(faults) == ["2025-01-03.csv.gz", "2025-01-04.csv", "2099-01-01.csv", "latest.csv"]
    assert ["no date" in faults["latest.csv"], "future" in faults["2099-01-01.csv"]] == [True, True]
    assert "README.md" in result["notes"][0]


def test_file_times_date_only_when_asked(project):
    os.utime(project.write("old/a.csv", table("first")), (0, 1741083072))
    folder = ("import", "things", "--folder", str(project.folder / "old"))
    assert "--file-times" in project.vedette(*folder, exits=2).output
    project.vedette(*folder, "--file-times")
    assert story(project, "1") == [(1, "created", "2025-03-04", "first")]


def test_a_repository_with_a_rename_a_merge_a_gap_and_a_wrong_clock(project):
    repository = project.folder / "repository"
    commit(repository, "2025-01-01T23:00:00-05:00", {"old name.csv": table("first")})
    commit(repository, "2025-01-03T00:00:00Z", {"old name.csv": None, "data/é.csv": table("first")})
    commit(repository, "2025-01-04T00:00:00Z", {"other.txt": "no snapshot"})
    git(repository, "switch", "--create", "side")
    commit(repository, "2025-01-05T00:00:00Z", {"data/é.csv": table("a draft")})
    commit(repository, "2025-01-06T00:00:00Z", {"data/é.csv": table("merged")})
    git(repository, "switch", "main")
    git(repository, "merge", "--no-ff", "--message=Merge", "side", at="2025-01-07T00:00:00Z")
    commit(repository, "2025-01-08T00:00:00Z", {"data/é.csv": None})
    commit(repository, "2025-01-09T00:00:00Z", {"data/é.csv": "<html>502</html>"})
    commit(repository, "2001-01-01T00:00:00Z", {"data/é.csv": table("picked")}, committed_at="2025-01-10T00:00:00Z")
    commit(repository, "2025-01-10T00:00:00Z", {"data/é.csv": table("at once")})

    result = project.json("import", "things", "--git", str(repository), "--path", "data/é.csv", exits=1)
    assert [each[2:] for each in story(project, "1")] == [
        ("2025-01-02", "first"),
        ("2025-01-07", "merged"),
        ("2025-01-10", "picked"),
        ("2025-01-10", "at once"),
    ]
    [fault] = result["unreadable"]
    assert fault["snapshot"].endswith("of 2025-01-09")
    assert ".vedette" not in fault["error"]
    assert "deleted" not in {row.change for row, _ in history(project)}


def test_one_page_of_a_listing_deletes_nothing_and_asks_for_no_other(project, site):
    paging = {"by": "page", "param": "page"}
    project.watch({"type": "rest", "url": site.url("/list"), "list_every": "1h", "paging": paging})
    for day in range(1, 5):
        project.write(f"old/2025-01-0{day}.json", json.dumps([{"id": day}]))
    project.vedette("import", "things", "--folder", str(project.folder / "old"))
    assert [row.change for row, _ in history(project)] == ["created"] * 4
    assert site.requests == []


def test_a_source_with_several_addresses_needs_one_named(project, site):
    project.watch({"type": "page", "urls": [site.url("/a"), site.url("/b")], "render": True})
    project.write("old/2025-01-01.html", "<main>The old terms, in café English.</main>")
    folder = ("import", "things", "--folder", str(project.folder / "old"))
    assert "--url" in project.vedette(*folder, exits=2).output
    assert "Did you mean" in project.vedette(*folder, "--url", site.url("/c"), exits=2).output
    project.vedette(*folder, "--url", site.url("/b"))
    assert [(item.url, item.body) for item in project.items()] == [(site.url("/b"), "The old terms, in café English.")]


def test_wrong_usage_names_the_remedy(project):
    project.configure(sources=project.config["sources"] | {"db": {"type": "sql", "url": "sqlite:///x", "query": "x"}})
    repository = project.folder / "repository"
    commit(repository, "2025-01-01T00:00:00Z", {"a.csv": table("first")})
    for arguments, said in {
        ("things",): "either --git",
        ("thing", "--folder", "."): "Did you mean `things`?",
        ("db", "--folder", "."): "a `files` source",
        ("things", "--folder", str(project.folder / "none")): "There is no folder",
        ("things", "--git", str(repository)): "needs --path",
        ("things", "--git", str(repository), "--path", "b.csv"): "No commit",
        ("things", "--git", "https://example.com/data.git", "--path", "a.csv"): "Clone the repository",
        ("things", "--git", str(project.folder), "--path", "a.csv"): "git cannot read",
    }.items():
        assert said in project.vedette("import", *arguments, exits=2).output


def test_a_saved_redirect_is_no_page_and_utf_8_outranks_a_stale_charset(project, site):
    project.watch({"type": "page", "urls": [site.url("/terms")]})
    project.write("old/2025-01-01.html", '<meta charset="iso-8859-1"><main>The café opens.</main>')
    project.write("old/2025-01-02.html", '<meta http-equiv="refresh" content="0; url=/new"><main>Moved</main>')
    project.write("old/2025-01-03.html", '<meta charset="iso-8859-1"><main>The café closes.</main>'.encode("latin-1"))
    [fault] = project.json("import", "things", "--folder", str(project.folder / "old"), exits=1)["unreadable"]
    assert (fault["snapshot"], "redirects" in fault["error"]) == ("2025-01-02.html", True)
    assert [item.body for _, item in history(project)] == ["The café opens.", "The café closes."]

"""Imported history beside what is stored: nothing that was told changes, and nothing floods."""

import pytest

from tests.support.inbox import visiting
from tests.support.snapshots import history, story, told
from tests.support.workspace import TICKETS
from vedette.imports import replay, store

ALL = ["created", "updated", "deleted"]


def save(project, day, *rows, folder="old", **options):
    project.export(*rows, name=f"{folder}/tickets-{day}.csv", **options)


def load(project, folder="old", exits=0):
    return project.json("import", "things", "--folder", str(project.folder / folder), exits=exits)


def poll(project, day, *rows, **options):
    project.set_time(f"{day}T12:00:00Z")
    project.export(*rows, **options)
    project.sync()


def test_what_was_told_keeps_its_number_and_its_content(project, receiver):
    project.watch(TICKETS, receiver, changes=ALL)
    poll(project, "2026-01-01", ["1", "third"], ["2", "same"])
    poll(project, "2026-01-02", ["1", "fourth"], ["2", "same"], ["3", "back"])
    alerts = project.json("alerts")
    save(project, "2025-01-01", ["1", "first"], ["2", "same"], ["3", "back"], ["4", "gone"])
    save(project, "2025-06-01", ["1", "second"], ["2", "same"], ["3", "back"], ["4", "gone"])
    save(project, "2026-01-02", ["1", "polled by then"])

    result = load(project)
    assert [result[each] for each in ("snapshots", "objects", "versions", "moved")] == [2, 1, 6, 1]
    assert "Left out 1 snapshot" in result["notes"][0]
    assert story(project, "1") == [
        (-1, "created", "2025-01-01", "first"),
        (0, "updated", "2025-06-01", "second"),
        (1, "updated", "2026-01-01", "third"),
        (2, "updated", "2026-01-02", "fourth"),
    ]
    assert story(project, "2") == [(1, "created", "2025-01-01", "same")]
    assert [change for _, change, _, _ in story(project, "3")] == ["created", "deleted", "created"]
    assert story(project, "4") == [(1, "created", "2025-01-01", "gone"), (2, "deleted", "2026-01-01", "gone")]
    assert project.json("alerts") == alerts

    for day in ("03", "04", "05"):
        poll(project, f"2026-01-{day}", ["1", "fifth"], ["2", "same"], ["3", "back"])
    assert [(each["object"]["id"], each["change"]) for each in receiver.posted[2:]] == [("1", "updated")]
    assert "fourth" in receiver.posted[2]["diff"]


def test_versions_under_1_can_be_read_and_labelled(sqlite_project):
    project = sqlite_project
    project.watch()
    poll(project, "2026-01-01", ["1", "third"])
    save(project, "2025-01-01", ["1", "first"])
    save(project, "2025-06-01", ["1", "second"])
    load(project)

    def at(*options):
        return project.json("show", "1", "--at", *options, exits=0)[0]

    assert [at(time)["at"]["version"] for time in ("2024-01-01", "2025-02-01", "2025-07-01", "v-1")] == [
        None,
        -1,
        0,
        -1,
    ]
    assert "first" in at("v0", "--against", "previous")["diff"]
    versions = project.json("explain", "1")[0]["versions"]
    assert [(each["change"], each["poll_reason"]) for each in versions[:2]] == [
        ("created", "import"),
        ("updated", "import"),
    ]
    project.vedette("feedback", "1", "--version", "0", "--match")
    project.vedette("feedback", "--import", str(project.write("labels.csv", "watch,id,version,match\nnews,1,-1,no\n")))
    assert sorted(project.rows("SELECT version, should_notify FROM feedback")) == [(-1, False), (0, True)]
    latest = project.json("backfill", "news", "--latest", "1")["comparison"]["differences"]
    assert [each["version"] for each in latest] == [1]
    with visiting(project) as inbox:
        assert inbox.open("/items/1?version=0").texts("#version-0 ins") == ["title: second"]
        inbox.open("/items/1/text?at=v1").follow("Earlier").follow("Earlier")
        assert "Earlier" not in inbox.texts("main a")
        assert inbox.follow("Story").texts("#version--1 h2") == ["Version -1, created"]
        inbox.submit("/feedback", watch="news", object="1", version="-1", mark="match")
    assert project.column("SELECT should_notify FROM feedback WHERE version = -1 AND undone_at IS NULL") == [True]


def test_a_first_poll_after_an_import_is_a_baseline(project, receiver):
    rows = [[n, "old"] for n in range(30)]
    project.watch(TICKETS, receiver, changes=ALL)
    save(project, "2025-01-01", *rows)
    load(project)
    for day in ("01", "02", "03"):
        poll(project, f"2026-01-{day}", *([n, "new"] for n in range(20, 50)))
    assert receiver.posted == []
    assert project.rows("SELECT count(*) FROM objects WHERE deleted_at IS NULL") == [(30,)]


def test_existing_judge_takes_what_a_poll_lists_and_not_what_was_imported(project):
    project.watch()
    save(project, "2025-01-01", ["1", "same"], ["2", "old"], ["3", "gone"])
    load(project)
    project.watch(existing="judge", changes=["created"])
    project.apply()
    assert project.count("evaluations") == 0
    poll(project, "2026-01-01", ["1", "same"], ["2", "new"], ["4", "fresh"])
    assert sorted(project.alerts()) == [("1", "created"), ("2", "created"), ("4", "created")]


def test_a_new_column_between_the_snapshots_and_the_polls_is_no_change(sqlite_project):
    project = sqlite_project
    project.watch()
    poll(
        project,
        "2026-01-01",
        *([n, "new" if n == 0 else "same", "x"] for n in range(5)),
        columns=("id", "title", "team"),
    )
    save(project, "2025-01-01", *([n, "same"] for n in range(5)))
    load(project)
    found = project.json("backfill", "news", "--from", "2026-01-01")["comparison"]["differences"]
    assert [each["id"] for each in found] == ["0"]


def test_a_mended_snapshot_is_fitted_in_and_verdicts_follow_their_versions(project):
    project.watch(where='item.title == "first"')
    save(project, "2025-01-01", ["1", "first"], ["2", "same"])
    for day in ("02", "03"):
        project.write(f"old/tickets-2025-01-{day}.csv", "Service unavailable")
    save(project, "2025-01-04", ["1", "third"], ["2", "same"])
    assert len(load(project, exits=1)["unreadable"]) == 2
    assert story(project, "2") == [(1, "created", "2025-01-01", "same")]
    project.vedette("backfill", "news")

    for day in ("02", "03"):
        save(project, f"2025-01-{day}", ["1", "second"], ["2", "same"])
    assert load(project)["versions"] == 1
    assert [title for *_, title in story(project, "1")] == ["first", "second", "third"]
    [match] = project.json("backfills", "1")["comparison"]["differences"]
    assert (match["title"], match["reason"]) == ("first", 'title is "first".')
    before = told(project)
    assert load(project)["versions"] == 0
    assert told(project) == before


@pytest.mark.parametrize("later_first", [False, True])
def test_what_a_later_import_lacks_has_gone(sqlite_project, later_first):
    project = sqlite_project
    project.watch()
    for month in ("01", "02"):
        save(project, f"2024-{month}-01", ["1", "stays"], ["2", "goes"], folder="2024")
        save(project, f"2025-{month}-01", ["1", "stays"], folder="2025")
    for folder in sorted(["2024", "2025"], reverse=later_first):
        load(project, folder)
    assert story(project, "1") == [(1, "created", "2024-01-01", "stays")]
    assert story(project, "2") == [(1, "created", "2024-01-01", "goes"), (2, "deleted", "2025-01-01", "goes")]


def test_an_import_between_another_and_the_polls_ends_in_what_was_polled(sqlite_project):
    project = sqlite_project
    project.watch()
    save(project, "2024-01-01", ["1", "usual"], folder="2024")
    save(project, "2025-01-01", ["1", "for a while"], folder="2025")
    load(project, "2024")
    poll(project, "2026-01-01", ["1", "usual"])
    load(project, "2025")
    poll(project, "2026-01-02", ["1", "usual"], ["2", "new"])
    assert [each[2:] for each in story(project, "1")] == [
        ("2024-01-01", "usual"),
        ("2025-01-01", "for a while"),
        ("2026-01-01", "usual"),
    ]
    assert project.alerts() == [("2", "created")]


def interrupt(monkeypatch, owner, name, after):
    real, calls = getattr(owner, name), []

    def failing(*arguments, **options):
        result = real(*arguments, **options)
        calls.append(name)
        if len(calls) == after:
            raise KeyboardInterrupt
        return result

    monkeypatch.setattr(owner, name, failing)


@pytest.mark.parametrize("place", [(replay._Replay, "_take_all", 3), (store.Store, "write", 2)], ids=["read", "store"])
def test_an_interrupted_import_resumes(project, monkeypatch, place):
    project.watch()
    monkeypatch.setattr(store, "_MOST_OBJECTS", 1)
    for day in range(1, 5):
        save(project, f"2025-01-0{day}", ["1", f"day {day}"], ["2", "same"], *[["3", "away once"]] * (day != 3))
    interrupt(monkeypatch, *place)
    folder = str(project.folder / "old")
    assert "resumes" in project.vedette("import", "things", "--folder", folder, exits=1).output
    is_half_stored = place[1] == "write"
    assert (
        "An import was interrupted" in project.vedette("status", exits=int(is_half_stored)).output
    ) == is_half_stored

    output = project.vedette("import", "things", "--folder", folder).output
    assert f"Going on after {2 if place[1] == '_take_all' else 4} of 4 snapshots" in output
    assert [(item.id, row.version) for row, item in history(project)] == [
        *(("1", n) for n in range(1, 5)),
        ("2", 1),
        ("3", 1),
    ]
    assert not list((project.folder / ".vedette" / "imports").iterdir())
    project.vedette("status")


def test_what_was_forgotten_stays_out_and_an_interrupted_import_keeps_no_copy(sqlite_project, monkeypatch):
    project = sqlite_project
    project.watch()
    poll(project, "2026-01-01", ["1", "private"], ["2", "public"])
    save(project, "2025-01-01", ["1", "older and private"], ["2", "older"])
    interrupt(monkeypatch, store.Store, "write", 1)
    project.vedette("import", "things", "--folder", str(project.folder / "old"), exits=1)
    project.vedette("forget", "1", "--yes")
    assert not (project.folder / ".vedette" / "imports").exists()
    load(project)
    assert [item.title for _, item in history(project)] == ["(content forgotten)", "older", "public"]


def test_it_waits_for_a_poll_that_is_under_way(project):
    project.watch()
    poll(project, "2026-01-01", ["1", "new"])
    save(project, "2025-01-01", ["1", "old"])
    project.rows("UPDATE polls SET lease_token = 'other', lease_expires_at = '2026-01-01 12:00:30.000000'")
    assert "Waiting for a poll" in project.vedette("import", "things", "--folder", str(project.folder / "old")).output
    assert len(story(project, "1")) == 2
    assert project.column("SELECT lease_token FROM polls") == [None]

"""Versions, baselines, deletions and schedules."""

import pytest

from tests.support.feeds import feed_source, numbered
from tests.support.server import Reply
from tests.support.workspace import TICKETS
from vedette.mirror.objects import Mirror

ALL = ["created", "updated", "deleted"]


def test_a_change_and_its_reversal_are_two_versions_and_two_alerts(project, receiver):
    project.watch(receiver=receiver)
    for title in "AABBA":
        project.export(["1", title])
        project.sync()
    assert [item.title for item in project.versions()] == ["A", "B", "A"]
    assert [alert["diff"] for alert in receiver.posted] == ["- title: A\n+ title: B", "- title: B\n+ title: A"]


def test_deletion_takes_two_listings_and_restoration_is_a_creation(project, receiver):
    project.watch(receiver=receiver, changes=ALL)
    project.export(["1", "Stays"], ["2", "Goes"])
    project.sync()
    project.export(["1", "Stays"])
    project.sync()
    assert receiver.posted == []
    project.sync()
    project.sync()
    assert [(alert["change"], alert["object"]["title"]) for alert in receiver.posted] == [("deleted", "Goes")]

    project.export(["1", "Stays"], ["2", "Goes"])
    project.sync()
    assert project.alerts() == [("2", "deleted"), ("2", "created")]
    assert "restored" in project.vedette("explain", "2").output


def test_a_half_written_file_deletes_nothing(project):
    project.watch(changes=ALL)
    for rows in (2, 1, 2, 1, 2):
        project.export(*[["1", "a"], ["2", "b"]][:rows])
        project.sync()
    assert project.alerts() == []


def test_a_failed_poll_breaks_a_run_of_listings(project):
    project.watch(changes=ALL)
    project.export(["1", "a"], ["2", "b"])
    project.sync()
    project.export(["1", "a"])
    project.sync()
    (project.folder / "exports/tickets.csv").unlink()
    assert "No file matches" in project.sync(exits=1)
    project.sync(exits=1)
    project.export(["1", "a"])
    project.sync()
    assert project.alerts() == []
    project.sync()
    assert project.alerts() == [("2", "deleted")]


@pytest.fixture
def crash_on_second_page(monkeypatch):
    store, pages = Mirror.store, []

    def crashing(self, connection, records, *more):
        counts = store(self, connection, records, *more)
        pages.append(records)
        if len(pages) == 2:
            raise MemoryError
        return counts

    return lambda: monkeypatch.setattr(Mirror, "store", crashing)


def test_an_interrupted_baseline_stays_silent(project, crash_on_second_page):
    project.watch()
    project.export(*([str(n), "old"] for n in range(2500)))
    crash_on_second_page()
    with pytest.raises(MemoryError):
        project.sync()
    assert project.count("objects") == 1000

    project.sync()
    assert (project.count("objects"), project.count("evaluations")) == (2500, 0)
    assert project.column("SELECT status FROM poll_runs ORDER BY id") == ["interrupted", "ok"]


def test_an_interrupted_poll_loses_and_repeats_no_change(project, crash_on_second_page):
    project.watch(where='item.id.endsWith("00")')
    project.export(*([str(n), "old"] for n in range(1, 2501)))
    project.sync()
    project.export(*([str(n), "new"] for n in range(1, 2501)))
    crash_on_second_page()
    with pytest.raises(MemoryError):
        project.sync()
    project.sync()
    assert sorted(int(id) for id, _ in project.alerts()) == list(range(100, 2501, 100))


def test_new_extraction_settings_rehash_silently_and_new_rows_still_alert(project):
    project.watch()
    project.export(["1", "a", "x"], columns=["id", "title", "note"])
    project.sync()
    project.watch(TICKETS | {"columns": {"body": "note"}})
    project.export(["1", "a", "x"], ["2", "b", "y"], columns=["id", "title", "note"])
    project.run()
    assert (project.alerts(), project.item("1")["body"]) == ([("2", "created")], "x")

    project.export(["1", "a", "z"], ["2", "b", "y"], columns=["id", "title", "note"])
    project.sync()
    assert project.alerts()[1:] == [("1", "updated")]


def test_another_key_is_a_new_baseline(project):
    project.watch(changes=ALL)
    project.export(["1", "a"], ["2", "b"])
    project.sync()
    project.watch(TICKETS | {"key": "title"}, changes=ALL)
    for _ in range(3):
        project.sync()
    assert project.alerts() == []
    assert sorted(project.column("SELECT external_id FROM objects WHERE deleted_at IS NULL")) == ["a", "b"]


def test_adding_a_url_is_silent_while_the_old_one_alerts(project, site):
    site.routes |= {"/a": numbered(1), "/b": numbered(7, 8)}
    project.watch(feed_source(site, "/a"))
    project.sync()
    site.routes["/a"] = numbered(1, 2)
    project.watch(feed_source(site, "/a", "/b"))
    project.sync()
    assert project.alerts() == [("n2", "created")]


def test_existing_judge_takes_up_stored_items_once(project, model):
    project.export(["1", "OUTAGE"], ["2", "fine"])
    project.watch(model=model)
    project.sync()
    assert model.posted == []

    project.watch(model=model, existing="judge")
    project.run()
    project.watch(model=model, existing="judge", condition="Edited since.")
    project.sync()
    assert (project.alerts(), len(model.posted)) == ([("1", "created")], 2)


def test_an_interval_is_kept_and_downtime_is_made_up_by_one_poll(project, site):
    site.routes["/feed"] = numbered(1)
    project.watch(feed_source(site, every="10m"))
    polls = []
    for minutes in (0, 9, 2, 600, 0):
        project.wait(minutes=minutes)
        project.run()
        polls.append(len(site.requests))
    assert polls == [1, 1, 2, 3, 3]


def test_a_failing_server_is_polled_less_and_less(sqlite_project, site):
    site.routes["/feed"] = Reply(status=404)
    sqlite_project.watch(feed_source(site, every="1m"))
    for _ in range(20):
        sqlite_project.run(exits=1)
        sqlite_project.wait(seconds=61)
    assert len(site.requests) == 6  # at minutes 0, 1, 2, 4, 8 and 16


@pytest.mark.parametrize(
    ("zone", "cron", "now", "due"),
    [
        ("Asia/Tokyo", "0 9 * * 1-5", "2027-01-08T01:00:00Z", "2027-01-11T00:00:00Z"),
        ("America/New_York", "30 2 * * *", "2027-03-14T05:00:00Z", "2027-03-14T07:00:00Z"),  # 02:30 is skipped
        ("America/New_York", "30 1 * * *", "2027-11-07T05:31:00Z", "2027-11-08T06:30:00Z"),  # 01:30 comes twice
        ("America/New_York", "30 1 * * *", "2027-11-07T06:10:00Z", "2027-11-08T06:30:00Z"),
    ],
)
def test_cron_is_in_the_user_s_zone(sqlite_project, zone, cron, now, due):
    sqlite_project.set_time(now)
    sqlite_project.export(["1", "a"])
    sqlite_project.watch(TICKETS | {"cron": cron})
    sqlite_project.configure(timezone=zone)
    sqlite_project.run()
    assert sqlite_project.json("status")["sources"]["things"]["polls"][0]["next_run_at"] == due


def test_text_that_a_database_might_refuse_is_stored(project):
    long_id = "".join(chr(0x4E00 + n * 7) for n in range(2000))
    project.watch({"type": "files", "path": "*.jsonl"}, existing="judge")
    project.write("odd.jsonl", f'{{"id": "{long_id}", "title": "a\\u0000b\\ud800 \'; --", "n": 1{"0" * 30}, "x": NaN}}')
    project.sync()
    [alert] = project.json("alerts")
    assert alert["object"]["title"] == "ab '; --"

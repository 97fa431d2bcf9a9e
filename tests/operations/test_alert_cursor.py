"""A reader who follows the cursor gets each alert once, in whatever order they were decided."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
import sqlalchemy as sa

from tests.support.workspace import Workspace
from vedette.config.load import load_config
from vedette.core.errors import UsageError
from vedette.db.database import Database, database_url
from vedette.db.project import open_read_only
from vedette.operations.alert_cursor import alerts_after, latest_alerts


class Reader:
    def __init__(self, project, watches=("news",), after=None):
        self.project, self.watches, self.after = project, watches, after

    def news(self, limit=100):
        with open_read_only(load_config(self.project.path)) as opened:
            page = alerts_after(opened, self.watches, self.after, limit)
        self.after, self.has_more = page.next, page.has_more
        return [alert["object"]["id"] for alert in page.items]


def test_pages_follow_on_and_an_empty_one_keeps_the_place(project):
    project.watch(existing="judge")
    project.apply()
    reader = Reader(project)
    assert reader.news() == []
    project.export(*([str(number), "News"] for number in range(3)))
    project.sync()
    first = reader.news(2)
    assert (len(first), reader.has_more) == (2, True)
    assert (sorted(first + reader.news(2)), reader.has_more) == (["0", "1", "2"], False)
    assert reader.news() == reader.news() == []
    with open_read_only(load_config(project.path)) as opened:
        assert latest_alerts(opened, ["news"], 0).next == latest_alerts(opened, ["news"], 2).next == reader.after


def test_a_match_that_a_person_decides_later_comes_after_the_cursor(project):
    project.watch(existing="judge")
    project.export(["old", "News"], ["new", "News"])
    project.sync()
    doubt = "status = 'unsure', should_notify = NULL"
    project.rows(f"UPDATE evaluations SET {doubt} WHERE object_id = (SELECT id FROM objects WHERE external_id = 'old')")
    reader = Reader(project)
    assert reader.news() == ["new"]
    project.vedette("feedback", "old", "--match")
    assert (reader.news(), reader.news()) == (["old"], [])


def test_commits_out_of_order_and_a_move_of_the_state_lose_nothing(tmp_path, postgres_url):
    project = Workspace(tmp_path)
    project.watch(existing="judge", where="item.title == 'News'")
    project.export(["before", "News"], ["slow", "Other"], ["undone", "Other"], ["quick", "Other"])
    project.sync()
    reader = Reader(project)
    assert reader.news() == ["before"]
    project.database = postgres_url
    project.configure()
    project.apply()

    def match(connection, item):
        verdict = "should_notify = TRUE, urgency = 'low', reason = 'r', confidence = 1"
        its = f"object_id = (SELECT id FROM objects WHERE external_id = '{item}')"
        connection.execute(sa.text("SET LOCAL lock_timeout = '2s'"))
        connection.execute(sa.text(f"UPDATE evaluations SET status = 'matched', {verdict} WHERE {its}"))

    with closing(Database(database_url(load_config(project.path)))) as database:
        with database.write() as slow:
            match(slow, "slow")
            with database.write() as undone:
                match(undone, "undone")
                undone.rollback()
            with database.write() as quick:
                match(quick, "quick")
            assert reader.news() == ["quick"]
        assert (reader.news(), reader.news()) == (["slow"], [])


def test_a_reader_beside_racing_writers_gets_each_alert_once(project):
    project.watch(existing="judge", where="false")
    project.export(*([str(number), "News"] for number in range(120)))
    project.sync()
    verdict = "status = 'matched', should_notify = TRUE, urgency = 'low', reason = 'r', confidence = 1"
    file, got, after = load_config(project.path), [], None

    def match(number):
        with database.write() as connection:
            connection.execute(sa.text(f"UPDATE evaluations SET {verdict} WHERE id = {number}"))

    with (
        closing(Database(database_url(file))) as database,
        open_read_only(file) as opened,
        ThreadPoolExecutor(6) as pool,
    ):
        writes = [pool.submit(match, number) for number in range(120, 0, -1)]
        while True:
            is_written = all(each.done() for each in writes)
            page = alerts_after(opened, ["news"], after, 200)
            got, after = got + [int(alert["object"]["id"]) for alert in page.items], page.next
            if is_written:
                break
    assert sorted(got) == list(range(120))


def test_the_alerts_of_other_watches_do_not_move_a_cursor(project):
    project.watch(existing="judge", where="item.id == 'mine'")
    project.configure(watches=project.config["watches"] | {"other": {"source": "things", "existing": "judge"}})
    project.export(["mine", "News"])
    project.sync()
    reader = Reader(project, ["news"])
    assert reader.news() == ["mine"]
    before = reader.after
    project.export(["mine", "News"], ["theirs", "News"])
    project.sync()
    assert (reader.news(), reader.after, len(project.alerts())) == ([], before, 3)


@pytest.mark.parametrize("cursor", ["", "1", "0" * 32])
def test_a_cursor_that_was_made_up_is_refused(sqlite_project, cursor):
    sqlite_project.watch()
    with pytest.raises(UsageError, match="not a cursor"):
        Reader(sqlite_project, after=cursor).news()

"""The cursor of a `rest` source, against an API that sorts by time of change and pages by position."""

from datetime import datetime

import pytest


class Orders:
    def __init__(self, project, site):
        self.project, self.site, self.rows, self.size = project, site, {}, 100
        self.after_a_page = []  # things that happen while a listing is read
        site.routes["/orders"] = self.answer
        self.time("02:00:00")
        self.watch()

    def watch(self, **settings):
        source = {"type": "rest", "url": self.site.url("/orders"), "params": {"since": "{since}"}, "updated_at": "at"}
        self.project.watch(source | {"paging": {"by": "offset", "param": "offset"}} | settings)

    def time(self, time):
        self.project.set_time(f"2030-01-01T{time}Z")

    def put(self, number, title, time):
        self.rows[number] = {"id": number, "title": title, "at": f"2030-01-01T{time}Z"}

    def answer(self, request):
        rows = [row for row in self.rows.values() if row["at"] >= request.query.get("since", "")]
        page = sorted(rows, key=lambda row: row["at"])[int(request.query["offset"]) :][: self.size]
        if self.after_a_page:
            self.after_a_page.pop(0)()
        return page

    def sync(self, time):
        self.time(time)
        self.site.requests.clear()
        self.project.sync()
        return sorted(self.project.alerts())


@pytest.fixture
def orders(sqlite_project, site):
    orders = Orders(sqlite_project, site)
    orders.put(0, "old", "01:00:00")
    orders.sync("02:00:00")
    return orders


def test_a_row_that_commits_late_is_seen_once(orders):
    orders.put(1, "a", "02:30:00")
    orders.sync("02:30:01")
    orders.put(2, "b", "02:29:59")
    orders.sync("02:45:00")
    assert orders.sync("03:00:00") == [("1", "created"), ("2", "created")]
    assert orders.site.requests[0].query["since"] == "2030-01-01T02:25:00Z"


def test_two_edits_with_one_timestamp_are_both_seen_and_neither_twice(orders):
    for title in ("first", "second", "second"):
        orders.put(0, title, "02:30:00")
        alerts = orders.sync("02:30:30")
    assert alerts == [("0", "updated")] * 2


@pytest.mark.parametrize("event", ["updated", "deleted"])
def test_four_rows_are_all_seen_when_the_first_leaves_its_page(orders, event):
    orders.size = 1
    orders.rows.clear()
    for number in (1, 2, 3, 4):
        orders.put(number, "new", f"0{number + 2}:00:00")
    orders.after_a_page = [lambda: orders.put(1, "newer", "07:00:00") if event == "updated" else orders.rows.pop(1)]
    assert [id for id, change in orders.sync("07:00:00") if change == "created"] == list("1234")


def test_a_row_that_slips_between_the_pages_of_a_baseline_does_not_alert_later(sqlite_project, site):
    orders = Orders(sqlite_project, site)
    orders.size = 1
    for number in (1, 2, 3, 4):
        orders.put(number, "old", f"01:0{number}:00")
    orders.after_a_page = [lambda: orders.put(1, "newer", "01:05:00")]
    orders.sync("02:00:00")
    assert (sqlite_project.count("objects"), orders.sync("02:15:00")) == (4, [])


def test_the_cursor_waits_while_rows_keep_slipping(orders):
    orders.size = 1
    orders.rows.clear()
    for number in range(1, 17):
        orders.put(number, "new", f"{number + 2:02}:00:00")

    def answer(request):  # each reading sees a different part
        readings = sum(each.query["offset"] == "0" for each in orders.site.requests)
        return [orders.rows[16], orders.rows[readings]][int(request.query["offset"]) :][:1]

    orders.site.routes["/orders"] = answer
    assert len(orders.sync("20:00:00")) == 4
    orders.site.routes["/orders"] = orders.answer
    assert len(orders.sync("20:15:00")) == 16


def test_many_rows_with_one_timestamp_leave_the_cursor_small(sqlite_project, site):
    orders = Orders(sqlite_project, site)
    orders.size = 1000
    for number in range(3000):
        orders.put(number, "same", "01:00:00")
    orders.sync("02:00:00")
    assert sqlite_project.count("objects") == 3000
    assert sqlite_project.column("SELECT cursor FROM polls") == ['{"since":"2030-01-01T01:00:00+00:00"}']


def test_a_row_dated_in_the_future_hides_no_other(orders):
    orders.put(1, "wrong clock", "23:00:00")
    orders.sync("02:30:00")
    orders.put(2, "b", "02:40:00")
    assert orders.sync("02:45:00") == [("1", "created"), ("2", "created")]


def test_a_record_without_a_time_is_kept_with_a_warning(orders):
    orders.rows[1] = {"id": 1, "at": "yesterday"}
    assert orders.sync("02:30:00") == [("1", "created")]
    assert "`1` has no time at `at`" in orders.project.vedette("status").output


@pytest.mark.parametrize(
    ("since_format", "written"),
    [("unix", 1793511000), ("unix_ms", 1793511000000), ("%Y-%m-%d %H:%M", "2026-11-01 00:30")],
)
def test_the_time_is_written_as_the_api_reads_it(sqlite_project, site, since_format, written):
    """It is the first of two 01:30s in New York, so a local time must be one that cannot be read as the second."""
    site.routes["/"] = [{"id": 1, "at": datetime.fromisoformat("2026-11-01T05:35:00Z").timestamp()}]
    source = {"type": "rest", "url": site.url(), "body": {"filter": {"since": "{since}"}}, "updated_at": "at"}
    sqlite_project.watch(source | {"since_format": since_format, "timezone": "America/New_York"})
    sqlite_project.set_time("2026-11-02T00:00:00Z")
    sqlite_project.sync()
    sqlite_project.sync()
    assert site.posted == [{"filter": {}}, {"filter": {"since": written}}]

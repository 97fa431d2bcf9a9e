"""A change of form is seen for what it is, even where a poll reads only a part of the source."""

import pytest

from tests.support.listings import Csv, Rest, changed, orders
from tests.support.server import Reply
from tests.test_form import REFUND, Watched

LATER = "2026-03-05T00:00:00Z"


class Changes(Rest):
    @property
    def settings(self):
        return {"type": "rest", "url": self.site.url("/things"), "params": {"since": "{since}"}, "updated_at": "at"}

    def write(self, rows):
        self.site.routes["/things"] = lambda asked: [row for row in rows if row["at"] >= asked.query.get("since", "")]


@pytest.fixture
def watching(sqlite_project, site, receiver):
    return lambda kind: Watched(kind, sqlite_project, site, receiver)


def hourly(**more):
    return orders(20, at="2026-03-01T{:02}:00:00Z".format, **more)


@pytest.mark.parametrize(("old", "new"), [({}, {"region": "eu"}), ({"region": "eu"}, {})])
def test_a_field_that_comes_or_goes_behind_a_cursor_is_no_news(watching, site, old, new):
    things = watching(Changes)
    assert things.poll(hourly(**old), hourly(**new)) == []
    asked = len(site.requests)
    assert things.poll(hourly(**new), changed(hourly(**new), 7, status="refunded", at=LATER)) == [("7", REFUND)]
    assert len(site.requests) == asked + 2


def test_a_key_that_one_record_gains_behind_a_cursor_is_news(watching):
    rows = hourly()[:2]
    [(number, diff)] = watching(Changes).poll(rows, changed(rows, 2, fraud=True, at=LATER))
    assert (number, "+ fraud: true" in diff) == ("2", True)


def test_a_new_field_in_a_listing_that_breaks_off_is_no_news(watching, site):
    things = watching(Rest)
    things.watch({"paging": {"by": "link"}})
    things.poll(orders(20))
    rows = changed(orders(20, region="eu"), 7, status="refunded")
    site.script = [Reply(rows[:10], headers={"Link": '</gone>; rel="next"'})]
    assert things.poll(rows, exits=1) == [("7", REFUND)]
    assert things.poll(rows) == []


def test_a_mapped_field_that_the_api_begins_to_send_is_new(watching):
    things = watching(Rest)
    things.watch({"fields": {"status": "status", "zone": "region"}})
    rows = changed(orders(9, region="eu"), 7, status="refunded")
    assert things.poll(orders(9), rows, exits=None) == [("7", REFUND)]


@pytest.mark.parametrize("column", ["invoice_generated_at", "loaded_at", "report_date"])
def test_a_time_of_their_own_that_moves_in_a_few_rows_is_news(watching, column):
    rows = orders(20, **{column: "2026-02-{:02} 06:00:00".format})
    assert len(watching(Csv).poll(rows, [row | {column: LATER} for row in rows[:3]] + rows[3:])) == 3


def test_other_notations_of_an_api_are_absorbed(watching):
    pairs = [
        ("2026-03-04 09:30:00", "2026/03/04 09:30:00"),
        ("2026-03-14T09:30:00Z", "03/14/2026 9:30 AM"),
        ("2026-03-04T09:30:00.123456Z", "2026-03-04T09:30:00Z"),
        ("2026-03-04T09:30:00Z", "20260304T093000Z"),
        (1772616600, 1772616600000),
        ("1200.5", "1,200.50"),
        ("yes", True),
        (None, "N/A"),
    ]
    old, new = (orders(4, **{f"value_{n}": pair[side] for n, pair in enumerate(pairs)}) for side in (0, 1))
    assert watching(Rest).poll(old, changed(new, 2, status="refunded")) == [("2", REFUND)]


def test_an_export_s_date_is_absorbed_in_any_notation(watching):
    monday, tuesday = (orders(4, export_date=20260300 + day, as_of=f"{day} March 2026") for day in (2, 3))
    assert watching(Rest).poll(monday, changed(tuesday, 2, status="refunded")) == [("2", REFUND)]

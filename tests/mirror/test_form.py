"""A change of form is no change, and a change of meaning is never absorbed."""

import pytest

from tests.support.listings import LISTINGS, Csv, Json, Rest, Sql, changed, orders, without
from vedette.mirror.objects import Mirror
from vedette.mirror.values import is_same

REFUND = "- status: paid\n+ status: refunded"
ALL = ["created", "updated", "deleted"]


class Watched:
    def __init__(self, kind, project, site, receiver):
        self.project, self.receiver, self.listing = project, receiver, kind(project, site)
        self.watch()

    def watch(self, source=None, **settings):
        self.project.watch(self.listing.settings | (source or {}), self.receiver, **settings)

    def poll(self, *listings, exits=0):
        """The ids and diffs of the alerts that these listings cause."""
        before = len(self.receiver.posted)
        for rows in listings:
            self.listing.publish(rows)
            self.project.sync(exits)
        return sorted(
            (alert["object"]["id"], alert["diff"] or alert["change"]) for alert in self.receiver.posted[before:]
        )

    @property
    def notes(self):
        notes = self.project.json("status")["sources"]["things"]["absorbed_notes"]
        return {(note["kind"], note["field"]): note["count"] for note in notes}


@pytest.fixture
def watching(sqlite_project, site, receiver):
    return lambda kind: Watched(kind, sqlite_project, site, receiver)


@pytest.fixture(params=LISTINGS)
def things(request, watching):
    return watching(request.param)


def test_a_new_field_is_noted_and_hides_no_change(things):
    assert things.poll(orders(60), changed(orders(60, region="eu"), 7, status="refunded")) == [("7", REFUND)]
    assert things.notes == {("new field", "region"): 60}
    assert "`region` is new" in things.project.vedette("status").output
    assert "`region` is new" in things.project.vedette("explain", "8").output
    rows = changed(orders(60, region="eu"), 7, status="refunded")
    assert things.poll(changed(rows, 9, region="us")) == [("9", "- region: eu\n+ region: us")]


@pytest.mark.parametrize("kind", [Json, Rest])
def test_a_field_that_one_record_gains_or_loses_is_a_change(watching, kind):
    things = watching(kind)
    assert things.poll(orders(9), changed(orders(9), 3, fraud=True)) == [("3", "- fraud: (empty)\n+ fraud: true")]
    assert things.poll(orders(9)) == [("3", "- fraud: true\n+ fraud: (empty)")]


def test_nested_fields_come_and_go_like_any(watching):
    things = watching(Rest)
    gold = orders(9, customer={"tier": "gold"}, lines=[{"sku": "a"}])
    assert things.poll(gold, orders(9, customer={"tier": "gold", "zone": 1}, lines=[{"sku": "a", "tax": 2}])) == []
    assert things.poll(orders(9, customer={"zone": 1}, lines=[{"sku": "a", "tax": 2}])) == []
    [(number, diff)] = things.poll(changed(gold, 2, customer={"tier": "tin"}))
    assert (number, "gold" in diff, "tin" in diff) == ("2", True, True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("2026-03-04 09:30:00", "2026-03-04T09:30:00Z"),
        ("2026-03-04T10:30:00+01:00", "2026-03-04T09:30:00.000Z"),
        ("19.90", 19.9),
        ("19.90", "19.9"),
        ("two  words", "two words "),
        ("Open", "OPEN"),
        ("", None),
    ],
)
def test_another_spelling_is_absorbed(things, old, new):
    assert things.poll(orders(9, value=old), changed(orders(9, value=new), 7, status="refunded")) == [("7", REFUND)]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("007", 7),
        ("1.10", "1.1"),
        ("2026-03-04T09:30:00Z", "2026-03-04T09:30:00+01:00"),
        ("2026-03-04", "2026-03-04T00:00:01"),
        (0, None),
        (False, ""),
        ("no", "not"),
        ("9007199254740993", 9007199254740992),
    ],
)
def test_values_that_only_look_alike_differ(one, other):
    assert not is_same(one, other)


@pytest.mark.parametrize("column", ["exported_at", "stand"])
def test_an_export_s_own_timestamp_is_absorbed_and_costs_no_call(things, model, column):
    things.watch(model=model)
    monday, tuesday = (orders(60, **{column: f"2026-03-0{day} 06:00:00"}) for day in (2, 3))
    assert things.poll(monday, changed(tuesday, 7, status="OUTAGE")) == [("7", "- status: paid\n+ status: OUTAGE")]
    assert (len(model.posted), things.notes) == (1, {("timestamp", column): 60})


@pytest.mark.parametrize(
    ("column", "old", "new"),
    [
        ("due", "2026-03-02", "2026-03-09"),
        ("hearing_date", "2026-03-02", "2026-03-09"),
        ("meeting", "2026-03-02 09:00:00", "2099-03-09 09:00:00"),
        ("paid_at", "2026-03-0{} 09:00:00".format, "2026-04-0{} 09:00:00".format),
    ],
)
def test_a_date_of_the_objects_is_news_even_in_every_row(watching, column, old, new):
    assert len(watching(Csv).poll(orders(5, **{column: old}), orders(5, **{column: new}))) == 5


def test_a_timestamp_that_moves_in_one_row_is_news(things):
    rows = orders(9, exported_at="2026-03-02 06:00:00")
    assert len(things.poll(rows, changed(rows, 2, exported_at="2026-03-03 06:00:00"))) == 1


def test_a_field_that_a_rule_names_counts_for_that_watch_alone(things):
    project = things.project
    rules = {"eu": 'has(item.region) && item.region == "eu"', "moved": "item.synced_at != previous.synced_at"}
    project.config["watches"] |= {name: {"source": "things", "where": rule} for name, rule in rules.items()}
    project.configure()
    things.poll(orders(4, synced_at="2026-03-02 06:00:00"), exits=None)
    rows = orders(4, synced_at="2026-03-03 06:00:00", region=lambda n: "eu" if n == 1 else "us")
    assert things.poll(rows) == []
    assert sorted(alert["watch"] for alert in project.json("alerts")) == ["eu", *["moved"] * 4]


def test_a_missing_column_keeps_its_last_known_value(things):
    rows = orders(9, note="a")
    lacking = without(changed(rows, 2, note="b"), "status")
    assert things.poll(rows, lacking, lacking) == [("2", "- note: a\n+ note: b")]
    assert things.poll(changed(changed(rows, 2, note="b"), 7, status="refunded")) == [("7", REFUND)]


def test_a_missing_title_is_a_missing_column_and_an_emptied_one_is_a_change(things):
    assert things.poll(orders(9), without(orders(9), "title"), changed(without(orders(9), "title"), 1, status="x")) == [
        ("1", "- status: paid\n+ status: x")
    ]
    rows = changed(orders(9), 1, status="x")
    assert things.poll(changed(rows, 2, title="Late")) == [("2", "- title: Order 2\n+ title: Late")]
    assert len(things.poll([row | {"title": ""} for row in rows])) == 9


def test_a_rule_that_names_a_missing_column_is_a_problem_until_it_is_back(things):
    things.watch(where='item.status == "refunded"')
    things.poll(orders(9))
    assert things.poll(without(orders(9), "status"), exits=1) == []
    assert things.project.problems() == [("missing field", 1)]
    assert things.poll(changed(orders(9), 7, status="refunded")) == [("7", REFUND)]


def test_a_renamed_column_hides_no_change(things):
    renamed = changed(without(orders(9, state="paid"), "status"), 7, state="refunded")
    assert things.poll(orders(9), renamed) == [("7", "- state: paid\n+ state: refunded")]


def test_an_edit_silences_only_the_difference_that_it_causes(things):
    things.poll(orders(9, note="a"))
    things.watch({"ignore": ["note"]})
    assert things.poll(changed(orders(9, note="b"), 7, status="refunded")) == [("7", REFUND)]
    rows = changed(orders(9, note="c"), 7, status="refunded")
    assert things.poll(rows) == []
    things.watch()
    assert things.poll(changed(rows, 8, status="refunded")) == [("8", REFUND)]


@pytest.mark.parametrize("edit", [{"ignore": ["note"]}, {"params": {"all": "1"}}])
def test_an_edit_hides_no_key_that_one_record_gains(watching, edit):
    things = watching(Rest)
    things.poll(orders(9, note="a"))
    things.watch(edit)
    assert things.poll(changed(orders(9, note="a"), 3, fraud=True)) == [("3", "- fraud: (empty)\n+ fraud: true")]


def test_an_edited_query_silences_only_the_difference_that_it_causes(watching):
    things = watching(Sql)
    things.poll(orders(9))
    things.watch({"query": "SELECT id, 'No. ' || id AS title, status, 1 AS one FROM things"})
    assert things.poll(changed(orders(9), 7, status="refunded")) == [("7", REFUND)]


def test_another_file_with_the_same_keys_is_a_silent_baseline(watching):
    things = watching(Csv)
    things.poll(orders(20))
    rows = [[n, f"Invoice {n}", "open" if n % 3 == 0 else "paid"] for n in range(1, 21)]
    things.project.export(*rows, name="invoices.csv", columns=["id", "title", "status"])
    things.watch({"path": "invoices.csv"})
    assert things.poll(orders(20)) == []


def test_an_upgrade_silences_only_the_difference_that_it_causes(watching, monkeypatch):
    things = watching(Csv)
    things.poll(orders(9))
    monkeypatch.setattr("vedette.sources.files.source.NORMALISER_VERSION", 99)
    assert things.poll(changed(orders(9), 7, status="refunded")) == [("7", REFUND)]


def test_rows_that_return_after_an_empty_listing_are_no_news(things):
    things.watch(changes=ALL)
    things.poll(orders(200))
    assert things.poll([], [], exits=1) == []
    assert things.project.problems() == [("empty", 1)]
    assert things.poll(changed(orders(200), 7, status="refunded")) == [("7", REFUND)]


def test_a_listing_that_stays_empty_for_a_day_is_believed(things):
    things.watch(changes=ALL)
    things.poll(orders(4))
    things.poll([], [], exits=1)
    things.project.wait(hours=25)
    assert things.poll([], []) == [(str(n), "deleted") for n in range(1, 5)]
    assert things.poll(orders(4)) == [(str(n), "created") for n in range(1, 5)]


def test_an_empty_listing_is_believed_once_it_is_acknowledged(things):
    things.watch(changes=ALL)
    things.poll(orders(4))
    things.poll([], exits=1)
    things.project.vedette("acknowledge")
    assert things.project.problems() == []
    assert things.poll([], []) == [(str(n), "deleted") for n in range(1, 5)]


def test_rows_that_return_after_a_listing_that_was_cut_short_are_no_news(things):
    monday, tuesday = (orders(20, exported_at=f"2026-03-0{day} 06:00:00") for day in (2, 3))
    assert things.poll(monday, monday[:12], monday[:12]) == []
    assert things.poll(changed(tuesday, 17, status="refunded")) == [("17", REFUND)]
    assert things.notes["returned", ""] == 8


def test_both_rows_of_a_small_table_that_return_are_no_news(things):
    assert things.poll(orders(2), [], [], orders(2)) == []


def test_a_few_of_many_deleted_rows_that_return_are_news(things):
    things.poll(orders(20), orders(8), orders(8))
    assert things.poll(orders(11)) == [("10", "created"), ("11", "created"), ("9", "created")]


def test_a_crash_forgets_neither_the_form_nor_a_change(project, site, receiver, monkeypatch):
    things = Watched(Json, project, site, receiver)
    things.poll(orders(1100))
    update, calls = Mirror.update, []

    def crashing(*arguments):
        calls.append(arguments)
        if len(calls) == 2:
            raise MemoryError
        return update(*arguments)

    monkeypatch.setattr(Mirror, "update", crashing)
    rows = changed(orders(1100, region="eu"), 1077, status="refunded")
    with pytest.raises(MemoryError):
        things.poll(rows)
    assert things.poll(rows) == [("1077", REFUND)]
